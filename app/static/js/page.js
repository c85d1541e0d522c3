// What every page does.

import { tend } from "./outbox.js";

tend();

const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}

// A page brought back from the browser's memory may show answers and scores that have changed.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

// The server says when to look again. The spread keeps a class from asking in the same instant.
const wait = document.querySelector("[data-reload-in]")?.dataset.reloadIn;
if (wait) setTimeout(() => location.reload(), (Math.min(wait, 60) + 2 * Math.random()) * 1000);

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

const zones = document.querySelector("[data-own-zone=yes] select");
const ownZone = format.resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;
