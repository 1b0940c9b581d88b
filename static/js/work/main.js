// The labelling, arbitration and spot-check page: shows a task, sends its answer, shows the next.
import { Refusal, request } from "../request.js";
import { Draft } from "./draft.js";
import { listen } from "./keys.js";
import { busy, drawn, mayAnswer } from "./pace.js";
import { arrange, keys } from "./reading.js";
import { say, withdrawProblem } from "./status.js";

const { queue, project, user } = document.querySelector(".work").dataset;
const card = document.getElementById("card");
const form = document.getElementById("answer");
const note = form.elements.reason;

const RENEW_MS = 30000;
// Names the task whose answer is on its way, so that the page returns to it after a reload or a sign-in.
const UNSENT = `unsent:${user}:${project}:${queue}`;

let shown = {}; // the data attributes of the card on screen
let draft;
let failed; // the step that Enter tries again
let inUse = false;

function show(html) {
  sessionStorage.removeItem(UNSENT);
  card.innerHTML = html;
  shown = { ...card.firstElementChild.dataset };
  form.hidden = !shown.task;
  draft = shown.task && new Draft(`draft:${user}:${shown.task}`, { reason: shown.reason });
  form.querySelector("[data-do=back]")?.toggleAttribute("disabled", !shown.previous);
  if (!document.querySelector("dialog[open]")) document.activeElement.blur();
  arrange();
  drawn();
  if (shown.verdict) say(shown.verdict, shown.tone);
  else if (draft?.complete) say(`Your ${draft.values.label} is not sent yet. Enter sends it.`, "warn");
}

const next = async (after = "") => show(await request("POST", `${project}work/${queue}/next/?after=${after}`));
const revisit = async (id) => show(await request("GET", `${project}tasks/${id}/`));

async function act(step) {
  card.ariaBusy = "true";
  failed = undefined;
  withdrawProblem();
  try {
    await step().catch(async (error) => {
      if (error.status !== 409) throw error;
      await next();
      say(error.message, "bad");
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 0 || error.status >= 500) failed = step;
    else if (error.status !== 401) sessionStorage.removeItem(UNSENT);
    say(failed ? `${error.message} Nothing is lost: press Enter to try again.` : error.message, "bad");
  } finally {
    card.ariaBusy = "false";
  }
}

async function send() {
  const [{ task, answered }, sent] = [shown, draft];
  sessionStorage.setItem(UNSENT, task);
  const { label } = await request("PUT", `/api/tasks/${task}/answer/`, sent.values);
  sessionStorage.removeItem(UNSENT);
  sent.forget();
  say(`${answered ? "Changed to" : "Saved"} ${label}`);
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
  if (!mayAnswer()) return;
  change(values);
  // A ruling cannot be taken back, so it is never sent by the key that chooses it.
  if (queue !== "arbitration") proceed();
  else if (draft.complete) note.focus();
}

const close = () => document.getElementById("review")?.close();
const actions = {
  back: () => act(() => revisit(shown.previous)),
  forward: () => act(next),
  unlabel: () => change({ label: undefined }),
  undo: () => change({ [draft.latest]: undefined }),
  close,
  finish: () => mayAnswer() && (close(), act(send)),
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || event.detail > 1) return; // a double click must not reach the next comment
  const { field, duplicate, revisit: task, do: action } = button.dataset;
  if (field) choose({ [field]: button.value });
  else if (duplicate) choose({ label: "D", duplicate_of: duplicate });
  else if (action === "vague") choose({ label: "S", vague: true });
  else if (busy()) return;
  else if (task) act(() => revisit(task));
  else actions[action]?.();
});

note.addEventListener("input", () => change({ reason: note.value }));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  note.blur();
  if (busy()) return;
  if (shown.answered && !draft.values.label) say("Choose the label again to save this note.", "warn");
  proceed();
});

for (const prompt of document.querySelectorAll("[data-prompt]")) {
  prompt.addEventListener("submit", (event) => {
    event.preventDefault();
    if (busy()) return;
    const kind = prompt.dataset.prompt;
    const body = { ...Object.fromEntries(new FormData(prompt)), no_finding: kind === "flag" };
    prompt.closest("dialog").close();
    act(async () => {
      await request("POST", `/api/tasks/${shown.task}/${kind === "ask" ? "question" : "skip"}/`, body);
      prompt.reset();
      // If the task comes back, a label chosen before must not be one Enter away.
      draft.set({ label: undefined });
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

listen({ ...keys, enter: () => busy() || proceed() });
const unsent = sessionStorage.getItem(UNSENT);
act(unsent ? () => revisit(unsent) : next);
