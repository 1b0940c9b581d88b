// A PR's defects. Choosing one loads the page again, so this only restores the reader's place.
import { listen } from "../work/keys.js";
import { arrange, keys } from "../work/reading.js";

const list = document.querySelector(".subject");
const memory = `scroll ${location.pathname}`;

const { j, k, arrowdown, arrowup, w } = keys;
listen({ j, k, arrowdown, arrowup, w });
document.querySelectorAll("[data-step]").forEach((button) => (button.onclick = () => step(Number(button.dataset.step))));

// Opens the comment before or after the open one.
function step(by) {
  const remarks = [...list.querySelectorAll("a.remark, .remark.open")];
  const open = remarks.indexOf(list.querySelector(".remark.open"));
  (open < 0 ? (list.querySelector(".chosen a.remark") ?? remarks[0]) : remarks[open + by])?.click();
}

arrange();
list.scrollTop = Number(sessionStorage.getItem(memory));
(list.querySelector(".remark.open") ?? list.querySelector(".chosen"))?.scrollIntoView({ block: "nearest" });
addEventListener("pagehide", () => sessionStorage.setItem(memory, list.scrollTop));
