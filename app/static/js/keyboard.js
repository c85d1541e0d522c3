// Enter in a text box goes to the next box, as in a spreadsheet. It passes over a `data-aside` box.

export function focusAfter(form, box) {
  const boxes = [...form.querySelectorAll("input:not([type=hidden]), textarea")];
  const isNext = (next) => next.name !== box.name && next.offsetParent && !("aside" in next.dataset);
  boxes.slice(boxes.indexOf(box)).find(isNext)?.focus();
}

export function enterMovesOn(form) {
  form.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.isComposing || !box.matches("input, textarea")) return;
    event.preventDefault();
    focusAfter(form, box);
  });
}
