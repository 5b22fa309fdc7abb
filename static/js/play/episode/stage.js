// The frame, the objects in reach, and the menu of what can be done with one.

import { html } from "../dom.js";

export class Stage {
  #act;
  #picture = html("img", { alt: "What you see" });
  #spots = html("div", { "aria-hidden": "true" });
  #menu = html("div", { class: "episode-menu panel", role: "group", hidden: true });
  #opener = null;

  caption = html("p", { class: "episode-caption small", "aria-hidden": "true" });
  frame = html("div", { class: "episode-frame", tabindex: -1 }, this.#picture, this.#spots, this.caption, this.#menu);
  names = html("div", { class: "episode-reach", role: "group", "aria-label": "In reach" });

  constructor(act) {
    this.#act = act;
    this.#picture.addEventListener("click", () => this.closeMenu());
  }

  show({ frame, size, regions, objects }) {
    if (this.names.contains(document.activeElement)) this.frame.focus({ preventScroll: true });
    this.closeMenu();
    Object.assign(this.#picture, { src: frame, width: size[0], height: size[1] });
    this.frame.style.setProperty("--shape", size[0] / size[1]);
    const byId = new Map(objects.map((thing) => [thing.id, thing]));
    const shown = regions.filter(({ id }) => byId.has(id));
    const spots = (part) => shown.filter((region) => region[part]).map((region) => this.#spot(byId.get(region.id), part, region[part], size));
    this.#spots.replaceChildren(...spots("box"), ...spots("label"));
    const usable = objects.filter((thing) => thing.choices.length);
    this.names.replaceChildren(...usable.map((thing) => this.#name(thing)));
  }

  closeMenu() {
    if (this.#menu.contains(document.activeElement)) (this.#opener ?? this.frame).focus({ preventScroll: true });
    this.#menu.hidden = true;
  }

  #spot(thing, part, [left, top, right, bottom], [width, height]) {
    const spot = html("div", { class: `spot ${part}`, "data-id": thing.id, onclick: () => this.#openMenu(thing, null) });
    const edges = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    spot.style.inset = edges.map((share) => `${share * 100}%`).join(" ");
    return spot;
  }

  #name(thing) {
    const mark = (lit) => () => {
      for (const spot of this.#spots.children) spot.classList.toggle("lit", lit && spot.dataset.id === thing.id);
    };
    const events = { onfocus: mark(true), onblur: mark(false), onpointerenter: mark(true), onpointerleave: mark(false) };
    const onclick = (event) => this.#openMenu(thing, event.currentTarget);
    return html("button", { class: "button small", "data-id": thing.id, onclick, ...events }, thing.label, thing.held ? " (held)" : "");
  }

  #openMenu(thing, opener) {
    this.#opener = opener;
    const choices = thing.choices.map(({ label, action }) => html("button", { class: "button primary", onclick: () => this.#act(action) }, label));
    this.#menu.setAttribute("aria-label", `Actions for the ${thing.label}`);
    this.#menu.replaceChildren(
      html("strong", {}, thing.label),
      ...(choices.length ? choices : [html("span", { class: "muted small" }, thing.why_not)]),
      html("button", { class: "button", onclick: () => this.closeMenu() }, "Cancel"),
    );
    this.#menu.hidden = false;
    this.#menu.querySelector("button").focus({ preventScroll: true });
  }
}
