// A button for each piece, all drawn to one scale.

import { html, svg } from "../dom.js";
import { gridLines } from "./board.js";
import { pathOf, written } from "./geometry.js";

export const describe = ({ angle, vertex, grid }) => `turned ${angle}°, with ${vertex} at ${written(grid)}`;

export class Tray {
  constructor(pieces) {
    const side = Math.max(...pieces.flatMap((piece) => piece.extent)) + 0.3;
    this.buttons = new Map(pieces.map((piece) => [piece, button(piece, side)]));
    this.element = html("div", { class: "tray", role: "group", "aria-label": "Pieces" }, ...this.buttons.values());
  }

  show(placements, chosen) {
    for (const [piece, button] of this.buttons) {
      const placement = placements[piece.name];
      button.classList.toggle("used", Boolean(placement));
      button.ariaPressed = piece === chosen;
      button.ariaLabel = `${piece.name}, ${placement ? describe(placement) : "not placed"}. Its vertices: ${piece.description}`;
    }
  }

  /** Always clockwise, so that the last quarter turn does not spin back. */
  turn(piece, angle) {
    const { style } = this.buttons.get(piece).firstChild;
    const shown = parseInt(style.rotate || 0);
    style.rotate = `${shown + ((angle - (shown % 360) + 360) % 360)}deg`;
  }
}

function button(piece, side) {
  const [x, y] = piece.centre;
  const picture = svg(
    "svg",
    { viewBox: `${x - side / 2} ${-y - side / 2} ${side} ${side}`, "aria-hidden": "true" },
    gridLines(piece.low, piece.extent),
    svg("path", { class: "shape", d: pathOf([piece.points]) }),
  );
  return html("button", { type: "button", class: piece.paint }, picture, html("span", {}, piece.name));
}
