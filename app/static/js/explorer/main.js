// Keeps the scene in step with the form. The server does all the searching.

import { announcerOfTheLatest, asSentences } from "../announce.js";
import { element } from "../dom.js";
import { Figure } from "../figure.js";
import { scrollByKeyboard } from "../scrolling.js";
import { editors } from "./editors.js";
import { Stepper } from "./stepper.js";

const TYPING_PAUSE = 250;
const RETRY_PAUSE = 500;
const LONGEST_PAUSE = 1000; // the server gives up an experiment that nobody asks for in twice this

const form = document.querySelector("#explorer");
const [scene, problem] = ["#scene", "#problem"].map((id) => form.querySelector(id));
const { text } = form.elements;
const { view } = form.dataset;
// A figure that would shrink further scrolls instead. A maze's cells are then 24 px.
const LEAST_SCALE = view === "maze" ? 0.5 : 0.42;
const stepper = new Stepper(form.querySelector(".stepper"), view === "maze");
const edit = editors[view]?.(set);
const tell = announcerOfTheLatest();
let { example } = form.dataset;
let timer, isAsking, isStale;
let changedAt = performance.now();

function set(name, value) {
  form.elements[name].value = value;
  changed();
}

function changed(pause = 0) {
  changedAt = performance.now();
  showWhatMatters();
  askAfter(pause);
}

function askAfter(pause) {
  isStale = true;
  scene.ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(ask, pause);
}

// One request at a time, and always for the latest state.
async function ask() {
  if (isAsking) return;
  [isAsking, isStale] = [true, false];
  const query = new URLSearchParams(new FormData(form));
  const asked = text?.value;
  if (asked === example) query.delete("text");
  const reply = await fetch(`${form.action}?${query}`).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text().catch(() => "")) ?? "", "text/html");
  isAsking = false;
  scene.classList.toggle("outdated", !reply?.ok);
  const answer = page.querySelector("#explorer");
  if (!answer) {
    const why = page.querySelector(".lead")?.textContent ?? "The server did not answer, or the text is too long to send.";
    problem.replaceChildren(element("p", { className: "notice warning" }, why));
  } else if (!isStale || (reply.ok && text?.value === asked)) {
    // A slider is followed while it moves, but a figure never goes back to an older text.
    accept(answer, reply.ok);
  }
  scene.ariaBusy = String(isStale);
  if (isStale) ask();
  else if (reply?.status === 429) askAfter(RETRY_PAUSE * (1 + Math.random()));
  else if (reply?.ok) askForTheRest();
}

// The longer an experiment has taken, the less often it is asked for.
function askForTheRest() {
  if (scene.querySelector("[data-unfinished]")) askAfter(Math.min(LONGEST_PAUSE, (performance.now() - changedAt) / 16));
}

function accept(answer, isSolved) {
  history.replaceState(null, "", answer.dataset.address + location.hash);
  for (const id of ["#problem", "#examples"]) form.querySelector(id).replaceChildren(...answer.querySelector(id).childNodes);
  if (!isSolved) return;
  // An example that was not edited follows the settings.
  if (text?.value === example && answer.dataset.example) text.value = answer.dataset.example;
  example = answer.dataset.example;
  if (["puzzle", "tictactoe"].includes(view)) stepper.go(1);
  const opened = [...scene.querySelectorAll("details")].map((details) => details.open && !details.matches(".replay:not(:has(.player)) *"));
  const frames = [...scene.querySelectorAll(".frame")];
  const scrolled = frames.map((frame) => frame.scrollLeft);
  const focused = frames.findIndex((frame) => frame.contains(document.activeElement));
  const ref = document.activeElement.dataset.ref;
  scene.replaceChildren(...answer.querySelector("#scene").childNodes);
  const figures = stage();
  scene.querySelectorAll("details").forEach((details, place) => (details.open ||= opened[place]));
  figures.forEach(({ svg }, place) => (svg.parentNode.scrollLeft = scrolled[place] ?? 0));
  tell(asSentences(scene.querySelectorAll(".verdicts li, .lane header")));
  const picks = figures[focused]?.groups.filter((group) => group.role === "button") ?? [];
  (picks.find((group) => group.dataset.ref === ref) ?? picks[0])?.focus({ preventScroll: true });
}

// Brings a new scene to life.
function stage() {
  const lanes = [...scene.querySelectorAll(".lane")];
  const figures = lanes.map((lane) => new Figure(lane.querySelector(".drawing")));
  for (const { svg } of figures) {
    const frame = element("div", { className: "frame" });
    svg.replaceWith(frame);
    frame.append(svg);
    svg.style.setProperty("--least", `${svg.viewBox.baseVal.width * LEAST_SCALE}px`);
    svg.style.setProperty("--most", `${svg.viewBox.baseVal.width * 2}px`);
  }
  const editing = JSON.parse(scene.querySelector(".scene")?.dataset.editing ?? "null");
  if (editing) figures.forEach((figure, lane) => edit(figure, editing, lane));
  stepper.load(lanes, figures);
  scrollByKeyboard(scene.querySelectorAll(".frame, .scrolls, .player dd"));
  return figures;
}

function showWhatMatters() {
  for (const part of form.querySelectorAll("[data-needs]")) {
    const [name, ...values] = part.dataset.needs.split(" ");
    part.hidden = !values.includes(form.elements[name].value);
  }
  for (const slider of form.querySelectorAll(".entry [type=range]")) slider.labels[0].dataset.value = slider.value;
}

form.addEventListener("input", ({ target }) => {
  if (target.name) changed(target.matches("textarea, [type=text], [type=number]") ? TYPING_PAUSE : 0);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  changed();
});

// After a click on the figure, the arrow keys still step through the search.
scene.addEventListener("click", () => document.activeElement.closest(".drawing") && document.activeElement.blur());

const present = form.querySelector("[data-present]");
present.hidden = !document.fullscreenEnabled;
present.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : present.closest(".stage").requestFullscreen());
for (const part of form.querySelectorAll("[data-with-script]")) part.hidden = false;
showWhatMatters();
stage();
askForTheRest();
