// The page on which comments are judged: shows a card, sends its answer, shows the next.
import { forget, restore } from "../kept.js";
import { tr } from "../language.js";
import { Refusal, request } from "../request.js";
import { Draft } from "./draft.js";
import { listen } from "./keys.js";
import { lost, reached, unreachable } from "./network.js";
import { busy, drawn, mayAnswer } from "./pace.js";
import { arrange, keys } from "./reading.js";
import { say, withdrawProblem } from "./status.js";

const { queue, next: nextUrl, user } = document.querySelector(".work").dataset;
const card = document.getElementById("card");
const form = document.getElementById("answer");
const note = form.elements.reason;
const prompts = document.querySelectorAll("[data-prompt]");

const RENEW_MS = 30000;
const PATIENCE_MS = 30000; // a connection can also die in silence
// Names the card whose answer is on its way, so that the page returns to it after a reload or a sign-in.
const UNSENT = `unsent:${user}:${nextUrl}`;

let shown = {}; // the data attributes of the card on screen
let draft;
let doing; // the step under way
let failed; // the step that Enter, or the network's return, tries again
let inUse = false;

const call = (method, url, body) => request(method, url, body, AbortSignal.timeout(PATIENCE_MS));

function show(html) {
  sessionStorage.removeItem(UNSENT);
  card.innerHTML = html;
  shown = { ...card.firstElementChild.dataset };
  form.hidden = !shown.task;
  draft = shown.task && new Draft(`draft:${user}:${shown.task}`, { reason: shown.reason });
  form.querySelector("[data-do=back]")?.toggleAttribute("disabled", !shown.previous);
  for (const part of document.querySelectorAll("[data-needs]")) part.hidden = !shown[part.dataset.needs];
  for (const prompt of prompts) {
    prompt.querySelector("input").dataset.keep = `${prompt.dataset.prompt}:${user}:${shown.task}`;
    restore(prompt);
  }
  if (!document.querySelector("dialog[open]")) document.activeElement.blur();
  arrange();
  drawn();
  if (shown.verdict) say(shown.verdict, shown.tone);
  else if (draft?.complete) say(tr("Your {label} is not sent yet. Enter sends it.", draft.values), "warn");
}

// What came before it is stored, so only this is tried again if it fails.
async function next(after = "") {
  doing = () => next(after);
  show(await call("POST", `${nextUrl}?${new URLSearchParams({ after })}`));
}

const revisit = async (url) => show(await call("GET", url));

async function act(step) {
  card.ariaBusy = "true";
  [doing, failed] = [step, undefined];
  withdrawProblem();
  try {
    await step().catch(async (error) => {
      if (error.status !== 409) throw error;
      await next();
      say(error.message, "bad");
    });
    reached();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 0 || error.status >= 500) failed = doing;
    else if (error.status !== 401) sessionStorage.removeItem(UNSENT);
    if (unreachable(error)) return lost(resume);
    reached();
    say(failed ? tr("{problem} Nothing is lost: press Enter to try again.", { problem: error.message }) : error.message, "bad");
  } finally {
    card.ariaBusy = "false";
  }
}

const resume = () => failed && !busy() && act(failed);

async function send() {
  const [{ task, card, answer, answered }, sent] = [shown, draft];
  sessionStorage.setItem(UNSENT, card);
  const saved = await call("PUT", answer, sent.values);
  sessionStorage.removeItem(UNSENT);
  sent.forget();
  document.dispatchEvent(new CustomEvent("answered", { detail: { task } }));
  say(answered ? tr("Changed to {label}", saved) : tr("Saved {label}", saved));
  await next(task);
}

function proceed() {
  if (failed) return act(failed);
  if (!draft) return act(next);
  if (!draft.complete) return;
  if (queue === "arbitration" && !draft.values.reason?.trim()) return note.focus();
  const review = document.getElementById("review");
  if (!review) return act(send);
  const { label } = draft.values;
  Object.assign(review.querySelector("[data-chosen]"), { textContent: label, className: `chip label-${label}` });
  review.showModal();
  drawn();
}

function change(values) {
  failed = undefined;
  draft.set(values);
}

function choose(values) {
  if (!draft || !mayAnswer()) return;
  change(values);
  // A ruling cannot be taken back, so it is never sent by the key that chooses it.
  if (queue !== "arbitration") proceed();
  else if (draft.complete) note.focus();
}

const close = () => document.querySelector("dialog[open]")?.close();
const actions = {
  back: () => act(() => revisit(shown.previous)),
  forward: () => act(next),
  unlabel: () => change({ label: undefined }),
  undo: () => change({ [draft.latest]: undefined }),
  close,
  finish: () => mayAnswer() && (close(), act(send)),
};

// A dialog with data-load gets its content anew each time it opens.
async function fill(dialog) {
  if (!dialog.dataset.load) return;
  const content = dialog.lastElementChild;
  content.replaceChildren();
  await call("GET", dialog.dataset.load).then(
    (html) => (content.innerHTML = html),
    (error) => (content.textContent = error.message),
  );
  content.querySelector("button")?.focus();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || event.detail > 1) return; // a double click must not reach the next comment
  const { field, duplicate, revisit: url, open, do: action } = button.dataset;
  if (field) choose({ [field]: button.value });
  else if (duplicate) choose({ label: "D", duplicate_of: duplicate });
  else if (action === "vague") choose({ label: "S", vague: true });
  else if (open) fill(document.getElementById(open));
  else if (busy()) return;
  else if (url) close(), act(() => revisit(url));
  else actions[action]?.();
});

note.addEventListener("input", () => change({ reason: note.value }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  note.blur();
  if (busy()) return;
  if (shown.answered && !draft.values.label) say(tr("Choose the label again to save this note."), "warn");
  proceed();
});

for (const prompt of prompts) {
  prompt.addEventListener("submit", (event) => {
    event.preventDefault();
    if (busy()) return;
    const kind = prompt.dataset.prompt;
    const body = { ...Object.fromEntries(new FormData(prompt)), no_finding: kind === "flag" };
    prompt.closest("dialog").close();
    act(async () => {
      await call("POST", kind === "ask" ? shown.question : shown.skip, body);
      forget(prompt);
      // If the task comes back, a label chosen before must not be one Enter away.
      draft.set({ label: undefined });
      say({ skip: tr("Skipped"), flag: tr("Flagged for a lead"), ask: tr("Asked") }[kind]);
      await next();
    });
  });
}

for (const type of ["keydown", "pointermove", "wheel"]) addEventListener(type, () => (inUse = true), { passive: true });
setInterval(() => {
  // A refusal needs no message: the answer will meet it too, and say so.
  if (inUse && shown.lease) call("POST", shown.lease).catch((error) => unreachable(error) && lost(resume));
  inUse = false;
}, RENEW_MS);

addEventListener("offline", () => lost(resume));
listen({ ...keys, enter: () => busy() || proceed() });
const unsent = sessionStorage.getItem(UNSENT);
act(unsent ? () => revisit(unsent) : next);
