// The page on which staff key in a sheet, without leaving the keyboard.

import { Autosave } from "./autosave.js";
import { enterMovesOn, focusAfter } from "./keyboard.js";
import { showReceipt, showState } from "./save_display.js";
import { growByItself } from "./trace/rows.js";

const form = document.getElementById("answers");
const mark = document.getElementById("mark");
const points = [...form.querySelectorAll(".direct input")];

function pick(box, key) {
  const options = [...form.querySelectorAll(`[name="${box.name}"]`)];
  const named = options.find((each) => each.parentElement.textContent.trim() === key.toUpperCase());
  const none = options.find((each) => each.type === "checkbox" && each.value === "none");
  const option = key === "0" ? none : /^[1-9]$/.test(key) ? options[key - 1] : named;
  if (!option) return false;
  if (option.type === "checkbox") option.click();
  else {
    option.checked = !option.checked; // a second press takes a wrong pick back
    option.dispatchEvent(new Event("input", { bubbles: true }));
    if (option.checked) focusAfter(form, box);
  }
  return true;
}

// Whether the key was one of this page's own.
function shortcut({ key, target: box, ctrlKey, metaKey, altKey }) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit(mark);
  else if (ctrlKey || metaKey || altKey) return false;
  else if (key === "Enter" && box.name?.endsWith("-take") && !box.value) {
    focusAfter(form, [...box.closest("table").querySelectorAll("textarea")].at(-1));
  } else if (step && points.includes(box)) (points[points.indexOf(box) + step] ?? mark).focus();
  else return box.matches("[type=radio], [type=checkbox]") && pick(box, key);
  return true;
}

form.addEventListener("keydown", (event) => {
  if (!shortcut(event)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
});
enterMovesOn(form);
form.querySelectorAll("table.trace").forEach(growByItself);
showState("blank");
new Autosave(form, { onState: showState, onReceipt: showReceipt }).start();

// An answer that was typed into the points' box could pass for a mark, so answers come first.
// Going to the task that the address names takes the focus away, so this waits for that.
addEventListener("load", () => {
  const task = form.querySelector(":target")?.closest(".keyed-task") ?? form;
  const first = task.querySelector(".part :is(input:not([type=hidden]), textarea, select)");
  (form.querySelector("[aria-invalid=true]") ?? first).focus({ preventScroll: mark.value === "now" });
});
