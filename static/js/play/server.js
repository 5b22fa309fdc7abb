// Talking to the site. What matters is sent again until it arrives, so an outage never costs an answer.

import { csrfCookie } from "../csrf.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 8000;
const MOST_PATIENCE_MS = 60_000;

export class Refusal extends Error {
  constructor(status, body) {
    super(body.error ?? body.problems?.[0].message ?? `The site answered with error ${status}. Reload the page.`);
    Object.assign(this, { status, body });
  }
}

/** Resolves to the reply, or to null if the site could not be reached in time. Rejects with a `Refusal`. */
export async function post(url, message, patience = PATIENCE_MS) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfCookie() };
  const request = { method: "POST", headers, body: JSON.stringify(message), signal: AbortSignal.timeout(patience) };
  const response = await fetch(url, request).catch(() => null);
  if (!response || response.status >= 500 || response.status === 429) return null;
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(response.status, body ?? {});
  return body;
}

/** Keeps trying, more patiently each time in case the line is only slow. The message gains `delay`, the seconds that this has cost. */
export async function deliver(url, message, onTrouble = () => {}) {
  const began = performance.now();
  for (let delay = 0; ; delay = (performance.now() - began) / 1000) {
    const reply = await post(url, { ...message, delay }, Math.min(PATIENCE_MS + delay * 1000, MOST_PATIENCE_MS));
    if (reply) return reply;
    onTrouble("The site is not answering. Nothing is lost: keep this page open while we try again.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
