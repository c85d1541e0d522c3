// What statements and solutions are made of.
#import "style.typ": *

// The labels are placed from the middle of a frame whose size never changes, and their sizes are
// rounded, so that Typst sets a label once for all figures.
#let labels(figure, unit) = place(block(width: 40em, height: 4em, {
  set text(top-edge: 0.63em)
  for (x, y, words, size, bold) in figure.labels {
    let size = calc.round(1.2 * size * unit.em, digits: 1) * 1em
    place(
      center + horizon,
      dx: x * unit - 20em,
      dy: y * unit - 2em,
      text(size, weight: if bold { 700 } else { 400 }, words),
    )
  }
}))

#let legend(sentences) = text(0.8em, fill: quiet, sentences.split(". ").map(box).join(". "))

// `unit` is the length of one unit of the drawing, in ems.
#let drawing(figure, unit) = block(breakable: false, width: 100%, {
  let size = (width: figure.width * unit, height: figure.height * unit)
  set align(center)
  let shapes = place(image(bytes(figure.svg), ..size))
  block(..size, below: 0.5em, align(left, shapes + labels(figure, unit)))
  if figure.legend != "" { legend(figure.legend) }
})

#let fitted(figure) = if "unit" in figure { drawing(figure, figure.unit * 1em) } else {
  layout(room => drawing(figure, calc.min(0.046, room.width / text.size / figure.width) * 1em))
}

#let facts((head, rows, prose)) = table(
  columns: head.len(),
  align: (x, _) => if x == 0 or prose.at(x, default: false) { left } else { center },
  inset: (x: 0.55em, y: 0.35em),
  stroke: (_, y) => (bottom: if y == 0 { outline } else { hairline }),
  table.header(..head.map(strong)),
  ..rows.flatten(),
)

// A replay: each step's cells, and under them what happened. The headings repeat in each column.
#let steps((head, rows, widths)) = if head == () { enum(..rows.flatten()) } else {
  let line(cells) = grid(columns: widths.map(width => width * 1em) + (1fr,), ..cells)
  let ruled = block.with(width: 100%, breakable: false, spacing: 0pt, inset: (y: 0.35em))
  grid(
    columns: 100%,
    grid.header(ruled(stroke: (bottom: outline), line(head.map(strong)))),
    ..rows.map(((..cells, remark)) => grid.cell(breakable: false, {
      let said = block(above: 0.5em, inset: (left: 1em), text(fill: quiet, remark))
      ruled(stroke: (bottom: hairline), line(cells) + said)
    })),
  )
}

#let blocks(items) = for item in items {
  if item.type == "text" { par(item.text) }
  else if item.type == "bullets" { list(..item.items) }
  else if item.type == "table" { facts(item) }
  else if item.type == "steps" { steps(item) }
  else { fitted(item) }
}
