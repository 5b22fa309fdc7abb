// Which frame is showing, and its movement through time.

const LONGEST_TICK_MS = 100; // a tab that comes back from the background carries on where it was

export class Playhead {
  speed = 1;
  #position = 0;
  #request = null;
  #rate;
  #changed;

  constructor({ frames, rate }, changed) {
    this.last = frames;
    this.#rate = rate;
    this.#changed = changed;
  }

  get frame() {
    return Math.floor(this.#position);
  }

  get playing() {
    return this.#request !== null;
  }

  play() {
    if (this.playing) return;
    if (this.frame === this.last) this.#position = 0;
    this.#request = requestAnimationFrame((now) => this.#tick(now, now));
    this.#changed();
  }

  pause() {
    cancelAnimationFrame(this.#request);
    this.#request = null;
    this.#changed();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  seek(frame) {
    this.#position = Math.max(0, Math.min(frame, this.last));
    this.pause();
  }

  #tick(before, now) {
    this.#position += (Math.min(now - before, LONGEST_TICK_MS) / 1000) * this.#rate * this.speed;
    if (this.#position >= this.last) return this.seek(this.last);
    this.#request = requestAnimationFrame((later) => this.#tick(now, later));
    this.#changed();
  }
}
