// Small comforts. Every page but a game works without them.

import { csrfCookie } from "./csrf.js";

for (const form of document.querySelectorAll("form.filters")) {
  form.addEventListener("change", (event) => {
    if (event.target.matches("select")) form.requestSubmit();
  });
}

for (const button of document.querySelectorAll("button[data-copies]")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copies).textContent);
    button.textContent = "Copied";
  });
}

for (const button of document.querySelectorAll("[data-opens]")) {
  button.addEventListener("click", () => document.getElementById(button.dataset.opens).showModal());
}

// Signing in or up, in any tab, replaces the token that this page's forms were made with.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken") && csrfCookie()) formData.set("csrfmiddlewaretoken", csrfCookie());
});

// A second click would show its own answer instead of the first's, such as a 404 after a deletion.
// The wait ends by itself, since a person may stop the page from loading and try again.
const RESEND_AFTER_MS = 5000;
let postedAt = -Infinity;
addEventListener("pagehide", () => (postedAt = -Infinity));
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || (event.submitter?.formMethod || event.target.method) !== "post") return;
  if (event.timeStamp - postedAt < RESEND_AFTER_MS) event.preventDefault();
  else postedAt = event.timeStamp;
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
