// The picture of a reel, under a sheet that takes the pointer and shows the keys and each gesture at once.

import { Stage } from "../../cutrope/stage.js";
import { Track } from "../../cutrope/track.js";
import { drawing, html, svg } from "../dom.js";

const KEY_OFFSETS = { swipe: [[40, -34]], tap: [[58, -52]] };
const RAIL_KEY_OFFSETS = [[[-46, 46], [46, 46]], [[-56, -26], [-56, 26]]];
const RAIL_ARROWS = ["←→", "↑↓"];

export class Board {
  sheet = svg("svg", { class: "cutrope-sheet", "aria-hidden": "true" });
  #picture = html("div", { class: "cutrope-picture" });
  #aftermath = svg("g", { class: "cutrope-aftermath" });
  #grips = new Map();
  #keys;
  #reel = null;
  #stage;
  #places;
  #stars;
  #frame = 0;

  constructor(handles) {
    this.handles = handles;
    this.#keys = handles.map(keyCaps);
    this.sheet.append(this.#aftermath, ...this.#keys);
    const label = "The level. Space starts, and each thing shows its key.";
    const attributes = { class: "cutrope-board", tabindex: 0, role: "application", "aria-label": label };
    this.element = html("div", attributes, this.#picture, this.sheet);
  }

  get stars() { return this.#stars.at(this.#frame)[0]; }

  /** The points of a handle in the frame on show. None while it cannot be worked. */
  pointsOf(handle) {
    const values = this.#places?.[this.handles.indexOf(handle)]?.at(this.#frame) ?? [];
    return Array.from({ length: values.length / 2 }, (_, index) => values.slice(2 * index, 2 * index + 2));
  }

  show(reel, frame, over) {
    if (reel !== this.#reel) this.#load(reel);
    this.#frame = frame;
    this.#stage.show(frame);
    this.element.dataset.frame = frame;
    this.#aftermath.setAttribute("display", over ? "inline" : "none");
    this.handles.forEach((handle, index) => {
      const [point] = over ? [] : this.pointsOf(handle);
      this.#keys[index].setAttribute("display", point ? "inline" : "none");
      if (point) this.#keys[index].setAttribute("transform", `translate(${point})`);
    });
  }

  slash([x1, y1], [x2, y2]) { this.#flash(svg("line", { class: "cutrope-slash", x1, y1, x2, y2 })); }
  ripple([cx, cy]) { this.#flash(svg("circle", { class: "cutrope-ripple", cx, cy, r: 56 })); }

  /** Mark where a peg is being dragged to or, with no point, that it has been let go. */
  grip(handle, point) {
    this.#grips.get(handle)?.remove();
    if (!point) return;
    const ring = svg("circle", { class: "cutrope-grip", cx: point[0], cy: point[1], r: 34 });
    this.#grips.set(handle, this.sheet.appendChild(ring));
  }

  #flash(mark) {
    this.sheet.append(mark);
    mark.animate({ opacity: [1, 0] }, 300).onfinish = () => mark.remove();
  }

  #load(reel) {
    this.#reel = reel;
    this.#stage = new Stage(reel);
    this.#places = reel.places.map((track) => new Track(track));
    this.#stars = new Track(reel.stars);
    this.#picture.replaceChildren(this.#stage.element);
    this.sheet.setAttribute("viewBox", reel.view.join(" "));
    this.#aftermath.replaceChildren(reel.aftermath ? drawing(reel.aftermath).querySelector("g") : "");
  }
}

function keyCaps({ gesture, keys, axis }) {
  const offsets = KEY_OFFSETS[gesture] ?? RAIL_KEY_OFFSETS[axis];
  const caps = keys.map((key, index) => key && keyCap(key + (RAIL_ARROWS[axis]?.[index] ?? ""), offsets[index]));
  return svg("g", { class: "cutrope-keys", display: "none" }, caps);
}

function keyCap(text, offset) {
  const width = 16 + 24 * text.length;
  const cap = svg("rect", { x: -width / 2, y: -20, width, height: 40, rx: 9 });
  return svg("g", { transform: `translate(${offset})` }, cap, svg("text", {}, text));
}
