// A key presses the visible button that names it in data-key, so keyboard and mouse cannot drift apart.

const typing = (target) => target.matches("input:not([type=checkbox], [type=radio]), textarea, select");

function buttonFor(key) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const buttons = [...scope.querySelectorAll(`[data-key~="${CSS.escape(key)}"]`)];
  return buttons.find((button) => button.checkVisibility() && !button.closest("[data-keys-off]"));
}

// `plain` has the keys that belong to no button. They may be held down. `ready` says whether a button may be pressed.
export function listen(plain, ready = () => true) {
  document.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and then marks the key with 229 alone.
    if (event.isComposing || event.keyCode === 229) return;
    if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
    const key = event.key.toLowerCase();
    const dialog = document.querySelector("dialog[open]");
    if (key === "enter" && event.repeat) return event.preventDefault();
    if (typing(event.target)) {
      if (key === "escape" && !dialog) event.target.blur();
      return;
    }
    if (key === "enter" && event.target.matches("button, a, summary")) return;
    if (dialog && document.querySelector(`[data-open="${dialog.id}"][data-key~="${CSS.escape(key)}"]`)) return dialog.close();

    const button = buttonFor(key);
    if (button) {
      event.preventDefault();
      if (!event.repeat && ready(event)) button.click();
    } else if (plain[key] && !dialog) {
      event.preventDefault();
      plain[key](event);
    }
  });
  document.addEventListener("click", (event) => {
    const id = event.target.closest("[data-open]")?.dataset.open;
    if (id) document.getElementById(id).showModal();
  });
}
