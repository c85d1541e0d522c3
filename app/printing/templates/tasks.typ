// The tasks of a sheet, each kept with its figure. layout.py has made their plans.
#import "style.typ": *
#import "blocks.typ": blocks, legend
#import "fields.typ": part

#let rules(sentences) = if sentences != () {
  block(above: 0.75em, text(0.92em)[*Rules.* #sentences.join(" •\u{a0}")])
}

#let opening(task) = {
  blocks(task.statement)
  rules(task.rules)
  if task.legend != "" { block(above: 0.7em, legend(task.legend)) }
}

#let whole(task) = block(breakable: false, width: 100%, {
  task-heading(task)
  if task.aside == none { opening(task) } else {
    let beside = task.parts.slice(0, task.beside).map(part).join()
    stack(
      dir: ltr,
      spacing: 1.2em,
      block(width: task.narrow * 1em, opening(task) + beside),
      block(width: task.aside.room * 1em, align(right, blocks((task.aside,)))),
    )
  }
  task.parts.slice(task.beside).map(part).join()
})

// A task that may run over a page has its heading, figures and tables again on each of its pages.
#let running-on(task) = {
  let last = task.statement.rev().position(item => item.type in ("figure", "table"))
  let repeated = if last == none { 0 } else { task.statement.len() - last }
  let start = label("task-" + str(task.number))
  let note = context if query(start).any(found => found.location().page() < here().page()) {
    [, continued]
  }
  let lead = [#metadata(none)#start] + blocks(task.statement.slice(repeated)) + rules(task.rules)
  let cells = task.parts.map(each => grid.cell(breakable: each.field.type == "trace", part(each)))
  if last == none {
    cells.first() = grid.cell(breakable: false, lead + part(task.parts.first()))
  } else {
    colbreak(weak: true)
    cells.insert(0, lead)
  }
  grid(
    columns: 100%,
    row-gutter: 0.8em,
    grid.header(task-heading(task, note: note) + blocks(task.statement.slice(0, repeated))),
    ..cells,
  )
}

#let tasks(all) = {
  set block(spacing: 0.8em)
  for task in all {
    if task.whole { whole(task) } else { running-on(task) }
    // What is left of a page is shared out under its tasks, for rough work.
    block(height: 1fr, above: 0pt, below: 1.1em)
  }
}
