// Sends a form to the REST API, so that pages and programs share one way to write.
//
//   data-api="METHOD URL"   where it goes; afterwards the page is loaded again, unless one of these says otherwise
//   data-then="URL"         go there; {name} stands for that field of the response
//   data-saved="TEXT"       stay, and say this
//   data-reveal="FIELD"     first show that field of the response, a secret, under the words of data-reveal-as
//   data-confirm="TEXT"     ask this first
//   data-on-change          send on every change
import { element } from "./element.js";
import { forget } from "./kept.js";
import { tr } from "./language.js";
import { Refusal, request } from "./request.js";

function body(form) {
  if (form.enctype === "multipart/form-data") {
    const data = new FormData();
    for (const [name, value] of new FormData(form)) if (value.name ?? value) data.append(name, value);
    return data;
  }
  const data = {};
  for (const input of form.elements) {
    const { name, type, value, checked } = input;
    if (!name || input.disabled || (type === "radio" && !checked)) continue;
    if (type === "checkbox" && input.hasAttribute("value")) (data[name] ??= []).push(...(checked ? [value] : []));
    else if (type === "checkbox") data[name] = checked;
    else if (type === "number") data[name] = value === "" ? null : Number(value);
    else if ("lines" in input.dataset) data[name] = value.split("\n").filter((line) => line.trim());
    else data[name] = value;
  }
  return data;
}

function reveal(words, secret) {
  const dialog = element("dialog");
  const input = element("input", { value: secret, readOnly: true, ariaLabel: words });
  const row = element("div", { className: "row" });
  const copy = element("button", { textContent: tr("Copy"), hidden: !navigator.clipboard });
  copy.onclick = () => navigator.clipboard.writeText(secret).then(() => (copy.textContent = tr("Copied")));
  row.append(input, copy, element("button", { className: "primary", textContent: tr("Done"), onclick: () => dialog.close() }));
  dialog.append(element("h2", { textContent: words }), row);
  document.body.append(dialog);
  dialog.showModal();
  input.select();
  return new Promise((resolve) => (dialog.onclose = resolve));
}

function say(form, className, text, near) {
  const place = near?.closest(".field") ?? form.querySelector(".sticky, .row:last-child") ?? form;
  place.append(element("span", { className, textContent: text, role: className === "error" ? "alert" : "status" }));
}

function showErrors(form, refusal) {
  for (const [name, text] of Object.entries(refusal.fields)) {
    const input = form.querySelector(`[name="${CSS.escape(name)}"]`);
    input?.setAttribute("aria-invalid", "true");
    input?.closest("details")?.setAttribute("open", "");
    say(form, "error", text, input);
  }
  if (!Object.keys(refusal.fields).length) say(form, "error", refusal.message);
  form.querySelector("[aria-invalid]")?.focus();
}

async function send(form) {
  const { api, then, saved, reveal: secret, revealAs } = form.dataset;
  form.querySelectorAll(".error, .saved").forEach((note) => note.remove());
  form.querySelectorAll("[aria-invalid]").forEach((input) => input.removeAttribute("aria-invalid"));
  const buttons = form.querySelectorAll("button");
  buttons.forEach((button) => (button.disabled = true));
  try {
    const answer = await request(...api.split(" "), body(form));
    forget(form);
    if (secret && answer[secret]) await reveal(revealAs, answer[secret]);
    if (saved) say(form, "saved", saved);
    else if (then) return location.assign(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(answer[name])));
    else return location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showErrors(form, error);
  }
  buttons.forEach((button) => (button.disabled = false));
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.api) return;
  event.preventDefault();
  const question = event.target.dataset.confirm;
  if (!question || confirm(question)) send(event.target);
});
document.addEventListener("change", (event) => {
  if (event.target.form?.hasAttribute("data-on-change")) event.target.form.requestSubmit();
});
