// What every page does.

import { announce } from "./announce.js";
import { tend } from "./outbox.js";
import { scrollByKeyboard } from "./scrolling.js";

const wordsOf = (page) => page.querySelector("main")?.textContent;
const served = wordsOf(document);

tend();
scrollByKeyboard(document.querySelectorAll(".scroll, .scrolls, .statement"));

// A screen reader passes over a live region that came with the page, and is deaf while it loads.
for (const notice of document.querySelectorAll(".notice[role]:not([hidden])")) setTimeout(announce, 500, notice.textContent);
document.querySelector(".entry [aria-invalid=true]")?.focus();

const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}

// A page brought back from the browser's memory may show answers and scores that have changed.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// The server says when to look again. Reloading loses a reader's place, so it waits for news.
function lookAgain(page) {
  const wait = page.querySelector("[data-reload-in]")?.dataset.reloadIn;
  if (!wait) return;
  // The spread keeps a class from asking in the same instant.
  setTimeout(async () => {
    const text = await fetch(location.href).then((reply) => reply.text()).catch(() => null);
    const fresh = text && new DOMParser().parseFromString(text, "text/html");
    if (!fresh || wordsOf(fresh) === served) lookAgain(fresh || page);
    else location.reload();
  }, (Math.min(wait, 60) + 2 * Math.random()) * 1000);
}

lookAgain(document);

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

const zones = document.querySelector("[data-own-zone=yes] select");
const ownZone = format.resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;
