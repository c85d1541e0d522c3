// Keeps the marked parts of a page up to date, until the server says that one is finished.

import { arrangeAgain } from "./tables.js";

const every = 1000 * document.querySelector("[data-every]").dataset.every;

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(15000) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    const focused = part.contains(document.activeElement) && document.activeElement.href;
    part.replaceWith(next);
    // Otherwise a keyboard user would be thrown out of the table.
    [...next.querySelectorAll("a")].find((link) => link.href === focused)?.focus({ preventScroll: true });
  }
  arrangeAgain();
}

while (!document.querySelector("[data-finished]")) {
  await new Promise((resolve) => setTimeout(resolve, every));
  if (document.hidden) continue;
  document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
}
