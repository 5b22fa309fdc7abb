// What the episode player and the viewer of finished episodes both show.

import { html } from "../dom.js";

export const checklistItems = (checklist) =>
  checklist.map(([part, met]) =>
    html("li", {}, html("span", { class: met ? "mark met" : "mark", role: "img", "aria-label": met ? "Met" : "Not met" }, met ? "✓" : "✗"), part),
  );

/** One step of a log: who acted, if there are two who could, what they did (with an upload's own spelling), and why it failed. */
export const stepText = ({ agent, words, action, failure }, twoAgents) => [
  twoAgents && html("span", { class: "badge" }, `Agent ${agent}`),
  " ",
  html("span", { title: action }, words),
  " ",
  failure && html("span", { class: "failure" }, failure),
];
