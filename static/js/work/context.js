// The unchanged lines around the hunks. They are offered only once the server has found the file.
import { element } from "../element.js";
import { tr } from "../language.js";
import { request } from "../request.js";
import { say } from "./status.js";
import { bookmark, draw, rows, shown } from "./table.js";

const STEP = 20;
const AROUND = 10;
const MOST = 2000;
const PAUSE_MS = 250; // finding a file takes git, which must not hold up someone who is already going on

const find = (selector) => document.querySelector(selector);
const known = new Map(); // each file's gaps
let timer, offering;

export function paneUrl(query) {
  const url = find(".pane").closest("[data-diff]").dataset.diff;
  return `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;
}

const ask = (query) => request("GET", paneUrl({ file: find(".pane").dataset.file, gaps: "", ...query }));

// `heading` is what git names the next hunk, and `atEnd` says that there is none.
function gapRow(gap) {
  const { first, last, heading, atEnd } = gap;
  const count = last - first + 1;
  const button = (key, text, from, to) => {
    const onclick = () => reveal(row, from, to, to - from < STEP);
    return element("button", { type: "button", className: "quiet", onclick }, ...(key ? [element("kbd", {}, key)] : []), text);
  };
  const all = count === 1 ? tr("1 unchanged line") : tr("{n} unchanged lines", { n: count.toLocaleString("en") });
  const buttons = [
    count > STEP && first > 1 && button("=", `↓ ${tr("{n} lines", { n: STEP })}`, first, first + STEP - 1),
    count > STEP && !atEnd && button("-", `↑ ${tr("{n} lines", { n: STEP })}`, last - STEP + 1, last),
    count <= MOST && button("", `↕ ${all}`, first, last),
    element("span", {}, heading ?? ""),
  ];
  const row = element("tr", { className: "hunk gap", gap }, element("td", {}, element("div", {}, ...buttons.filter(Boolean))));
  return row;
}

// True if the lines were drawn. With `follow`, the view moves as far as it must to show them.
async function reveal(row, first, last, follow) {
  if (row.ariaBusy) return;
  row.ariaBusy = "true";
  const reply = await ask({ first, last }).catch((error) => say(error.message, "bad"));
  row.ariaBusy = null;
  if (!reply || !rows.includes(row)) return;
  if (!reply.rows) return say(tr("This file is no longer available."), "bad");
  const { gap } = row;
  const added = [...element("tbody", { innerHTML: reply.rows }).rows];
  const above = first > gap.first ? [gapRow({ ...gap, last: first - 1, atEnd: false, heading: last < gap.last ? "" : gap.heading })] : [];
  const below = last < gap.last ? [gapRow({ ...gap, first: last + 1 })] : [];
  const back = bookmark();
  rows.splice(rows.indexOf(row), 1, ...above, ...added, ...below);
  draw();
  back();
  if (follow) for (const end of [below[0] ?? added.at(-1), above[0] ?? added[0]]) shown(end).scrollIntoView({ block: "nearest" });
  return true;
}

async function offer(pane, centre) {
  const { source, lines } = pane.dataset;
  // Nobody asked for this yet, so a failure needs no message.
  const gaps = known.get(source) ?? (await ask().catch(() => {}))?.gaps;
  if (gaps) known.set(source, gaps);
  if (!gaps?.length || !pane.isConnected) return;
  const [start, length] = [rows[0].index, rows.length];
  for (const gap of gaps) {
    const at = gap.row - start;
    if (at === length && !find(".pane [data-below]")) rows.push(gapRow({ ...gap, atEnd: true }));
    else if (at >= 0 && at < length) rows[at] = gapRow({ ...gap, heading: rows[at].textContent.replace(/^@@.*?@@/, "") });
  }
  draw();
  // The commented lines may lie in a gap, or run into one.
  const [first, last] = lines.split(" ").map(Number);
  const row = rows.find(({ gap }) => gap?.first <= last && first <= gap.last);
  if (!row) return;
  const from = Math.max(row.gap.first, first - AROUND);
  if (!(await reveal(row, from, Math.min(row.gap.last, last + AROUND, from + MOST / 2))) || !("outside" in pane.dataset)) return;
  find(".pane > .notice").textContent = tr("The pull request does not change the lines that it names.");
  centre();
}

// For a pane that has just arrived.
export function offerContext(centre) {
  clearTimeout(timer);
  const pane = find(".pane[data-source]");
  let offered;
  offering = pane && rows.length ? () => (offered ??= offer(pane, centre)) : undefined;
  if (offering && (known.has(pane.dataset.source) || "outside" in pane.dataset)) offering();
  else if (offering) timer = setTimeout(offering, PAUSE_MS);
}

// Opens the nearest gaps above or below the commented lines, or the middle of the view if they are out of it.
export const widen = (up) => async (event) => {
  await offering?.();
  if (!rows.length) return;
  const box = (part) => part.getBoundingClientRect();
  const [view, table] = [box(find(".pane .scroll")), box(find(".pane .diff"))];
  const marked = [...document.querySelectorAll(".diff .at")].map((part) => box(part).top).find((y) => y >= view.top && y < view.bottom);
  const middle = marked ?? (view.top + Math.min(view.bottom, table.bottom)) / 2;
  const gaps = rows.filter((row) => row.gap && box(row).top < middle === up);
  if (up) gaps.reverse();
  if (!gaps.length) return say(known.get(find(".pane").dataset.source)?.length ? tr("No more unchanged lines are hidden there.") : tr("Only the diff of this file is available."));
  // A gap of a line or two is not worth a key press of its own.
  let left = event.shiftKey ? MOST : STEP;
  for (const row of gaps.filter((row, index) => !index || event.shiftKey || (box(row).top > view.top && box(row).top < view.bottom))) {
    const { first, last } = row.gap;
    const [from, to] = up ? [Math.max(first, last - left + 1), last] : [first, Math.min(last, first + left - 1)];
    if (left <= 0 || !(await reveal(row, from, to, row === gaps[0] && !event.shiftKey))) return;
    left -= last - first + 1;
  }
};
