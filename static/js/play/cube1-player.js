// cube1: put a pattern on each face of the net, and turn it. A state is the six faces.

import { onTileDrag } from "./cube/gestures.js";
import { bySlot, CELLS, directionOfKey, DIRECTIONS, isKnown, makeNet, picture, SLOTS, spoken, UNKNOWN } from "./cube/parts.js";
import { FLIP, printCards, Rehearsal } from "./cube/trail.js";
import { html, isGameKey } from "./dom.js";
import { Player } from "./player.js";

const upright = (patternId) => ({ patternId, rotation: 0 });
const FRAME = `North is up. ${FLIP} marks a print mirrored top to bottom after its turn. On the net, 0° is upright and angles run clockwise.`;

class Cube1Player extends Player {
  #net;
  #palette;
  #rehearsal;
  /** The first half of a click-then-click: `{ pattern }`, `{ slot }` or neither. */
  #held = {};

  initialState() { return bySlot(() => upright(UNKNOWN)); }
  answer(faces) { return Object.values(faces).some(isKnown) ? { faces } : null; }
  lacks() { return "Drag a pattern onto a face, or tap one and then the other."; }
  stateOf({ faces }) { return bySlot((slot) => faces[slot]); }

  build() {
    this.#rehearsal = this.practice ? new Rehearsal(this.setup) : null;
    this.#net = makeNet(this.setup.tiles, "button");
    this.#palette = this.setup.patterns.map((pattern) => this.#patternButton(pattern));
    SLOTS.forEach((slot) => this.#listenToFace(slot));
    const group = (name, label, children) => html("div", { class: name, role: "group", "aria-label": label }, children);
    this.append(
      group("cube-prints", "The rolls and their prints", this.#rehearsal?.cards ?? printCards(this.setup, "div", { role: "img" })),
      html("div", { class: "cube-bench" }, group("cube-palette", "Patterns", this.#palette), this.#net.element, this.#rehearsal?.element),
      html("p", { class: "cube-frame" }, FRAME),
    );
    document.addEventListener("keydown", (event) => isGameKey(event) && !this.inert && this.#onKey(event));
  }

  render(faces, previous) {
    for (const slot of SLOTS) {
      const card = this.#net.cards[slot];
      card.show(faces[slot]);
      card.element.classList.toggle("latest", !!previous && spoken(previous[slot]) !== spoken(faces[slot]));
      this.#rehearsal?.stage.dress(slot, faces[slot].patternId, faces[slot].rotation);
    }
    this.#markWrong([]);
    this.#hold({});
  }

  showPreview(preview) { this.#rehearsal.compare(preview?.prints ?? []); }

  showVerdict({ detail }) {
    this.#markWrong(detail.wrong_faces ?? []);
    return true;
  }

  #markWrong(wrong) {
    for (const [slot, { element }] of Object.entries(this.#net.cards)) {
      element.dataset.match = wrong.length ? !wrong.includes(slot) : "";
      element.ariaDescription = wrong.includes(slot) ? "Wrong" : null;
    }
  }

  #patternButton(pattern) {
    const label = pattern === UNKNOWN ? "Unknown" : `Pattern ${pattern}`;
    const attributes = { class: "cube-card", "data-pattern": pattern, "aria-label": label, title: label };
    const name = html("span", { class: "cube-caption" }, pattern === UNKNOWN ? "unknown" : pattern);
    const button = html("button", attributes, picture(this.setup.tiles[pattern]), name);
    onTileDrag(button, {
      targets: "[data-slot]",
      dropped: (cell) => cell && this.#put(cell.dataset.slot, pattern),
      clicked: () => {
        if (this.#held.slot) this.#put(this.#held.slot, pattern);
        else this.#hold(this.#held.pattern === pattern ? {} : { pattern });
      },
    });
    return button;
  }

  #listenToFace(slot) {
    onTileDrag(this.#net.cards[slot].element, {
      targets: "[data-slot]",
      enabled: () => isKnown(this.state[slot]),
      dropped: (cell) => (cell ? this.#swap(slot, cell.dataset.slot) : this.#put(slot, UNKNOWN)),
      clicked: (event) => {
        if (this.#held.pattern) this.#put(slot, this.#held.pattern);
        else if (isKnown(this.state[slot])) this.#turn(slot, event.shiftKey ? 270 : 90);
        else this.#hold(this.#held.slot === slot ? {} : { slot });
      },
    });
  }

  #onKey(event) {
    const slot = event.target.dataset.slot;
    const direction = directionOfKey(event.key);
    if (event.key === "Escape") return this.#hold({});
    if (direction) this.#focus(slot ? this.#neighbour(slot, direction) : "TOP");
    else if (!slot) return;
    else if (event.key === "Delete" || event.key === "Backspace") this.#put(slot, UNKNOWN);
    else if (!this.#putByInitial(slot, event.key)) return;
    event.preventDefault();
  }

  #neighbour(slot, direction) {
    const wanted = CELLS[slot].map((at, axis) => at + DIRECTIONS[direction].step[axis]);
    return SLOTS.find((other) => `${CELLS[other]}` === `${wanted}`) ?? slot;
  }

  /** Patterns that begin alike, such as S and star, take turns. */
  #putByInitial(slot, key) {
    const alike = this.setup.patterns.filter((pattern) => pattern !== UNKNOWN && pattern[0].toLowerCase() === key.toLowerCase());
    if (alike.length) this.#put(slot, alike[(alike.indexOf(this.state[slot].patternId) + 1) % alike.length]);
    return alike.length > 0;
  }

  #focus(slot) { this.#net.cards[slot].element.focus(); }

  #hold(held) {
    this.#held = held;
    for (const button of this.#palette) button.ariaPressed = button.dataset.pattern === held.pattern;
    for (const slot of SLOTS) this.#net.cards[slot].element.classList.toggle("aimed", slot === held.slot);
    if (held.pattern) this.say(`Now choose a face for ${held.pattern}.`);
    if (held.slot) this.say(`Now choose a pattern for ${held.slot}.`);
  }

  #put(slot, pattern) {
    const face = this.state[slot];
    this.#change(slot, face.patternId === pattern ? face : upright(pattern));
  }

  #turn(slot, angle) {
    const face = this.state[slot];
    this.#change(slot, { ...face, rotation: (face.rotation + angle) % 360 });
  }

  #swap(from, to) { this.#change(to, this.state[from], { [from]: this.state[to] }); }

  #change(slot, face, others = {}) {
    this.#hold({});
    this.commit({ ...this.state, ...others, [slot]: face });
    this.#focus(slot);
    this.say(`${slot} is ${spoken(face)}.${isKnown(face) ? " Press it to turn it." : ""}`);
  }
}

customElements.define("cube1-player", Cube1Player);
