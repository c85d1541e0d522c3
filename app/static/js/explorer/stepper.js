// One set of controls for the replays of all lanes. The address's #step says where they are.

import { announcerOfTheLatest } from "../announce.js";
import { element } from "../dom.js";
import { Player, setControls } from "../player.js";

const PLAYING_TIME = 12_000;
const [FASTEST, SLOWEST] = [40, 900];
const OWN_KEYS = "input, select, textarea, [tabindex]:not(svg *):focus-visible"; // the last is a box that scrolls

export class Stepper {
  #players = [];
  #tell = announcerOfTheLatest();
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
    this.#players = lanes.map((lane, place) => {
      const player = new Player(lane.querySelector(".replay"), figures[place], { copy: byEntry, addsUp: "addsUp" in lane.dataset });
      player.steps.forEach((step, index) => (step.onclick = () => this.go(index + 1)));
      return player;
    });
    this.#length = Math.max(0, ...this.#players.map(({ steps }) => steps.length));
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
    if (!this.#timer) this.#tell(this.#players.map(({ words }) => words).join(" "));
    // Browsers limit how often the address may change.
    clearTimeout(this.#noting);
    const hash = this.#wanted === Infinity ? "#end" : `#step=${this.#wanted}`;
    this.#noting = setTimeout(() => history.replaceState(null, "", hash), 300);
  }

  #show() {
    setControls(this.bar, this.#step, this.#length);
    for (const player of this.#players) {
      player.show(this.#step - 1);
      player.paint();
      player.figure.svg.dispatchEvent(new CustomEvent("step", { detail: player.index }));
    }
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
    if (isTaken || !this.#length || event.target.matches(OWN_KEYS)) return;
    const steps = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1, Home: 1, End: Infinity };
    // These are the keys that a presenter's remote sends.
    if (document.fullscreenElement) Object.assign(steps, { PageUp: steps.ArrowLeft, PageDown: steps.ArrowRight });
    if (!(event.key in steps)) return;
    event.preventDefault();
    this.go(steps[event.key]);
  }
}

// A frontier's lines break between its entries, however long their names are.
function byEntry({ textContent }) {
  const entries = textContent ? textContent.split(/(?<=,) /) : [];
  return entries.flatMap((entry) => [element("span", {}, entry.replace(/ (?=\S+$)/, "\u00a0")), " "]);
}
