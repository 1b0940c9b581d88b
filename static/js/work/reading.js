// Moving about in the diff and the comment.
import { tr } from "../language.js";
import { request } from "../request.js";
import { offerContext, paneUrl, widen } from "./context.js";
import { listFiles } from "./files.js";
import { mention } from "./mentions.js";
import { say } from "./status.js";
import { adopt, bookmark, switchView } from "./table.js";

const find = (selector) => document.querySelector(selector);

let latest; // the last request for a pane, and the file that it asks for

function centre() {
  const [scroller, rows] = [find(".pane .scroll"), document.querySelectorAll(".diff .at")];
  if (!rows.length) return;
  const top = rows[0].getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const height = rows[rows.length - 1].getBoundingClientRect().bottom - rows[0].getBoundingClientRect().top;
  scroller.scrollTop = top - Math.max(60, (scroller.clientHeight - height) / 2);
}

function openPane() {
  adopt();
  offerContext(centre);
  centre();
}

const markRaw = () => find("[data-do=raw]")?.setAttribute("aria-pressed", find(".work").matches(".as-raw"));

// Opens a new card at what matters: the commented lines, and a thread's last word.
export function arrange() {
  latest = undefined;
  openPane();
  markRaw();
  find(".dispute")?.scrollTo(0, find(".thread") ? find(".dispute").scrollHeight : 0);
}

// False if nothing was drawn.
async function load(query) {
  const [pane, asked] = [find(".pane"), (latest = { file: query.file })];
  try {
    const html = await request("GET", paneUrl(query));
    if (latest !== asked) return false; // another file, or the next task, was asked for since
    pane.outerHTML = html;
    openPane();
    return true;
  } catch (error) {
    say(error.message, "bad");
    return false;
  } finally {
    if (latest === asked) latest = undefined;
  }
}

async function extend(start) {
  const back = bookmark();
  if (await load({ file: find(".pane").dataset.file, start })) back();
}

function turn(step) {
  const { file, files } = find(".pane")?.dataset ?? {};
  if (files > 1) load({ file: (Number(latest?.file ?? file) + step + Number(files)) % files });
}

function more() {
  const buttons = document.querySelectorAll(".pane .more");
  const scroller = find(".pane .scroll");
  const nearEnd = scroller && scroller.scrollTop > (scroller.scrollHeight - scroller.clientHeight) / 2;
  if (buttons.length) buttons[nearEnd ? buttons.length - 1 : 0].click();
  else if (scroller) say(tr("This is all that the pull request changes in this file."));
}

const scroll = (by) => (event) => {
  const diff = !event.shiftKey && find(".pane[data-file] .scroll");
  for (const part of diff ? [diff] : document.querySelectorAll(".subject, .dispute")) part.scrollBy(0, by);
};

function toggleEarlier() {
  const open = !find(".earlier details[open]");
  document.querySelectorAll(".earlier details").forEach((details) => (details.open = open));
  if (open) find(".earlier").scrollIntoView();
  else find(".subject").scrollTo(0, 0);
}

export const keys = {
  j: scroll(100),
  k: scroll(-100),
  arrowdown: scroll(40),
  arrowup: scroll(-40),
  pagedown: scroll(innerHeight * 0.7),
  pageup: scroll(innerHeight * -0.7),
  ".": mention(1),
  ",": mention(-1),
  "-": widen(true),
  _: widen(true),
  "=": widen(false),
  "+": widen(false),
  w: (event) => event.repeat || more(),
  n: () => find(".note input")?.focus(),
};

document.addEventListener("click", (event) => {
  const { start, turn: step, do: action } = event.target.closest("button")?.dataset ?? {};
  if (start) extend(start);
  if (step) turn(Number(step));
  if (action === "centre" && find(".pane[data-file]")) load({});
  if (action === "earlier") toggleEarlier();
  if (action === "split") switchView();
  if (action === "files") listFiles((file) => load({ file }));
  if (action === "raw") {
    find(".work").classList.toggle("as-raw");
    markRaw();
  }
  if (action === "widen") {
    find(".work").classList.toggle("wide");
    centre();
  }
});
document.addEventListener("change", (event) => {
  if (event.target.matches("[data-choose-file]")) load({ file: event.target.value });
});
