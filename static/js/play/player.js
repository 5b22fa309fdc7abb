// What every task's player is built on. A player turns gestures into states and draws them; it holds no rules.

/**
 * A subclass gives `initialState()`, `render(state)` and `answer(state)`, and calls `commit(state)` for each
 * move. States are plain JSON and are never changed in place, which is all that undo and reloading need.
 */
export class Player extends HTMLElement {
  /** The task's `Play.setup` for this level. */
  setup;
  /** False in baseline mode, where nothing may show the outcome of an answer. */
  practice;
  /** The rest of what the page was given, such as `urls` and a baseline attempt's stored `log`. */
  game;

  /** False for a player that ends by itself, with `finish()`, and so needs no button to answer with. */
  answersByButton = true;
  /** Whether the answer so far is judged after every move in practice, for `showPreview`. */
  previews = true;
  /** True for a player that acts a solution out, step by step, once it has its state. */
  playsSolution = false;

  #past = [];
  #future = [];
  #state;

  get state() { return this.#state; }
  get canUndo() { return this.#past.length > 0; }
  get canRedo() { return this.#future.length > 0; }
  get isChanged() { return JSON.stringify(this.#state) !== JSON.stringify(this.initialState()); }
  /** Whether the player has done anything, so that the state is an answer when time runs out. */
  get isTouched() { return this.isChanged; }
  /** False where a move has been seen to take effect and may not be taken back. */
  get rewindable() { return true; }

  begin(game, savedState) {
    Object.assign(this, { game, setup: game.setup, practice: game.practice });
    this.build();
    this.#show(savedState ?? this.initialState());
  }

  /** Make the parts that never change. Called once, before the first `render`. */
  build() {}
  /** What to send to be judged, or null while the answer is incomplete. */
  message(state) {
    const answer = this.answer(state);
    return answer && { answer };
  }
  /** A sentence that says what an incomplete answer still needs. */
  lacks(state) { return ""; }
  /** Practice only: the server's verdict on the present state, with the task's `Play.preview`. */
  showPreview(preview) {}
  /** Practice only: the verdict on a checked answer. Return true if the player itself shows where it missed. */
  showVerdict(verdict) { return false; }
  /** Practice only: the state that an answer amounts to, to show a solution on the board. */
  stateOf(answer) { return null; }

  commit(state) {
    if (JSON.stringify(state) === JSON.stringify(this.#state)) return;
    this.#past.push(this.#state);
    this.#future = [];
    this.#show(state);
  }

  /** Carry on with the last move, as a drag does, so that one undo takes all of it back. */
  amend(state) { this.#show(state); }

  undo() { this.#travel(this.#past, this.#future); }
  redo() { this.#travel(this.#future, this.#past); }
  restart() { this.commit(this.initialState()); }

  /** Have the present state judged, as the button would. */
  finish() { this.dispatchEvent(new Event("finish")); }
  /** Say something in the status line, which screen readers announce. */
  say(text) { this.dispatchEvent(new CustomEvent("say", { detail: text })); }

  #travel(from, to) {
    if (!from.length || !this.rewindable) return;
    to.push(this.#state);
    this.#show(from.pop());
  }

  #show(state) {
    const previous = this.#state;
    this.#state = state;
    this.render(state, previous);
    this.dispatchEvent(new Event("moved"));
  }
}
