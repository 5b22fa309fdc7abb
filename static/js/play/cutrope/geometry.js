// Points are [x, y].

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

const side = ([x1, y1], [x2, y2], [x, y]) => Math.sign((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1));

function distanceToSegment(point, start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return distance(point, [start[0] + share * dx, start[1] + share * dy]);
}

/** Whether a stroke crosses a line through some points, or ends within `reach` of it. */
export function meets(from, to, points, reach) {
  return points.slice(1).some((end, index) => {
    const start = points[index];
    const crosses = side(from, to, start) !== side(from, to, end) && side(start, end, from) !== side(start, end, to);
    return crosses || distanceToSegment(to, start, end) <= reach;
  });
}
