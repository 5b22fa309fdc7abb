// A game's picture: the very image that a model gets. Where parts would be too small, it is shown in close-ups.

import { html, prefersStillness, svg } from "../dom.js";

export class Screen {
  element;
  #images = [];
  #frame;

  constructor({ size: [width, height], closeUps }) {
    const view = (box) => {
      this.#images.push(svg("image", { width, height }));
      return svg("svg", { viewBox: box.join(" ") }, this.#images.at(-1));
    };
    const whole = html("div", { class: "whole" }, view([0, 0, width, height]));
    const near = closeUps.length > 0 && html("div", { class: "close-ups" }, closeUps.map(view));
    this.element = html("div", { class: "game-screen", role: "img", "aria-label": "The game" }, whole, near);
    this.element.style.setProperty("--shape", width / height);
  }

  /** Returns whether the picture is the same as before. */
  show({ frame, description }) {
    if (frame === this.#frame) return true;
    this.#frame = frame;
    this.element.ariaLabel = description;
    for (const image of this.#images) image.setAttribute("href", frame);
    return false;
  }

  /** Shows that a press arrived although it changed nothing. */
  nudge() {
    if (!prefersStillness()) this.element.animate({ translate: ["0", "-4px", "4px", "0"] }, 130);
  }
}
