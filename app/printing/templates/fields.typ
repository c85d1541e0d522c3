// A part: its prompt, its points, and the place for its answer.
#import "style.typ": *

#let pen = 2.3em // the height of a line of handwriting
#let ring = box(baseline: 0.17em, circle(radius: 0.48em, stroke: outline))
#let tick-box = box(baseline: 0.17em, square(size: 0.96em, stroke: outline))
#let blank(width) = rect(width: width, height: pen, stroke: outline)

#let options(labels, mark) = par(
  leading: 0.75em,
  labels.map(label => box[#mark~#label]).join(h(1.4em, weak: true) + sym.zws),
)

#let cell(label, default) = box(grid(
  align: center,
  row-gutter: 0.35em,
  pad(x: 0.3em, if default == "" { label } else [#label #small[now #default]]),
  blank(if default == "" { 3.9em } else { 5em }),
))

#let matching(field) = grid(
  columns: (auto, auto),
  gutter: 0.8em,
  align: (_, _) => horizon,
  ..field.cells.map(((label, _)) => (label, options(field.options, ring))).flatten(),
)

#let trace(field, large) = table(
  columns: (2.4em, 20%, 1fr),
  rows: (auto, auto, if large { 1.9em } else { pen }),
  align: (center + horizon, horizon, horizon),
  inset: (x: 0.4em, y: 0.35em),
  stroke: hairline,
  fill: (_, y) => if y < 2 { shade },
  [*Step*], [*Path taken*], [*Frontier afterwards:* each path with its #field.value, in any order],
  small[e.g.], small(field.example.first()),
  small[#field.example.last() #h(1fr) Dashes are optional. Leave spare rows empty.],
  ..range(1, field.rows + 1).map(step => (small(str(step)), none, none)).flatten(),
)

// What to do, what goes beside the prompt, and what goes under it.
#let answer(field, large) = {
  if field.type == "number" { (none, blank(7em), none) }
  else if field.type == "sequence" {
    let line = rect(width: if large { 100% } else { 22em }, height: pen, stroke: outline)
    (field.hint, ..if large { (none, line) } else { (line, none) })
  }
  else if field.type == "choice" { ("tick one", none, options(field.options, ring)) }
  else if field.type == "selection" {
    ("tick all that apply", none, options(field.options + ("None of them",), tick-box))
  }
  else if field.type == "trace" { (none, none, trace(field, large)) }
  else if field.options != () { ("tick one in each row", none, matching(field)) }
  else {
    let cells = field.cells.map(pair => cell(..pair)).join(h(0.4em, weak: true) + sym.zws)
    (none, ..if field.cells.len() <= 5 and not large { (cells, none) } else { (none, cells) })
  }
}

#let part(part, large) = {
  let (hint, beside, under) = answer(part.field, large)
  let prompt = [#part.prompt #if hint != none { box(small(emph[(#hint)])) }]
  let (letter, points) = (strong[(#part.letter)], small[[#part.points]])
  block(breakable: false, grid(
    columns: (1.8em, 1fr, auto, 2.6em),
    align: (x, _) => if x == 3 { right } else { left },
    row-gutter: 0.6em,
    ..if beside == none { (letter, grid.cell(colspan: 2, prompt), points) } else {
      let lower = pad.with(top: 0.3em)
      (lower(letter), lower(prompt, right: 1em), beside, lower(points))
    },
    ..if under != none { (none, grid.cell(colspan: 3, under)) },
  ))
}
