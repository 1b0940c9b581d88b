// Moving about in the diff and the comment.
import { request } from "../request.js";
import { say } from "./status.js";

const find = (selector) => document.querySelector(selector);

export function centre() {
  const [scroller, rows] = [find(".pane .scroll"), document.querySelectorAll(".diff .at")];
  if (!rows.length) return;
  const top = rows[0].getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;
  const height = rows[rows.length - 1].getBoundingClientRect().bottom - rows[0].getBoundingClientRect().top;
  scroller.scrollTop = top - Math.max(60, (scroller.clientHeight - height) / 2);
}

async function load(query) {
  const pane = find(".pane");
  try {
    const html = await request("GET", `${pane.closest("[data-diff]").dataset.diff}?${new URLSearchParams(query)}`);
    if (!pane.isConnected) return; // the next task came first
    pane.outerHTML = html;
    centre();
  } catch (error) {
    say(error.message, "bad");
  }
}

// Keeps the row that is at the top of the view where it is.
async function extend(start) {
  const [scroller, table] = [find(".pane .scroll"), find(".diff")];
  const row = [...table.rows].find((row) => row.offsetTop >= scroller.scrollTop) ?? table.rows[0];
  const index = Number(table.dataset.first) + row.rowIndex;
  await load({ file: find(".pane").dataset.file, start });
  const longer = find(".diff");
  const same = longer?.rows[index - Number(longer.dataset.first)];
  if (same) find(".pane .scroll").scrollTop = same.offsetTop;
}

function turn(step) {
  const { file, files } = find(".pane")?.dataset ?? {};
  if (files > 1) load({ file: (Number(file) + step + Number(files)) % files });
}

function more() {
  const buttons = document.querySelectorAll(".pane .more");
  const scroller = find(".pane .scroll");
  const nearEnd = scroller && scroller.scrollTop > (scroller.scrollHeight - scroller.clientHeight) / 2;
  if (buttons.length) buttons[nearEnd ? buttons.length - 1 : 0].click();
  else if (scroller) say("This is all that the pull request changes in this file.");
}

const scroll = (by) => (event) => find(event.shiftKey ? ".subject" : ".pane .scroll")?.scrollBy(0, by);

export const keys = {
  j: scroll(100),
  k: scroll(-100),
  "[": () => turn(-1),
  "]": () => turn(1),
  w: more,
  n: () => find(".note input")?.focus(),
};

document.addEventListener("click", (event) => {
  const { start, do: action } = event.target.closest("button")?.dataset ?? {};
  if (start) extend(start);
  if (action === "centre") load({});
  if (action === "earlier") {
    const open = !find(".earlier details[open]");
    document.querySelectorAll(".earlier details").forEach((details) => (details.open = open));
  }
});
document.addEventListener("change", (event) => {
  if (event.target.matches("[data-choose-file]")) load({ file: event.target.value });
});
