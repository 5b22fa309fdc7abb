// Practice: pieces are dragged, tapped or keyed onto the board, and drawn where they land.

import { html, isGameKey } from "../dom.js";
import { ARROWS, onGesture } from "../gesture.js";
import { Board } from "./board.js";
import { Figure } from "./figure.js";
import { minus, plus } from "./geometry.js";
import { Tray } from "./tray.js";

const LEGEND = { target: "Target", filled: "Filled", missing: "Left empty", extra: "Filled wrongly" };

export class Placing {
  #chosen = null;
  /** Whether the chosen piece was picked from the tray, so that the next tap on the board puts it there. */
  #inHand = false;
  /** Each piece keeps its turn while it is off the board. */
  #angles;

  constructor(player) {
    const { setup, pieces } = player;
    this.player = player;
    this.board = new Board(setup, { role: "img" });
    this.tray = new Tray(pieces);
    this.figure = new Figure(this.board, setup.outline, pieces);
    this.#angles = new Map(pieces.map((piece) => [piece, 0]));
    this.turnButton = html("button", { class: "button", title: "R", onclick: () => this.#turn() }, "Turn");
    this.removeButton = html("button", { class: "button", title: "Delete", onclick: () => this.#put(null) }, "Remove");
    const needed = html("p", { class: "muted" }, `Use ${setup.needed} of ${pieces.length} pieces`);
    const tools = html("div", { class: "row tools" }, needed, this.turnButton, this.removeButton);
    const keys = Object.entries(LEGEND).map(([kind, label]) => html("li", { class: `key-${kind}` }, label));
    const legend = html("ul", { class: "key small muted", "aria-hidden": "true" }, keys);
    player.append(this.board.element, html("div", { class: "side" }, this.tray.element, tools, legend));
    this.#listen();
  }

  render(placements = this.player.state) {
    for (const piece of this.player.pieces) {
      if (placements[piece.name]) this.#angles.set(piece, placements[piece.name].angle);
      this.tray.turn(piece, this.#angles.get(piece));
    }
    this.tray.show(placements, this.#chosen);
    this.figure.show(placements, this.#chosen);
    this.turnButton.disabled = !this.#chosen;
    this.removeButton.disabled = !this.#placement;
  }

  get #placement() {
    return this.player.state[this.#chosen?.name];
  }

  get #awaitsPlace() {
    return this.#chosen && (this.#inHand || !this.#placement);
  }

  #listen() {
    const { element } = this.board;
    for (const [piece, button] of this.tray.buttons) {
      onGesture(button, () => ({ ...this.#drag(piece, [0, 0]), tap: () => this.#pick(piece) }));
      button.addEventListener("click", (event) => event.detail === 0 && this.#enter(piece));
      button.addEventListener("focus", () => button.matches(":focus-visible") && this.#choose(piece));
    }
    onGesture(element, (press) => this.#pressBoard(this.board.pointAt(press)));
    element.addEventListener("pointermove", (event) => event.buttons || this.#hover(this.board.pointAt(event)));
    element.addEventListener("pointerleave", () => this.figure.hideGhost());
    document.addEventListener("keydown", (event) => isGameKey(event) && !this.player.inert && this.#onKey(event));
  }

  #choose(piece, inHand = false) {
    this.#chosen = piece;
    this.#inHand = inHand;
    this.figure.hideGhost();
    this.render();
  }

  #pick(piece) {
    if (piece === this.#chosen && this.#awaitsPlace) this.#turn();
    else this.#choose(piece, true);
  }

  #enter(piece) {
    this.#choose(piece);
    if (this.#placement) this.#turn();
    else this.#put(this.#snapped([this.board.size / 2, this.board.size / 2]));
  }

  /** The chosen piece comes first, so that it can be pulled out from under another. */
  #pieceAt(point) {
    const { state, pieces } = this.player;
    return [this.#chosen, ...pieces].find((piece) => state[piece?.name] && piece.covers(state[piece.name], point));
  }

  #pressBoard(point) {
    const piece = this.#pieceAt(point);
    const tap = () => {
      if (piece && !this.#awaitsPlace) piece === this.#chosen ? this.#turn() : this.#choose(piece);
      else if (this.#chosen && this.board.holds(point)) this.#put(this.#snapped(point));
    };
    if (!piece) return { tap };
    return { ...this.#drag(piece, minus(piece.poseOf(this.player.state[piece.name]).centre, point)), tap };
  }

  #hover(point) {
    this.board.element.classList.toggle("can-grab", Boolean(this.#pieceAt(point)));
    if (!this.#awaitsPlace || !this.board.holds(point)) return this.figure.hideGhost();
    this.figure.showGhost(this.#chosen, this.#chosen.poseOf(this.#snapped(point)));
  }

  /** `grip` leads from the pointer to the piece's centre. */
  #drag(piece, grip) {
    const centreAt = (event) => plus(this.board.pointAt(event), grip);
    const landing = (event) =>
      this.board.holds(this.board.pointAt(event)) ? this.#snapped(centreAt(event), { overhang: true }) : null;
    return {
      move: (event) => {
        this.#chosen = piece;
        this.player.classList.remove("judged");
        this.render(this.player.stateWith(piece, landing(event)));
        this.figure.showGhost(piece, { centre: centreAt(event), angle: this.#angles.get(piece) });
      },
      drop: (event) => this.#put(landing(event)),
      cancel: () => this.#choose(piece),
    };
  }

  #onKey(event) {
    if (!this.#chosen) return;
    if (event.key in ARROWS && this.#placement) {
      const { centre } = this.#chosen.poseOf(this.#placement);
      this.#put(this.#snapped(plus(centre, ARROWS[event.key]), { overhang: true }));
    } else if (event.key.toLowerCase() === "r") this.#turn();
    else if (["Delete", "Backspace"].includes(event.key)) this.#put(null);
    else if (event.key === "Escape") this.#choose(null);
    else return;
    event.preventDefault();
  }

  #snapped(centre, options) {
    return this.#chosen.snapped({ centre, angle: this.#angles.get(this.#chosen) }, this.board.size, options);
  }

  #turn() {
    const piece = this.#chosen;
    const angle = (this.#angles.get(piece) + 90) % 360;
    this.#angles.set(piece, angle);
    if (this.#placement) return this.#put(this.#snapped(piece.poseOf(this.#placement).centre));
    this.#choose(piece, true);
    this.player.announce(`${piece.name} is turned ${angle}°.`);
  }

  #put(placement) {
    const piece = this.#chosen;
    this.player.put(piece, placement);
    this.#choose(piece);
  }
}
