// Going between the editor and the plain text fields, which hold the same answer.

import { withStorage } from "../dom.js";

const PREFERENCE = "trace-as-text";

export function offerEditor(editor, part, autosave) {
  const toggle = editor.root.querySelector("[data-control=switch]");
  const label = () => (toggle.textContent = editor.isOn ? "Type it as text" : "Use the editor");

  async function toEditor() {
    if (editor.turnOn()) return;
    // Only the server knows every way of writing a row, so ask it for the editor's spelling.
    const receipt = await autosave.exchange();
    if (editor.turnOn(receipt?.tidy?.[part] ?? null)) return;
    editor.say(
      receipt?.tidy
        ? `The editor needs every step readable, with whole paths from ${editor.start}. Your text is kept, and is marked as it is.`
        : "The editor cannot open your text without the server. Your text is kept.",
    );
  }

  toggle.onclick = async () => {
    editor.say("");
    if (editor.isOn) editor.turnOff();
    else await toEditor();
    withStorage("localStorage", (storage) => storage.setItem(PREFERENCE, editor.isOn ? "" : "yes"));
    label();
  };
  if (!withStorage("localStorage", (storage) => storage.getItem(PREFERENCE))) editor.turnOn();
  toggle.parentElement.hidden = false;
  label();
}
