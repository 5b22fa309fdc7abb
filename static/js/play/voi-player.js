// voi. A state holds the placement of each piece that has one, by the piece's name.

import { html } from "./dom.js";
import { Player } from "./player.js";
import { Piece } from "./voi/geometry.js";
import { Pinning } from "./voi/pinning.js";
import { Placing } from "./voi/placing.js";
import { describe } from "./voi/tray.js";

class VoiPlayer extends Player {
  #controls;
  #announcements = html("p", { class: "unseen", "aria-live": "polite" });

  build() {
    this.pieces = this.setup.pieces.map((piece) => new Piece(piece));
    this.classList.add(this.practice ? "placing" : "pinning");
    this.#controls = this.practice ? new Placing(this) : new Pinning(this);
    this.append(this.#announcements);
  }

  initialState() { return {}; }

  render(state) {
    this.classList.remove("judged", "solved");
    this.#controls.render(state);
  }

  answer(state) {
    const placements = Object.entries(state).map(([shape, placement]) => ({ shape, ...placement }));
    return placements.length ? { placements } : null;
  }

  stateOf({ placements }) {
    return Object.fromEntries(placements.map(({ shape, angle, vertex, grid }) => [shape, { angle, vertex, grid }]));
  }

  lacks() {
    return this.practice ? "Drag a piece onto the board." : "Choose a piece, a turn and a vertex, then a point.";
  }

  showPreview(preview) {
    this.#controls.figure.showMisses(preview ?? {});
    this.classList.toggle("solved", preview?.status === "passed");
  }

  showVerdict(verdict) {
    this.classList.toggle("judged", verdict.status === "failed");
    return true;
  }

  /** The present state with one piece placed, or taken off if the placement is null. */
  stateWith(piece, placement) {
    const state = { ...this.state, [piece.name]: placement };
    if (!placement) delete state[piece.name];
    return state;
  }

  put(piece, placement) {
    this.commit(this.stateWith(piece, placement));
    this.announce(`${piece.name} is ${placement ? describe(placement) : "off the board"}.`);
  }

  /** Tell a screen reader what others can see. */
  announce(text) { this.#announcements.textContent = text; }
}

customElements.define("voi-player", VoiPlayer);
