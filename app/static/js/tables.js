// Narrowing a long table to the rows that hold some text, and sorting it by a column.

import { announcerOfTheLatest } from "./announce.js";
import { button, element } from "./dom.js";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });

function narrow(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const table = document.getElementById(box.dataset.narrows);
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    row.words ??= plain(row.textContent);
    row.hidden = !words.every((word) => row.words.includes(word));
  }
  return `Found ${offerTheRest(table)} of ${rows.length}.`;
}

// The style sheet shows only the first rows of a long table. Returns how many there are.
function offerTheRest(table) {
  const rows = table.querySelectorAll("tbody > tr:not([hidden])");
  table.rest.hidden = !rows.length || getComputedStyle(rows[rows.length - 1]).display !== "none";
  table.rest.lastChild.textContent = `Show all ${rows.length.toLocaleString("en")}`;
  return rows.length;
}

function showAll(table) {
  const rows = [...table.querySelectorAll("tbody > tr:not([hidden])")];
  const next = rows.find((row) => getComputedStyle(row).display === "none");
  table.classList.remove("long");
  offerTheRest(table);
  next.tabIndex = -1;
  next.focus();
}

for (const box of document.querySelectorAll("[data-narrows]")) {
  const table = document.getElementById(box.dataset.narrows);
  const all = button({ className: "button", onclick: () => showAll(table) });
  const note = element("span", { className: "quiet" }, "These are the first rows. Searching and sorting cover them all.");
  table.rest = element("p", { className: "toolbar screen-only" }, note, all);
  (table.closest(".scroll") ?? table).after(table.rest);
  offerTheRest(table);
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
