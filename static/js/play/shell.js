// The controls around every player: undo, restart, answering, the clock, the tutorial and the outcome.

import { confirmed } from "./confirm.js";
import { drawing, html, isGameKey } from "./dom.js";
import { deliver, post, Refusal } from "./server.js";

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const player = byId("player");
const [undo, redo, restart, send, status, outcome] = ["undo", "redo", "restart", "send", "status", "outcome"].map(byId);

// Storage can be switched off, and the game must go on without it.
function stored(area, key, value) {
  try {
    if (value === undefined) return JSON.parse(window[area].getItem(key));
    window[area].setItem(key, JSON.stringify(value));
  } catch {}
  return null;
}

let moves = 0;
let sending = false;

const began = performance.now() - game.elapsed * 1000;
const elapsed = () => (performance.now() - began) / 1000;

const say = (text) => (status.textContent = text);

function moved() {
  moves += 1;
  stored("sessionStorage", game.key, player.state);
  const message = player.message(player.state);
  restart.disabled = !player.isChanged;
  undo.disabled = !player.canUndo;
  redo.disabled = !player.canRedo;
  send.disabled = !message;
  outcome.hidden = true;
  suggestNext(false);
  say(message ? "" : player.lacks(player.state));
  if (game.practice && player.previews) preview();
}

// One request at a time, and always the latest state last.
let previewing = false;
async function preview() {
  if (previewing) return;
  previewing = true;
  for (let shown = -1; shown !== moves; ) {
    shown = moves;
    const message = player.message(player.state);
    const verdict = message && (await post(game.urls.preview, message).catch(() => null));
    if (shown !== moves) continue;
    player.showPreview(verdict);
    if (verdict && outcome.hidden) say(verdict.reason);
  }
  previewing = false;
}

function showOutcome(tone, title, text, picture) {
  const figure = picture && html("figure", { class: "panel figure" }, drawing(picture));
  outcome.replaceChildren(html("p", { class: `notice ${tone}` }, html("strong", {}, title), " ", text), figure ?? "");
  outcome.hidden = false;
  say("");
  outcome.scrollIntoView({ block: "nearest" });
}

/** A player that ends by itself has asked already, if there was anything to ask. */
async function offerAnswer() {
  const isFinal = !game.practice && player.answersByButton;
  if (!isFinal || (await confirmed("Send this answer?", "You have one try, and cannot change it afterwards.", "Yes, answer"))) finish();
}

async function finish() {
  const message = player.message(player.state);
  if (!message || sending) return;
  const focused = document.activeElement;
  setSending(true);
  say(game.practice ? "Checking…" : "Sending your answer…");
  const reply = await (game.practice ? ask(game.urls.check, message) : ask(game.urls.answer, { ...message, clock: elapsed() }));
  if (reply && !game.practice) return location.replace(reply.url);
  setSending(false);
  focused.focus({ preventScroll: true }); // an inert element loses the focus
  if (reply) showVerdict(reply);
}

/** The state must not change while it is being judged. */
function setSending(value) {
  sending = player.inert = undo.parentElement.inert = send.parentElement.inert = value;
}

/** The site's reply, or null after saying why it refused. */
async function ask(url, message) {
  try {
    return await deliver(url, message, say);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
    return null;
  }
}

function showVerdict(verdict) {
  const passed = verdict.status === "passed";
  const shownOnBoard = player.showVerdict(verdict);
  if (passed && verdict.helped) showOutcome("", "That works.", "You were shown a solution, so it does not add to your solved levels.");
  else showOutcome(verdict.status, passed ? "Solved." : "Not yet.", verdict.reason, passed || shownOnBoard ? null : verdict.picture);
  suggestNext(passed);
  if (passed && !verdict.helped) celebrate();
}

function suggestNext(solved) {
  byId("next")?.classList.toggle("primary", solved);
  send.classList.toggle("primary", !solved);
}

function celebrate() {
  player.classList.add("won");
  setTimeout(() => player.classList.remove("won"), 700);
  byId("next")?.focus({ preventScroll: true });
}

async function showSolution() {
  const reply = await ask(game.urls.solution, {});
  if (!reply) return;
  const { answer, picture } = reply;
  if (!answer) return say("We know no solution of this level.");
  const state = player.stateOf(answer);
  if (state) player.commit(state);
  if (player.playsSolution) return;
  showOutcome("", "One solution.", state ? "It is on the board now; undo brings yours back." : "", state ? null : picture);
}

function runClock(clock) {
  const timer = setInterval(tick, 250);
  tick();

  function tick() {
    const seconds = Math.max(0, game.timeLimit ? Math.ceil(game.timeLimit - elapsed()) : Math.floor(elapsed()));
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${game.timeLimit ? " left" : ""}`;
    if (!game.timeLimit || seconds > 0) return;
    clearInterval(timer);
    if (sending) return;
    if (player.isTouched && player.message(player.state)) finish(); // an untouched board is no answer
    else byId("give-up").querySelector("form[action]").submit();
  }
}

function onKey(event) {
  if (sending || event.target.closest("dialog[open]")) return;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !event.target.closest("input, textarea")) {
    event.preventDefault();
    event.shiftKey ? player.redo() : player.undo();
  } else if (isGameKey(event) && event.key === "?") {
    byId("tutorial").showModal();
  }
}

await customElements.whenDefined(player.localName);
player.addEventListener("moved", moved);
player.addEventListener("finish", offerAnswer);
player.addEventListener("say", (event) => say(event.detail));
undo.addEventListener("click", () => player.undo());
redo.addEventListener("click", () => player.redo());
restart.addEventListener("click", () => player.restart());
send.addEventListener("click", offerAnswer);
byId("solution")?.addEventListener("click", showSolution);
document.addEventListener("keydown", onKey);

player.begin(game, stored("sessionStorage", game.key));
send.hidden = !player.answersByButton;
undo.parentElement.hidden = !player.rewindable;
if (!game.practice) runClock(byId("clock"));

// A baseline's tutorial is on the page before it, so that reading it costs no time.
const tutorialKey = `tutorial/${player.localName}`;
if (game.practice && !stored("localStorage", tutorialKey)) {
  stored("localStorage", tutorialKey, true);
  byId("tutorial").showModal();
}
