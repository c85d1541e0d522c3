// The page of an open task. Anything that changes an answer must fire "input" inside the form.

import { Autosave } from "./autosave.js";
import { Figure } from "./figure.js";
import { enterMovesOn } from "./keyboard.js";
import { answerOnFigure } from "./picking.js";
import { showReceipt, showState } from "./save_display.js";
import { TraceEditor } from "./trace/editor.js";
import { growByItself } from "./trace/rows.js";
import { offerEditor } from "./trace/switching.js";

const form = document.getElementById("answers");
form.querySelectorAll("table.trace").forEach(growByItself);
enterMovesOn(form);
showState(document.getElementById("save-state").dataset.state);
const autosave = new Autosave(form, { onState: showState, onReceipt: showReceipt });
autosave.start();
document.addEventListener("time-up", () => autosave.flush());

// The time spent on the task, which goes with the next save.
setInterval(() => {
  if (!document.hidden) form.elements.seconds.value = Number(form.elements.seconds.value) + 1;
}, 1000);

// A question to the tutor goes with a save, and the reply comes back in its receipt.
form.addEventListener("click", (event) => {
  if (!event.target.dataset.ask) return;
  event.preventDefault();
  form.elements.ask.value = event.target.dataset.ask;
  event.target.closest("[data-fragment]").focus();
  autosave.exchange();
});

const figure = Figure.ofQuestion();
if (figure) {
  const editors = new Map();
  for (const root of form.querySelectorAll(".trace-field")) {
    const part = root.closest(".part");
    editors.set(part, new TraceEditor(root, figure));
    offerEditor(editors.get(part), part.dataset.part, autosave);
  }
  answerOnFigure(form, figure, editors);
}
