// Each pane shows the chosen one of its places, scrolled to the marked lines.
function show(pane) {
  const chosen = pane.querySelector("[data-places]")?.selectedIndex ?? 0;
  pane.querySelectorAll(".scroll").forEach((scroll, index) => {
    scroll.hidden = index !== chosen;
    const mark = scroll.querySelector(".at");
    if (mark) scroll.scrollTop = mark.offsetTop - scroll.clientHeight / 3;
  });
}

document.querySelectorAll(".sides .pane").forEach((pane) => {
  show(pane);
  pane.addEventListener("change", () => show(pane));
});
