// Showing how saving stands, and what the server said about the answers.

import { announce } from "./announce.js";

const indicator = document.getElementById("save-state");
const button = document.getElementById("save-now");

// Each state's words, and the label of the button that gets out of it.
const STATES = {
  blank: ["Saves as you type"],
  saving: ["Saving…"],
  saved: ["Saved"],
  failed: ["Not saved. Trying again…"],
  refused: ["Not saved: an answer is too long."],
  conflict: ["Not saved: another tab has a different answer. Choose one."],
  behind: ["Another tab changed this task.", "Show the latest"],
  overtaken: ["Not saved: this sheet was changed elsewhere.", "Decide what to keep"],
  closed: ["Not saved: this task is already handed in.", "Show it"],
};

let said = {};

// Saves come at every pause in typing, so the same news is told only once in each part.
function tell(text) {
  const part = document.activeElement.closest(".part") ?? said.part;
  if (text !== said.text || part !== said.part) announce(text);
  said = { text, part };
}

export function showState(state, reason = "") {
  const [words, action] = STATES[state];
  const text = reason ? `Not saved. ${reason}` : words;
  const cameWithThePage = !indicator.textContent;
  if (state === "refused" || !(cameWithThePage || state === "saving")) tell(text);
  indicator.dataset.state = state;
  indicator.textContent = text;
  button.hidden = !action;
  button.textContent = action ?? "";
}

export function showReceipt({ problems, fragments, progress }) {
  for (const place of document.querySelectorAll("[data-problem]")) {
    const text = problems[place.dataset.problem] ?? "";
    // A screen reader announces every assignment, changed or not.
    if (place.textContent !== text) place.textContent = text;
    document.getElementById(place.dataset.problem).ariaInvalid = String(Boolean(text));
  }
  for (const place of document.querySelectorAll("[data-fragment]")) {
    const html = fragments[place.dataset.fragment] ?? "";
    // Replacing a button while it is being pressed would swallow the click.
    if (place.shown !== html) place.innerHTML = place.shown = html;
  }
  document.querySelector(".strip [aria-current]")?.setAttribute("data-state", progress);
}
