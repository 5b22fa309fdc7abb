// An episode, one action at a time. The state is the list of actions; the server says where they lead.

import { confirmed } from "./confirm.js";
import { drawing, html, isGameKey } from "./dom.js";
import { Pad } from "./episode/pad.js";
import { checklistItems, stepText } from "./episode/parts.js";
import { Stage } from "./episode/stage.js";
import { Player } from "./player.js";
import { deliver, Refusal } from "./server.js";

const SOLUTION_STEP_MS = 700;

/** A state is `{log, agent, plan}`: the actions, the body that was chosen, and a solution being followed. */
class EpisodePlayer extends Player {
  answersByButton = false;
  previews = false;
  playsSolution = true;

  #view = null;
  #viewed = null;
  #fetching = false;
  #stage = new Stage((action) => this.#act(action));
  #pad;
  #endings;
  #playing = false;
  #timer;
  #budget = html("meter", { min: 0, "aria-label": "Steps used" });
  #steps = html("strong");
  #held = html("span");
  #extras = html("div", { class: "episode-extras row" });
  #log = html("ol", { class: "episode-log small", tabindex: 0, "aria-label": "Actions so far" });
  #map = html("div", { class: "episode-map" });
  #checklist = html("ul", { class: "checklist small", "aria-label": "The goal" });

  get rewindable() { return this.practice; }
  get #ended() { return this.#viewed === this.state && this.#view.ended; }

