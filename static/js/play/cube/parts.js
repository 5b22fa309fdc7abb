// What both cube games are made of: the directions, tiles with their numbers, and the net.

import { drawing, html } from "../dom.js";

export const UNKNOWN = "?";

/** Each roll's step over a ground whose y runs south. */
export const DIRECTIONS = {
  N: { name: "north", arrow: "↑", key: "ArrowUp", step: [0, -1] },
  W: { name: "west", arrow: "←", key: "ArrowLeft", step: [-1, 0] },
  E: { name: "east", arrow: "→", key: "ArrowRight", step: [1, 0] },
  S: { name: "south", arrow: "↓", key: "ArrowDown", step: [0, 1] },
};

export const directionOfKey = (key) => Object.keys(DIRECTIONS).find((roll) => DIRECTIONS[roll].key === key);

/** Each face's cell on the net, as steps from TOP. */
export const CELLS = { BACK: [0, -1], LEFT: [-1, 0], TOP: [0, 0], RIGHT: [1, 0], FRONT: [0, 1], BOTTOM: [0, 2] };
export const SLOTS = Object.keys(CELLS);

export const bySlot = (make) => Object.fromEntries(SLOTS.map((slot) => [slot, make(slot)]));
export const isKnown = (face) => face.patternId !== UNKNOWN;
export const spoken = (face) => (isKnown(face) ? `${face.patternId} at ${face.rotation}°` : "unknown");

/** A pattern's id and its number, which is needed because rotations can look alike. */
export const caption = (face) =>
  isKnown(face)
    ? [`${face.patternId}, `, html("b", {}, `${face.rotation}°`)]
    : [html("span", { class: "muted" }, "unknown")];

export const picture = (markup) => html("span", { class: "cube-tile", "aria-hidden": "true" }, drawing(markup));

/** A place for one of the server's upright tiles, which turns the short way round. */
export class Tile {
  element = html("span", { class: "cube-tile", "aria-hidden": "true" });
  #tiles;
  #pattern;
  #angle = 0;

  constructor(tiles) {
    this.#tiles = tiles;
  }

  show(pattern, turn) {
    if (pattern !== this.#pattern) this.element.replaceChildren(drawing(this.#tiles[pattern]));
    this.#pattern = pattern;
    const wanted = pattern === UNKNOWN ? 0 : turn;
    this.#angle = wanted + 360 * Math.round((this.#angle - wanted) / 360);
    this.element.firstChild.style.rotate = `${this.#angle}deg`;
  }
}

/** A titled tile with its caption. */
export class FaceCard {
  #tile;
  #title;
  #caption = html("span", { class: "cube-caption" });

  constructor(tiles, title, tag, attributes) {
    this.#tile = new Tile(tiles);
    this.#title = title;
    const heading = html("span", { class: "cube-title" }, title);
    this.element = html(tag, attributes, heading, this.#tile.element, this.#caption);
    this.element.classList.add("cube-card");
  }

  /** `turn` is how the tile lies on the page, where that is not its number. */
  show(face, turn = face.rotation) {
    this.#tile.show(face.patternId, turn);
    this.#caption.replaceChildren(...caption(face));
    this.element.classList.toggle("known", isKnown(face));
    this.element.ariaLabel = `${this.#title}: ${spoken(face)}`;
  }
}

/** The unfolded cube, with a `FaceCard` for each slot. */
export function makeNet(tiles, tag, attributes) {
  const cards = bySlot((slot) => new FaceCard(tiles, slot, tag, { "data-slot": slot, ...attributes }));
  for (const [slot, [across, down]] of Object.entries(CELLS)) {
    cards[slot].element.style.gridArea = `${down + 2} / ${across + 2}`;
  }
  const cells = SLOTS.map((slot) => cards[slot].element);
  return { cards, element: html("div", { class: "cube-net", role: "group", "aria-label": "The cube’s net" }, cells) };
}
