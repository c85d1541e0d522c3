// Answers that the server has not confirmed. A copy in this tab survives a reload, and one in the
// browser survives the tab, for any later page of the same person to send.

import { withStorage } from "./dom.js";

const PREFIX = "outbox ";
const KEPT_FOR = 7 * 24 * 3600 * 1000;
const SEND_EVERY = 10000;

const owner = document.body.dataset.owner;
// A guest's attempts join the account that they sign in to.
const isMine = (entry) => [owner, "guest"].includes(entry.owner);
const inThisTab = (use) => withStorage("sessionStorage", use);
const inThisBrowser = (use) => withStorage("localStorage", use);
const inBoth = (use) => [inThisTab, inThisBrowser].forEach((within) => within(use));
const keysOf = (storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX));
const keyOf = (form) => `${PREFIX}${form.elements.page.value} ${form.action}`;

let ownForm = null;

export function keep(form) {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrf_token");
  const entry = JSON.stringify({ owner, action: form.action, at: Date.now(), fields });
  inThisTab((storage) => storage.setItem(PREFIX + form.action, entry));
  inThisBrowser((storage) => storage.setItem(keyOf(form), entry));
}

export function forget(form) {
  inThisTab((storage) => storage.removeItem(PREFIX + form.action));
  inThisBrowser((storage) => storage.removeItem(keyOf(form)));
}

// Put the form back as it was, including what it knew of the stored draft.
export function restore(form) {
  ownForm = form;
  const entry = inThisTab((storage) => JSON.parse(storage.getItem(PREFIX + form.action)));
  if (!entry || !isMine(entry)) return false;
  const kept = new URLSearchParams(entry.fields);
  // The collection is live, so it takes in the rows that a trace adds on the way.
  for (const box of form.elements) {
    if (!box.matches("input, textarea") || box.name === "csrf_token") continue;
    if (box.matches("[type=radio], [type=checkbox]")) box.checked = kept.has(box.name, box.value);
    else box.value = kept.get(box.name) ?? "";
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return true;
}

// It goes in the name of the page that left it. Pages count in twos, so if that one is still
// open, this can neither pass its next request nor conflict with it.
async function send(key, text) {
  const { action, fields } = JSON.parse(text);
  const body = new URLSearchParams(fields);
  body.set("sequence", Number(body.get("sequence")) + 1);
  body.set("csrf_token", document.querySelector("[name=csrf_token]")?.value);
  const response = await fetch(action, { method: "POST", headers: { Accept: "application/json" }, body });
  const { state } = await response.json();
  if (state === "closed") tooLate.add(key);
  else if (state || response.status === 404) {
    inThisBrowser((storage) => storage.getItem(key) === text && storage.removeItem(key));
    if (state && action === ownForm?.action) ownForm.dispatchEvent(new Event("changed-elsewhere"));
  }
}

// Kept, in case extra time reopens the task, but not offered again by this page.
const tooLate = new Set();

async function sendLeftovers() {
  for (const key of inThisBrowser(keysOf) ?? []) {
    const text = inThisBrowser((storage) => storage.getItem(key));
    const isBeingSent = ownForm && key === keyOf(ownForm);
    if (text && !isBeingSent && !tooLate.has(key)) await send(key, text).catch(() => {});
  }
}

function drop(isUnwanted) {
  inBoth((storage) => {
    for (const key of keysOf(storage)) {
      if (isUnwanted(JSON.parse(storage.getItem(key)))) storage.removeItem(key);
    }
  });
}

// On a shared computer nothing is left for the next person. A lapsed sign-in loses nothing.
export function tend() {
  drop((entry) => (owner && !isMine(entry)) || Date.now() - entry.at > KEPT_FOR);
  document.getElementById("sign-out")?.addEventListener("submit", (event) => {
    const isUnsent = inThisBrowser(keysOf)?.some((key) => !tooLate.has(key));
    if (!isUnsent || confirm("Some answers are not saved yet. Sign out, and lose them?")) drop(() => true);
    else event.preventDefault();
  });
  if (!owner) return;
  addEventListener("load", sendLeftovers);
  setInterval(sendLeftovers, SEND_EVERY);
}
