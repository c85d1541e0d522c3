// Narrowing a long table to the rows that hold some text, and sorting it by a column.

import { announcerOfTheLatest } from "./announce.js";
import { button } from "./dom.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });

function narrow(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const rows = [...document.getElementById(box.dataset.narrows).tBodies[0].rows];
  for (const row of rows) {
    row.words ??= plain(row.textContent);
    row.hidden = !words.every((word) => row.words.includes(word));
  }
  return `Showing ${rows.filter((row) => !row.hidden).length} of ${rows.length}.`;
}

for (const box of document.querySelectorAll("[data-narrows]")) {
  box.hidden = false;
  const tell = announcerOfTheLatest();
  box.addEventListener("input", () => tell(narrow(box)));
}

function turn(head) {
  const next = head.ariaSort === "ascending" ? "descending" : "ascending";
  for (const other of head.parentElement.cells) other.ariaSort = null;
  head.ariaSort = next;
  sort(head);
}

function sort(head) {
  const body = head.closest("table").tBodies[0];
  const sign = head.ariaSort === "ascending" ? 1 : -1;
  const keyed = [...body.rows].map((row) => [row.cells[head.cellIndex]?.textContent.trim() ?? "", row]);
  const number = (text) => parseFloat(text.match(/^[−-]?[0-9.]+/)?.[0].replace("−", "-") ?? -1e9);
  const order = head.dataset.sort === "number" ? (a, b) => number(a) - number(b) : collator.compare;
  keyed.sort(([a], [b]) => sign * order(a, b));
  body.replaceChildren(...keyed.map(([, row]) => row));
}

for (const head of document.querySelectorAll("th[data-sort]")) {
  head.append(button({ className: "sort", onclick: () => turn(head) }, ...head.childNodes));
}

// After the rows have been replaced.
export function arrangeAgain() {
  document.querySelectorAll("th[aria-sort]").forEach(sort);
  document.querySelectorAll("[data-narrows]").forEach(narrow);
}
