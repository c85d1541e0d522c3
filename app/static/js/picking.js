// Answering by clicking the figure. It serves one part at a time: the one being worked on.
//
// A picker has `labels` (the refs that it takes), `pick(ref)`, `marks()` and a sentence, `how`.

import { button, element } from "./dom.js";

const edited = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

function optionPicker(part, figure) {
  const boxes = [...part.querySelectorAll(".option input")];
  const node = figure.svg.querySelector(".bar") ? "a bar" : "a node";
  const thing = { nodes: node, arcs: "an arc", edges: "an edge" }[part.dataset.picks];
  return {
    how: `Click ${thing} to ${boxes[0].type === "radio" ? "choose" : "tick"} it`,
    toggles: true,
    labels: new Map(boxes.map((box) => [box.value, box.labels[0].textContent.trim()])),
    pick: (ref) => boxes.find((box) => box.value === ref).click(),
    marks: () => ({ picked: boxes.filter((box) => box.checked).map((box) => box.value) }),
  };
}

function sequencePicker(part, figure) {
  const box = part.querySelector("input.sequence");
  const names = JSON.parse(part.dataset.names);
  const isPath = part.dataset.picks === "path";
  const anyName = names.toSorted((a, b) => b.length - a.length).join("|");
  const spelled = new Map(names.map((name) => [name.toUpperCase(), name]));
  const nodes = () => (box.value.match(new RegExp(anyName, "gi")) ?? []).map((typed) => spelled.get(typed.toUpperCase()));
  return {
    how: "Click the nodes in order, or the last one again to take it back",
    labels: new Map(names.map((name) => [name, name])),
    pick(node) {
      const text = box.value.replace(/\W*$/, "");
      if (nodes().at(-1) === node) box.value = text.slice(0, -node.length).replace(/\W*$/, "");
      else box.value = text + (text && (isPath ? "-" : ", ")) + node;
      edited(box);
    },
    marks: () => ({ path: isPath ? figure.along(nodes()) : nodes() }),
  };
}

function cellPicker(part, figure) {
  const boxes = new Map([...part.querySelectorAll("input[data-cell]")].map((box) => [box.dataset.cell, box]));
  if (!boxes.size || ![...boxes.keys()].every((ref) => figure.has(ref))) return null;
  return {
    how: "Click the figure to go to a box",
    labels: new Map([...boxes.keys()].map((ref) => [ref, ref])),
    pick: (ref) => boxes.get(ref).focus(),
    marks: () => ({ path: [document.activeElement.dataset.cell] }),
  };
}

const PICKERS = { choice: optionPicker, selection: optionPicker, sequence: sequencePicker };

export function answerOnFigure(form, figure, editors) {
  const parts = [...form.querySelectorAll(".part")];
  const pickers = new Map(parts.map((part) => [part, editors.get(part) ?? pickerFor(part, figure)]));
  if (![...pickers.values()].some(Boolean)) return;
  const guide = element("p", { className: "guide", id: "guide" });
  figure.svg.after(guide);
  figure.svg.setAttribute("aria-describedby", guide.id);
  let active = null;

  function serve(part) {
    const picker = pickers.get(part)?.labels.size ? pickers.get(part) : null;
    if (picker !== active) figure.offer(picker?.labels, picker?.pick.bind(picker), picker ?? {});
    active = picker;
    for (const other of parts) other.classList.toggle("served", Boolean(picker) && other === part);
    const letter = part.querySelector(".letter")?.textContent;
    guide.textContent = picker ? `${letter ? `For ${letter}: ` : ""}${picker.how}.` : "";
    figure.paint(picker?.marks());
  }

  for (const part of parts) {
    for (const type of ["focusin", "click", "input", "redrawn"]) part.addEventListener(type, () => serve(part));
    if (!part.dataset.picks) continue;
    const use = button({ className: "link on-figure", onclick: () => (serve(part), figure.focus()) }, "Answer on the figure");
    part.lastElementChild.before(use);
  }
  serve(parts.find((part) => pickers.get(part)?.labels.size) ?? parts[0]);
}

function pickerFor(part, figure) {
  if (part.dataset.picks) return PICKERS[part.dataset.field](part, figure);
  return part.dataset.field === "table" ? cellPicker(part, figure) : null;
}
