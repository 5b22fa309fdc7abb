// Values that change over a run, in the form that scoring/cutrope/replay.py describes.

const NOTHING = [];

export class Track {
  #frames = [];
  #values = [];

  constructor(packed) {
    let entry = [];
    for (const differences of packed) {
      entry = differences.map((difference, index) => difference + (entry[index] ?? 0));
      this.#frames.push(entry[0]);
      this.#values.push(entry.slice(1));
    }
  }

  /** The same array for as long as the values stay the same. It is empty while the thing is hidden. */
  at(frame) {
    let [low, high] = [0, this.#frames.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#frames[middle] <= frame) low = middle + 1;
      else high = middle;
    }
    return this.#values[low - 1] ?? NOTHING;
  }
}
