// On a narrow screen the tabs scroll, and the current one may start out of sight.
for (const tab of document.querySelectorAll("nav [aria-current]")) {
  const bar = tab.closest("nav");
  bar.scrollLeft += tab.getBoundingClientRect().right - bar.getBoundingClientRect().right + 40;
}
