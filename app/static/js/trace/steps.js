// A trace as the editor holds it. A step records only what the student decided:
//
//   { take: "S-A", added: [{ path: "S-A-C", value: "5" }], struck: ["S-B"] }
//
// Frontiers are worked out from those, so a value that is corrected carries down by itself.

export const lastNode = (path) => path.split("-").at(-1);

// For each step, its entries with `isNew` and `isStruck`. Nothing carries into a goal's row.
export function frontiers(steps, isGoal) {
  let waiting = [];
  return steps.map(({ take, added, struck }) => {
    const stays = ({ path }) => path !== take && !added.some((child) => child.path === path);
    const carried = isGoal(lastNode(take)) ? [] : waiting.filter(stays);
    const entries = [...carried, ...added].map(({ path, value }, place) => (
      { path, value, isNew: place >= carried.length, isStruck: struck.includes(path) }
    ));
    waiting = entries.filter((entry) => !entry.isStruck);
    return entries;
  });
}

// The steps as the text of the plain fields: a pair [take, frontier] each.
export function toText(steps, isGoal) {
  return frontiers(steps, isGoal).map((entries, index) => {
    const listed = entries.filter((entry) => !entry.isStruck).map((entry) => `${entry.path} ${entry.value}`.trim());
    const { take } = steps[index];
    return [take, listed.join(", ") || (isGoal(lastNode(take)) ? "" : "empty")];
  });
}

// The reverse, for the editor's own spelling, and null for any other. The server reads the rest.
export function fromText(rows, names, start, isGoal) {
  const isPath = (path) => path.split("-")[0] === start && path.split("-").every((node) => names.includes(node));
  const steps = [];
  let above = [];
  for (const [take, frontier] of rows) {
    const pieces = ["", "empty"].includes(frontier) ? [] : frontier.split(", ");
    const entries = pieces.map((piece) => piece.match(/^(\S+)(?: ([\d.+=/]+))?$/) ?? ["", ""])
      .map(([, path, value = ""]) => ({ path, value }));
    const paths = entries.map((entry) => entry.path);
    if (![take, ...paths].every(isPath) || new Set(paths).size < paths.length) return null;
    const waiting = isGoal(lastNode(take)) ? [] : above.filter(({ path }) => path !== take);
    const isCarried = (entry) => waiting.some(({ path, value }) => path === entry.path && value === entry.value);
    const struck = waiting.map(({ path }) => path).filter((path) => !paths.includes(path));
    steps.push({ take, added: entries.filter((entry) => !isCarried(entry)), struck });
    above = entries;
  }
  return steps;
}
