// What picking on a figure does in each view. Every edit is a change to a field of the form.

import { editNumbers } from "./numbers.js";

const SIGNS = { "#": "wall", ".": "free", S: "start", G: "goal" };

function landscape(form, set) {
  return (figure, states) =>
    figure.offer(new Map(states.map((state) => [state, `Start at ${state}`])), (state) => set("start", state));
}

function maze(form, set) {
  let signs, sent, lifted;
  return (figure, { cells, rows }) => {
    // A reply to an earlier pick must not undo the later ones.
    if (form.elements.text.value !== sent) signs = [...rows.join("")];
    const width = rows[0].length;
    figure.offer(new Map(cells.map((cell, place) => [cell, `${cell}, ${SIGNS[signs[place]]}`])), (cell) => {
      const place = cells.indexOf(cell);
      const isEnd = "SG".includes(signs[place]);
      if (!isEnd && lifted !== undefined) [signs[place], signs[lifted]] = [signs[lifted], "."];
      else if (!isEnd) signs[place] = signs[place] === "#" ? "." : "#";
      lifted = isEnd && lifted !== place ? place : undefined;
      for (const group of figure.groups) group.classList.toggle("lifted", group.dataset.ref === cells[lifted]);
      if (!isEnd) set("text", (sent = signs.join("").match(new RegExp(`.{${width}}`, "g")).join("\n")));
    });
    moveByRows(figure, width);
  };
}

// In a grid, up and down go to the next row and not to the next cell.
function moveByRows({ svg, groups }, width) {
  const move = (event) => {
    const by = { ArrowUp: -width, ArrowDown: width }[event.key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    groups[groups.indexOf(event.target) + by]?.focus();
  };
  svg.addEventListener("keydown", move, { capture: true });
}

export const editors = { graph: editNumbers, landscape, maze };
