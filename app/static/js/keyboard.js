// Enter in a text box goes to the next box, as in a spreadsheet.

export function focusAfter(form, box) {
  const boxes = [...form.querySelectorAll("input:not([type=hidden]), textarea")];
  boxes.slice(boxes.indexOf(box)).find((next) => next.name !== box.name && next.offsetParent)?.focus();
}

export function enterMovesOn(form) {
  form.addEventListener("keydown", (event) => {
    const box = event.target;
    if (event.key !== "Enter" || event.isComposing || !box.matches("input, textarea")) return;
    event.preventDefault();
    focusAfter(form, box);
  });
}
