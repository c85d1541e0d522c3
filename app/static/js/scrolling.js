// A box that scrolls by itself is a stop for the Tab key, so that the arrow keys can scroll it.

const watcher = new ResizeObserver((changes) => {
  for (const { target: box } of changes) {
    const scrolls = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
});

export function scrollByKeyboard(boxes) {
  for (const box of boxes) watcher.observe(box);
}
