// What every page does.

const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}

// A page brought back from the browser's memory may show answers and scores that have changed.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
