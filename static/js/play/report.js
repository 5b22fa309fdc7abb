// Sends a report of a fault without leaving the page, where an attempt may be under way.

import { deliver, Refusal } from "./server.js";

const form = document.querySelector("#report form");
const say = (text) => (form.querySelector("[role=status]").textContent = text);

form.addEventListener("submit", async (event) => {
  if (event.submitter.formMethod === "dialog") return say("");
  event.preventDefault();
  say("Sending…");
  try {
    await deliver(form.action, { text: form.elements.text.value }, say);
    form.elements.text.value = "";
    say("Thank you. The site’s staff will see your report.");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  }
});
