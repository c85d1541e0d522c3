// Plays a worked solution on the question's figure, one row of its table at a time.

import { Figure } from "./figure.js";

const figure = Figure.ofQuestion();

function play(replay) {
  const player = replay.querySelector(".player");
  const [back, next] = player.querySelectorAll("button");
  const slider = player.querySelector("input");
  const steps = [...replay.querySelectorAll("tbody")];
  let shown = 0;

  function paint() {
    const { path, ...marks } = JSON.parse(steps[shown].dataset.marks);
    figure?.paint({ ...marks, path: figure.along(path) });
    figure?.retag(JSON.parse(steps[shown].dataset.tags ?? "[]"));
  }

  function show(index) {
    shown = Math.max(0, Math.min(index, steps.length - 1));
    slider.value = shown + 1;
    player.querySelector(".position").textContent = `Step ${shown + 1} of ${steps.length}`;
    const cells = steps[shown].querySelectorAll("[data-shown]");
    player.querySelectorAll("[data-shown]").forEach((place, column) => {
      place.replaceChildren(...cells[column].cloneNode(true).childNodes);
    });
    // A disabled button would drop the keyboard's focus.
    back.ariaDisabled = String(shown === 0);
    next.ariaDisabled = String(shown === steps.length - 1);
    steps.forEach((step, place) => step.classList.toggle("current", place === shown));
  }

  const go = (index) => (show(index), paint());
  back.onclick = () => go(shown - 1);
  next.onclick = () => go(shown + 1);
  slider.oninput = () => go(slider.value - 1);
  steps.forEach((step, index) => (step.onclick = () => go(index)));
  player.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && event.target !== slider) go(shown + move);
  });

  player.hidden = false;
  replay.querySelector("details").open = false;
  show(0);
  return { player, paint };
}

// The figure stays plain until a player comes into view. Of several, the upper one has it.
const players = [...document.querySelectorAll(".replay:has(.player)")].map(play);
const inView = new Set();
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
    const visible = players.filter(({ player }) => inView.has(player));
    const inUse = visible.find(({ player }) => player.contains(document.activeElement)) ?? visible[0];
    if (inUse) return inUse.paint();
    figure?.paint();
    figure?.retag();
  },
  { threshold: 0.5 },
);
for (const { player } of players) watcher.observe(player);
