// Whatever ends a one-try attempt is asked about first.

import { html } from "./dom.js";

/** Resolves to whether the player chose `yes`. */
export function confirmed(question, consequence, yes) {
  const buttons = [
    html("button", { class: "button", autofocus: true }, "Not yet"),
    html("button", { class: "button primary", value: "yes" }, yes),
  ];
  const parts = [html("h2", {}, question), html("p", {}, consequence), html("p", { class: "row spread" }, buttons)];
  const dialog = html("dialog", { class: "panel", "aria-label": question }, html("form", { method: "dialog", class: "stack" }, parts));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
