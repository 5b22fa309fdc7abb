// Practice: the placed pieces over the target's outline, the piece in hand, and where an answer missed.

import { svg } from "../dom.js";
import { between, glider, turnBetween } from "../glide.js";
import { pathOf } from "./geometry.js";

const TEXTURE_PITCH = 8;

function blend(from, to, share) {
  const moving = [...to].map(([piece, goal]) => {
    const start = from.get(piece) ?? goal;
    const centre = goal.centre.map((value, axis) => between(start.centre[axis], value, share));
    return [piece, { centre, angle: turnBetween(start.angle, goal.angle, share) }];
  });
  return new Map(moving);
}

function texture(id, scale, mark) {
  const size = { width: TEXTURE_PITCH, height: TEXTURE_PITCH };
  const attributes = { id, ...size, patternUnits: "userSpaceOnUse", patternTransform: `scale(${scale}) rotate(45)` };
  return svg("pattern", attributes, svg("rect", size), mark);
}

function clip(id, size, margin) {
  const side = size + 2 * margin;
  return svg("clipPath", { id }, svg("rect", { x: -margin, y: -size - margin, width: side, height: side }));
}

export class Figure {
  #filled = svg("path", { class: "filled" });
  #missing = svg("path", { class: "miss missing", fill: "url(#dots)" });
  #extra = svg("path", { class: "miss extra", fill: "url(#stripes)" });
  #ghost = svg("path");
  #outlines;
  #glide = glider((poses) => this.#draw(poses), blend);

  constructor(board, outline, pieces) {
    const { size, scale } = board;
    this.#outlines = new Map(pieces.map((piece) => [piece, svg("path", { class: `placed ${piece.paint}` })]));
    board.element.append(
      texture("dots", scale, svg("circle", { cx: 4, cy: 4, r: 1.3 })),
      texture("stripes", scale, svg("path", { d: "M0 4h8" })),
      clip("on-board", size, 0),
      clip("near-board", size, 10 * scale),
      svg("g", { "clip-path": "url(#on-board)" }, this.#filled, this.#missing, this.#extra),
      svg("g", { "clip-path": "url(#near-board)" }, ...this.#outlines.values()),
      svg("path", { class: "outline", d: pathOf(outline).replaceAll("Z", "") }),
      this.#ghost,
    );
  }

  show(placements, chosen) {
    const placed = [...this.#outlines.keys()].filter((piece) => placements[piece.name]);
    for (const [piece, outline] of this.#outlines) outline.classList.toggle("chosen", piece === chosen);
    this.#glide(new Map(placed.map((piece) => [piece, piece.poseOf(placements[piece.name])])));
  }

  showGhost(piece, pose) {
    this.#ghost.setAttribute("class", `ghost ${piece.paint}`);
    this.#ghost.setAttribute("d", pathOf([piece.corners(pose)]));
  }

  hideGhost() {
    this.#ghost.removeAttribute("d");
  }

  showMisses({ missing = [], extra = [] }) {
    this.#missing.setAttribute("d", pathOf(missing));
    this.#extra.setAttribute("d", pathOf(extra));
  }

  #draw(poses) {
    const paths = new Map([...poses].map(([piece, pose]) => [piece, pathOf([piece.corners(pose)])]));
    for (const [piece, outline] of this.#outlines) outline.setAttribute("d", paths.get(piece) ?? "");
    this.#filled.setAttribute("d", [...paths.values()].join(""));
  }
}
