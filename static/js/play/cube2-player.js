// cube2: roll the target to the top. A state is the list of rolls. In baseline mode the cube never moves.

import { onSwipe } from "./cube/gestures.js";
import { directionOfKey, DIRECTIONS, FaceCard, makeNet } from "./cube/parts.js";
import { Stage } from "./cube/stage.js";
import { html, isGameKey } from "./dom.js";
import { Player } from "./player.js";

const FRAME = "The net shows the start. Angles run clockwise from the amber bar: up on a side, north on TOP, south on BOTTOM.";

class Cube2Player extends Player {
  #stage;
  #top;
  #buttons;
  #chips;
  #count = html("span", { class: "cube-count" });

  initialState() { return []; }
  answer(directions) { return directions.length ? { directions } : null; }
  lacks() { return `${this.practice ? "Roll at least once," : "List at least one roll,"} with the arrows or a swipe.`; }
  stateOf({ directions }) { return directions; }

  build() {
    const { tiles, mostRolls } = this.setup;
    this.#stage = new Stage(tiles, this.practice ? "The cube, with north up" : "The cube at the start, with north up");
    this.#buttons = Object.entries(DIRECTIONS).map(([roll, { name, arrow }]) => {
      const attributes = { class: "button", "data-roll": roll, "aria-label": `Roll ${name}`, onclick: () => this.#roll(roll) };
      return html("button", attributes, arrow, html("small", {}, roll));
    });
    this.#chips = Array.from({ length: mostRolls }, () => html("li"));
    const pad = html("div", { class: "cube-pad", role: "group", "aria-label": "Roll the cube" }, this.#buttons, this.#count);
    const chips = html("ol", { class: "cube-chips", "aria-label": "Your rolls" }, this.#chips);
    this.append(this.#scene(), this.#startingNet(), html("div", { class: "cube-controls" }, pad, chips), html("p", { class: "cube-frame" }, FRAME));
    onSwipe(this.#stage.element, (step) => this.#roll(Object.keys(DIRECTIONS).find((roll) => `${DIRECTIONS[roll].step}` === `${step}`)));
    document.addEventListener("keydown", (event) => isGameKey(event) && !this.inert && this.#onKey(event));
  }

  render(rolls, previous) {
    this.#chips.forEach((chip, index) => {
      const roll = rolls[index];
      chip.replaceChildren(...(roll ? [html("span", { "aria-hidden": "true" }, DIRECTIONS[roll].arrow), roll] : []));
      chip.ariaHidden = !roll;
      chip.classList.toggle("latest", index === rolls.length - 1);
    });
    this.#count.textContent = `${rolls.length}/${this.setup.mostRolls}`;
    for (const button of this.#buttons) button.ariaDisabled = rolls.length === this.setup.mostRolls;
    if (!this.practice) return;
    this.#stage.rollTo(rolls, { atOnce: !previous });
    this.#stage.mark(rolls, [html("span", { class: "cube-start" }, "start"), ...rolls.map(() => html("span", { class: "cube-trodden" }))]);
    this.#top.element.dataset.match = "";
    this.#top.element.ariaBusy = rolls.length > 0;
    if (!rolls.length) this.#top.show(this.setup.faces.TOP);
  }

  showPreview(preview) {
    if (preview) this.#showTop(preview, preview.status === "passed" || "");
  }

  showVerdict(verdict) {
    this.#showTop(verdict, verdict.status === "passed");
    return true;
  }

  #showTop({ detail }, match) {
    this.#top.show(detail.final_top);
    this.#top.element.dataset.match = match;
    this.#top.element.ariaBusy = false;
  }

  #scene() {
    const card = (title, name) => new FaceCard(this.setup.tiles, title, "div", { class: name, role: "img" });
    const target = card("Target", "cube-target");
    target.show(this.setup.target);
    this.#top = this.practice ? card("On top", "cube-top") : null;
    return html("div", { class: "cube-scene" }, this.#stage.element, this.#top?.element, target.element);
  }

  #startingNet() {
    const net = makeNet(this.setup.tiles, "div", { role: "img" });
    for (const [slot, face] of Object.entries(this.setup.faces)) {
      net.cards[slot].show(face, face.turn);
      net.cards[slot].element.style.setProperty("--zero", `${face.zero}deg`);
      this.#stage.dress(slot, face.patternId, face.turn);
    }
    return net.element;
  }

  #onKey(event) {
    const letter = event.key.toUpperCase();
    const roll = directionOfKey(event.key) ?? (letter in DIRECTIONS && letter);
    if (roll) this.#roll(roll);
    else if (event.key === "Backspace") this.commit(this.state.slice(0, -1));
    else if (event.key === "Enter" && this.practice && !event.target.closest("a, button, summary")) this.finish();
    else return;
    event.preventDefault();
  }

  #roll(roll) {
    const { mostRolls } = this.setup;
    if (this.state.length === mostRolls) return this.say(`${mostRolls} rolls is the limit. Undo some, or restart.`);
    this.commit([...this.state, roll]);
    if (!this.practice) this.say(`Roll ${this.state.length} is ${DIRECTIONS[roll].name}.`);
  }
}

customElements.define("cube2-player", Cube2Player);
