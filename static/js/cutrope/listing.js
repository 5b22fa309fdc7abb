// The script, with the command that is waiting or acting marked, and a way to jump to each that fired.

import { html } from "../play/dom.js";

export class Listing {
  #commands;
  #rows = new Map();
  #current = null;

  constructor({ script, commands, rate }, seek) {
    this.#commands = commands;
    this.element = html("ol", { class: "replay-script", "aria-label": "Script", tabindex: 0 });
    script.forEach((text, index) => {
      if (!text.trim()) return;
      const number = html("span", { class: "replay-line-number" }, String(index + 1));
      this.#rows.set(index + 1, this.element.appendChild(html("li", {}, number, html("code", {}, text))));
    });
    for (const { line, started } of commands) {
      this.#rows.get(line).append(started === null ? never() : jump(line, started, rate, seek));
    }
  }

  /** A command stays current through the frame in which it finishes. */
  show(frame) {
    const command = this.#commands.find(({ finished }) => finished === null || finished >= frame);
    const row = this.#rows.get(command?.line) ?? null;
    if (row === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    row?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would move the page as well.
    if (row) this.element.scrollTop = row.offsetTop - (this.element.clientHeight - row.offsetHeight) / 2;
  }
}

const never = () => html("span", { class: "replay-moment" }, "never");

function jump(line, frame, rate, seek) {
  const time = `${(frame / rate).toFixed(2)} s`;
  const attributes = { type: "button", class: "replay-moment", "aria-label": `Line ${line} fired at ${time}` };
  const button = html("button", attributes, time);
  button.addEventListener("click", () => seek(frame));
  return button;
}
