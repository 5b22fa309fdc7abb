// Talking to the site. What matters is sent again until it arrives, so an outage never costs an answer.

const RETRY_MS = 1000;

export class Refusal extends Error {
  constructor(status, body) {
    super(body.error ?? body.problems?.[0].message ?? `The site answered with error ${status}. Reload the page.`);
    Object.assign(this, { status, body });
  }
}

/** Resolves to the reply, or to null if the site could not be reached. Rejects with a `Refusal`. */
export async function post(url, message) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(message) }).catch(() => null);
  if (!response || response.status >= 500 || response.status === 429) return null;
  const body = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(response.status, body ?? {});
  return body;
}

/** Keeps trying. The message gains `delay`, the seconds that this has cost. */
export async function deliver(url, message, onTrouble = () => {}) {
  const began = performance.now();
  for (let delay = 0; ; delay = (performance.now() - began) / 1000) {
    const reply = await post(url, { ...message, delay });
    if (reply) return reply;
    onTrouble("The site is not answering. Nothing is lost: keep this page open while we try again.");
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
