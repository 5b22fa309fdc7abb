// Where to draw a piece. Points are [x, y] with y up, and a placement is as in an answer: { angle, vertex, grid }.

export const plus = ([x, y], [right, up]) => [x + right, y + up];
export const minus = ([x, y], [left, down]) => [x - left, y - down];
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const written = ([x, y]) => `(${x}, ${y})`;

/** SVG's y runs down. */
export const pathOf = (polygons) => polygons.map((points) => `M${points.map(([x, y]) => `${x} ${-y}`).join("L")}Z`).join("");

export function bounds(points) {
  const [low, high] = [Math.min, Math.max].map((extreme) => [0, 1].map((axis) => extreme(...points.map((point) => point[axis]))));
  return { low, high, extent: minus(high, low), centre: plus(low, high).map((sum) => sum / 2) };
}

function turned([x, y], clockwise) {
  const radians = (clockwise * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  // Rounding keeps quarter turns exact.
  return [x * cos + y * sin, y * cos - x * sin].map((value) => Math.round(value * 1e6) / 1e6);
}

export class Piece {
  constructor({ name, colour, vertices }) {
    Object.assign(this, { name, vertices, paint: `paint-${colour}`, points: Object.values(vertices) });
    Object.assign(this, bounds(this.points));
    [this.firstVertex] = Object.keys(vertices);
  }

  get description() {
    return Object.entries(this.vertices).map(([vertex, point]) => `${vertex} ${written(point)}`).join(", ");
  }

  /** A pose is { centre, angle }. Unlike a placement it may lie between grid points and between quarter turns. */
  poseOf({ angle, vertex, grid }) {
    return { angle, centre: minus(grid, this.#fromCentre(this.vertices[vertex], angle)) };
  }

  corners({ centre, angle }) {
    return this.points.map((point) => plus(centre, this.#fromCentre(point, angle)));
  }

  covers(placement, [x, y]) {
    const path = new Path2D(pathOf([this.corners(this.poseOf(placement))]));
    return new OffscreenCanvas(1, 1).getContext("2d").isPointInPath(path, x, -y);
  }

  /** The placement nearest to a pose: wholly on a board of this size, or at least partly if it may `overhang`. */
  snapped(pose, size, { overhang = false } = {}) {
    const corners = this.corners(pose);
    const { low, extent } = bounds(corners);
    // Ties go each way in turn, or a piece would wander as it is turned.
    const nudge = pose.angle % 180 ? -0.01 : 0.01;
    const grid = [0, 1].map((axis) => {
      const slack = overhang ? extent[axis] - 1 : 0;
      const edge = clamp(Math.round(low[axis] + nudge), -slack, size - extent[axis] + slack);
      return Math.round(edge + corners[0][axis] - low[axis]);
    });
    return { angle: pose.angle, vertex: this.firstVertex, grid };
  }

  #fromCentre(point, angle) {
    return turned(minus(point, this.centre), angle);
  }
}
