// The front of a copy.
#import "style.typ": *
#import "fields.typ": ring, tick-box

#let directed(words) = block(width: 100%, {
  set text(dir: if words.rtl { rtl } else { ltr })
  own(words)
})

#let masthead(cover) = align(center, {
  let long = cover.title.text.clusters().len() > 60
  let time = if cover.minutes != none {
    ([Time allowed: #cover.minutes minute#if cover.minutes != 1 [s]],)
  }
  for course in given(cover.course) { par(text(1.25em, course)) }
  par(text(if long { 1.35em } else { 2.1em }, weight: "bold", own(cover.title)))
  par(text(1.1em, (given(cover.date) + time + (cover.worth,)).join[#h(0.7em)·#h(0.7em)]))
})

// A name or a number that is not printed has a line to be written on.
#let identity(copy) = block(width: 100%, stroke: outline, inset: 1em, grid(
  columns: (auto, 1fr),
  gutter: 1em,
  align: bottom,
  ..for (label, words, needed) in (
    ("Name", copy.name, true),
    ("Student number", copy.number, true),
    ("Email", copy.email, false),
    ("Section", copy.section, false),
  ) {
    if words.text != "" { (label, text(1.2em, weight: "bold", own(words))) }
    else if needed { (label, block(width: 100%, height: 1.8em, stroke: (bottom: hairline))) }
  },
))

#let instructions(cover) = {
  block(sticky: true, above: 1.5em, text(1.15em)[*Instructions*])
  cover.instructions.map(directed).join()
  list(
    [Write your answers in the boxes and tables. Use any free space for rough work.],
    [Tick one circle #box(inset: (x: 0.1em), ring) of a group. Tick every square
      #box(inset: (x: 0.1em), tick-box) that applies, or else “None of them”: no tick is no answer. To take a tick back,
      black it out.],
    [The number in brackets beside a part is its points. Each task states its own rules.],
    ..if cover.has_traces {
      ([Trace tables all have the same number of rows, whatever the number of steps.],)
    },
  )
}

#let points-table(tasks, total, large) = {
  let across = if tasks.len() > 8 and not large { 2 } else { 1 }
  let rows = tasks.map(task => (..task, none))
  rows.push((none, [*Total*], strong(total), none))
  // In chunks that fit on a page, since the two halves cannot run on together.
  for rows in rows.chunks(if large { rows.len() } else { 48 }) {
    block(above: 1.5em, breakable: large, grid(
      columns: (1fr,) * across,
      gutter: 1em,
      ..rows.chunks(calc.ceil(rows.len() / across)).map(half => table(
        columns: (auto, 1fr, auto, 4em),
        align: (right + horizon, horizon, right + horizon, center),
        inset: (x: 0.45em, y: if large { 0.4em } else { 0.6em }),
        stroke: hairline,
        fill: (_, y) => if y == 0 { shade },
        table.header([*No.*], [*Task*], [*Points*], [*Score*]),
        ..half.flatten(),
      )),
    ))
  }
}

#let cover-page(cover, copy, large) = {
  set text(if large { 1em } else { 1.1em })
  v(if large { 0.5em } else { 2.5em })
  masthead(cover)
  v(1.2em)
  identity(copy)
  instructions(cover)
  let points = points-table(cover.tasks, cover.points, large)
  block(above: 1.6em, breakable: cover.tasks.len() > 24, points)
  pagebreak()
}
