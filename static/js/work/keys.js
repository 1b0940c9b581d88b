// A key presses the visible button that names it in data-key, so keyboard and mouse cannot drift apart.

const BY_PLACE = { BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "=", Slash: "/", Comma: ",", Period: "." };

// An input method or a non-Latin layout hides the key's letter, but not its place on the keyboard.
function nameOf({ key, code, shiftKey }) {
  if (key !== "Process" && key !== "Unidentified" && /^[ -~]+$/.test(key)) return key.toLowerCase();
  return code === "Slash" && shiftKey ? "?" : (BY_PLACE[code] ?? code.replace(/^(Key|Digit|Numpad)/, "").toLowerCase());
}

function buttonFor(key, scope) {
  const buttons = [...scope.querySelectorAll(`[data-key~="${CSS.escape(key)}"]`)];
  return buttons.find((button) => button.checkVisibility() && !button.closest("[data-keys-off]"));
}

// Keys that the focused element has its own use for.
function native(key, target) {
  if (key === "enter") return target.matches("button, a, summary, select");
  return ["arrowup", "arrowdown"].includes(key) && target.matches("select, [tabindex]");
}

// Moves through a dialog's list, or else scrolls it.
function move(dialog, step) {
  const choices = [...dialog.querySelectorAll(".checks button")];
  if (choices.length) choices.at((choices.indexOf(document.activeElement) + step) % choices.length).focus();
  else dialog.scrollBy(0, step * 100);
}

const STEPS = { j: 1, arrowdown: 1, k: -1, arrowup: -1 };

// `plain` has the keys that belong to no button. They may be held down.
export function listen(plain) {
  document.addEventListener("keydown", (event) => {
    // A closed dialog keeps the focus until the next frame, and would swallow a quick key.
    const target = event.target.closest("dialog:not([open])") ? document.body : event.target;
    if (target !== event.target) event.target.blur();
    const inField = target.matches("input, textarea");
    // Safari ends a composition before its Enter arrives, and then marks the key with 229 alone.
    if (event.isComposing || (inField && event.keyCode === 229)) return;
    if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
    const key = nameOf(event);
    const dialog = document.querySelector("dialog[open]");
    if (key === "enter" && event.repeat) return event.preventDefault();
    if (inField) {
      // The key that led here may still be down, and would fill the field.
      if (event.repeat && !target.value) event.preventDefault();
      if (key === "escape" && !dialog) target.blur();
      return;
    }
    if (!key || native(key, target)) return;

    const button = buttonFor(key, dialog ?? document);
    if (button) {
      event.preventDefault();
      if (!event.repeat) button.click();
    } else if (dialog && STEPS[key]) {
      event.preventDefault();
      move(dialog, STEPS[key]);
    } else if (dialog) {
      if (!event.repeat && buttonFor(key, document)?.dataset.open === dialog.id) dialog.close();
    } else if (plain[key]) {
      event.preventDefault();
      plain[key](event);
    }
  });
  document.addEventListener("click", (event) => {
    // Left in focus, whatever the mouse pressed would take the next Enter for itself.
    if (event.detail) event.target.closest("button, summary, a")?.blur();
    const id = event.target.closest("[data-open]")?.dataset.open;
    if (id) document.getElementById(id).showModal();
  });
}
