// Shows the chosen place of a pull request, and opens the fix beside it at the same code.
const code = (row) => row.querySelector(".c").textContent.replace(/\s/g, "");

function reveal(scroll, row) {
  if (row) scroll.scrollTop += row.getBoundingClientRect().top - scroll.getBoundingClientRect().top - scroll.clientHeight / 3;
}

function show(sides) {
  const [pinned, ...fixes] = sides.querySelectorAll(".pane");
  const places = pinned.querySelectorAll(".scroll");
  const place = places[pinned.querySelector("[data-places]")?.selectedIndex ?? 0];
  places.forEach((each) => (each.hidden = each !== place));
  const marked = [...place.querySelectorAll(".at")];
  reveal(place, marked[0]);
  const wanted = new Set(marked.map(code).filter((text) => /\w/.test(text)));
  for (const scroll of fixes.map((pane) => pane.querySelector(".scroll"))) {
    const same = [...scroll.querySelectorAll("tr:not(.add)")].filter((row) => wanted.has(code(row)));
    reveal(scroll, same.find((row) => row.matches(".del")) ?? same[0]);
  }
}

document.querySelectorAll(".sides").forEach((sides) => {
  show(sides);
  sides.addEventListener("change", () => show(sides));
});
