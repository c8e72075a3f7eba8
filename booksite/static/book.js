// Whatever can scroll sideways must be reachable by keyboard.
for (const box of document.querySelectorAll(".bd-article :is(pre, .ev-table, .ev-maths)")) {
  new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }).observe(box);
}
