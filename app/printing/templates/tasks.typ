// The tasks of a sheet, each kept with its figure. layout.py has made their plans.
#import "style.typ": *
#import "blocks.typ": blocks, legend
#import "fields.typ": part

#let rules(sentences) = if sentences != () {
  block(above: 0.75em, text(0.92em)[*Rules.* #sentences.join(" ")])
}

#let opening(task) = {
  blocks(task.statement)
  rules(task.rules)
  if task.legend != "" { block(above: 0.7em, legend(task.legend)) }
}

#let whole(task) = block(breakable: false, width: 100%, {
  task-heading(task)
  if task.aside == none { opening(task) } else {
    stack(
      dir: ltr,
      spacing: 1.2em,
      block(width: task.narrow * 1em, opening(task) + task.parts.slice(0, task.beside).map(part).join()),
      block(width: task.aside.room * 1em, align(right, blocks((task.aside,)))),
    )
  }
  task.parts.slice(task.beside).map(part).join()
})

// A task that is longer than a page has its heading and figures again on each of its pages.
#let running-on(task) = {
  let repeated = task.statement.len() - task.statement.rev().position(item => item.type == "figure")
  colbreak(weak: true)
  grid(
    columns: 100%,
    row-gutter: 0.9em,
    grid.header(task-heading(task) + blocks(task.statement.slice(0, repeated))),
    blocks(task.statement.slice(repeated)) + rules(task.rules),
    ..task.parts.map(each => grid.cell(breakable: false, part(each))),
  )
}

#let tasks(all) = {
  set block(spacing: 0.8em)
  for task in all {
    if task.whole { whole(task) } else if task.has_figure { running-on(task) } else {
      // With nothing to look back at, a page may end between two parts.
      block(sticky: true, breakable: false, task-heading(task) + opening(task))
      task.parts.map(part).join()
    }
    // What is left of a page is shared out under its tasks, for rough work.
    block(height: 1fr, above: 0pt, below: 1.1em)
  }
}
