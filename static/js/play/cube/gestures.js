// Drags and swipes, by mouse or by touch.

import { preventFlings } from "../gesture.js";

const DRAG_PX = 6;
const SWIPE_PX = 24;

/** Calls `moved` with each position of a pressed pointer, then `ended` with the last, or null if cancelled. */
function follow(press, moved, ended) {
  const listening = new AbortController();
  const on = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), { signal: listening.signal });
  const end = (event) => {
    listening.abort();
    ended?.(event);
  };
  on("pointermove", moved);
  on("pointerup", end);
  on("pointercancel", () => end(null));
}

const isMainPress = (event) => event.isPrimary && event.button === 0;
const offset = (from, to) => [to.clientX - from.clientX, to.clientY - from.clientY];

/** One call of `swiped` for each stroke, with its step across and down the screen. */
export function onSwipe(element, swiped) {
  preventFlings(element);
  element.addEventListener("pointerdown", (press) => {
    if (!isMainPress(press)) return;
    let counted = false;
    follow(press, (event) => {
      const [across, down] = offset(press, event);
      if (counted || Math.hypot(across, down) < SWIPE_PX) return;
      counted = true;
      swiped(Math.abs(across) > Math.abs(down) ? [Math.sign(across), 0] : [0, Math.sign(down)]);
    });
  });
}

/**
 * A press is a click until it moves; then a copy of the source's tile follows the pointer.
 * `dropped` gets the element matching `targets` where it was let go, or null.
 */
export function onTileDrag(source, { targets, dropped, clicked, enabled = () => true }) {
  let dragged = false;
  preventFlings(source, () => dragged);
  // A click made by a key has no press before it, and a `detail` of 0.
  source.addEventListener("click", (event) => (dragged && event.detail) || clicked(event));
  source.addEventListener("pointerdown", (press) => {
    dragged = false;
    if (!isMainPress(press) || !enabled()) return;
    const ghost = source.querySelector(".cube-tile").cloneNode(true);
    ghost.classList.add("cube-ghost");
    let target = null;
    const moved = (event) => {
      if (!dragged && Math.hypot(...offset(press, event)) < DRAG_PX) return;
      if (!dragged) document.body.append(ghost);
      dragged = true;
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      target?.classList.remove("aimed");
      target = document.elementFromPoint(event.clientX, event.clientY)?.closest(targets) ?? null;
      target?.classList.add("aimed");
    };
    follow(press, moved, (release) => {
      ghost.remove();
      target?.classList.remove("aimed");
      if (dragged && release) dropped(target);
    });
  });
}
