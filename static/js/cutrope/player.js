// One replay: its picture, controls and script, all following one playhead.

import { html } from "../play/dom.js";
import { Listing } from "./listing.js";
import { Playhead } from "./playhead.js";
import { Stage } from "./stage.js";
import { write } from "./text.js";
import { Track } from "./track.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const ENDINGS = { won: "Won", lost: "Lost", timeout: "Out of time" };
const KEYS = "Space plays or pauses. ← and → step a frame, or a second with Shift.";

export class Player {
  #replay;
  #stage;
  #listing;
  #stars;
  #candy;
  #button = html("button", { type: "button", class: "button replay-play" });
  #slider = html("input", { type: "range", min: 0, "aria-label": "Frame" });
  #time = html("span", { class: "replay-time" });
  #ending = html("p", { class: "replay-ending", role: "status" });
  #gauges = { Frame: html("dd"), Stars: html("dd"), Candy: html("dd") };

  constructor(replay) {
    this.#replay = replay;
    this.playhead = new Playhead(replay, () => this.#show());
    this.#stage = new Stage(replay);
    this.#listing = new Listing(replay, (frame) => this.playhead.seek(frame));
    this.#stars = new Track(replay.stars);
    this.#candy = new Track(replay.candy);

    const screen = { class: "replay-stage", tabindex: 0, role: "group", "aria-label": `Replay. ${KEYS}` };
    const stage = html("div", screen, this.#stage.element, this.#ending);
    stage.addEventListener("click", () => this.playhead.toggle());
    this.element = html("div", { class: "replay" }, html("div", {}, stage, this.#transport()), this.#panel());
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#show();
  }

  #transport() {
    this.#slider.max = this.playhead.last;
    this.#slider.addEventListener("input", () => this.playhead.seek(this.#slider.valueAsNumber));
    this.#button.addEventListener("click", () => this.playhead.toggle());
    return html("div", { class: "replay-transport" }, this.#button, this.#slider, this.#time);
  }

  #panel() {
    const gauges = Object.entries(this.#gauges).map(([name, value]) => html("div", {}, html("dt", {}, name), value));
    const options = [this.#speed(), this.#toggle("numbers", "Numbers", true), this.#toggle("boxes", "Hit boxes", false)];
    return html(
      "div",
      { class: "replay-panel" },
      this.#listing.element,
      html("dl", { class: "replay-gauges" }, ...gauges),
      html("div", { class: "replay-options" }, ...options),
      html("p", { class: "replay-keys" }, KEYS),
    );
  }

  #speed() {
    const select = html("select", {}, ...SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`)));
    select.value = this.playhead.speed;
    select.addEventListener("change", () => (this.playhead.speed = Number(select.value)));
    return html("label", {}, "Speed", select);
  }

  #toggle(layer, label, checked) {
    const box = Object.assign(html("input", { type: "checkbox" }), { checked });
    box.addEventListener("change", () => this.#stage.showLayer(layer, box.checked));
    this.#stage.showLayer(layer, checked);
    return html("label", {}, box, label);
  }

  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select")) return;
    const { frame, last } = this.playhead;
    const step = event.shiftKey ? this.#replay.rate : 1;
    const goal = { ArrowLeft: frame - step, ArrowRight: frame + step, Home: 0, End: last }[event.key];
    if (goal !== undefined) this.playhead.seek(goal);
    else if (event.key === " " && !event.target.matches("button, [type=checkbox]")) this.playhead.toggle();
    else return;
    event.preventDefault();
  }

  #show() {
    const { frame, last, playing } = this.playhead;
    const time = `${(frame / this.#replay.rate).toFixed(2)} s`;
    this.#stage.show(frame);
    this.#listing.show(frame);
    this.#slider.value = frame;
    this.#slider.setAttribute("aria-valuetext", `${time}, frame ${frame} of ${last}`);
    write(this.#time, time);
    write(this.#button, playing ? "Pause" : frame === last ? "Replay" : "Play");
    write(this.#ending, frame === last ? ENDINGS[this.#replay.ending] : "");
    write(this.#gauges.Frame, `${frame} of ${last}`);
    write(this.#gauges.Stars, String(this.#stars.at(frame)[0]));
    write(this.#gauges.Candy, describePlaces(this.#candy.at(frame)));
  }
}

function describePlaces(coordinates) {
  const places = [coordinates.slice(0, 2), coordinates.slice(2)].filter((place) => place.length);
  return places.map((place) => place.join(", ")).join(" and ") || "gone";
}
