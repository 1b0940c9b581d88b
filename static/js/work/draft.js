// The answer that is being put together. It outlives a reload, a lost connection and an expired sign-in.

const form = document.getElementById("answer");
const note = form.elements.reason;
const DETAILS = ["severity", "fix_size", "category"];

export class Draft {
  constructor(key, initial) {
    this.key = key;
    this.values = JSON.parse(sessionStorage.getItem(key)) ?? initial;
    note.value = this.values.reason ?? "";
    this.draw();
  }

  // The detail that a P still lacks.
  get missing() {
    return this.values.label === "P" ? DETAILS.find((name) => this.values[name] === undefined) : undefined;
  }

  // What was chosen last.
  get latest() {
    return DETAILS.findLast((name) => this.values[name] !== undefined) ?? "label";
  }

  get complete() {
    return Boolean(this.values.label) && !this.missing;
  }

  // Another label starts afresh, apart from the note.
  set(values) {
    this.values = { ...("label" in values ? { reason: this.values.reason } : this.values), ...values };
    sessionStorage.setItem(this.key, JSON.stringify(this.values));
    this.draw();
  }

  forget() {
    sessionStorage.removeItem(this.key);
  }

  draw() {
    const isP = this.values.label === "P";
    form.querySelector(".choices").hidden = isP;
    form.querySelector(".details").hidden = !isP;
    for (const step of form.querySelectorAll("fieldset")) {
      step.classList.toggle("current", step.dataset.step === this.missing);
      step.toggleAttribute("data-keys-off", step.dataset.step !== this.missing);
    }
    // While a P is being described, digits and letters mean its details and nothing else.
    for (const button of document.querySelectorAll("[data-duplicate], [data-do=vague]")) {
      button.toggleAttribute("data-keys-off", isP);
    }
    for (const button of form.querySelectorAll("[data-field]")) {
      button.ariaPressed = String(this.values[button.dataset.field] === button.value);
    }
    document.getElementById("send").hidden = !this.complete;
    form.querySelector("#send [data-label]").textContent = this.values.label ?? "";
  }
}
