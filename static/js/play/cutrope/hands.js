// From pointers and keys to actions.

import { preventFlings } from "../gesture.js";
import { isGameKey, pointIn } from "../dom.js";
import { distance, meets } from "./geometry.js";

// In world pixels, except the finger.
const TAP_REACH = 75;
const FINGER_PX = 22;
const BLADE_REACH = 6;
const SHORTEST_STROKE = 6;
const KEY_SLIDE = 8; // a frame

export class Hands {
  #board;
  #game;
  #pointers = new Map(); // each is dragging a `rail`, or swiping on `from` a point
  #slides = new Map(); // for each rail in use: its `goal`, what was last `sent`, and a held key's `way`
  #cut = new Map(); // ropes that may still look whole, each with the reel that was on show when it was cut

  /** `game` gives the present `run`, or null while it takes no moves. */
  constructor(board, game) {
    this.#board = board;
    this.#game = game;
    const { sheet } = board;
    preventFlings(sheet, () => getComputedStyle(sheet).touchAction === "none");
    sheet.addEventListener("pointerdown", (event) => this.#press(event));
    sheet.addEventListener("pointermove", (event) => this.#move(event));
    sheet.addEventListener("lostpointercapture", (event) => this.#release(event));
    document.addEventListener("keydown", (event) => this.#keyDown(event));
    document.addEventListener("keyup", (event) => this.#letGo(this.#handleFor(event)));
    addEventListener("blur", () => this.letGoOfAll());
  }

  /** Call whenever the picture moves on: a rail in use makes one move a frame. */
  update() {
    for (const [rail, slide] of this.#slides) {
      if (!this.#game.run?.playing || !this.#game.run.frameIsFree) return;
      if (slide.way) this.#aim(rail, slide.goal + slide.way * KEY_SLIDE);
      this.#send(rail);
    }
  }

  letGoOfAll() {
    this.#pointers.clear();
    for (const rail of this.#slides.keys()) this.#letGo(rail);
  }

  #press(event) {
    const { run } = this.#game;
    if (!run || event.button) return;
    this.#board.sheet.setPointerCapture(event.pointerId);
    const point = this.#pointOf(event);
    const handle = this.#handleNear(point);
    if (handle?.gesture === "drag") {
      this.#pointers.set(event.pointerId, { rail: handle, offset: this.#take(handle).goal - point[handle.axis] });
    } else if (handle && run.playing) this.#tap(handle); // the tap that starts a run does nothing else
    else this.#pointers.set(event.pointerId, { from: point });
    run.play();
  }

  #move(event) {
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer || !this.#game.run?.playing) return;
    const point = this.#pointOf(event);
    if (pointer.rail) return this.#aim(pointer.rail, point[pointer.rail.axis] + pointer.offset);
    if (distance(pointer.from, point) < SHORTEST_STROKE) return;
    this.#board.slash(pointer.from, point);
    const ropes = this.#board.handles.filter(({ gesture }) => gesture === "swipe");
    this.#cutRopes(ropes.filter((rope) => meets(pointer.from, point, this.#board.pointsOf(rope), BLADE_REACH)));
    pointer.from = point;
  }

  #release(event) {
    this.#letGo(this.#pointers.get(event.pointerId)?.rail);
    this.#pointers.delete(event.pointerId);
  }

  #keyDown(event) {
    const { run } = this.#game;
    const handle = isGameKey(event) && this.#handleFor(event);
    if (!run || !handle || !this.#board.pointsOf(handle).length) return;
    event.preventDefault();
    if (event.repeat) return;
    run.play();
    if (handle.gesture === "swipe") return this.#cutRopes([handle]);
    if (handle.gesture === "tap") return this.#tap(handle);
    const slide = this.#take(handle);
    slide.way = handle.keys[0] === event.key.toUpperCase() ? -1 : 1;
    this.#aim(handle, slide.goal + slide.way * KEY_SLIDE);
  }

  #tap(handle) {
    this.#board.ripple(this.#board.pointsOf(handle)[0]);
    this.#game.run.act(handle.action);
  }

  #cutRopes(ropes) {
    const { run } = this.#game;
    const whole = ropes.filter((rope) => this.#cut.get(rope) !== run.reel);
    if (!whole.length) return;
    for (const rope of whole) {
      const points = this.#board.pointsOf(rope);
      this.#board.ripple(points[points.length >> 1]);
      this.#cut.set(rope, run.reel);
    }
    run.act(`cut_rope ${whole.map(({ action }) => action.split(" ")[1])}`);
  }

  #take(rail) {
    const at = this.#board.pointsOf(rail)[0][rail.axis];
    if (!this.#slides.has(rail)) this.#slides.set(rail, { goal: at, sent: at, way: 0 });
    return this.#slides.get(rail);
  }

  #aim(rail, position) {
    const slide = this.#slides.get(rail);
    if (!slide) return;
    slide.goal = Math.round(Math.max(rail.low, Math.min(position, rail.high)));
    this.#board.grip(rail, this.#board.pointsOf(rail)[0]?.with(rail.axis, slide.goal));
  }

  #send(rail) {
    const slide = this.#slides.get(rail);
    if (slide.goal !== slide.sent) this.#game.run.act(`${rail.action} ${slide.goal}`, "drag");
    slide.sent = slide.goal;
  }

  #letGo(rail) {
    if (!this.#slides.has(rail)) return;
    if (this.#game.run?.playing) this.#send(rail);
    this.#slides.delete(rail);
    this.#board.grip(rail, null);
  }

  #handleFor({ key }) {
    return key && this.#board.handles.find(({ keys }) => keys.includes(key.toUpperCase()));
  }

  #handleNear(point) {
    let [nearest, reach] = [null, Math.max(TAP_REACH, FINGER_PX / this.#board.sheet.getScreenCTM().a)];
    for (const handle of this.#board.handles) {
      const [at] = handle.gesture === "swipe" ? [] : this.#board.pointsOf(handle);
      if (at && distance(at, point) <= reach) [nearest, reach] = [handle, distance(at, point)];
    }
    return nearest;
  }

  #pointOf(event) {
    const { x, y } = pointIn(this.#board.sheet, event);
    return [x, y];
  }
}
