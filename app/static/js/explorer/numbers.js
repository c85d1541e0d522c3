// Changing one cost, h or leaf, in a small box by the figure.

export function editNumbers(set, least = 0) {
  const box = document.querySelector(".number-editor");
  const input = box.querySelector("input");
  const figures = [];
  let pieces; // of the text, each [lead, ref, value, name]
  let open = null;

  function begin(lane, ref, byKeyboard) {
    const piece = pieces.find((piece) => piece[1] === ref);
    open = { lane, ref, piece, pieces, byKeyboard };
    box.querySelector("label").textContent = piece[3];
    input.value = piece[2];
    box.hidden = false;
    const at = group().querySelector("text").getBoundingClientRect();
    const stage = box.offsetParent;
    const origin = stage.getBoundingClientRect();
    const left = at.left + at.width / 2 - origin.left - box.offsetWidth / 2;
    box.style.left = `${Math.max(0, Math.min(left, stage.clientWidth - box.offsetWidth))}px`;
    box.style.top = `${at.bottom - origin.top + stage.scrollTop + 22}px`;
    input.focus();
    input.select();
  }

  const group = () => figures[open.lane].groups.find((group) => group.dataset.ref === open.ref);

  function end() {
    box.hidden = true;
    if (open.byKeyboard) group()?.focus();
    else document.activeElement.blur();
  }

  function write(value) {
    open.piece[2] = input.value = value;
    if (value.trim()) set("text", open.pieces.map(([lead, , number]) => lead + number).join(""));
  }

  function nudge(by) {
    const value = Number(input.value.replace(",", "."));
    if (!Number.isNaN(value)) write(String(Math.max(least, Number((value + by).toFixed(6)))));
  }

  input.oninput = () => write(input.value);
  for (const button of box.querySelectorAll("button")) button.onclick = () => nudge(Number(button.dataset.by));
  box.onkeydown = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (by) nudge(by);
    else if (event.key === "Escape" || (event.key === "Enter" && event.target === input)) end();
    else return;
    event.preventDefault();
  };
  for (const type of ["focusin", "pointerdown"]) {
    document.addEventListener(type, ({ target }) => (box.hidden ||= !box.contains(target)));
  }

  return (figure, editing, lane) => {
    [figures[lane], pieces] = [figure, editing];
    const numbers = pieces.filter(([, ref]) => ref).map(([, ref, , name]) => [ref, `Change ${name}`]);
    figure.offer(new Map(numbers), (...pick) => begin(lane, ...pick));
  };
}
