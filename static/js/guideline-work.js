// On the work page: what changed in the guideline, the search for precedents, and making one.
import { tr } from "./language.js";
import { Refusal, request } from "./request.js";

const changes = document.getElementById("guideline-changes");
const card = document.getElementById("card");
let checked = 1; // nobody has news of the first version

async function showChanges() {
  const version = Number(card.querySelector("[data-guideline]")?.dataset.guideline ?? 0);
  if (version <= checked) return;
  const before = checked;
  checked = version;
  try {
    changes.innerHTML = await request("GET", changes.dataset.news);
  } catch {
    checked = before; // the next card asks again
    return;
  }
  const guide = changes.querySelector(".guide");
  changes.dataset.version = guide.dataset.version;
  document.querySelector("#guideline .guide").replaceWith(guide);
  if (changes.querySelector(".news")) changes.showModal();
}

if (card) {
  new MutationObserver(showChanges).observe(card, { childList: true });
  showChanges();
}
// If this is lost, the next visit shows the changes again.
changes.addEventListener("close", () => request("POST", changes.dataset.read, { version: changes.dataset.version }).catch(() => {}));

const precedents = document.getElementById("precedents");
const words = precedents.querySelector("input");
const found = precedents.querySelector(".found");
let latest = 0;
let pause;

async function search() {
  const mine = ++latest;
  try {
    const html = await request("GET", `${precedents.dataset.search}?q=${encodeURIComponent(words.value)}`);
    if (mine === latest) found.innerHTML = html;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine === latest) found.textContent = error.message;
  }
}

function searchSoon(event) {
  clearTimeout(pause);
  if (!event.isComposing) pause = setTimeout(search, 150);
}

// What was found for one comment may be withheld for the next, so nothing outlives the dialog.
new MutationObserver(() => {
  latest++;
  clearTimeout(pause);
  found.replaceChildren();
  if (precedents.open) search();
  else words.value = "";
}).observe(precedents, { attributeFilter: ["open"] });
words.addEventListener("input", searchSoon);
words.addEventListener("compositionend", searchSoon);
words.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 120, ArrowUp: -120 }[event.key];
  if (!step || event.isComposing) return;
  event.preventDefault();
  found.scrollBy(0, step);
});

const keep = document.getElementById("keep");
let ruling;

function offer(problem) {
  const words = ruling.kept ? tr("It is a precedent once its batch is accepted. Undo") : tr("Make your last ruling a precedent");
  keep.lastElementChild.textContent = problem ?? words;
  keep.hidden = false;
}

if (keep) {
  document.addEventListener("answered", (event) => {
    ruling = { task: event.detail.task, kept: false };
    offer();
  });
  keep.addEventListener("click", async () => {
    const [asked, kept] = [ruling, !ruling.kept];
    try {
      await request(kept ? "PUT" : "DELETE", `${keep.dataset.url}${asked.task}/`, {});
      asked.kept = kept;
      offer();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      offer(error.message);
    }
  });
}
