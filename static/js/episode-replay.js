// <episode-replay src="URL"> steps through an episode, fetching each frame when it is wanted.

import { drawing, html } from "./play/dom.js";
import { checklistItems, stepText } from "./play/episode/parts.js";

const STEP_MS = 600;

async function getJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

class EpisodeReplay extends HTMLElement {
  #frames = new Map();
  #fetching = false;
  #playing = false;
  #timer;
  #picture = html("img", { alt: "What the agent sees" });
  #map = html("div", { class: "replay-map" });
  #checklist = html("ul", { class: "checklist", "aria-label": "The goal at this step" });
  #position = html("span", { class: "small nowrap", role: "status" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.#stopAt(this.#step) });
  #play = html("button", { class: "button small", onclick: () => this.#toggle() }, "Play");
  #list = html("ol", { class: "replay-steps small" });

  get #step() { return this.#slider.valueAsNumber; }
  get #last() { return Number(this.#slider.max); }

  async connectedCallback() {
    this.replaceChildren(html("p", { class: "muted", role: "status" }, "Loading the replay…"));
    try {
      const replay = await getJson(this.getAttribute("src"));
      if (replay.missing) this.replaceChildren(html("p", { class: "muted" }, `This episode cannot be replayed. ${replay.missing}`));
      else this.#build(replay);
    } catch (error) {
      const retry = html("button", { class: "button small", onclick: () => this.connectedCallback() }, "Try again");
      this.replaceChildren(html("p", { role: "alert" }, `The replay could not be loaded: ${error.message}. `, retry));
    }
  }

  #build({ steps, exact }) {
    const twoAgents = steps.some(({ agent }) => agent > 1);
    const nudge = (by, text, label) => html("button", { class: "button small", "aria-label": label, onclick: () => this.#stopAt(this.#step + by) }, text);
    this.#slider.max = steps.length;
    this.#list.replaceChildren(
      ...steps.map((step, index) => html("li", {}, html("button", { onclick: () => this.#stopAt(index + 1) }, stepText(step, twoAgents)))),
    );
    this.replaceChildren(
      this.#picture,
      this.#map,
      html("div", { class: "replay-bar" }, this.#play, nudge(-1, "‹", "Previous step"), nudge(1, "›", "Next step"), this.#slider, this.#position),
      this.#list,
      html("div", { class: "stack tight" }, this.#checklist, !exact && html("p", { class: "muted small" }, "This is our schematic replay of the actions. A simulator may have gone otherwise.")),
    );
    this.#go(steps.length);
  }

  #toggle() {
    if (this.#playing) return this.#stopAt(this.#step);
    this.#setPlaying(true);
    this.#go(this.#step < this.#last ? this.#step + 1 : 0);
  }

  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    this.#play.textContent = playing ? "Pause" : "Play";
  }

  #stopAt(step) {
    this.#setPlaying(false);
    this.#go(step);
  }

  /** One request at a time, so that a drag skips the frames that it has passed. */
  async #go(step) {
    this.#slider.value = step;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      for (let wanted; !this.#frames.has((wanted = this.#step)); ) {
        const url = new URL(this.getAttribute("src"), location);
        url.searchParams.set("step", wanted);
        this.#frames.set(wanted, await getJson(url));
      }
      this.#draw(this.#frames.get(this.#step));
    } catch (error) {
      this.#setPlaying(false);
      this.#position.textContent = `No frame: ${error.message}.`;
    }
    this.#fetching = false;
    if (this.#step === this.#last) this.#setPlaying(false);
    if (this.#playing) this.#timer = setTimeout(() => this.#go(this.#step + 1), STEP_MS);
  }

  #draw({ frame, map, checklist }) {
    this.#picture.src = frame;
    this.#map.replaceChildren(map ? drawing(map) : "");
    this.#checklist.replaceChildren(...checklistItems(checklist));
    this.#position.textContent = `Step ${this.#step} of ${this.#last}`;
    const items = [...this.#list.children];
    items.forEach((item, index) => (item.ariaCurrent = index + 1 === this.#step ? "step" : null));
    this.#list.scrollTop = (items[this.#step - 1]?.offsetTop ?? 0) - this.#list.clientHeight / 2;
  }
}

customElements.define("episode-replay", EpisodeReplay);
