// A button that copies the text of a box. Over plain HTTP there is no clipboard, and no button.

for (const button of document.querySelectorAll("[data-copies]")) {
  const box = document.getElementById(button.dataset.copies);
  box.addEventListener("focus", () => box.select());
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    box.select();
    await navigator.clipboard.writeText(box.value);
    button.textContent = "Copied";
  });
}
