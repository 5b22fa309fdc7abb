// Baseline: a placement is entered as a model gives it, and shows only as a pin and a line in a list.

import { html, isGameKey, svg } from "../dom.js";
import { ARROWS, onGesture } from "../gesture.js";
import { Board, marker } from "./board.js";
import { plus, written } from "./geometry.js";
import { Picker } from "./picker.js";
import { Tray } from "./tray.js";

const FLAG_HEIGHT = 16;

export class Pinning {
  #chosen;
  /** Each piece's turn and vertex, which it keeps while it has no pin. */
  #choices;
  /** The grid point at which the pointer or the arrow keys aim. */
  #aim;
  #sights = svg("path", { class: "sights" });
  #pins = svg("g");
  #list = html("ol", { class: "pinned small", "aria-label": "Your answer" });

  constructor(player) {
    const { setup, pieces } = player;
    this.player = player;
    [this.#chosen] = pieces;
    this.#choices = new Map(pieces.map((piece) => [piece, { angle: 0, vertex: piece.firstVertex }]));
    this.board = new Board(setup, { role: "application", tabindex: 0, "aria-describedby": "pin-keys" });
    this.board.element.append(this.#sights, this.#pins);
    this.#aim = this.board.nearestGridPoint([setup.size / 2, setup.size / 2]);
    this.tray = new Tray(pieces);
    this.removeButton = html("button", { class: "button small", onclick: () => player.put(this.#chosen, null) }, "Unpin");
    this.picker = new Picker((change) => this.#change(change), this.removeButton);
    const keys = html("p", { id: "pin-keys", class: "small muted wide-only" }, "On the board, the arrow keys aim and Enter pins.");
    player.append(html("div", { class: "side" }, this.tray.element, this.picker.element, this.#list, keys), this.board.element);
    this.#listen();
  }

  render(placements = this.player.state) {
    const pinned = this.player.pieces.filter((piece) => placements[piece.name]).map((piece) => [piece, placements[piece.name]]);
    for (const [piece, { angle, vertex }] of pinned) this.#choices.set(piece, { angle, vertex });
    this.tray.show(placements, this.#chosen);
    this.picker.show(this.#chosen, this.#choices.get(this.#chosen));
    this.removeButton.disabled = !placements[this.#chosen.name];
    this.#drawPins(pinned);
    this.#listPins(pinned);
  }

  #listen() {
    const { element } = this.board;
    const aim = (event) => this.#aimAt(this.board.pointAt(event));
    const pin = (event) => {
      if (!this.board.holds(this.board.pointAt(event))) return;
      aim(event);
      this.#pin(this.#aim);
    };
    for (const [piece, button] of this.tray.buttons) button.addEventListener("click", () => this.#choose(piece));
    onGesture(element, () => ({ tap: pin, drop: pin }));
    element.addEventListener("pointerdown", aim);
    element.addEventListener("pointermove", aim);
    element.addEventListener("focus", () => element.matches(":focus-visible") && this.#aimAt(this.#pinnedAt ?? this.#aim));
    element.addEventListener("keydown", (event) => isGameKey(event) && this.#onKey(event));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.#hideSights());
  }

  get #pinnedAt() {
    return this.player.state[this.#chosen.name]?.grid;
  }

  #choose(piece) {
    this.#chosen = piece;
    this.render();
  }

  #change(change) {
    Object.assign(this.#choices.get(this.#chosen), change);
    if (this.#pinnedAt) this.#pin(this.#pinnedAt);
    else this.render();
  }

  #pin(grid) {
    this.player.put(this.#chosen, { ...this.#choices.get(this.#chosen), grid });
  }

  #onKey(event) {
    if (event.key in ARROWS) {
      this.#aimAt(plus(this.#aim, ARROWS[event.key]));
      this.player.announce(written(this.#aim));
    } else if (["Enter", " "].includes(event.key)) this.#pin(this.#aim);
    else if (["Delete", "Backspace"].includes(event.key)) this.player.put(this.#chosen, null);
    else return;
    event.preventDefault();
  }

  #aimAt(point) {
    this.#aim = this.board.nearestGridPoint(point);
    const [x, y] = this.#aim;
    this.#sights.setAttribute("d", `M${x} 0v${-this.board.size}M0 ${-y}h${this.board.size}`);
    this.board.highlight(this.#aim);
  }

  #hideSights() {
    this.#sights.removeAttribute("d");
    this.board.highlight(null);
  }

  /** Flags on one point are stacked, towards the middle of the board. */
  #drawPins(pinned) {
    const pins = pinned.map(([piece, { grid }], index) => {
      const below = pinned.slice(0, index).filter(([, other]) => written(other.grid) === written(grid)).length;
      const y = (grid[1] === this.board.size ? 1 : -1) * (FLAG_HEIGHT + 1) * (below + 0.85);
      return marker(
        grid,
        this.board.scale,
        { class: `pin ${piece.paint}${piece === this.#chosen ? " chosen" : ""}` },
        svg("circle", { r: 4 }),
        svg("rect", { x: -11, y: y - FLAG_HEIGHT / 2, width: 22, height: FLAG_HEIGHT, rx: 5 }),
        svg("text", { y }, piece.name),
      );
    });
    this.#pins.replaceChildren(...pins);
  }

  #listPins(pinned) {
    const { needed } = this.player.setup;
    const lines = pinned.map(([piece, { angle, vertex, grid }]) =>
      html(
        "li",
        { class: piece.paint },
        html("span", {}, html("b", {}, piece.name), ` ${angle}°`),
        " ",
        html("span", {}, `${vertex} at ${written(grid)}`),
      ));
    while (lines.length < needed) lines.push(html("li", { class: "vacant" }, `Pin ${lines.length + 1} of ${needed}`));
    this.#list.replaceChildren(...lines);
  }
}
