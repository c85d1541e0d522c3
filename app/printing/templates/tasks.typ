// The tasks of a sheet, each kept with its figure.
#import "style.typ": *
#import "blocks.typ": blocks, drawing, fitted
#import "fields.typ": part

#let rules(sentences) = if sentences != () {
  par(text(0.92em)[*Rules.* #sentences.join(" ")])
}

// In ordinary print a figure stands beside the words, unless that would make it too small.
#let statement(task) = {
  let (figure, ..others) = task.statement.filter(item => item.type == "figure") + (none,)
  let unit = if figure == none { 0pt } else {
    calc.min(0.5pt, 290pt / figure.width, 190pt / figure.height)
  }
  if others.len() == 1 and unit >= 0.4pt {
    grid(
      columns: (1fr, calc.max(figure.width * unit, 215pt)),
      column-gutter: 1.2em,
      blocks(task.statement.filter(item => item.type != "figure"), unit) + rules(task.rules),
      drawing(figure, unit),
    )
  } else {
    blocks(task.statement, 0.5pt) + rules(task.rules)
  }
}

// A task that is longer than a page has its heading and figures again on each page.
#let running-on(task, large) = {
  let unit = if large { 0.75pt } else { 0.5pt }
  let is-figure(item) = item.type == "figure"
  let head = task.statement.len() - task.statement.rev().position(is-figure)
  let shrunk(figure) = calc.min(unit, 290pt / figure.height)
  grid(
    columns: 100%,
    row-gutter: 0.9em,
    grid.header(task-heading(task) + for item in task.statement.slice(0, head) {
      blocks((item,), if is-figure(item) { shrunk(item) } else { unit })
    }),
    blocks(task.statement.slice(head), unit) + rules(task.rules),
    ..task.parts.map(each => grid.cell(breakable: false, part(each, large))),
  )
}

#let task(task, large) = {
  let parts = task.parts.map(each => part(each, large))
  let has-figure = task.statement.any(item => item.type == "figure")
  let opening = task-heading(task) + if large {
    blocks(task.statement, 0.75pt) + rules(task.rules)
  } else { statement(task) }
  set block(spacing: 0.9em)
  if not has-figure {
    block(sticky: true, breakable: false, opening) + parts.join()
  } else {
    let whole = block(breakable: false, width: 100%, opening + parts.join())
    context {
      let room = (width: page.width - 30mm, height: page.height - 37mm)
      if measure(whole, width: room.width).height <= room.height { whole } else {
        colbreak(weak: true) + running-on(task, large)
      }
    }
  }
}

// What is left of a page is shared out under its tasks, for rough work.
#let tasks(data) = for each in data.tasks {
  task(each, data.large)
  v(0.5em, weak: true)
  v(1fr)
}
