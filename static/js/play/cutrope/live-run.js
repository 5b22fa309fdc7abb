// A run in progress: its log, the reel of frames that the server last sent, and the moment on show.

const REPORT_EVERY = 24; // frames; each report also fetches the next second
const LONGEST_TICK_MS = 100; // a stalled page carries on where it was
const BRAKING = 2; // frames over which the picture eases to a halt

// How many frames the picture may run past a move that the server has not yet answered. A cut rope holds
// for three, so nothing wrong is shown. A drag is a move in every frame, and would crawl with so few.
const LEAD = { move: 3, drag: 12 };
// While a reply is awaited, a drag's moves are gathered for this many frames before they are sent.
const GATHER = { move: 0, drag: 3 };
const MOST_IN_FLIGHT = 4;

export class LiveRun {
  log;
  reel = null;
  speed = 1;
  #position;
  #unanswered = [];
  #answeredLog = null;
  #sentLog = null;
  #inFlight = 0;
  #closed = false;
  #request = null;
  #options;

  /** `fetchReel(log)` resolves to a reel, or to null on a refusal. `logged` and `changed` are told of news. */
  constructor(log, options) {
    this.log = log;
    this.#options = options;
    this.#position = this.#logEnd;
    this.#sync();
  }

  get frame() { return Math.floor(this.#position); }
  get playing() { return this.#request !== null; }
  get over() { return this.#endsHere && this.#answeredLog === this.log && this.frame >= this.reel.last; }
  /** Whether a move made now would be the first in this frame. */
  get frameIsFree() { return this.#nextMoveFrame <= this.frame; }

  get #endsHere() { return Boolean(this.reel?.final) && !this.#unanswered.length; }
  get #logEnd() { return this.log.at(-1)?.[0] ?? 0; }
  get #nextMoveFrame() {
    const lastMove = this.log.findLast(([, action]) => action)?.[0] ?? 0;
    return Math.max(this.frame, this.#logEnd, lastMove + 1);
  }

  play() {
    if (this.playing || !this.reel || this.over) return;
    this.#request = requestAnimationFrame((now) => this.#tick(now, now));
    this.#options.changed();
  }

  pause() {
    if (!this.playing) return;
    this.#stop();
    this.#report(this.frame);
    this.#options.changed();
  }

  close() {
    this.#closed = true;
    this.#stop();
  }

  /** A script makes one move a frame, so a second in the same frame falls in the next. */
  act(action, kind = "move") {
    const frame = this.#nextMoveFrame;
    if (this.over || frame >= this.#options.frameLimit) return;
    this.#unanswered.push({ entries: this.log.length + 1, haltAt: frame + LEAD[kind], sendAt: frame + GATHER[kind] });
    this.#append([frame, action]);
  }

  /** Let the rest happen with no more moves. */
  skip() { this.#report(this.#options.frameLimit); }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
  }

  #tick(before, now) {
    this.#request = requestAnimationFrame((later) => this.#tick(now, later));
    const step = (Math.min(now - before, LONGEST_TICK_MS) / 1000) * this.#options.rate * this.speed;
    const halt = Math.min(this.reel.last, ...this.#unanswered.map(({ haltAt }) => haltAt));
    const room = Math.max(0, halt - this.#position);
    this.#position += Math.min(room, this.#endsHere ? step : step * Math.min(1, room / BRAKING));
    if (this.frame >= this.#logEnd + REPORT_EVERY && !this.over) this.#report(this.frame);
    this.#show();
  }

  #show() {
    if (this.over) this.#stop();
    this.#options.changed();
  }

  #report(frame) {
    if (frame > this.#logEnd) this.#append([frame]);
  }

  #append(entry) {
    this.log = [...this.log, entry];
    this.#options.logged(this.log);
    this.#sync();
  }

  /** A move does not wait for earlier replies, which on a slow line would double its delay. */
  get #isDue() {
    if (this.#closed || this.#sentLog === this.log || this.#inFlight >= MOST_IN_FLIGHT) return false;
    if (!this.#inFlight) return true;
    return this.#unanswered.some(({ entries, sendAt }) => entries > this.#sentLog.length && sendAt <= this.#logEnd);
  }

  async #sync() {
    if (!this.#isDue) return;
    const log = (this.#sentLog = this.log);
    this.#inFlight += 1;
    const reel = await this.#options.fetchReel(log);
    this.#inFlight -= 1;
    if (!reel || this.#closed) return this.close();
    const overtaken = this.#answeredLog?.length > log.length;
    if (!overtaken) this.#receive(reel, log);
    this.#sync();
  }

  #receive(reel, log) {
    this.reel = reel;
    this.#answeredLog = log;
    this.#unanswered = this.#unanswered.filter(({ entries }) => entries > log.length);
    this.#position = Math.min(Math.max(this.#position, reel.first), reel.last);
    this.#show();
  }
}
