// cube1's rolls and prints, and in practice the player's own cube, rolled along the same route.

import { html } from "../dom.js";
import { caption, DIRECTIONS, isKnown, picture, spoken } from "./parts.js";
import { Stage } from "./stage.js";

export const FLIP = "↕\uFE0E"; // as text, never as an emoji

const rollSpoken = (index, roll, print) =>
  `Roll ${index + 1}, ${DIRECTIONS[roll].name}, printed ${spoken(print)}, mirrored top to bottom`;

/** A card for each roll. */
export function printCards({ rolls, prints }, tag, attributes) {
  return rolls.map((roll, index) =>
    html(
      tag,
      { class: "cube-card cube-print", "aria-label": rollSpoken(index, roll, prints[index]), ...attributes },
      html("span", { class: "cube-title" }, `${index + 1}`, html("b", {}, `${roll} ${DIRECTIONS[roll].arrow}`)),
      picture(prints[index].picture),
      html("span", { class: "cube-caption" }, caption(prints[index]), `\u00A0${FLIP}`),
    ),
  );
}

export class Rehearsal {
  #setup;
  #step = 0;
  /** The prints that the player's cube would leave, as the server last gave them. */
  #own = [];
  #comparisons;
  #readout = html("span", { class: "cube-caption", role: "status" });
  #back = this.#stepButton("Roll back", "‹", -1);
  #forward = this.#stepButton("Roll on", "›", 1);

  constructor(setup) {
    this.#setup = setup;
    this.stage = new Stage(setup.tiles, "Your net, folded into a cube");
    this.cards = printCards(setup, "button");
    this.#comparisons = this.cards.map((card, index) => {
      card.addEventListener("click", () => this.#goTo(this.#step === index + 1 ? 0 : index + 1));
      return card.appendChild(html("span", { class: "cube-own" }));
    });
    const stepper = html("div", { class: "cube-stepper" }, this.#back, this.#readout, this.#forward);
    this.element = html("div", { class: "cube-rehearsal" }, this.stage.element, stepper);
    this.compare([]);
  }

  compare(own) {
    this.#own = own;
    this.cards.forEach((card, index) => {
      const print = own[index] && isKnown(own[index]) ? own[index] : null;
      card.dataset.match = print?.matches ?? "";
      card.ariaDescription = print && `Yours ${print.matches ? "matches" : `prints ${spoken(print)}`}`;
      const shown = print ? [picture(print.picture), html("b", {}, `${print.rotation}°`)] : ["yours: ?"];
      this.#comparisons[index].replaceChildren(...shown);
    });
    this.#describe();
  }

  #stepButton(label, sign, by) {
    return html("button", { class: "button", "aria-label": label, onclick: () => this.#goTo(this.#step + by) }, sign);
  }

  #goTo(step) {
    if (step < 0 || step > this.#setup.rolls.length) return;
    this.#step = step;
    this.stage.rollTo(this.#setup.rolls.slice(0, step));
    this.#describe();
  }

  #describe() {
    const [{ rolls }, step] = [this.#setup, this.#step];
    // Not `disabled`, which would drop the keyboard's focus at either end.
    this.#back.ariaDisabled = step === 0;
    this.#forward.ariaDisabled = step === rolls.length;
    this.cards.forEach((card, index) => (card.ariaPressed = index + 1 === step));
    const left = this.#own.slice(0, step).map((print) => picture(print.picture));
    this.stage.mark(rolls, [html("span", { class: "cube-start" }, "start"), ...left]);
    const last = this.#own[step - 1];
    this.#readout.textContent = step ? `Roll ${step} prints ${last ? spoken(last) : "unknown"}` : "Your cube at the start";
  }
}
