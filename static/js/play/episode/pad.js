// The buttons and keys that move, turn and look. Actions that differ only in size share a button.

import { html } from "../dom.js";

const SIZED = /, (small|medium|large)\)$/;
const AMOUNT = / ([\d.]+ m|\d+°)$/;
/** The six that have a place in the cross, in its order: a picture and, for some, an arrow key. */
const CROSS = {
  "Rotate(left)": ["↶", "ArrowLeft"],
  "Move(forward)": ["↑", "ArrowUp"],
  "Rotate(right)": ["↷", "ArrowRight"],
  "Move(left)": ["←"],
  "Move(backward)": ["↓", "ArrowDown"],
  "Move(right)": ["→"],
};

const keyName = (key) => (key === key.toLowerCase() ? key.toUpperCase() : `⇧${key}`);
const hint = (key) => html("kbd", { class: "wide-only", "aria-hidden": "true" }, keyName(key));

export class Pad {
  #moves;
  #act;
  #groups = new Map();
  #sizeButtons = { move: [], turn: [] };
  #size = { move: 1, turn: 0 };
  #storageKey;

  /** The chosen sizes are kept under `storageKey`, so that they outlast a reload. */
  constructor(moves, act, storageKey) {
    this.#storageKey = storageKey;
    try {
      Object.assign(this.#size, JSON.parse(sessionStorage.getItem(storageKey)));
    } catch {} // storage can be switched off
    this.#moves = moves;
    this.#act = act;
    for (const move of moves) {
      const name = move.action.replace(SIZED, ")");
      this.#groups.set(name, [...(this.#groups.get(name) ?? []), move]);
    }
    const others = [...this.#groups.keys()].filter((name) => !CROSS[name]);
    this.element = html(
      "div",
      { class: "episode-pad", role: "group", "aria-label": "Moves" },
      html("div", { class: "cross" }, Object.keys(CROSS).map((name) => (this.#groups.has(name) ? this.#button(name) : html("span")))),
      html("div", { class: "others" }, others.map((name) => this.#button(name))),
      this.#sizes("move", "Stride", (index) => `${index + 1}`),
      this.#sizes("turn", "Turn", () => "t"),
    );
    // A click leaves the focus alone, so that Enter does not repeat the move.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** Whether the key was one of ours. */
  press(key) {
    const name = [...this.#groups].find(([name, [first]]) => key === first.key || key === CROSS[name]?.[1])?.[0];
    const move = name ? this.#chosen(name) : this.#moves.find((each) => each.key === key);
    if (move) this.#act(move.action);
    else if (this.#sizeButtons.move[key - 1]) this.#choose("move", key - 1);
    else if (key === "t" && this.#sizeButtons.turn.length) this.#choose("turn", (this.#size.turn + 1) % this.#sizeButtons.turn.length);
    else return false;
    return true;
  }

  #chosen(name) {
    const group = this.#groups.get(name);
    return group[this.#size[group[0].kind]] ?? group[0];
  }

  #button(name) {
    const [{ label, key }] = this.#groups.get(name);
    const text = label.replace(AMOUNT, "");
    const face = CROSS[name] ? html("span", { class: "glyph" }, CROSS[name][0]) : text;
    const onclick = () => this.#act(this.#chosen(name).action);
    return html("button", { class: "button small", "aria-label": text, title: text, onclick }, face, hint(key));
  }

  #sizes(kind, title, keyOf) {
    const group = [...this.#groups.values()].find((moves) => moves.length > 1 && moves[0].kind === kind);
    if (!group) return null;
    this.#sizeButtons[kind] = group.map(({ label }, index) =>
      html("button", { class: "button small", title: `Key ${keyName(keyOf(index))}`, onclick: () => this.#choose(kind, index) }, label.match(AMOUNT)[1]),
    );
    this.#choose(kind, this.#size[kind]);
    return html("div", { class: "sizes", role: "group", "aria-label": title }, html("span", { class: "muted small" }, title), this.#sizeButtons[kind]);
  }

  #choose(kind, size) {
    this.#size[kind] = size;
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify(this.#size));
    } catch {}
    this.#sizeButtons[kind].forEach((button, index) => button.setAttribute("aria-pressed", index === size));
  }
}
