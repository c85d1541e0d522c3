// Shows one step of a replay. Its table holds them all, and the player and the figure get a copy.

import { asSentences } from "./announce.js";

const asWritten = (cell) => cell.cloneNode(true).childNodes;

export class Player {
  // `copy` gives what stands in the player for a cell. With `addsUp`, a step lists only what it
  // adds to those that are done.
  constructor(replay, figure, { copy = asWritten, addsUp = false } = {}) {
    Object.assign(this, { figure, copy, addsUp, index: 0 });
    this.box = replay.querySelector(".player"); // a replay of one step has none
    this.steps = [...replay.querySelectorAll(".steps tbody")];
    this.marks = this.steps.map((step) => JSON.parse(step.dataset.marks));
    this.box?.removeAttribute("hidden");
    replay.querySelector(":scope > details").open = !this.box;
  }

  show(index) {
    this.steps[this.index].classList.remove("current");
    this.index = Math.max(0, Math.min(index, this.steps.length - 1));
    this.steps[this.index].classList.add("current");
    if (!this.box) return;
    this.box.querySelector(".position").textContent = `Step ${this.index + 1} of ${this.steps.length}`;
    const cells = this.steps[this.index].querySelectorAll("[data-shown]");
    this.box.querySelectorAll("[data-shown]").forEach((place, column) => {
      place.replaceChildren(...(place.matches("dd") ? this.copy : asWritten)(cells[column]));
    });
    for (const place of this.box.querySelectorAll("[data-lists]")) {
      place.textContent = this.#highlights[place.dataset.lists].join(", ") || "none";
    }
  }

  paint() {
    const { path, ...marks } = this.#highlights;
    this.figure?.paint({ ...marks, path: this.figure.along(path) });
    this.figure?.retag(JSON.parse(this.steps[this.index].dataset.tags ?? "[]"));
  }

  // The step, as a screen reader should hear it.
  get words() {
    return asSentences(this.box?.querySelectorAll(".position, dl div:has(dd:not(:empty)), p[data-shown]") ?? []);
  }

  get #highlights() {
    const own = this.marks[this.index];
    return this.addsUp ? { ...own, done: this.marks.slice(0, this.index + 1).flatMap(({ done }) => done) } : own;
  }
}

// Sets the slider and the Back and Forward buttons, for steps counted from 1.
export function setControls(controls, step, length) {
  const [back, forward] = controls.querySelectorAll("button");
  Object.assign(controls.querySelector("input"), { max: length, value: step, ariaValueText: `${step} of ${length}` });
  // A disabled button would drop the keyboard's focus.
  back.ariaDisabled = String(step === 1);
  forward.ariaDisabled = String(step === length);
}
