// The trace editor: the student decides, and it does the copying.
//
// It writes into the trace's plain text fields, which are what is saved and marked. It knows the
// figure and no value, so it cannot hint. It is also the figure's picker for its part.

import { moveByArrow, oneTabStop } from "../dom.js";
import { frontiers, fromText, lastNode, toText } from "./steps.js";
import { activeEntry, childButtons, editButton, settledEntry, takeButton } from "./view.js";

export class TraceEditor {
  how = "Click a neighbour to add it as a child";
  #steps = [];
  #active = -1; // the step being worked on; -1 is the start, before any step
  #history = [];

  constructor(root, figure) {
    const { names, start, valueName } = root.dataset;
    Object.assign(this, { root, figure, start, valueName, names: JSON.parse(names) });
    this.table = root.querySelector("table");
    this.isGoal = (node) => figure.isGoal(node);
    this.children = childButtons(this.names, this);
    this.#control("undo").onclick = () => this.#undo();
    this.#control("remove").onclick = () => this.#change(() => this.#steps.pop(), this.#steps.length - 2, "Removed the last step.");
    root.addEventListener("keydown", (event) => this.isOn && this.#key(event));
  }

  get isOn() {
    return this.root.classList.contains("editing");
  }

  get labels() {
    return new Map(this.isOn ? this.names.map((name) => [name, name]) : []);
  }

  marks() {
    const take = this.#steps[this.#active]?.take;
    return { path: take ? this.figure.along(take.split("-")) : [] };
  }

  // Takes over the rows given, by default those in the fields. False if it cannot hold them.
  turnOn(rows = this.#written()) {
    const steps = rows && fromText(rows, this.names, this.start, this.isGoal);
    if (!steps) return false;
    this.#steps = steps;
    this.#active = steps.length - 1;
    this.#history = [];
    this.root.classList.add("editing");
    if (JSON.stringify(rows) !== JSON.stringify(this.#written())) this.#write();
    this.#draw();
    return true;
  }

  turnOff() {
    this.root.classList.remove("editing");
    for (const body of this.table.tBodies) body.hidden = false;
    this.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  say(words) {
    this.#control("said").textContent = words;
  }

  // What the student can do

  take(index, path) {
    const later = this.#steps.length - index - 1;
    if (this.#steps[index + 1]?.take === path) return this.open(index + 1);
    if (index + 1 >= Number(this.table.dataset.maxRows)) return this.say("A trace cannot have more steps.");
    const which = later > 1 ? `steps ${index + 2} to ${this.#steps.length}` : `step ${index + 2}`;
    if (later && !confirm(`Taking ${path} here removes ${which}. Go on?`)) return;
    this.#change(() => this.#steps.splice(index + 1, later, { take: path, added: [], struck: [] }), index + 1, `Took ${path}.`);
  }

  pick(node) {
    const step = this.#steps[this.#active];
    if (!step) return node === this.start ? this.take(-1, node) : this.say(`Take ${this.start} first.`);
    const from = lastNode(step.take);
    const path = `${step.take}-${node}`;
    if (this.isGoal(from)) return this.say("This step takes a goal, so it has no children.");
    if (!this.figure.edge(from, node)) return this.say(`No edge leads from ${from} to ${node}. To take an entry, click it in the frontier.`);
    if (!step.added.some((child) => child.path === path)) {
      this.#change(() => step.added.push({ path, value: "" }), this.#active, `Added ${path}. Type its ${this.valueName}.`);
    }
    this.#find("value", path).focus();
  }

  setValue(index, path, value, isFresh) {
    if (isFresh) this.#remember();
    this.say("");
    this.#steps[index].added.find((child) => child.path === path).value = value;
    this.#write();
    this.#draw(index + 1);
  }

  strike(index, path) {
    const step = this.#steps[index];
    const wasStruck = step.struck.includes(path);
    const toggle = () => (step.struck = wasStruck ? step.struck.filter((other) => other !== path) : [...step.struck, path]);
    this.#change(toggle, index, `${wasStruck ? "Put back" : "Struck"} ${path}.`);
    this.#find("strike", path).focus();
  }

  open(index) {
    this.#active = index;
    this.#draw();
    this.#focusStep();
  }

  #undo() {
    if (!this.#history.length) return;
    const { steps, active } = this.#history.pop();
    this.#steps = steps;
    this.#write();
    this.open(active);
    this.say("Undone.");
  }

  #key(event) {
    const { key, target } = event;
    const takes = [...this.root.querySelectorAll("button.take:enabled")];
    const children = [...this.children.querySelectorAll("button")];
    const child = moveByArrow(event, children);
    if (child) oneTabStop(children, child);
    moveByArrow(event, [...this.root.querySelectorAll("button.take:enabled, .strike:focus")]);

    if (event.ctrlKey || event.metaKey) {
      if (key.toLowerCase() !== "z" || event.shiftKey) return;
      this.#undo();
    } else if (key === "Enter" && target.matches(".value")) {
      takes[0]?.focus();
    } else if (["Delete", "Backspace"].includes(key) && target.matches("button[data-path]") && this.#active >= 0) {
      this.strike(this.#active, target.dataset.path);
    } else if (/^\p{L}$/u.test(key) && !event.altKey) {
      const named = this.names.filter((name) => name.toUpperCase().startsWith(key.toUpperCase()));
      if (named.length === 1) this.pick(named[0]);
      else if (named.length) children[this.names.indexOf(named[0])].focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Keeping the fields and the page in step with the steps

  #remember() {
    this.#history.push({ steps: structuredClone(this.#steps), active: this.#active });
  }

  #change(edit, active, words) {
    this.#remember();
    edit();
    this.#write();
    this.open(active);
    this.say(words);
  }

  #fields(body) {
    return [...body.querySelectorAll("input[name], textarea")];
  }

  #written() {
    const rows = [...this.table.tBodies].map((body) => this.#fields(body).map((box) => box.value));
    return rows.slice(0, rows.findLastIndex((row) => row.some(Boolean)) + 1);
  }

  #write() {
    const rows = toText(this.#steps, this.isGoal);
    // The collection is live, so it takes in the rows that are added as these are filled.
    let index = 0;
    for (const body of this.table.tBodies) {
      const row = rows[index++] ?? ["", ""];
      this.#fields(body).forEach((box, column) => {
        if (box.value === row[column]) return;
        box.value = row[column];
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }

  // Draws the steps from `first` on, so that a box that is being typed in can be left alone.
  #draw(first = 0) {
    const all = frontiers(this.#steps, this.isGoal);
    [...this.table.tBodies].forEach((body, index) => {
      body.hidden = index >= all.length;
      if (index >= first) this.#drawStep(body, index, all[index]);
    });
    this.#control("start").hidden = all.length > 0;
    this.#control("root").replaceChildren(all.length ? "" : takeButton({ path: this.start, value: "" }, this, -1));
    this.#control("undo").disabled = !this.#history.length;
    this.#control("remove").disabled = !all.length;
    this.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  #drawStep(body, index, entries = []) {
    const [take, frontier] = body.querySelectorAll(".built");
    const path = this.#steps[index]?.take ?? "";
    const isActive = index === this.#active;
    body.classList.toggle("active", isActive);
    take.textContent = path;
    const shown = entries.map((entry) => (isActive ? activeEntry(entry, this, index) : settledEntry(entry)));
    const atGoal = this.isGoal(lastNode(path));
    const note = atGoal ? "A goal: the search ends." : isActive ? "" : "empty";
    frontier.replaceChildren(...(shown.length ? shown : [note]), isActive ? "" : editButton(this, index));
    if (isActive && !atGoal) frontier.append(this.children);
    oneTabStop([...this.children.querySelectorAll("button")]);
  }

  #focusStep() {
    const first = this.root.querySelector(".active .child") ?? this.root.querySelector("button.take") ?? this.#control("remove");
    first.focus();
  }

  #find(className, path) {
    return this.root.querySelector(`.active .${className}[data-path="${path}"]`);
  }

  #control(name) {
    return this.root.querySelector(`[data-control=${name}]`);
  }
}
