const line = document.getElementById("status");
let timer;

// A problem stays until the next attempt. Anything else goes by itself.
export function say(text, tone = "") {
  clearTimeout(timer);
  line.textContent = text;
  line.className = tone;
  if (tone !== "bad") timer = setTimeout(() => (line.textContent = ""), tone ? 10000 : 2000);
}

export function withdrawProblem() {
  if (line.className === "bad") say("");
}
