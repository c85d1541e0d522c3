// The elements that stand for a step in the editor. `act` is the editor, which does the work.

import { button, element } from "../dom.js";

export function takeButton(entry, act, index) {
  const shown = entry.isNew || !entry.value ? [] : [" ", element("b", {}, entry.value)];
  const properties = { className: "take", disabled: entry.isStruck, onclick: () => act.take(index, entry.path) };
  const made = button({ ...properties, ariaLabel: `Take ${entry.path} ${entry.isNew ? "" : entry.value}`.trim() }, entry.path, ...shown);
  made.dataset.path = entry.path;
  return made;
}

function valueBox(entry, act, index) {
  const box = element("input", { className: "value", value: entry.value, inputMode: "decimal", maxLength: 16 });
  box.ariaLabel = `${act.valueName} of ${entry.path}`;
  box.placeholder = act.valueName[0]; // there is no room for "depth"
  box.dataset.path = entry.path;
  let fresh = true; // one undo takes back all that was typed at one go
  box.onfocus = () => (fresh = true);
  box.oninput = () => {
    // Anything else would run into the path or end the entry when the row is read as text.
    const number = box.value.normalize("NFKC").replace(",", ".").replace(/[^\d.+=/]/g, "");
    if (number !== box.value) box.value = number;
    act.setValue(index, entry.path, number, fresh);
    fresh = false;
  };
  return box;
}

export function activeEntry(entry, act, index) {
  const words = `${entry.isStruck ? "Put back" : "Strike"} ${entry.path}`;
  const strike = button(
    { className: "strike", ariaLabel: words, title: words, onclick: () => act.strike(index, entry.path) },
    entry.isStruck ? "↺" : "×",
  );
  strike.dataset.path = entry.path;
  const className = `entry ${entry.isStruck ? "struck" : ""}`;
  return element("span", { className }, takeButton(entry, act, index), entry.isNew && valueBox(entry, act, index), strike);
}

export function settledEntry(entry) {
  const value = element("b", { className: entry.value ? "" : "missing" }, entry.value || "?");
  return element(entry.isStruck ? "s" : "span", { className: "settled" }, `${entry.path} `, value);
}

export function editButton(act, index) {
  return button({ className: "link edit", ariaLabel: `Edit step ${index + 1}`, onclick: () => act.open(index) }, "Edit");
}

// Every node is offered, since finding the neighbours is part of the task.
export function childButtons(names, act) {
  const buttons = names.map((name) => button({ className: "child", onclick: () => act.pick(name) }, name));
  return element("div", { className: "children", role: "toolbar", ariaLabel: "Add a child" }, element("span", {}, "Add a child"), ...buttons);
}