  initialState() { return { log: this.game.log ?? [] }; }
  message({ log }) { return this.#ended ? { log } : null; }
  showVerdict() { return true; }

  stateOf({ actions }) {
    this.#playing = true;
    this.scrollIntoView({ block: "start" });
    return { log: [], plan: actions };
  }

  /** A baseline attempt goes on from what the server has stored, whatever this tab remembers. */
  begin(game, savedState) { super.begin(game, game.practice ? savedState : null); }

  build() {
    const { instruction, moves } = this.setup;
    const endings = moves.filter(({ kind }) => kind === "end").slice(0, this.practice ? 2 : 1); // a baseline has its own Give up
    this.#pad = new Pad(moves.filter(({ kind }) => kind !== "end"), (action) => this.#act(action), `${this.game.key}/sizes`);
    this.#endings = endings.map((ending, index) =>
      html("button", { class: `button episode-ending ${index ? "" : "primary"}`, onclick: () => this.#end(ending, index > 0) }, ending.label),
    );
    const [done, giveUp] = this.#endings;
    const tally = html("p", { class: "episode-tally small" }, this.#steps, this.#budget, this.#held);
    // Done stands by the task, far from the buttons that are pressed in a hurry.
    this.append(
      html("div", { class: "episode-head" }, html("p", { class: "episode-task" }, instruction), done),
      html("div", { class: "episode-view" }, this.#stage.frame, this.#stage.names),
      html("div", { class: "episode-side" }, tally, this.#extras, this.#pad.element, this.#log, this.practice && [this.#checklist, this.#map, giveUp]),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  render(state, previous) {
    clearTimeout(this.#timer);
    this.#playing &&= Boolean(state.plan);
    this.#stage.closeMenu();
    this.#catchUp(Boolean(previous));
  }

  /** The status line may be out of sight, so the frame repeats it. */
  say(text) {
    super.say(text);
    this.#stage.caption.textContent = text;
  }

  async #act(action) {
    if (this.#ended) return;
    const isLast = this.state.log.length + 1 === this.#view?.budget;
    if (!isLast || (await confirmed("Take your last step?", "It ends the attempt, and leaves no step for Done.", "Yes, take it"))) this.#take(action);
  }

  async #end({ action }, givesUp) {
    if (this.#ended) return;
    this.#setPlaying(false);
    const again = this.practice ? "" : " You have one try.";
    const asked = givesUp ? ["Give up?", "The attempt ends unsolved.", "Yes, give up"] : ["Is the task complete?", `The attempt ends and is judged.${again}`, "Yes, I am done"];
    if (await confirmed(...asked)) this.#take(action);
  }

  #take(action) {
    const { log, agent } = this.state;
    if (this.#endings.includes(document.activeElement)) this.#stage.frame.focus({ preventScroll: true });
    this.commit({ log: [...log, agent ? { agent, action } : action], agent });
  }

  /** The solution's next step. One undo takes back the whole of it. */
  #follow() {
    const { log, plan } = this.state;
    if (plan?.[log.length]) this.amend({ log: plan.slice(0, log.length + 1), plan });
  }

  #step() {
    this.#playing = false;
    this.#follow();
  }

  #setPlaying(playing) {
    clearTimeout(this.#timer);
    this.#playing = playing;
    if (this.#view) this.#drawExtras(this.#view, this.state);
    if (playing) this.#follow();
  }

  #switchBody() {
    const other = this.#view?.may_act.find((agent) => agent !== this.#view.agent);
    if (other) this.amend({ log: this.state.log, agent: other });
  }

  #onKey(event) {
    if (this.inert || !isGameKey(event)) return;
    const commands = { Escape: () => this.#stage.closeMenu(), n: () => this.#step(), p: () => this.#setPlaying(!this.#playing), b: () => this.#switchBody() };
    if (event.key === "Enter" && !event.target.closest("button, a, summary")) {
      if (!event.repeat) this.#endings[0].click();
    } else if (event.repeat) {
      if (!event.key.startsWith("Arrow")) return; // a held key neither spends the budget nor scrolls the page
    } else if (commands[event.key]) commands[event.key]();
    else if (!this.#pad.press(event.key)) return;
    event.preventDefault();
  }

  /** One request at a time, and always the latest state last, so that keys can run ahead of the frames. */
  async #catchUp(afterMove) {
    if (this.#fetching) return;
    this.#fetching = true;
    this.ariaBusy = "true";
    try {
      while (this.#viewed !== this.state) await this.#fetchView(this.state);
      if (this.#ended && (afterMove || !this.practice)) this.finish();
      else if (this.#playing) this.#timer = setTimeout(() => this.#follow(), SOLUTION_STEP_MS);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message);
    } finally {
      this.#fetching = false;
      this.ariaBusy = "false";
    }
  }

  async #fetchView(state) {
    const log = state.agent ? [...state.log, { watch: state.agent }] : state.log;
    try {
      this.#view = await deliver(this.game.urls.advance, { log }, (text) => this.say(text));
    } catch (error) {
      if (!error.body?.log) throw error;
      return this.amend({ log: error.body.log }); // it has moved on in another tab
    }
    this.#viewed = state;
    this.#draw(this.#view, state);
  }

  #draw(view, state) {
    const twoAgents = view.agents.length > 1;
    this.#stage.show(view);
    this.classList.toggle("ended", view.ended);
    Object.assign(this.#budget, { max: view.budget, value: view.steps_used });
    this.#steps.textContent = `${view.steps_used} of ${view.budget} steps`;
    this.#held.textContent = [twoAgents && `Agent ${view.agent}`, view.held.length && `Holding: ${view.held.join(", ")}`].filter(Boolean).join(" · ");
    this.#log.replaceChildren(...view.steps.map((step) => html("li", {}, stepText(step, twoAgents))));
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#drawExtras(view, state);
    if (view.map) this.#map.replaceChildren(drawing(view.map));
    this.#checklist.replaceChildren(...checklistItems(view.checklist ?? []));
    this.say(view.last ? (view.last.failure ?? `${view.steps.at(-1).words}.`) : "");
  }

  #drawExtras(view, { log, plan }) {
    const next = plan?.[log.length];
    const extra = (text, key, onclick) => html("button", { class: "button small", onclick }, text, html("kbd", { class: "wide-only", "aria-hidden": "true" }, key));
    const focused = [...this.#extras.children].indexOf(document.activeElement);
    this.#extras.replaceChildren(
      ...(view.may_act.length > 1 ? [extra("Switch agent", "B", () => this.#switchBody())] : []),
      ...(next ? [extra(this.#playing ? "Pause the solution" : "Play the solution", "P", () => this.#setPlaying(!this.#playing))] : []),
      ...(next ? [extra(`Step ${log.length + 1} of ${plan.length}`, "N", () => this.#step())] : []),
    );
    this.#extras.children[focused]?.focus({ preventScroll: true });
  }
}

customElements.define("episode-player", EpisodePlayer);
