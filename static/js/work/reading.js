// Moving about in the diff and the comment.
import { request } from "../request.js";
import { say } from "./status.js";

const find = (selector) => document.querySelector(selector);

let latest; // the last request for a pane, and the file that it asks for

function centre() {
  const [scroller, rows] = [find(".pane .scroll"), document.querySelectorAll(".diff .at")];
  if (!rows.length) return;
  const top = rows[0].getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const height = rows[rows.length - 1].getBoundingClientRect().bottom - rows[0].getBoundingClientRect().top;
  scroller.scrollTop = top - Math.max(60, (scroller.clientHeight - height) / 2);
}

// Opens a new card at what matters: the commented lines, and a thread's last word.
export function arrange() {
  latest = undefined;
  centre();
  find(".dispute")?.scrollTo(0, find(".thread") ? find(".dispute").scrollHeight : 0);
}

// False if nothing was drawn.
async function load(query) {
  const [pane, asked] = [find(".pane"), (latest = { file: query.file })];
  try {
    const url = pane.closest("[data-diff]").dataset.diff;
    const html = await request("GET", `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`);
    if (latest !== asked) return false; // another file, or the next task, was asked for since
    pane.outerHTML = html;
    centre();
    return true;
  } catch (error) {
    say(error.message, "bad");
    return false;
  } finally {
    if (latest === asked) latest = undefined;
  }
}

// Keeps the row that is at the top of the view where it is.
async function extend(start) {
  const [scroller, table] = [find(".pane .scroll"), find(".diff")];
  const row = [...table.rows].find((row) => row.offsetTop >= scroller.scrollTop) ?? table.rows[0];
  const index = Number(table.dataset.first) + row.rowIndex;
  const offset = row.offsetTop - scroller.scrollTop;
  if (!(await load({ file: find(".pane").dataset.file, start }))) return;
  const longer = find(".diff");
  const same = longer?.rows[index - Number(longer.dataset.first)];
  if (same) find(".pane .scroll").scrollTop = same.offsetTop - offset;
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
  else if (scroller) say("This is all that the pull request changes in this file.");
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
  w: (event) => event.repeat || more(),
  n: () => find(".note input")?.focus(),
};

document.addEventListener("click", (event) => {
  const { start, turn: step, do: action } = event.target.closest("button")?.dataset ?? {};
  if (start) extend(start);
  if (step) turn(Number(step));
  if (action === "centre" && find(".pane[data-file]")) load({});
  if (action === "earlier") toggleEarlier();
  if (action === "widen") {
    find(".work").classList.toggle("wide");
    centre();
  }
});
document.addEventListener("change", (event) => {
  if (event.target.matches("[data-choose-file]")) load({ file: event.target.value });
});
