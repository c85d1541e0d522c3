// Small helpers for building and walking elements.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

export function button(properties, ...children) {
  return element("button", { type: "button", ...properties }, ...children);
}

const MOVES = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

// Arrow keys move through a set of controls. Returns the one that took the focus.
export function moveByArrow(event, controls, options) {
  const place = controls.indexOf(event.target);
  if (!MOVES[event.key] || place < 0) return null;
  event.preventDefault();
  const next = controls.at((place + MOVES[event.key]) % controls.length);
  next.focus(options);
  return next;
}

// Makes a set of controls one stop for the Tab key.
export function oneTabStop(controls, stop = controls[0]) {
  for (const control of controls) control.tabIndex = control === stop ? 0 : -1;
}

// A browser may forbid storage or have none left, and nothing depends on it.
export function withStorage(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
}
