// Keeps the marked parts of a page up to date, until the server says that one is finished.

import { announce } from "./announce.js";
import { arrangeAgain } from "./tables.js";

const every = 1000 * document.querySelector("[data-every]").dataset.every;
const pause = document.getElementById("pause");

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(15000) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement;
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    next.served = next.outerHTML;
    if (next.served === (part.served ?? part.outerHTML)) continue; // a screen reader keeps its place
    part.replaceWith(next);
    if (next.dataset.finished) announce(next.dataset.finished);
  }
  arrangeAgain();
  // Otherwise a keyboard user would be thrown out of the table.
  if (focused.href && document.activeElement !== focused) {
    [...document.querySelectorAll("[data-live] a")].find((link) => link.href === focused.href)?.focus({ preventScroll: true });
  }
}

pause?.closest("[hidden]").removeAttribute("hidden");
while (!document.querySelector("[data-finished]")) {
  await new Promise((resolve) => setTimeout(resolve, every));
  if (document.hidden || pause?.checked) continue;
  document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
}
