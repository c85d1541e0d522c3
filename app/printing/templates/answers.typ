// The keys of a copy's tasks, with their worked solutions where those were asked for.
#import "style.typ": *
#import "blocks.typ": blocks

// A list whose lines break between its entries, and not at the dashes of a path.
#let entries(words) = words.split(", ").map(box).join(", ")

#let trace(rows) = grid(
  columns: (auto, auto, 1fr),
  column-gutter: 0.8em,
  row-gutter: 0.45em,
  ..rows.map(((step, take, frontier)) => (small(str(step)), strong(take), entries(frontier))).flatten(),
)

#let trap(trap) = par(hanging-indent: 0.8em, {
  strong[#trap.name: #trap.credit.]
  for (letter, words, points) in trap.parts [ (#letter)~#words~#strong[[#points]]]
})

#let answers(key, unit) = {
  block(breakable: false, above: 1em, below: 0.7em, task-heading(key) + grid(
    columns: (1.7em, 1fr, auto),
    align: (left, left, right),
    column-gutter: (0em, 0.6em),
    row-gutter: 0.5em,
    ..for part in key.parts {
      ([(#part.letter)], if "rows" in part { trace(part.rows) } else { part.text }, small[[#part.points]])
    },
  ))
  if key.traps != () {
    block(stroke: (left: 1.5pt + luma(170)), inset: (left: 0.6em, y: 0.1em), text(0.9em, {
      block(sticky: true, emph[Likely wrong answers])
      key.traps.map(trap).join()
    }))
  }
  if key.solution != () {
    block(sticky: true, emph[Worked solution])
    blocks(key.solution, unit)
  }
}
