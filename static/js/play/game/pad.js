// A game's buttons and their keys. A control with several actions plays the one of the chosen stride.

import { html } from "../dom.js";

const KEY_NAMES = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓", " ": "Space" };
const keyName = (key) => KEY_NAMES[key] ?? key.replace("shift+", "⇧").toUpperCase();
const keyCap = (key) => html("kbd", { class: "wide-only", "aria-hidden": "true" }, keyName(key));

export class Pad {
  element;
  #controls;
  #strides;
  #stride = 0;

  constructor(rows, act) {
    const made = rows.map((row) => row.map((control) => ({ ...control, button: this.#button(control, act) })));
    this.#controls = made.flat();
    const longest = Math.max(...this.#controls.map(({ actions }) => actions.length));
    this.#strides = Array.from({ length: longest > 1 ? longest : 0 }, (_, index) =>
      html("button", { class: "button small", "aria-label": `Stride ${index + 1}`, onclick: () => this.#choose(index) }, `${index + 1}`),
    );
    const strides = longest > 1 && html("div", { class: "strides" }, html("span", { class: "small muted" }, "Stride"), this.#strides);
    this.element = html("div", { class: "game-pad" }, made.map((row) => html("div", {}, row.map(({ button }) => button))), strides);
    this.#choose(0);
  }

  /** What a key does, if anything. */
  commandFor(key, shifted) {
    const keyed = (name) => this.#controls.find(({ keys }) => keys.includes(name))?.button;
    const button = (shifted && keyed(`shift+${key}`)) || keyed(key) || this.#strides.find((each) => each.textContent === key);
    return button && (() => button.click());
  }

  /** Marks the button of an action and no other, and chooses its stride. Returns its name. */
  suggest(action) {
    const control = this.#controls.find(({ actions }) => actions.includes(action));
    for (const each of this.#controls) each.button.classList.toggle("suggested", each === control);
    if (!(control?.actions.length > 1)) return control?.label;
    this.#choose(control.actions.indexOf(action));
    return `${control.label}, stride ${this.#stride + 1}`;
  }

  #button({ actions, label, face, keys, colour }, act) {
    const button = html("button", { class: "button", "aria-label": label, title: label }, html("span", { class: face.length === 1 && "glyph" }, face), keyCap(keys[0]));
    if (colour) button.style.setProperty("--colour", colour);
    button.addEventListener("click", () => {
      button.animate({ filter: ["brightness(0.8)", "none"] }, 150);
      act(actions[this.#stride] ?? actions[0]);
    });
    return button;
  }

  #choose(stride) {
    this.#stride = stride;
    this.#strides.forEach((button, index) => (button.ariaPressed = String(index === stride)));
  }
}
