// The labelling, arbitration and spot-check page: shows a task, sends its answer, shows the next.
import { Refusal, request } from "../request.js";
import { Draft } from "./draft.js";
import { listen } from "./keys.js";
import { centre, keys } from "./reading.js";
import { say } from "./status.js";

const { queue, project, user } = document.querySelector(".work").dataset;
const card = document.getElementById("card");
const form = document.getElementById("answer");
const note = form.elements.reason;

const BURST_MS = 300;
const RENEW_MS = 30000;

let shown = {}; // the data attributes of the card on screen
let draft;
let busy = false;
let drawnAt = 0;
let droppedAt = -Infinity;
let inUse = false;

// A key counts only for a comment that was on screen when it went down. Keys pressed while the next one
// was loading are dropped, and so is the rest of their burst.
function ready(event) {
  if (!busy && event.timeStamp >= drawnAt && event.timeStamp - droppedAt > BURST_MS) return true;
  droppedAt = event.timeStamp;
  return false;
}

function show(html) {
  card.innerHTML = html;
  shown = { ...card.firstElementChild.dataset };
  form.hidden = !shown.task;
  draft = shown.task && new Draft(`draft:${user}:${shown.task}`, { reason: shown.reason });
  form.querySelector("[data-do=back]")?.toggleAttribute("disabled", !shown.previous);
  if (!document.querySelector("dialog[open]")) document.activeElement.blur();
  centre();
  drawnAt = performance.now();
  if (shown.verdict) say(shown.verdict, shown.tone);
}

const next = async (after = "") => show(await request("POST", `${project}work/${queue}/next/?after=${after}`));
const revisit = async (id) => show(await request("GET", `${project}tasks/${id}/`));

async function act(step) {
  if (busy) return;
  busy = true;
  card.ariaBusy = "true";
  try {
    await step().catch(async (error) => {
      if (error.status !== 409) throw error;
      await next();
      say(error.message, "bad");
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = error.status === 0 || error.status >= 500;
    say(again ? `${error.message} Nothing is lost: press Enter to try again.` : error.message, "bad");
  } finally {
    busy = false;
    card.ariaBusy = "false";
  }
}

function send() {
  act(async () => {
    const { task, answered } = shown;
    const { label } = await request("PUT", `/api/tasks/${task}/answer/`, draft.values);
    say(`${answered ? "Changed to" : "Saved"} ${label}`);
    const sent = draft;
    await next(task);
    sent.forget();
  });
}

function proceed() {
  if (!draft) return act(next);
  if (!draft.complete) return;
  if (queue === "arbitration" && !draft.values.reason?.trim()) return note.focus();
  const review = document.getElementById("review");
  if (!review) return send();
  const { label } = draft.values;
  Object.assign(review.querySelector("[data-chosen]"), { textContent: label, className: `chip label-${label}` });
  review.showModal();
}

function choose(values) {
  draft.set(values);
  // A ruling cannot be taken back, so it is never sent by the key that chooses it.
  if (queue !== "arbitration") proceed();
  else if (draft.complete) note.focus();
}

const actions = {
  back: () => act(() => revisit(shown.previous)),
  forward: () => act(next),
  vague: () => choose({ label: "S", vague: true }),
  unlabel: () => draft.set({ label: undefined }),
  close: () => document.getElementById("review").close(),
  finish: () => (actions.close(), send()),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || busy || event.detail > 1) return; // a double click must not reach the next comment
  const { field, duplicate, revisit: task, do: action } = button.dataset;
  if (field) choose({ [field]: button.value });
  else if (duplicate) choose({ label: "D", duplicate_of: duplicate });
  else if (task) act(() => revisit(task));
  else actions[action]?.();
});

note.addEventListener("input", () => draft.set({ reason: note.value }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  note.blur();
  if (!busy) proceed();
});

for (const prompt of document.querySelectorAll("[data-prompt]")) {
  prompt.addEventListener("submit", (event) => {
    event.preventDefault();
    const kind = prompt.dataset.prompt;
    const body = { ...Object.fromEntries(new FormData(prompt)), no_finding: kind === "flag" };
    prompt.closest("dialog").close();
    act(async () => {
      await request("POST", `/api/tasks/${shown.task}/${kind === "ask" ? "question" : "skip"}/`, body);
      prompt.reset();
      say({ skip: "Skipped", flag: "Flagged for a lead", ask: "Asked" }[kind]);
      await next();
    });
  });
}

for (const type of ["keydown", "pointermove", "wheel"]) addEventListener(type, () => (inUse = true), { passive: true });
setInterval(() => {
  // A failure here needs no message: the answer will meet it too, and say so.
  if (inUse && shown.task && !shown.answered) request("POST", `/api/tasks/${shown.task}/lease/`).catch(() => {});
  inUse = false;
}, RENEW_MS);

listen({ ...keys, enter: () => busy || proceed() }, ready);
act(next);
