// <cutrope-player> plays frames that the server simulated, and sends it each move. It holds no physics.

import { write } from "../cutrope/text.js";
import { confirmed } from "./confirm.js";
import { Board } from "./cutrope/board.js";
import { Hands } from "./cutrope/hands.js";
import { LiveRun } from "./cutrope/live-run.js";
import { beforeLastMove, continues, movesIn } from "./cutrope/logs.js";
import { html, isGameKey } from "./dom.js";
import { Player } from "./player.js";
import { deliver, Refusal } from "./server.js";

const SLOW = 0.35;

/** A state is `{ log }`, with `solution` too while one is being shown. */
class CutropePlayer extends Player {
  answersByButton = false;
  previews = false;

  #run;
  #board;
  #hands;
  #finished = false;
  #stars = html("span", { class: "cutrope-stars", role: "img" });
  #time = html("span", { class: "cutrope-time" });
  #banner = html("p", { class: "cutrope-banner", role: "status", onclick: () => this.run?.play() });
  #slow = this.#button("Slow", () => this.#toggleSlow(), { "aria-pressed": "false" });
  #skip = this.#button("Skip to end", () => this.#skipToEnd(), { title: "Make no more moves" });

  /** The run, while it takes moves. */
  get run() { return this.#run.reel && !this.#run.over && !this.state.solution && !this.inert ? this.#run : null; }
  get rewindable() { return this.practice; }
  get isTouched() { return movesIn(this.state.log).length > 0; }
  get canUndo() { return Boolean(this.state.solution) || movesIn(this.state.log).length > 0; }

  initialState() { return { log: [] }; }
  message({ log }) { return { log }; }
  stateOf(solution) { return { log: this.state.log, solution }; }

  /** An attempt resumes from the server's log, or from this tab's if that has got further. */
  begin(game, saved) {
    const stored = game.log ?? [];
    super.begin(game, { log: !game.practice && saved && continues(saved.log, stored) ? saved.log : stored });
  }

  build() {
    this.#board = new Board(this.setup.handles);
    this.#hands = new Hands(this.#board, this);
    const buttons = html("span", { class: "row" }, this.practice && this.#slow, this.#skip);
    const gauges = html("div", { class: "cutrope-gauges" }, this.#stars, this.#time, this.#banner, buttons);
    this.append(gauges, this.#board.element);
    document.addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("visibilitychange", () => document.hidden && this.#run.pause());
    addEventListener("pagehide", () => this.#run.pause());
  }

  render({ log, solution }, previous) {
    if (log === this.#run?.log && !solution && !previous.solution) return;
    this.#run?.close();
    this.#hands.letGoOfAll();
    this.#finished = false;
    this.#run = new LiveRun(solution ? [] : log, {
      ...this.setup,
      fetchReel: solution ? this.#solutionReels(solution) : (sent) => this.#ask("advance", { log: sent, overlapping: true }),
      logged: (longer) => solution || this.commit({ log: longer }),
      changed: () => this.#show(),
    });
    this.#board.element.focus({ preventScroll: true });
    this.#show();
  }

  undo() {
    if (!this.rewindable || !this.canUndo) return;
    const { log, solution } = this.state;
    this.commit({ log: solution ? log : beforeLastMove(log) });
  }

  /** The board shows the candy's path, and where it came nearest. */
  showVerdict() { return true; }

  /** A solution's one reel holds the whole run, and starts by itself. */
  #solutionReels(answer) {
    const reel = this.#ask("preview", { answer }).then((reply) => reply?.reel);
    return () => reel;
  }

  async #ask(endpoint, message) {
    try {
      return await deliver(this.game.urls[endpoint], message, (text) => this.say(text));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.body.log) this.#catchUp(error.body.log);
      this.say(error.message);
      return null;
    }
  }

  /** Another tab has gone on. If our log only continues the stored one, the attempt must have ended. */
  #catchUp(log) {
    if (continues(this.state.log, log)) location.reload();
    else this.commit({ log });
  }

  #show() {
    const run = this.#run;
    const { solution } = this.state;
    run.speed = this.#slow.ariaPressed === "true" ? SLOW : 1;
    this.#skip.disabled = !this.run || !run.playing;
    this.dataset.phase = !run.reel ? "loading" : run.over ? "over" : run.playing ? "playing" : "waiting";
    const prompts = { loading: "Loading…", waiting: run.frame ? "Tap to go on" : "Tap to start" };
    write(this.#banner, prompts[this.dataset.phase] ?? "");
    if (!run.reel) return;
    this.#board.show(run.reel, run.frame, run.over);
    this.#showGauges();
    this.#hands.update();
    if (solution) run.play();
    else if (run.over && !this.#finished) {
      this.#finished = true;
      this.finish();
    }
  }

  #showGauges() {
    const { mostStars, frameLimit, rate } = this.setup;
    const { stars } = this.#board;
    write(this.#stars, "★".repeat(stars).padEnd(mostStars, "☆"));
    this.#stars.ariaLabel = `${stars} of ${mostStars} stars`;
    write(this.#time, `${Math.ceil((frameLimit - this.#run.frame) / rate)} s left`);
  }

  #onKey(event) {
    if (event.key !== " " || !isGameKey(event) || event.target.closest("button, a, summary")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (!this.#run.playing) this.run?.play();
    else if (this.practice) this.run?.pause();
  }

  /** The run goes on behind the question, which must not buy time to think. */
  async #skipToEnd() {
    if (this.practice || (await confirmed("Skip to the end?", "You make no more moves in your one run.", "Yes, skip"))) this.run?.skip();
  }

  #toggleSlow() {
    this.#slow.ariaPressed = String(this.#slow.ariaPressed !== "true");
  }

  /** The board takes the focus back, so that Space stays the game's. */
  #button(label, act, attributes) {
    const onclick = () => {
      act();
      this.#board.element.focus({ preventScroll: true });
    };
    return html("button", { type: "button", class: "button small", onclick, ...attributes }, label);
  }
}

customElements.define("cutrope-player", CutropePlayer);
