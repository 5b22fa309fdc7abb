// <cutrope-replay src="URL"> plays the frames that the server recorded for a script.

import { html } from "./play/dom.js";
import { Player } from "./cutrope/player.js";

class CutropeReplay extends HTMLElement {
  static observedAttributes = ["src"];

  #player = null;
  #loading = null;
  #firstSight = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      this.#firstSight.disconnect();
      this.#player.playhead.play();
    },
    { threshold: 0.3 },
  );

  connectedCallback() {
    this.#load();
  }

  attributeChangedCallback() {
    if (this.#loading) this.#load();
  }

  disconnectedCallback() {
    this.#stop();
  }

  #stop() {
    this.#loading?.abort();
    this.#loading = null;
    this.#firstSight.disconnect();
    this.#player?.playhead.pause();
  }

  async #load() {
    this.#stop();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.replaceChildren(html("p", { class: "replay-notice", role: "status" }, "Loading the replay…"));
    try {
      const response = await fetch(this.getAttribute("src"), { signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      this.#start(await response.json());
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #start(replay) {
    this.#player = new Player(replay);
    this.replaceChildren(this.#player.element);
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#firstSight.observe(this.querySelector(".replay-stage"));
    }
  }

  #fail(error) {
    const retry = html("button", { type: "button", class: "button" }, "Try again");
    retry.addEventListener("click", () => this.#load());
    const message = `The replay could not be loaded: ${error.message}. `;
    this.replaceChildren(html("p", { class: "replay-notice", role: "alert" }, message, retry));
  }
}

customElements.define("cutrope-replay", CutropeReplay);
