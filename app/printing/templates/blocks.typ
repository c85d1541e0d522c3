// What statements and solutions are made of.
#import "style.typ": *

// The label's box is wider than any label, and is centred on its point.
#let figure-label(words, size, bold) = block(width: 200pt, align(center, text(
  size, weight: if bold { "bold" } else { "regular" }, top-edge: 0.32em, bottom-edge: 0.32em, words,
)))

// `unit` is the length of one unit of the drawing.
#let drawing(figure, unit) = block(breakable: false, width: 100%, {
  let (width, height) = (figure.width * unit, figure.height * unit)
  align(center, block(width: width, height: height, {
    place(image(bytes(figure.svg), width: width, height: height, alt: figure.summary))
    for (x, y, words, size, bold) in figure.labels {
      place(top + left, dx: x * unit - 100pt, dy: y * unit, figure-label(words, 1.12 * size * unit, bold))
    }
  }))
  block(above: 0.4em, width: 100%, align(center, small(figure.legend)))
})

#let fitted(figure, unit) = layout(room => drawing(figure, calc.min(unit, room.width / figure.width)))

#let facts(head, rows, align: center) = table(
  columns: head.len(),
  align: (x, _) => if x == 0 { left } else { align },
  inset: (x: 0.55em, y: 0.35em),
  stroke: (_, y) => (bottom: if y == 0 { outline } else { hairline }),
  table.header(..head.map(strong)),
  ..rows.flatten(),
)

// A replay: each step's cells, and under them what happened.
#let steps(head, rows) = if head == () { enum(..rows.flatten()) } else {
  set grid.cell(breakable: false)
  grid(
    columns: (auto,) * (head.len() - 1) + (1fr,),
    inset: (right: 0.8em, y: 0.25em),
    grid.header(..head.map(strong), grid.hline(stroke: outline)),
    ..for (..cells, remark) in rows {
      cells
      (grid.cell(colspan: head.len(), inset: (left: 1em, bottom: 0.4em), text(fill: quiet, remark)), grid.hline(stroke: hairline))
    },
  )
}

#let blocks(items, unit) = for item in items {
  if item.type == "text" { par(item.text) }
  else if item.type == "bullets" { list(..item.items) }
  else if item.type == "table" { facts(item.head, item.rows) }
  else if item.type == "steps" { steps(item.head, item.rows) }
  else { fitted(item, unit) }
}
