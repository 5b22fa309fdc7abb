/** Unchanged text is left alone, so that a click in progress and a screen reader are not disturbed. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
