// The keys of a copy's tasks, with their worked solutions where those were asked for.
#import "style.typ": *
#import "blocks.typ": blocks

// A long list breaks between its entries, and not at the dashes of a path.
#let entries(words) = if words.len() < 32 { words } else { words.split(", ").map(box).join(", ") }

#let trace(rows) = pad(right: -2.6em, grid(
  columns: (1.1em, 1em + 0.55em * calc.max(..rows.map(row => row.at(1).len())), 1fr),
  row-gutter: 0.45em,
  ..for (step, take, frontier) in rows { (small(str(step)), strong(take), entries(frontier)) },
))

#let trap(trap) = block(breakable: false, spacing: 0.75em, par(hanging-indent: 0.8em, {
  strong(trap.name + ": " + trap.credit)
  let is-new-line = true
  for (letter, lines, points) in trap.parts {
    if is-new-line or lines.len() > 1 { linebreak() } else { h(0.8em, weak: true) + sym.zws }
    is-new-line = lines.len() > 1
    "(" + letter + ")\u{a0}" + lines.map(entries).join(linebreak())
    small("\u{a0}[" + points + "]")
  }
}))

#let answers(key) = {
  block(breakable: false, above: 1.1em, below: 0.7em, {
    set block(spacing: 0.55em)
    task-heading(key)
    for part in key.parts {
      lettered(part, if "rows" in part { trace(part.rows) } else {
        part.text + if part.one_of_many { small[ _(or any other that does what is asked)_] }
      })
    }
  })
  if key.traps != () {
    block(stroke: (left: 1.5pt + luma(170)), inset: (left: 0.6em, y: 0.1em), text(0.92em, {
      block(sticky: true, below: 0.6em, emph[Likely wrong answers])
      key.traps.map(trap).join()
    }))
  }
  if key.solution != () {
    block(sticky: true, below: 0.6em, emph[Worked solution])
    blocks(key.solution)
  }
}
