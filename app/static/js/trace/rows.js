// A trace always has a few empty rows after the last one that is written in.

export function growByItself(table) {
  const spare = Number(table.dataset.spareRows);
  const most = Number(table.dataset.maxRows);
  table.addEventListener("input", (event) => {
    if (!event.target.name || !event.target.value) return;
    const row = [...table.tBodies].indexOf(event.target.closest("tbody")) + 1;
    while (table.tBodies.length < Math.min(row + spare, most)) addRow(table);
  });
}

function addRow(table) {
  const index = table.tBodies.length;
  const row = table.tBodies[index - 1].cloneNode(true);
  row.querySelector("th").textContent = index + 1;
  for (const element of row.querySelectorAll("[id], [data-fragment]")) {
    for (const attribute of element.attributes) {
      attribute.value = attribute.value
        .replace(/-\d+-(take|frontier|row)/, `-${index}-$1`)
        .replace(/^Step \d+/, `Step ${index + 1}`);
    }
    if (element.matches(".problem, [data-fragment]")) element.textContent = "";
    else Object.assign(element, { value: "", ariaInvalid: "false" });
  }
  table.append(row);
}
