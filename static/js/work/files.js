// The list of a pull request's files, made from the pane's own menu when it is asked for.
import { element } from "../element.js";
import { tr } from "../language.js";
import { request } from "../request.js";
import { paneUrl } from "./context.js";
import { names } from "./mentions.js";

// Whether a comment is right is often decided in another file.
async function markUses(dialog) {
  const { rare } = names();
  const reply = rare.length && (await request("GET", paneUrl({ names: rare.join(" ") })).catch(() => {}));
  const rows = dialog.querySelectorAll("li .added");
  for (const position of reply?.files ?? []) rows[position].before(element("span", { className: "badge" }, tr("uses a name from the comment")));
}

export function listFiles(choose) {
  const options = [...document.querySelector("[data-choose-file]").options];
  const dialog = element("dialog", { id: "files", ariaLabel: tr("Changed files"), onclose: () => dialog.remove() });
  const entry = ({ value, text, selected, dataset }, index) => {
    const button = element(
      "button",
      { type: "button", autofocus: selected, ariaCurrent: selected || null, onclick: () => (dialog.close(), choose(value)) },
      element("kbd", {}, index < 9 ? index + 1 : "↓"),
      element("span", { className: "path", title: text }, element("bdi", { dir: "ltr" }, text)),
      ...("commented" in dataset ? [element("span", { className: "badge accent" }, tr("commented"))] : []),
      ...("risky" in dataset ? [element("span", { className: "badge warn" }, tr("high-risk"))] : []),
      element("span", { className: "added" }, `+${dataset.added}`),
      element("span", { className: "removed" }, `−${dataset.removed}`),
    );
    if (index < 9) button.dataset.key = index + 1;
    return element("li", {}, button);
  };
  const close = element("button", { className: "quiet close", onclick: () => dialog.close() }, element("kbd", {}, "Esc"), tr("Close"));
  close.dataset.key = "t";
  const risky = options.filter((option) => "risky" in option.dataset).length;
  dialog.append(
    close,
    element("h2", {}, tr("Changed files")),
    element("p", { className: "muted" }, tr("High-risk files: {risky} of {total}", { risky, total: options.length })),
    element("ol", { className: "checks" }, ...options.map(entry)),
  );
  dialog.setAttribute("closedby", "any");
  document.body.append(dialog);
  dialog.showModal();
  markUses(dialog);
}
