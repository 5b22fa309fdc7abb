// Comparing and rewinding logs, whose form scoring/cutrope/play/log.py describes.

const RUN_UP = 45; // frames before an undone move at which play resumes
const SAME_GESTURE = 20; // frames

export const movesIn = (log) => log.filter(([, action]) => action);

export const continues = (log, start) => JSON.stringify(log.slice(0, start.length)) === JSON.stringify(start);

/** The log as it was shortly before its last move. All of a drag is one move. */
export function beforeLastMove(log) {
  const moves = movesIn(log);
  let undone = moves.pop();
  while (moves.length && isOneDrag(moves.at(-1), undone)) undone = moves.pop();
  const frame = undone[0] - RUN_UP;
  return frame > (moves.at(-1)?.[0] ?? 0) ? [...moves, [frame]] : moves;
}

function isOneDrag([before, first], [after, second]) {
  const rail = (action) => action.match(/^move_grab \d+/)?.[0];
  return rail(first) && rail(first) === rail(second) && after - before <= SAME_GESTURE;
}
