// The picture. The server sends the artwork and every position; this only puts them in place.

import { svg } from "../play/dom.js";
import { Track } from "./track.js";

const SHEET_STYLE = ["fill", "font-family", "stroke-linecap", "stroke-linejoin"];

export class Stage {
  #actors = [];

  constructor({ view, sprites, layers }) {
    const sheet = new DOMParser().parseFromString(sprites, "image/svg+xml").documentElement;
    const [backdrop, ...artwork] = sheet.querySelectorAll(":scope > g");
    const style = Object.fromEntries(SHEET_STYLE.map((name) => [name, sheet.getAttribute(name)]));
    const label = "The level, as the script plays it";
    this.element = svg("svg", { ...style, viewBox: view.join(" "), role: "img", "aria-label": label }, backdrop);

    for (const [name, tracks] of Object.entries(layers)) {
      const layer = this.element.appendChild(svg("g", { "data-layer": name }));
      for (const track of tracks) {
        const actor = name === "ropes" ? rope() : figure(artwork);
        this.#actors.push({ ...actor, track: new Track(track), shown: null });
        layer.append(actor.element);
      }
    }
  }

  show(frame) {
    for (const actor of this.#actors) {
      const values = actor.track.at(frame);
      if (values === actor.shown) continue;
      actor.shown = values;
      setVisible(actor.element, values.length > 0);
      if (values.length) actor.place(values);
    }
  }

  showLayer(name, visible) {
    setVisible(this.element.querySelector(`[data-layer="${name}"]`), visible);
  }
}

function setVisible(element, visible) {
  element.setAttribute("display", visible ? "inline" : "none");
}

function figure(artwork) {
  const element = svg("g");
  let worn = null;
  function place([sprite, x, y, turn]) {
    if (sprite !== worn) element.replaceChildren(artwork[sprite].cloneNode(true));
    worn = sprite;
    element.setAttribute("transform", `translate(${x} ${y}) rotate(${turn})`);
  }
  return { element, place };
}

function rope() {
  const element = svg("path", { class: "replay-rope" });
  function place([cut, ...points]) {
    element.classList.toggle("is-cut", cut === 1);
    element.setAttribute("d", curveThrough(points));
  }
  return { element, place };
}

/** A smooth curve from the first point to the last, bending at those between. */
function curveThrough([x, y, ...rest]) {
  let path = `M${x} ${y}`;
  for (let index = 0; index + 2 < rest.length; index += 2) {
    const [x1, y1, x2, y2] = rest.slice(index, index + 4);
    path += `Q${x1} ${y1} ${(x1 + x2) / 2} ${(y1 + y2) / 2}`;
  }
  return `${path}L${rest.at(-2)} ${rest.at(-1)}`;
}
