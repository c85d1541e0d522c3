// Plays a worked solution on the question's figure, one row of its table at a time.

import { announcerOfTheLatest } from "./announce.js";
import { Figure } from "./figure.js";
import { Player, setControls } from "./player.js";

const figure = Figure.ofQuestion();
const tell = announcerOfTheLatest();

function play(replay) {
  const player = new Player(replay, figure);
  const [back, forward] = player.box.querySelectorAll("button");
  const slider = player.box.querySelector("input");

  function show(index) {
    player.show(index);
    setControls(player.box, player.index + 1, player.steps.length);
  }

  const go = (index) => (show(index), player.paint(), tell(player.words));
  back.onclick = () => go(player.index - 1);
  forward.onclick = () => go(player.index + 1);
  slider.oninput = () => go(slider.value - 1);
  player.steps.forEach((step, index) => (step.onclick = () => go(index)));
  player.box.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move && event.target !== slider) go(player.index + move);
  });
  show(0);
  return player;
}

// The figure stays plain until a player comes into view. Of several, the upper one has it.
const players = [...document.querySelectorAll(".replay:has(.player)")].map(play);
const inView = new Set();
const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
    const visible = players.filter(({ box }) => inView.has(box));
    const inUse = visible.find(({ box }) => box.contains(document.activeElement)) ?? visible[0];
    if (inUse) return inUse.paint();
    figure?.paint();
    figure?.retag();
  },
  { threshold: 0.5 },
);
for (const { box } of players) watcher.observe(box);
