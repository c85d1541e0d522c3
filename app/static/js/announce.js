// Telling a screen reader something that others see at a glance, without moving the focus.

import { element } from "./dom.js";

const LINGER = 10_000; // long enough to be read out, after which it would only be clutter

export function announce(words) {
  const line = element("p", {}, words);
  document.getElementById("announcer").append(line);
  setTimeout(() => line.remove(), LINGER);
}

// For what changes at every key: only the words that then stand for a moment are said.
export function announcerOfTheLatest(pause = 400) {
  let timer, said;
  return (words) => {
    clearTimeout(timer);
    timer = setTimeout(() => words !== said && announce((said = words)), pause);
  };
}

export function asSentences(elements) {
  return [...elements].map((each) => each.textContent.trim().replace(/\.?$/, ".")).join(" ");
}
