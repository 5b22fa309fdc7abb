// The arm, its walls and its target, in the level's own units. Points are [x, y] with y up.

import { pointIn, svg } from "../dom.js";
import { glider, turnBetween } from "../glide.js";
import { along } from "./angles.js";

const GRID = 40;
const LABEL_GAP_PX = 42;

const moveTo = (element, [x, y]) => element.setAttribute("transform", `translate(${x} ${-y})`);
const lineOf = (...points) => `M${points.map(([x, y]) => `${x} ${-y}`).join("L")}`;

/** What is drawn at a point in pixels, whatever the zoom. */
function marker(point, attributes, ...children) {
  const group = svg("g", attributes, svg("g", { class: "in-pixels" }, children));
  moveTo(group, point);
  return group;
}

function multiples(pitch, least, most) {
  const first = Math.ceil(least / pitch);
  return Array.from({ length: Math.floor(most / pitch) - first + 1 }, (_, index) => (first + index) * pitch);
}

function wallShape({ id, parts }) {
  const d = parts.map(({ left, bottom, right, top }) => `M${left} ${-bottom}H${right}V${-top}H${left}Z`).join("");
  const [{ left, bottom, right, top }] = parts;
  const name = marker([(left + right) / 2, (bottom + top) / 2], { class: "name" }, svg("text", {}, id));
  // The outline first and the fill over it, so that the parts read as one body.
  return svg("g", { class: "wall" }, svg("path", { class: "edge", d }), svg("path", { d }), name);
}

export class Scene {
  #view;
  #paper = svg("g", { class: "paper", "aria-hidden": "true" });
  #sweep = svg("circle", { class: "sweep" });
  #gap = svg("path", { class: "gap" });
  #glide = glider(
    (angles) => this.#draw(angles),
    (from, to, share) => to.map((angle, rod) => turnBetween(from[rod], angle, share)),
  );

  constructor(setup, movable) {
    const { base, target, lengths, lightRadius, walls } = setup;
    this.setup = setup;
    this.walls = new Map(walls.map((wall) => [wall.id, wallShape(wall)]));
    this.light = svg("circle", { class: "light", r: lightRadius });
    this.rods = lengths.map(() => svg("path", { class: "rod" }));
    this.joints = lengths.map((_, rod) =>
      marker(base, { class: "joint" }, svg("circle", { class: "ring", r: 13 }), svg("circle", { r: 8 }), svg("text", {}, rod + 1)));
    this.joints.at(-1).classList.add("bulb");
    this.element = svg(
      "svg",
      { class: "scene", role: movable ? "group" : "img", "aria-label": movable ? "The arm" : "The arm in its starting pose" },
      this.#paper,
      ...this.walls.values(),
      this.#sweep,
      this.light,
      this.#gap,
      ...this.rods,
      marker(base, { class: "base" }, svg("path", { d: "M-9 0L0 -9L9 0L0 9Z" })),
      marker(target, { class: "target" }, svg("circle", { r: 7 }), svg("circle", { class: "centre", r: 2.5 })),
      ...this.joints,
    );
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** From the base to the bulb. */
  points(angles) {
    const { base, lengths } = this.setup;
    return lengths.reduce((points, length, rod) => [...points, along(points.at(-1), angles[rod], length)], [base]);
  }

  pointAt(event) {
    const { x, y } = pointIn(this.element, event);
    return [x, -y];
  }

  show(angles) { this.#glide(angles); }

  framePose(angles) { this.#frame(this.points(angles), GRID); }

  frameWholeReach() {
    const { base, lengths } = this.setup;
    const reach = lengths.reduce((sum, length) => sum + length);
    this.#frame([0, 90, 180, 270].map((angle) => along(base, angle, reach)), 0);
  }

  /** Mark a rod, and the circle on which its end can move. */
  choose(chosen) {
    this.chosen = chosen;
    this.joints.forEach((joint, rod) => joint.classList.toggle("chosen", rod === chosen));
    this.#sweep.setAttribute("r", this.setup.lengths[chosen]);
  }

  showPreview({ status, lit = false, collisions = [] }) {
    this.rods.forEach((line, index) => line.classList.toggle("blocked", collisions.some(({ rod }) => rod === index + 1)));
    this.walls.forEach((shape, id) => shape.classList.toggle("blocked", collisions.some(({ wall }) => wall === id)));
    this.element.classList.toggle("lit", lit);
    this.element.classList.toggle("solved", status === "passed");
  }

  #draw(angles) {
    const points = this.points(angles);
    this.rods.forEach((line, rod) => line.setAttribute("d", lineOf(points[rod], points[rod + 1])));
    this.joints.forEach((joint, rod) => moveTo(joint, points[rod + 1]));
    moveTo(this.light, points.at(-1));
    moveTo(this.#sweep, points[this.chosen ?? 0]);
    this.#gap.setAttribute("d", lineOf(points.at(-1), this.setup.target));
  }

  /** The walls and the target are always in view too. */
  #frame(points, margin) {
    const { walls, target, lightRadius } = this.setup;
    const corners = walls.flatMap((wall) => wall.parts).flatMap((part) => [[part.left, part.bottom], [part.right, part.top]]);
    this.#view = { points: [...points, ...corners, target], margin: margin + lightRadius };
    this.#fit();
  }

  #fit() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    const [xs, ys] = [0, 1].map((axis) => this.#view.points.map((point) => point[axis]));
    const span = (values) => Math.max(...values) - Math.min(...values) + 2 * this.#view.margin;
    const middle = (values) => (Math.max(...values) + Math.min(...values)) / 2;
    this.pixel = Math.max(span(xs) / width, span(ys) / height);
    const [across, up] = [width * this.pixel, height * this.pixel];
    const [left, bottom] = [middle(xs) - across / 2, middle(ys) - up / 2];
    this.element.setAttribute("viewBox", `${left} ${-bottom - up} ${across} ${up}`);
    this.element.style.setProperty("--pixel", this.pixel);
    this.#rule(left, bottom, left + across, bottom + up);
  }

  #rule(left, bottom, right, top) {
    const { pixel } = this;
    const line = (value, ...ends) => svg("path", { class: value ? "" : "axis", d: lineOf(...ends) });
    const label = (value, point) => marker(point, {}, svg("text", {}, value));
    const pitch = GRID * Math.ceil((LABEL_GAP_PX * pixel) / GRID);
    this.#paper.replaceChildren(
      ...multiples(GRID, left, right).map((x) => line(x, [x, bottom], [x, top])),
      ...multiples(GRID, bottom, top).map((y) => line(y, [left, y], [right, y])),
      ...multiples(pitch, left + 36 * pixel, right - 14 * pixel).map((x) => label(x, [x, bottom + 9 * pixel])),
      ...multiples(pitch, bottom + 22 * pixel, top - 8 * pixel).map((y) => label(y, [left + 16 * pixel, y])),
    );
  }
}
