// The question's drawing: what is highlighted on it, and what can be picked.

import { moveByArrow, oneTabStop } from "./dom.js";

// A name holds what is written on the shape, for those who cannot see it or who pick by voice.
function withItsText(label, group) {
  const text = [...group.querySelectorAll("text")].map((each) => each.textContent).join(" ").trim();
  if (!text || label.endsWith(` ${text}`)) return label;
  return `${text} `.startsWith(`${label} `) ? text : `${label}: ${text}`;
}

export class Figure {
  #targets = [];
  #onPick = null;

  static ofQuestion() {
    const svg = document.querySelector(".statement .drawing");
    return svg && new Figure(svg);
  }

  constructor(svg) {
    this.svg = svg;
    this.groups = [...svg.querySelectorAll("[data-ref]")];
    // A line is too thin to hit with a finger.
    for (const line of svg.querySelectorAll("line.edge")) {
      const wide = line.cloneNode();
      wide.setAttribute("class", "reach");
      line.before(wide);
    }
    svg.addEventListener("click", (event) => this.#pick(event.target.closest("[data-ref]"), false));
    svg.addEventListener("keydown", (event) => {
      const next = moveByArrow(event, this.#targets, this.#howToFocus);
      if (next) oneTabStop(this.#targets, next);
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.#pick(event.target, true);
    });
  }

  #named(ref) {
    return this.groups.filter((group) => group.dataset.ref === ref);
  }

  has(ref) {
    return this.#named(ref).length > 0;
  }

  isGoal(node) {
    return this.#named(node).some((group) => group.querySelector(".goal"));
  }

  // The ref of the edge that leads from one node to another, if there is one.
  edge(from, to) {
    const back = this.#named(`${to}-${from}`).some((group) => !group.querySelector("polygon"));
    return this.has(`${from}-${to}`) ? `${from}-${to}` : back ? `${to}-${from}` : null;
  }

  // The refs of a path's nodes and of the edges between them.
  along(nodes) {
    return [...nodes, ...nodes.slice(1).map((node, place) => this.edge(nodes[place], node))];
  }

  // Marks are lists of refs by name, such as { path: [...], done: [...] }.
  paint(marks = {}) {
    for (const group of this.groups) {
      const names = Object.keys(marks).filter((name) => marks[name].includes(group.dataset.ref));
      group.dataset.marks = names.join(" ");
      if (group.hasAttribute("aria-pressed")) group.ariaPressed = String(names.includes("picked"));
    }
  }

  // Shows these [node, text] pairs in the nodes' tags, and the question's own text in the others.
  retag(changes = []) {
    const changed = new Map(changes);
    for (const tag of this.svg.querySelectorAll("text.tag")) {
      const group = tag.parentNode;
      tag.dataset.given ??= tag.textContent;
      tag.textContent = changed.get(group.dataset.ref) ?? tag.dataset.given;
      group.classList.toggle("retagged", changed.has(group.dataset.ref));
    }
  }

  // Lets these refs, and no others, be picked. `labels` maps each to its name.
  offer(labels = new Map(), onPick = null, { toggles = false } = {}) {
    for (const group of this.#targets) {
      for (const name of ["role", "tabindex", "aria-label", "aria-pressed"]) group.removeAttribute(name);
    }
    this.#targets = [...labels.keys()].flatMap((ref) => this.#named(ref));
    this.#onPick = onPick;
    for (const group of this.#targets) {
      group.setAttribute("role", "button");
      group.ariaLabel = withItsText(labels.get(group.dataset.ref), group);
      if (toggles) group.ariaPressed = "false";
    }
    oneTabStop(this.#targets);
    this.svg.setAttribute("role", this.#targets.length ? "group" : "img");
  }

  focus() {
    this.#targets.find((group) => group.tabIndex === 0)?.focus(this.#howToFocus);
  }

  // A drawing that sticks to the top is in view, and scrolling to it would hide the answer.
  get #howToFocus() {
    return { preventScroll: getComputedStyle(this.svg).position === "sticky" };
  }

  #pick(group, byKeyboard) {
    if (this.#targets.includes(group)) this.#onPick(group.dataset.ref, byKeyboard);
  }
}
