// The page of an open task. Anything that changes an answer must fire "input" inside the form.

import { Autosave } from "./autosave.js";
import { enterMovesOn } from "./keyboard.js";
import { showReceipt, showState } from "./save_display.js";
import { growByItself } from "./trace_rows.js";

const form = document.getElementById("answers");
form.querySelectorAll("table.trace").forEach(growByItself);
enterMovesOn(form);
showState(document.getElementById("save-state").dataset.state);
new Autosave(form, { onState: showState, onReceipt: showReceipt }).start();
