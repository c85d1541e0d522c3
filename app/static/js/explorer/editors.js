// What picking on a figure does in each view. Every edit is a change to a field of the form.

import { announce } from "../announce.js";
import { editNumbers } from "./numbers.js";

const SIGNS = { "#": "wall", ".": "free", S: "start", G: "goal" };
const inRows = (board) => board.match(/.../g).join(" ");

function landscape(set) {
  return (figure, states) =>
    figure.offer(new Map(states.map((state) => [state, `Start at ${state}`])), (state) => set("start", state));
}

function maze(set) {
  let signs, lifted;
  return (figure, { cells, rows }) => {
    [signs, lifted] = [[...rows.join("")], undefined];
    const width = rows[0].length;
    figure.offer(new Map(cells.map((cell, place) => [cell, `${cell}, ${SIGNS[signs[place]]}`])), (cell) => {
      const place = cells.indexOf(cell);
      const isEnd = "SG".includes(signs[place]);
      if (!isEnd && lifted !== undefined) [signs[place], signs[lifted]] = [signs[lifted], "."];
      else if (!isEnd) signs[place] = signs[place] === "#" ? "." : "#";
      lifted = isEnd && lifted !== place ? place : undefined;
      for (const group of figure.groups) group.classList.toggle("lifted", group.dataset.ref === cells[lifted]);
      if (isEnd) announce(lifted === undefined ? "Put back." : `Pick a cell for the ${SIGNS[signs[place]]}.`);
      if (!isEnd) set("text", signs.join("").match(new RegExp(`.{${width}}`, "g")).join("\n"));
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

function puzzle(set) {
  const rowAndColumn = (board, tile) => [Math.floor(board.indexOf(tile) / 3), board.indexOf(tile) % 3];
  const offset = (from, to) => [to[0] - from[0], to[1] - from[1]];
  return (figure, boards) => {
    const tiles = [..."12345678"];
    const squares = [...figure.svg.querySelectorAll("rect")];
    const pitch = squares[1].x.baseVal.value - squares[0].x.baseVal.value;
    const blank = figure.svg.querySelector("rect.blank");
    blank.parentNode.parentNode.prepend(blank);
    const shapes = new Map([["0", blank], ...figure.groups.map((group) => [group.dataset.ref, group])]);
    let board;

    function show(next) {
      board = next;
      for (const [tile, shape] of shapes) {
        const [down, across] = offset(rowAndColumn(boards[0], tile), rowAndColumn(board, tile));
        shape.style.translate = `${across * pitch}px ${down * pitch}px`;
      }
    }

    figure.svg.addEventListener("step", ({ detail }) => show(boards[detail]));
    figure.offer(new Map(tiles.map((tile) => [tile, `Slide tile ${tile}`])), (tile) => {
      if (Math.hypot(...offset(rowAndColumn(board, "0"), rowAndColumn(board, tile))) !== 1) return;
      show([...board].map((other) => ({ 0: tile, [tile]: "0" })[other] ?? other).join(""));
      set("text", inRows(board));
    });
  };
}

function tree(set) {
  const editLeaves = editNumbers(set, -Infinity);
  return (figure, { pieces, writing }, lane) => {
    editLeaves(figure, pieces, lane);
    figure.svg.addEventListener("step", ({ detail }) => {
      const latest = new Map(writing.slice(0, detail + 1).map(([node, ...texts]) => [node, texts]));
      for (const group of figure.groups) {
        const [value, bounds] = latest.get(group.dataset.ref) ?? ["", ""];
        group.querySelector("text.tag")?.replaceChildren(value);
        group.querySelector("text.caption")?.replaceChildren(bounds);
      }
    });
  };
}

function tictactoe(set) {
  return (figure, after) =>
    figure.offer(new Map(Object.keys(after).map((square) => [square, `Play square ${square}`])), (square) => {
      // Until the reply comes, the figure shows the board before the last move.
      if (!figure.svg.closest("[aria-busy=true]")) set("text", inRows(after[square]));
    });
}

export const editors = { graph: editNumbers, landscape, maze, puzzle, tree, tictactoe };
