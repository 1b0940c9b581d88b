// Steps through the places where the diff uses a name that the comment speaks of.
import { tr } from "../language.js";
import { say } from "./status.js";

const WORD = /[A-Za-z_]\w{2,}/g;
const COINED = /_|[a-z][A-Z]/; // tells a name from a word of the prose around it
const KEYWORDS = "[class^=k], .bp, .ow";

let current;

// The rare ones are names wherever they stand. The others are only known to be by their code marks.
export function names() {
  const prose = document.querySelector(".comment .prose")?.cloneNode(true);
  if (!prose) return { rare: [], quoted: [] };
  prose.querySelectorAll("pre").forEach((block) => block.remove());
  return {
    rare: [...new Set(prose.textContent.match(WORD))].filter((word) => COINED.test(word)),
    // Of `self.config.port`, only the last part is worth looking for.
    quoted: [...prose.querySelectorAll("code")].map((code) => code.textContent.match(WORD)?.at(-1)),
  };
}

function* uses(wanted) {
  for (const cell of document.querySelectorAll(".pane .diff td.c")) {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (texts.currentNode.parentNode.matches(KEYWORDS)) continue;
      for (const { 0: word, index } of texts.currentNode.data.matchAll(WORD)) {
        if (!wanted.has(word)) continue;
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        yield { row: cell.parentNode, range };
      }
    }
  }
}

export const mention = (step) => () => {
  const { rare, quoted } = names();
  const found = [...uses(new Set([...rare, ...quoted]))];
  const rows = [...new Set(found.map(({ row }) => row))];
  if (!rows.length) return say(tr("The lines shown use no name from the comment."));
  CSS.highlights?.set("mention", new Highlight(...found.map(({ range }) => range)));
  const from = (current?.isConnected ? current : document.querySelector(".diff .at")?.closest("tr"))?.rowIndex ?? -1;
  current?.classList.remove("reached");
  current = step > 0 ? (rows.find((row) => row.rowIndex > from) ?? rows[0]) : (rows.findLast((row) => row.rowIndex < from) ?? rows.at(-1));
  current.classList.add("reached");
  current.scrollIntoView({ block: "center" });
  say(tr("Use {at} of {total} in the lines shown", { at: rows.indexOf(current) + 1, total: rows.length }));
};
