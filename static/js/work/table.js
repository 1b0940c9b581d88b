// The diff's rows, drawn unified or split. The server sends them unified.
import { element } from "../element.js";

const find = (selector) => document.querySelector(selector);

// The unified rows, whichever way they are drawn.
export let rows = [];

const wantsSplit = () => localStorage.diff === "split";

function half(row, column) {
  if (!row) return [element("td", { className: "n none" }), element("td", { className: "c none" })];
  const cells = [row.cells[column].cloneNode(true), row.cells[2].cloneNode(true)];
  for (const cell of cells) cell.classList.add(...row.classList);
  return cells;
}

function pair(before, after) {
  const row = element("tr", {}, ...half(before, 0), ...half(after, 1));
  row.stands = [before, after];
  return row;
}

function* split() {
  for (let at = 0; at < rows.length; ) {
    const run = (kind) => {
      const from = at;
      while (rows[at]?.classList.contains(kind)) at++;
      return rows.slice(from, at);
    };
    const [removed, added] = [run("del"), run("add")];
    for (let n = 0; n < Math.max(removed.length, added.length); n++) yield pair(removed[n], added[n]);
    if (removed.length || added.length) continue;
    const row = rows[at++];
    yield row.classList.contains("ctx") ? pair(row, row) : row;
  }
}

export function draw() {
  const table = find(".pane .diff");
  if (!table) return;
  // Half of a new or a deleted file's split view would be empty.
  const isSplit = wantsSplit() && [0, 1].every((column) => rows.some((row) => row.matches(".ctx, .add, .del") && row.cells[column].textContent));
  find("[data-do=split]").ariaPressed = String(wantsSplit());
  table.classList.toggle("split", isSplit);
  for (const row of rows) if (row.matches(".hunk")) row.lastChild.colSpan = row.gap ? 3 + isSplit : 1 + 2 * isSplit;
  table.querySelector("colgroup")?.remove();
  if (isSplit) table.prepend(element("colgroup", {}, ...["n", "c", "n", "c"].map((className) => element("col", { className }))));
  table.tBodies[0].replaceChildren(...(isSplit ? split() : rows));
}

// For a pane that has just arrived.
export function adopt() {
  rows = [...(find(".pane .diff")?.rows ?? [])];
  rows.forEach((row, index) => (row.index = Number(find(".pane .diff").dataset.first) + index));
  if (wantsSplit()) draw();
}

// What stands for a unified row on screen.
export const shown = (row) => (row.isConnected ? row : [...find(".pane .diff").rows].find((other) => other.stands?.includes(row)));

// Notes a line in view: a commented one, else the top one. The function that it returns puts it back there.
export function bookmark() {
  const { scrollTop: top, clientHeight } = find(".pane .scroll");
  const inView = [...find(".pane .diff").rows].filter((row) => row.offsetTop >= top && row.offsetTop < top + clientHeight && !row.matches(".hunk"));
  const first = inView.find((row) => row.matches(".at, :has(.at)")) ?? inView[0];
  const [row, offset] = [first?.stands?.find(Boolean) ?? first, first?.offsetTop - top];
  return () => {
    const same = rows.find((other) => other === row || (other.index !== undefined && other.index === row?.index));
    if (same) find(".pane .scroll").scrollTop = shown(same).offsetTop - offset;
  };
}

export function switchView() {
  localStorage.diff = wantsSplit() ? "unified" : "split";
  if (!rows.length) return;
  const back = bookmark();
  draw();
  back();
}
