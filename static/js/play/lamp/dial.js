// One rod's angle, as a dial to turn and a number to type.

import { html, pointIn, svg } from "../dom.js";
import { onGesture } from "../gesture.js";
import { along, heading, stepsOf } from "./angles.js";

const TICKS = Array.from({ length: 12 }, (_, index) => `M${along([0, 0], index * 30, index % 3 ? 20 : 17)}L${along([0, 0], index * 30, 23)}`);

export class Dial {
  #needle = svg("g", { class: "needle" }, svg("path", { d: "M0 0H17" }), svg("circle", { cx: 17, r: 4 }));

  constructor(player, rod) {
    const { lengths, angles } = player.setup;
    const face = svg(
      "svg",
      { class: "dial", viewBox: "-25 -25 50 50", "aria-hidden": "true" },
      svg("circle", { class: "face", r: 24 }),
      svg("path", { class: "ticks", d: TICKS.join("") }),
      this.#needle,
    );
    const id = `rod-${rod + 1}`;
    this.input = html("input", {
      id,
      type: "number",
      ...angles,
      placeholder: "?",
      autocomplete: "off",
      onfocus: () => player.choose(rod),
      oninput: () => this.input.value !== "" && this.input.validity.valid && player.turnTo(rod, this.input.valueAsNumber),
      onchange: () => this.#settle(player, rod),
      onkeydown: (event) => ["ArrowUp", "ArrowDown"].includes(event.key) && player.turnBy(rod, stepsOf(event), event),
    });
    const details = html("small", { class: "muted" }, `length ${lengths[rod]}`);
    const label = html("label", { for: id }, `Rod ${rod + 1} `, details, html("span", { class: "unseen" }, ", angle in degrees"));
    this.element = html("div", { class: "angle" }, face, label, this.input);
    onGesture(face, () =>
      player.swing(rod, (event) => {
        const { x, y } = pointIn(face, event);
        return heading([0, 0], [x, -y]);
      }));
  }

  show(angle, chosen) {
    this.element.classList.toggle("chosen", chosen);
    this.element.classList.toggle("unset", angle === null);
    this.#needle.setAttribute("transform", `rotate(${-angle})`);
    if (this.input.valueAsNumber !== angle) this.input.value = angle ?? "";
  }

  /** Whatever was typed becomes the nearest angle that the rod can take. */
  #settle(player, rod) {
    const typed = this.input.valueAsNumber;
    if (Number.isFinite(typed)) player.turnTo(rod, typed);
    const angle = player.state[rod];
    this.input.value = angle ?? "";
    if (Number.isFinite(typed) && typed !== angle) player.say(`Rod ${rod + 1} cannot take ${typed}°, so it is at ${angle}°.`);
  }
}
