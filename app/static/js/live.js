// Keeps the live view up to date, with its search and its order as they were.

import { arrangeAgain } from "./tables.js";

const EVERY = 5000;

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(3 * EVERY) });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const next = fresh.getElementById(part.id);
    // Replacing the link that has the focus would throw a keyboard user out of the table.
    if (!part.contains(document.activeElement)) part.replaceChildren(...next.childNodes);
  }
  arrangeAgain();
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY));
  if (document.hidden) continue;
  document.getElementById("stale").hidden = await refresh().then(() => true, () => false);
}
