// A rigid cube that tips over a floor. The view follows it, so it is the floor that slides.
// Axes are CSS's: x runs east, y south and z towards the sky. Lengths are in sides of the cube.

import { html, prefersStillness } from "../dom.js";
import { bySlot, CELLS, DIRECTIONS, SLOTS, Tile } from "./parts.js";

const ROLL_MS = 200;
const LONGEST_MS = 900;
const LIGHT = { x: -0.25, y: 0.4, z: 0.88 };

/** The turn that tips the cube, or folds a cell of the net, by so many steps east and south. */
const tipping = ([east, south], share = 1) => new DOMMatrix().rotate(-90 * south * share, 90 * east * share, 0);

const orientationAfter = (route) =>
  route.reduce((matrix, roll) => tipping(DIRECTIONS[roll].step).multiply(matrix), new DOMMatrix());

const cellAfter = (route) =>
  route.map((roll) => DIRECTIONS[roll].step).reduce(([x, y], [east, south]) => [x + east, y + south], [0, 0]);

function sharedLength(first, second) {
  const parting = first.findIndex((roll, index) => roll !== second[index]);
  return parting < 0 ? first.length : parting;
}

function place(element, [x, y]) {
  element.style.setProperty("--x", x);
  element.style.setProperty("--y", y);
  return element;
}

export class Stage {
  #tiles;
  #faces;
  #cube;
  #floor;
  #marks = html("div", { class: "cube-marks" });

  /** The cube stands `#progress` rolls along `#route`, on its way to the end of `#wanted`. */
  #route = [];
  #wanted = [];
  #progress = 0;
  #frame;

  constructor(tiles, label) {
    this.#tiles = bySlot(() => new Tile(tiles));
    this.#faces = bySlot((slot) => {
      const name = html("span", { class: "cube-name" }, slot);
      const face = html("div", { class: "cube-face", "data-face": slot }, this.#tiles[slot].element, name);
      face.style.setProperty("--fold", tipping(CELLS[slot]));
      return face;
    });
    this.#cube = html("div", { class: "cube-body" }, Object.values(this.#faces));
    this.#floor = html("div", { class: "cube-floor" }, this.#marks);
    const compass = Object.entries(DIRECTIONS).map(([roll, { step }]) => place(html("b", { class: "cube-point" }, roll), step));
    const world = html("div", { class: "cube-world" }, this.#floor, compass, this.#cube);
    this.element = html("div", { class: "cube-stage", role: "img", "aria-label": label }, world);
    this.#pose();
  }

  /** Put a pattern on a face, turned as it lies on the net. */
  dress(slot, pattern, turn) {
    this.#tiles[slot].show(pattern, turn);
  }

  /** Lay one element on the starting cell, and one on the cell of each roll that follows. */
  mark(route, elements) {
    const laid = elements.map((element, rolls) => place(html("div", {}, element), cellAfter(route.slice(0, rolls))));
    this.#marks.replaceChildren(...laid);
  }

  /** Roll back to where this route parts from the last one, then along it. */
  rollTo(route, { atOnce = false } = {}) {
    cancelAnimationFrame(this.#frame);
    this.#wanted = route;
    const fork = Math.min(this.#progress, sharedLength(this.#route, route));
    const distance = this.#progress - fork + route.length - fork;
    if (atOnce || prefersStillness()) {
      [this.#route, this.#progress] = [route, route.length];
      return this.#advance(0);
    }
    const rollsPerMs = Math.max(Math.min(distance, 2) / ROLL_MS, 1 / ROLL_MS, distance / LONGEST_MS);
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      if (this.#advance((now - last) * rollsPerMs)) this.#frame = requestAnimationFrame(tick);
      last = now;
    };
    tick();
  }

  /** Move by up to so many rolls, and say whether there is further to go. */
  #advance(rolls) {
    const fork = sharedLength(this.#route, this.#wanted);
    if (this.#progress > fork) {
      this.#progress = Math.max(fork, this.#progress - rolls);
    } else {
      this.#route = this.#wanted;
      this.#progress = Math.min(this.#route.length, this.#progress + rolls);
    }
    this.#pose();
    const rolling = this.#route !== this.#wanted || this.#progress < this.#route.length;
    this.element.classList.toggle("rolling", rolling);
    return rolling;
  }

  #pose() {
    const done = this.#route.slice(0, Math.floor(this.#progress));
    const share = this.#progress - done.length;
    const step = share ? DIRECTIONS[this.#route[done.length]].step : [0, 0];
    // The centre swings about the edge that stays on the floor.
    const swing = ((1 + 2 * share) * Math.PI) / 4;
    const travelled = 0.5 - Math.SQRT1_2 * Math.cos(swing);
    place(this.#floor, cellAfter(done).map((at, axis) => at + step[axis] * travelled));
    const orientation = tipping(step, share).multiply(orientationAfter(done));
    this.#cube.style.transform = `translateZ(calc(var(--side) * ${Math.SQRT1_2 * Math.sin(swing)})) ${orientation}`;
    for (const slot of SLOTS) {
      const { m31: x, m32: y, m33: z } = orientation.multiply(tipping(CELLS[slot]));
      this.#faces[slot].style.setProperty("--light", x * LIGHT.x + y * LIGHT.y + z * LIGHT.z);
    }
  }
}
