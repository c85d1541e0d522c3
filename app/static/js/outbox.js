// Answers that the server has not confirmed, kept in this tab so that they survive a reload.

import { withStorage } from "./dom.js";

const inThisTab = (use) => withStorage("sessionStorage", use);

export function keep(form) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrf_token");
  inThisTab((storage) => storage.setItem(form.action, JSON.stringify(fields)));
}

export function forget(form) {
  inThisTab((storage) => storage.removeItem(form.action));
}

// Put the form back as it was, including what it knew of the stored draft.
export function restore(form) {
  const fields = inThisTab((storage) => JSON.parse(storage.getItem(form.action)));
  if (!fields) return false;
  const kept = new URLSearchParams(fields);
  // The collection is live, so it takes in the rows that a trace adds on the way.
  for (const box of form.elements) {
    if (!box.matches("input, textarea") || box.name === "csrf_token") continue;
    if (box.matches("[type=radio], [type=checkbox]")) box.checked = kept.has(box.name, box.value);
    else box.value = kept.get(box.name) ?? "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return true;
}
