// Angles in degrees, anticlockwise from +x, and the steps that a level allows.

import { turnBetween } from "../glide.js";

const BIG_STEPS = 6;
const KEY_STEPS = { ArrowUp: 1, ArrowLeft: 1, ArrowDown: -1, ArrowRight: -1 };

export const heading = ([x, y], [toX, toY]) => (Math.atan2(toY - y, toX - x) * 180) / Math.PI;

export function along([x, y], angle, length) {
  const radians = (angle * Math.PI) / 180;
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}

/** The allowed angle that points most nearly the same way. Of -180 and 180, the one that is nearer as a number. */
export function snap(angle, { min, max, step }) {
  const allowed = Array.from({ length: (max - min) / step + 1 }, (_, index) => min + index * step);
  const turn = (to) => Math.abs(turnBetween(angle, to, 1) - angle);
  return allowed.sort((one, other) => turn(one) - turn(other) || Math.abs(one - angle) - Math.abs(other - angle))[0];
}

/** How many steps a key press turns a rod by. Left is anticlockwise. */
export const stepsOf = (event) => (KEY_STEPS[event.key] ?? 0) * (event.shiftKey ? BIG_STEPS : 1);
