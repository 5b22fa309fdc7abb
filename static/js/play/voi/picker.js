// Baseline: choosing a piece's turn and vertex. The piece is shown unturned, as a model sees it.

import { html, pointIn, svg } from "../dom.js";
import { gridLines, marker } from "./board.js";
import { pathOf, written } from "./geometry.js";

const ANGLES = [0, 90, 180, 270];

function option(name, value, onchange, ...label) {
  return html("label", {}, html("input", { type: "radio", class: "unseen", name, value, onchange }), label);
}

export class Picker {
  #piece;
  #dots;
  #picture = svg("svg", { class: "piece", "aria-hidden": "true", onclick: (event) => this.#chooseNearest(event) });
  #vertices = html("div", { class: "options" });

  /** `onChange` gets { angle } or { vertex }. */
  constructor(onChange, removeButton) {
    this.onChange = onChange;
    const angles = ANGLES.map((angle) => option("angle", angle, () => onChange({ angle }), `${angle}°`));
    const group = (title, options) => html("fieldset", {}, html("legend", { class: "small muted" }, title), options);
    this.element = html(
      "div",
      { class: "picker" },
      this.#picture,
      group("Turn it clockwise by", html("div", { class: "options" }, angles)),
      group("Pin it by its vertex", this.#vertices),
      removeButton,
    );
  }

  show(piece, choice) {
    if (piece !== this.#piece) this.#take(piece);
    for (const input of this.element.querySelectorAll("input")) input.checked = input.value === String(choice[input.name]);
    for (const [vertex, dot] of this.#dots) dot.classList.toggle("chosen", vertex === choice.vertex);
  }

  #take(piece) {
    const vertices = Object.entries(piece.vertices);
    const side = Math.max(...piece.extent, 2) * 1.4;
    const [x, y] = piece.centre;
    const dot = (vertex, point) => marker(point, side / 110, { class: "dot" }, svg("circle", { r: 11 }), svg("text", {}, vertex));
    this.#piece = piece;
    this.#dots = new Map(vertices.map(([vertex, point]) => [vertex, dot(vertex, point)]));
    this.element.className = `picker ${piece.paint}`;
    this.#picture.setAttribute("viewBox", `${x - side / 2} ${-y - side / 2} ${side} ${side}`);
    const shape = svg("path", { class: "shape", d: pathOf([piece.points]) });
    this.#picture.replaceChildren(gridLines(piece.low, piece.extent), shape, ...this.#dots.values());
    const options = vertices.map(([vertex, point]) =>
      option("vertex", vertex, () => this.onChange({ vertex }), vertex, " ", html("small", {}, written(point))));
    this.#vertices.replaceChildren(...options);
  }

  #chooseNearest(event) {
    const pointer = pointIn(this.#picture, event);
    const distance = ([, [x, y]]) => Math.hypot(x - pointer.x, y + pointer.y);
    const [[vertex]] = Object.entries(this.#piece.vertices).sort((one, other) => distance(one) - distance(other));
    this.onChange({ vertex });
  }
}
