// Any of the games, one action a press. The state is the list of actions; the server draws where they lead.

import { drawing, html, isGameKey } from "./dom.js";
import { Pad } from "./game/pad.js";
import { Screen } from "./game/screen.js";
import { Player } from "./player.js";
import { deliver, post, Refusal } from "./server.js";

/** A state is `{log, guided}`: the actions, and whether the solver's next move is wanted. */
class GamePlayer extends Player {
  answersByButton = false;
  previews = false;

  #views = new Map();
  #fetching = false;
  #helped = false;
  #shownLog = null;
  #screen;
  #pad;
  #steps = html("strong");
  #budget = html("meter", { min: 0, "aria-label": "Steps used" });
  #map = html("div", { class: "game-map", hidden: true });
  #mapButton = this.#aid("Map", "M", () => this.#toggleMap());
  #hintButton = this.#aid("Hints", "H", () => this.#toggleHints());

  get rewindable() { return this.practice; }
  /** What the server has said of the present state, if it has. */
  get #view() { return this.#views.get(JSON.stringify(this.state)); }

  get isTouched() { return this.state.log.length > 0; }

  initialState() { return { log: this.game.log ?? [] }; }
  message({ log }) { return this.#view?.ended ? { log } : null; }
  stateOf() { return { log: [], guided: true }; }
  showVerdict() { return true; }

  /** A baseline attempt goes on from what the server has stored, whatever this tab remembers. */
  begin(game, savedState) {
    super.begin(game, game.practice ? savedState : null);
    if (game.practice) this.#teachOnce(game.level.task);
  }

  /** The shell opens one tutorial for each player, and this one serves several games. */
  #teachOnce(task) {
    try {
      if (localStorage.getItem(`tutorial/${task}`)) return;
      localStorage.setItem(`tutorial/${task}`, true);
      document.getElementById("tutorial").showModal();
    } catch {} // storage can be switched off
  }

  build() {
    this.#screen = new Screen(this.setup);
    this.#pad = new Pad(this.setup.pad, (action) => this.#act(action));
    const tally = html("p", { class: "game-tally small" }, this.#steps, this.#budget, this.practice && [this.#mapButton, this.#hintButton]);
    const goal = html("p", { class: "game-goal" }, this.setup.goal);
    this.append(this.#screen.element, html("div", { class: "game-side" }, goal, this.#pad.element, tally, this.#map));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  render(state, previous) { this.#catchUp(Boolean(previous)); }

  #aid(text, key, onclick) {
    return html("button", { class: "button small", "aria-pressed": "false", onclick }, text, html("kbd", { class: "wide-only", "aria-hidden": "true" }, key));
  }

  #act(action) {
    if (!this.#view?.ended) this.commit({ ...this.state, log: [...this.state.log, action] });
  }

  #toggleMap() {
    this.#map.hidden = !this.#map.hidden;
    this.#mapButton.ariaPressed = String(!this.#map.hidden);
    if (!this.#map.hidden) this.#map.scrollIntoView({ block: "nearest" });
  }

  #toggleHints() {
    const { log, guided } = this.state;
    if (!this.#view?.ended) this.amend(guided ? { log } : { log, guided: true });
  }

  #onKey(event) {
    if (this.inert || !isGameKey(event)) return;
    const key = event.key.toLowerCase();
    const aids = this.practice ? { m: () => this.#toggleMap(), h: () => this.#toggleHints() } : {};
    const command = this.#pad.commandFor(key, event.shiftKey) ?? aids[key];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command(); // a held key does not spend the budget
  }

  /** One request at a time, and always the latest state last, so that keys can run ahead of the pictures. */
  async #catchUp(afterMove) {
    if (this.#fetching) return;
    this.#fetching = true;
    this.ariaBusy = "true";
    try {
      await null; // the shell clears its status line first
      while (!this.#view) await this.#fetchView(this.state);
      this.#draw(this.#view, this.state);
      if (this.#view.ended && (afterMove || !this.practice)) this.finish();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message);
    } finally {
      this.#fetching = false;
      this.ariaBusy = "false";
    }
  }

  async #fetchView(state) {
    // A win with hints counts as one with a solution shown.
    if (state.guided) this.#helped ||= Boolean(await post(this.game.urls.solution, {}));
    const log = state.guided ? [...state.log, { hint: true }] : state.log;
    try {
      const view = await deliver(this.game.urls.advance, { log }, (text) => this.say(text));
      this.#views.set(JSON.stringify(state), view);
      if (state !== this.state) this.#draw(view, state);
    } catch (error) {
      if (!error.body?.log) throw error;
      this.amend({ log: error.body.log }); // it has moved on in another tab
    }
  }

  #draw(view, { log, guided }) {
    const unchanged = this.#screen.show(view) && log.length > this.#shownLog?.length;
    if (unchanged) this.#screen.nudge();
    this.#shownLog = log;
    this.classList.toggle("ended", view.ended);
    Object.assign(this.#budget, { max: view.budget, value: view.steps_used });
    this.#steps.textContent = `${view.steps_used} of ${view.budget} steps`;
    if (view.map) this.#map.replaceChildren(drawing(view.map));
    this.#hintButton.ariaPressed = String(Boolean(guided));
    const next = this.#pad.suggest(view.way?.[0]);
    if (next) this.say(`Next: ${next}. ${view.way.length} to go.`);
    else this.say(guided && !view.ended ? "The solver finds no way from here. Undo some steps." : "");
  }
}

customElements.define("game-player", GamePlayer);
