// Telling a tap from a drag, for mouse, pen and finger alike.

const THRESHOLD_PX = 5;

/** Even where nothing may scroll, Chrome takes a quick stroke for a fling, and spends the next tap on stopping it. */
export function preventFlings(element, enabled = () => true) {
  element.addEventListener("touchmove", (event) => event.cancelable && enabled() && event.preventDefault(), { passive: false });
}

/**
 * At each press `begin(event)` gives the gesture's handlers, or nothing to ignore it. A gesture is either
 * one `tap`, or some `move`s and then a `drop` or a `cancel`. Each handler is optional.
 */
export function onGesture(element, begin) {
  let dragging = false;
  preventFlings(element, () => dragging);
  element.addEventListener("pointerdown", (press) => {
    dragging = false;
    const handlers = press.isPrimary && press.button === 0 && begin(press);
    if (!handlers) return;
    const ended = new AbortController();

    const on = (type, listener) =>
      element.addEventListener(type, (event) => event.pointerId === press.pointerId && listener(event), { signal: ended.signal });

    element.setPointerCapture(press.pointerId);
    on("pointermove", (event) => {
      dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > THRESHOLD_PX;
      if (dragging) handlers.move?.(event);
    });
    on("pointerup", (event) => {
      ended.abort();
      (dragging ? handlers.drop : handlers.tap)?.(event);
    });
    on("pointercancel", () => {
      ended.abort();
      handlers.cancel?.();
    });
  });
}

/** The step of each arrow key, with y up. */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
