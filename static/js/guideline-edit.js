// The guideline's editor: a live preview, a draft that survives a reload, and a way through another lead's edit.
import { tr } from "./language.js";
import { Refusal, request } from "./request.js";

const form = document.getElementById("editor");
const { text, note, base } = form.elements;
const preview = document.getElementById("preview");
const problem = document.getElementById("problem");
const DRAFT = `guideline:${form.dataset.user}:${form.dataset.save}`;
let latest = 0;
let pause;

const values = () => ({ text: text.value, note: note.value, base: base.value });
const say = (words) => Object.assign(problem, { textContent: words, hidden: !words });

function fill(draft) {
  for (const [name, value] of Object.entries(draft)) form.elements[name].value = value;
}

async function draw() {
  const mine = ++latest;
  // A preview that fails needs no message: the next key asks again, and saving reports its own trouble.
  const html = await request("POST", `${form.dataset.preview}?base=${base.value}`, new FormData(form)).catch(() => null);
  if (html && mine === latest) preview.innerHTML = html;
}

function changed() {
  sessionStorage.setItem(DRAFT, JSON.stringify(values()));
  clearTimeout(pause);
  pause = setTimeout(draw, 250);
}

function leave(url) {
  sessionStorage.removeItem(DRAFT);
  location.assign(url);
}

async function showBothWordings() {
  fill(await request("POST", form.dataset.merge, values()));
  changed();
  const at = text.value.indexOf("<<<<<<<");
  text.setSelectionRange(at, at);
  text.focus();
  say(tr("Somebody else has changed the same lines. Both wordings are now in the text, between <<<<<<< and >>>>>>>. Keep what is right, and save again."));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  say("");
  try {
    await request("PUT", form.dataset.save, values()).then(
      () => leave(form.dataset.done),
      (error) => (error.status === 409 ? showBothWordings() : Promise.reject(error)),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  }
});
for (const field of [text, note]) field.addEventListener("input", changed);
text.addEventListener("scroll", () => {
  const share = text.scrollTop / (text.scrollHeight - text.clientHeight);
  preview.scrollTop = share * (preview.scrollHeight - preview.clientHeight);
});
document.getElementById("discard").addEventListener("click", () => {
  if (text.value === text.defaultValue || confirm(tr("Discard your changes?"))) leave("../");
});

const draft = sessionStorage.getItem(DRAFT);
if (draft) {
  fill(JSON.parse(draft));
  say(tr("This is your unsaved draft."));
}
draw();
