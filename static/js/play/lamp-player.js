// lamp. A state is the list of the rods' angles, with null for one that a baseline player has yet to give.

import { html, isGameKey } from "./dom.js";
import { onGesture } from "./gesture.js";
import { heading, snap, stepsOf } from "./lamp/angles.js";
import { Dial } from "./lamp/dial.js";
import { Scene } from "./lamp/scene.js";
import { Player } from "./player.js";

const GRAB_PX = 22;

class LampPlayer extends Player {
  #chosen = null;
  #scene;
  #dials;

  build() {
    const { lengths, facts, startAngles } = this.setup;
    this.classList.add(this.practice ? "movable" : "still");
    this.#scene = new Scene(this.setup, this.practice);
    this.#dials = lengths.map((_, rod) => new Dial(this, rod));
    const angles = html("div", { class: "angles" }, this.#dials.map((dial) => dial.element));
    const lines = facts.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
    this.append(this.#scene.element, html("div", { class: "side" }, html("dl", { class: "measures small" }, lines), angles));
    if (this.practice) return this.#makeMovable();
    this.#scene.framePose(startAngles);
    this.#scene.show(startAngles);
  }

  initialState() {
    return this.setup.startAngles.map((angle) => (this.practice ? snap(angle, this.setup.angles) : null));
  }

  render(state) {
    this.classList.remove("judged");
    this.#dials.forEach((dial, rod) => dial.show(state[rod], rod === this.#chosen));
    if (!this.practice) return;
    this.#scene.show(state);
    this.#scene.joints.forEach((joint, rod) => Object.assign(joint, { ariaValueNow: state[rod], ariaValueText: `${state[rod]}°` }));
  }

  answer(state) {
    return state.includes(null) ? null : { actions: state.map((angle, rod) => ({ joint: rod + 1, angle })) };
  }

  stateOf({ actions }) {
    return actions.toSorted((one, other) => one.joint - other.joint).map(({ angle }) => angle);
  }

  lacks(state) { return `Give rod ${state.indexOf(null) + 1} an angle: 0° points right and 90° up.`; }

  showPreview(preview) { this.#scene.showPreview(preview ?? {}); }

  showVerdict(verdict) {
    this.classList.toggle("judged", verdict.status === "failed");
    return true;
  }

  choose(rod) {
    this.#chosen = rod;
    if (this.practice) this.#scene.choose(rod);
    this.render(this.state);
  }

  turnTo(rod, angle) { this.commit(this.state.with(rod, snap(angle, this.setup.angles))); }

  turnBy(rod, steps, event) {
    if (!steps) return;
    event.preventDefault();
    this.turnTo(rod, (this.state[rod] ?? 0) + steps * this.setup.angles.step);
  }

  /** The handlers of a gesture that points a rod at `angleAt(event)`. A whole drag is one move. */
  swing(rod, angleAt) {
    let begun = false;
    const follow = (event) => {
      const angle = snap(angleAt(event), this.setup.angles);
      if (angle === this.state[rod]) return;
      if (begun) this.amend(this.state.with(rod, angle));
      else this.commit(this.state.with(rod, angle));
      begun = true;
    };
    this.choose(rod);
    return { tap: follow, move: follow };
  }

  #makeMovable() {
    const { min, max } = this.setup.angles;
    this.#scene.joints.forEach((joint, rod) => {
      Object.assign(joint, { role: "slider", tabIndex: 0, ariaLabel: `Joint ${rod + 1}`, ariaValueMin: min, ariaValueMax: max });
      joint.addEventListener("focus", () => joint.matches(":focus-visible") && this.choose(rod));
    });
    this.#scene.frameWholeReach();
    this.#scene.element.after(this.#zoomButton());
    onGesture(this.#scene.element, (press) => this.#pressScene(press));
    document.addEventListener("keydown", (event) => {
      if (this.#chosen !== null && !this.inert && isGameKey(event)) this.turnBy(this.#chosen, stepsOf(event), event);
    });
  }

  #zoomButton() {
    let close = false;
    const onclick = ({ target }) => {
      close = !close;
      target.textContent = close ? "Zoom out" : "Zoom in";
      if (close) this.#scene.framePose(this.state);
      else this.#scene.frameWholeReach();
    };
    return html("button", { class: "button small zoom", onclick }, "Zoom in");
  }

  /** A press near a joint takes hold of it. Anywhere else, it points the chosen rod there. */
  #pressScene(press) {
    const scene = this.#scene;
    const [x, y] = scene.pointAt(press);
    const points = scene.points(this.state);
    const distances = points.slice(1).map(([jointX, jointY]) => Math.hypot(jointX - x, jointY - y) / scene.pixel);
    const nearest = Math.min(...distances);
    const grabbed = nearest <= GRAB_PX;
    const rod = grabbed ? distances.lastIndexOf(nearest) : this.#chosen;
    if (rod === null) return null;
    const { tap, move } = this.swing(rod, (event) => heading(points[rod], scene.pointAt(event)));
    return grabbed ? { move } : { tap, move };
  }
}

customElements.define("lamp-player", LampPlayer);
