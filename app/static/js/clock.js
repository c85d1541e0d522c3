// Shows the time left. Only the server's clock counts, so the computer's own is never read.

import { announce } from "./announce.js";
import { withStorage } from "./dom.js";

const ASK_EVERY = 20; // seconds, to hear of extra time
const ASK_AT_THE_END = 4 + 2 * Math.random(); // so that a hall does not ask in step
const WARN_AT = [1, 5]; // minutes

const clock = document.getElementById("clock");
const warning = document.getElementById("clock-warning");
const seconds = () => performance.now() / 1000;

let end = seconds() + Number(clock.dataset.seconds);
let asked = seconds();
let isUp = false;
let warned = withStorage("sessionStorage", (storage) => storage.getItem(clock.dataset.url)) ?? "";

// Each warning is given once, and not again on every page that follows.
function warn(words) {
  if (words === warned) return;
  warning.textContent = warned = words;
  withStorage("sessionStorage", (storage) => storage.setItem(clock.dataset.url, words));
}

function moveEnd(left) {
  const before = end;
  end = seconds() + left;
  if (Math.abs(end - before) < ASK_EVERY || end === before) return; // only the network's delay
  announce(`Your time has changed: ${left === Infinity ? "no limit" : `${Math.round(left / 60)} min left`}.`);
  tick();
}

async function ask() {
  asked = seconds();
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(10000) };
  const reply = await fetch(clock.dataset.url, options)
    .then((response) => response.json())
    .catch(() => ({}));
  if (reply.finished) location.assign(clock.dataset.result);
  else if (reply.seconds !== undefined) moveEnd(reply.seconds ?? Infinity);
}

function digits(left) {
  const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
  const two = (number) => String(number).padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} days`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)}`;
}

function tick() {
  const left = Math.max(0, Math.ceil(end - seconds()));
  clock.hidden = left === Infinity;
  clock.textContent = left ? `${digits(left)} left` : "Time is up. Handing in what is saved…";

  const within = WARN_AT.find((minutes) => left <= minutes * 60);
  const words = !left ? "Time is up." : within ? `Under ${within} min left.` : "";
  clock.classList.toggle("attention", Boolean(within));
  warn(words);

  if (isUp !== !left) {
    isUp = !left;
    document.querySelector(".work")?.toggleAttribute("inert", isUp);
    if (isUp) document.dispatchEvent(new Event("time-up"));
  }
  if (seconds() - asked >= (isUp ? ASK_AT_THE_END : ASK_EVERY)) ask();
}

// A sleeping laptop's timers stand still.
document.addEventListener("visibilitychange", () => document.hidden || ask());
setInterval(tick, 250);
tick();
