// Brief motion, for what CSS cannot animate.

import { prefersStillness } from "./dom.js";

const DURATION_MS = 140;

export const between = (from, to, share) => from + (to - from) * share;

/** In degrees, the short way round. */
export const turnBetween = (from, to, share) => from + (((((to - from) % 360) + 540) % 360) - 180) * share;

/** Gives a function that moves a drawing on from wherever it is. `blend(from, to, share)` is a value part of the way. */
export function glider(draw, blend) {
  let shown, frame;
  return (goal) => {
    cancelAnimationFrame(frame);
    const from = shown;
    const began = performance.now();
    const step = () => {
      const time = from && !prefersStillness() ? (performance.now() - began) / DURATION_MS : 1;
      shown = time < 1 ? blend(from, goal, 1 - (1 - time) ** 2) : goal;
      draw(shown);
      if (time < 1) frame = requestAnimationFrame(step);
    };
    step();
  };
}
