// A part: its prompt, and the place for its answer. layout.py has set the widths, in ems.
#import "style.typ": *

#let pen = 2.3em // the height of a line of handwriting
#let ring = box(width: 0.96em, height: 0.96em, baseline: 0.17em, radius: 50%, stroke: outline)
#let tick-box = box(width: 0.96em, height: 0.96em, baseline: 0.17em, stroke: outline)
#let blank(width) = block(width: width * 1em, height: pen, stroke: outline, above: 0.4em)
#let in-lines(pieces, gap) = par(leading: 0.65em, pieces.join(h(gap, weak: true) + sym.zws))

#let options(labels, mark) = in-lines(labels.map(label => box(mark + "\u{a0}" + label)), 1.1em)

#let cell((label, default), width, labelled) = box(width: width * 1em, {
  if labelled { align(center, if default == "" { label } else [#label #small[now #default]]) }
  blank(width)
})

// Each row's options start at the same place; short rows stand side by side.
#let matching(field) = in-lines(field.cells.map(((label, _)) => box(stack(
  dir: ltr,
  block(width: field.head * 1em, inset: (top: 0.13em, right: 0.4em), label),
  block(width: (field.row - field.head) * 1em, options(field.options, ring)),
))), 1.2em)

#let trace(field) = table(
  columns: (2.6em, 20%, 1fr),
  rows: (auto, auto, pen),
  align: (center + horizon, horizon, horizon),
  inset: (x: 0.3em, y: 0.35em),
  stroke: hairline,
  fill: (_, y) => if y < 2 { shade },
  [*Step*], [*Path taken*], [*Frontier afterwards:* each path with its #field.value, in any order],
  small[e.g.], small(field.example.first()),
  small[#field.example.last() #h(1fr) #box[Dashes are optional. Leave spare rows empty.]],
  ..range(1, field.rows + 1).map(step => (small(str(step)), none, none)).flatten(),
)

#let answer(field) = {
  if field.type in ("number", "sequence") { blank(field.width) }
  else if field.type == "choice" { options(field.options, ring) }
  else if field.type == "selection" { options(field.options, tick-box) }
  else if field.type == "trace" { trace(field) }
  else if field.options != () { matching(field) }
  else { in-lines(field.cells.map(each => cell(each, field.cell, field.labelled)), 0.4em) }
}

#let part(part) = {
  let field = part.field
  let prompt = part.prompt + if field.hint != "" { " " + box(small(emph("(" + field.hint + ")"))) }
  lettered(part, if field.prompt_width == none {
    par(prompt)
    block(inset: (right: -2.6em), width: 100%, above: 0.65em, answer(field)) // under the points too
  } else {
    stack(dir: ltr, spacing: 1em, block(width: field.prompt_width * 1em, prompt), block(width: field.width * 1em, answer(field)))
  })
}
