// What the sweep asks of a page beyond axe-core. Each check gives a list of faults.

window.checks = (() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const shown = (selector) => all(selector).filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const named = (each) => each.outerHTML.replace(/\s+/g, " ").slice(0, 130);
  const style = getComputedStyle;

  const SPACING = new CSSStyleSheet();
  SPACING.replaceSync(`
    * { line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important; }
    p { margin-bottom: 2em !important; }`);

  // What a task's footer half covers depends on how far the page is scrolled. `bars` judges that.
  const UNSTUCK = new CSSStyleSheet();
  UNSTUCK.replaceSync(".task-foot { position: static !important; }");

  async function rules() {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    // axe leaves this one of WCAG 2.1's rules off unless it is asked for.
    const rules = { "label-content-name-mismatch": { enabled: true } };
    document.adoptedStyleSheets = [UNSTUCK];
    const { violations } = await axe.run({ runOnly, rules, resultTypes: ["violations"], preload: false });
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 130)} ${failureSummary}`.replace(/\s+/g, " ")),
    );
  }

  function fit() {
    const page = document.documentElement;
    const isInScroller = (each) => each !== document.body && (style(each).overflowX === "auto" || isInScroller(each.parentElement));
    const faults = [];
    for (const each of shown("body :not(svg *, input, textarea, select, option, progress)")) {
      const { left, right, width } = each.getBoundingClientRect();
      if (width <= 1 || !each.textContent.trim()) continue;
      const { overflow, textOverflow } = style(each);
      const spills = each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1;
      if (/hidden|clip/.test(overflow) && textOverflow !== "ellipsis" && spills) faults.push(`clips its text: ${named(each)}`);
      if ((left < -1 || right > page.clientWidth + 1) && !isInScroller(each.parentElement)) faults.push(`is off the screen: ${named(each)}`);
    }
    if (page.scrollWidth <= page.clientWidth) return faults;
    const widest = all("body, body *").findLast((each) => each.scrollWidth > each.clientWidth && !isInScroller(each));
    return [`scrolls sideways: ${faults[0] ?? named(widest)}`];
  }

  // With the spacing that WCAG lets a reader ask for.
  function spacedFit() {
    document.adoptedStyleSheets = [SPACING];
    const faults = fit();
    document.adoptedStyleSheets = [];
    return faults;
  }

  function bars() {
    const stuck = shown("body *").filter((each) => ["sticky", "fixed"].includes(style(each).position));
    const across = stuck.filter((each) => each.getBoundingClientRect().width > innerWidth / 2);
    const height = across.reduce((sum, each) => sum + each.getBoundingClientRect().height, 0);
    const faults = height > innerHeight * (innerHeight < 480 ? 0.25 : 0.55) ? [`bars cover ${Math.round(height)} px`] : [];
    const controls = stuck.length ? shown("a[href], button, input, select, textarea, summary, [tabindex]") : [];
    const stops = controls.filter((each) => each.tabIndex >= 0 && !each.disabled);
    for (const control of [...stops, ...stops.toReversed()]) {
      control.focus();
      if (document.activeElement !== control) continue;
      const { left, right, top, bottom } = control.getClientRects()[0];
      const middle = (from, to, most) => (Math.max(from, 0) + Math.min(to, most)) / 2;
      const above = document.elementFromPoint(middle(left, right, innerWidth), middle(top, bottom, innerHeight));
      const bar = stuck.find((each) => each.contains(above) && !each.contains(control));
      if (bar) faults.push(`the focus is covered: ${named(control)} by ${named(bar)}`);
    }
    // The last stop is the skip link, which would lie over the masthead during the next checks.
    if (stops.length) document.activeElement.blur();
    return faults;
  }

  function motion() {
    const moves = ({ transitionDuration, animationName, scrollBehavior }) =>
      /[1-9]/.test(transitionDuration) || animationName !== "none" || scrollBehavior === "smooth";
    const moving = [...all("*").filter((each) => moves(style(each))), ...document.getAnimations().map(({ effect }) => effect.target)];
    return moving.map((each) => `moves: ${named(each)}`);
  }

  // axe judges no colour inside an SVG. Text needs 4.5 to 1, and a shape's outline or fill 3 to 1.
  function figures() {
    const { Color, getContrast } = axe.commons.color;
    const colour = (text) => (text === "none" ? new Color(0, 0, 0, 0) : new Color().parseString(text));
    const groundOf = (each) => {
      const own = colour(style(each).backgroundColor);
      return own.alpha ? own : groundOf(each.parentElement);
    };
    const faults = [];
    for (const svg of shown("svg[role]")) {
      const ground = groundOf(svg);
      const under = (text) => {
        const { x, y, width, height } = text.getBBox();
        const middle = new DOMPoint(x + width / 2, y + height / 2);
        const shape = all(":scope > :is(rect, circle, polygon)", text.parentElement).findLast((each) => each.isPointInFill(middle));
        return shape && colour(style(shape).fill).alpha ? colour(style(shape).fill) : ground;
      };
      const contrast = (paint, behind) => (colour(paint).alpha ? getContrast(behind, colour(paint)) : 1);
      for (const text of all("text:not(:empty)", svg)) {
        if (contrast(style(text).fill, under(text)) < 4.5) faults.push(`faint text: ${named(text)}`);
      }
      // A cost's disc only clears the line under it, and a chart's gridlines repeat its numbers.
      for (const shape of all(":is(line, rect, circle, polygon):not(.cost, .reach, [data-figure=bars] line)", svg)) {
        const paints = [style(shape).stroke, ...(shape.matches("line") ? [] : [style(shape).fill])];
        if (paints.every((paint) => contrast(paint, ground) < 3)) faults.push(`faint shape: ${named(shape)}`);
      }
      // Nothing but its shading tells an expanded node from the rest.
      for (const shape of all("[data-marks=done] > :first-child:is(rect, circle, polygon.node):not(.cost)", svg)) {
        const plain = colour(style(svg).getPropertyValue("--card"));
        if ([ground, plain].some((behind) => contrast(style(shape).fill, behind) < 3)) faults.push(`faint shading: ${named(shape)}`);
      }
      const table = svg.parentElement.closest("figure, div:not(.frame)")?.querySelector("details table tbody tr");
      if (!table) faults.push(`has no table: ${named(svg)}`);
    }
    return faults;
  }

  // So that what is folded away is judged too. Gives the function that folds it again.
  function unfold() {
    const folded = all("details:not([open])");
    for (const each of folded) each.open = true;
    return () => folded.forEach((each) => (each.open = false));
  }

  return { rules, fit, spacedFit, bars, motion, figures, unfold };
})();
