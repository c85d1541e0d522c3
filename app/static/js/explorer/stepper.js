// One set of controls for the replays of all lanes. The address's #step says where they are.

import { element } from "../dom.js";

const PLAYING_TIME = 12_000;
const [FASTEST, SLOWEST] = [40, 900];

export class Stepper {
  #lanes = [];
  #length = 0;
  #wanted; // the step to show, from 1; Infinity stays at the end through every edit
  #timer = null;
  #noting = null;

  constructor(bar, opensAtEnd) {
    this.bar = bar;
    this.slider = bar.querySelector("input");
    this.playing = bar.querySelector("[data-play]");
    this.#wanted = Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? (opensAtEnd || location.hash === "#end" ? Infinity : 1));
    this.slider.oninput = () => this.go(Number(this.slider.value));
    this.playing.onclick = () => (this.#timer ? this.#pause() : this.#play());
    for (const button of bar.querySelectorAll("[data-move]")) {
      button.onclick = () => this.go(this.#step + Number(button.dataset.move));
    }
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  load(lanes, figures) {
    this.#lanes = lanes.map((lane, place) => {
      const steps = [...lane.querySelectorAll(".steps tbody")];
      steps.forEach((step, index) => (step.onclick = () => this.go(index + 1)));
      lane.querySelector(".player")?.removeAttribute("hidden");
      lane.querySelector(".replay details").open = steps.length === 1;
      return { lane, steps, figure: figures[place], marks: steps.map((step) => JSON.parse(step.dataset.marks)) };
    });
    this.#length = this.slider.max = Math.max(0, ...this.#lanes.map(({ steps }) => steps.length));
    this.bar.hidden = !this.#length;
    this.#show();
  }

  get #step() {
    return Math.max(1, Math.min(this.#wanted, this.#length));
  }

  go(step, keepsPlaying = false) {
    this.#wanted = step > 1 && step >= this.#length ? Infinity : Math.max(step, 1);
    if (!keepsPlaying || this.#wanted === Infinity) this.#pause();
    this.#show();
    // Browsers limit how often the address may change.
    clearTimeout(this.#noting);
    const hash = this.#wanted === Infinity ? "#end" : `#step=${this.#wanted}`;
    this.#noting = setTimeout(() => history.replaceState(null, "", hash), 300);
  }

  #show() {
    this.slider.value = this.#step;
    this.bar.querySelector("[data-move='-1']").ariaDisabled = String(this.#step === 1);
    this.bar.querySelector("[data-move='1']").ariaDisabled = String(this.#step === this.#length);
    for (const each of this.#lanes) showStep(each, Math.min(this.#step, each.steps.length) - 1);
  }

  #play() {
    if (this.#step === this.#length) this.go(1);
    const pause = Math.min(Math.max(PLAYING_TIME / this.#length, FASTEST), SLOWEST);
    this.#timer = setInterval(() => this.go(this.#step + 1, true), pause);
    this.playing.textContent = "Pause";
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.playing.textContent = "Play";
  }

  #press(event) {
    const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (isTaken || !this.#length || event.target.matches("input, select, textarea")) return;
    const steps = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1, Home: 1, End: Infinity };
    // These are the keys that a presenter's remote sends.
    if (document.fullscreenElement) Object.assign(steps, { PageUp: steps.ArrowLeft, PageDown: steps.ArrowRight });
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.go(steps[event.key]);
  }
}

function showStep({ lane, steps, figure, marks }, index) {
  const { path, ...rest } = marks[index];
  if ("addsUp" in lane.dataset) rest.done = marks.slice(0, index + 1).flatMap(({ done }) => done);
  figure.paint({ ...rest, path: figure.along(path) });
  lane.querySelector(".current")?.classList.remove("current");
  steps[index].classList.add("current");
  lane.querySelector(".position")?.replaceChildren(`Step ${index + 1} of ${steps.length}`);
  const cells = steps[index].querySelectorAll("[data-shown]");
  lane.querySelectorAll(".player [data-shown]").forEach((place, column) => {
    // A frontier's lines break between its entries, however long their names are.
    const entries = cells[column].textContent.split(/(?<=,) /).flatMap((entry) => [element("span", {}, entry.replace(/ (?=\S+$)/, "\u00a0")), " "]);
    place.replaceChildren(...(place.matches("dd") && cells[column].textContent ? entries : cells[column].cloneNode(true).childNodes));
  });
  figure.svg.dispatchEvent(new CustomEvent("step", { detail: index }));
}
