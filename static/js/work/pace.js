// An answer counts only for a comment that has been on screen long enough to be seen.

const card = document.getElementById("card");

const GLANCE_MS = 200; // nobody reads a comment this fast, but a key can be struck twice
const BURST_MS = 300; // keys that follow a dropped one this closely were meant for the same comment

let timer;

function hold(ms) {
  clearTimeout(timer);
  card.toggleAttribute("data-settling", true);
  timer = setTimeout(() => card.removeAttribute("data-settling"), ms);
}

export const busy = () => card.ariaBusy === "true";

export const drawn = () => hold(GLANCE_MS);

export function mayAnswer() {
  if (!busy() && !card.hasAttribute("data-settling")) return true;
  hold(BURST_MS);
  return false;
}
