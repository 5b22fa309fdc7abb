// Making elements. Text is always set as text, and styles through the CSSOM, which the CSP allows.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A drawing that the server made. */
export const drawing = (markup) =>
  document.importNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement, true);

/** Where a pointer event falls, in the units of an SVG element. */
export const pointIn = (element, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Whether a key press is the game's, rather than a text field's, an open dialog's or the browser's.
 * A closed dialog keeps the focus until the next frame.
 */
export const isGameKey = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea, dialog[open]"));
