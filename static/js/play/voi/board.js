// The squared board with its target, in units of one cell.

import { pointIn, svg } from "../dom.js";
import { clamp, pathOf, written } from "./geometry.js";

const upTo = (last) => Array.from({ length: last + 1 }, (_, index) => index);

export function gridLines([left, bottom], [width, height]) {
  const across = upTo(height).map((row) => `M${left} ${-bottom - row}h${width}`);
  const up = upTo(width).map((column) => `M${left + column} ${-bottom}v${-height}`);
  return svg("path", { class: "grid", d: [...across, ...up].join("") });
}

/** What is drawn at a point with a size of its own, whatever the size of a cell. */
export const marker = ([x, y], scale, attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${-y}) scale(${scale})`, ...attributes }, children);

export class Board {
  constructor({ size, silhouette, outline }, attributes) {
    this.size = size;
    /** A marker's unit, about a pixel on a phone. */
    this.scale = size / 280;
    const [axis, margin] = [26 * this.scale, 12 * this.scale];
    const side = size + axis + margin;
    const edges = outline.map((ends) => ends.map(written).join(" to ")).join("; ");
    const number = (point, value) => marker(point, this.scale, { class: "number" }, svg("text", {}, value));
    this.numbers = [
      upTo(size).map((x) => number([x, -0.62 * axis], x)),
      upTo(size).map((y) => number([-0.62 * axis, y], y)),
    ];
    this.element = svg(
      "svg",
      {
        class: "board",
        viewBox: `${-axis} ${-size - margin} ${side} ${side}`,
        "aria-label": `Board, ${size} by ${size}. The target’s edges run from ${edges}.`,
        ...attributes,
      },
      svg("rect", { class: "ground", y: -size, width: size, height: size }),
      svg("path", { class: "target", d: pathOf(silhouette) }),
      gridLines([0, 0], [size, size]),
      ...this.numbers,
    );
  }

  pointAt(event) {
    const { x, y } = pointIn(this.element, event);
    return [x, -y];
  }

  nearestGridPoint(point) {
    return point.map((value) => clamp(Math.round(value), 0, this.size));
  }

  holds(point) {
    return point.every((value) => value > -0.5 && value < this.size + 0.5);
  }

  /** Light up a grid point's numbers on both axes, or none. */
  highlight(point) {
    this.numbers.forEach((numbers, axis) =>
      numbers.forEach((number, value) => number.classList.toggle("lit", value === point?.[axis])));
  }
}
