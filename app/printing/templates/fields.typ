// A part: its prompt, and the place for its answer. layout.py has set the widths, in ems.
#import "style.typ": *

#let pen = 2.3em // the height of a line of handwriting
// A mark sticks out of its line, which so stays level with the text beside it.
#let mark = box.with(width: 0.96em, height: 0.64em, outset: (y: 0.16em), stroke: outline)
#let ring = mark(radius: 0.48em)
#let tick-box = mark()
#let blank(width) = block(width: width * 1em, height: pen, stroke: outline, above: 0.4em)
#let in-lines(pieces, gap, leading: 0.85em) = {
  par(leading: leading, pieces.join(h(gap, weak: true) + sym.zws))
}

#let options(labels, mark, is-list: false) = {
  let pieces = labels.map(label => box(mark + h(0.35em) + label))
  in-lines(if is-list { (pieces.join(linebreak()),) } else { pieces }, 1.1em)
}

#let cell((label, default), width, labelled) = box(width: width * 1em, {
  if labelled { align(center, if default == "" { label } else [#label #small[now #default]]) }
  blank(width)
})

// Each row's options start at the same place; short rows stand side by side.
#let matching(field) = in-lines(field.cells.map(((label, _)) => box(stack(
  dir: ltr,
  block(width: field.head * 1em, inset: (right: 0.4em), label),
  block(width: (field.row - field.head) * 1em, options(field.options, ring)),
))), 1.2em, leading: if field.wraps { 1.5em } else { 0.85em })

#let trace(field) = table(
  columns: (2.6em, 20%, 1fr),
  rows: (auto, auto, field.row * 1em),
  align: (center + horizon, horizon, horizon),
  inset: (x: 0.3em, y: 0.35em),
  stroke: hairline,
  fill: (_, y) => if y < 2 { shade },
  table.header(
    [*Step*], [*Path taken*], [*Frontier afterwards:* each path with its #field.value],
    small[e.g.], small(field.example.first()),
    small[#field.example.last() #h(1fr) #box[Any order. Dashes are optional.]],
  ),
  ..range(1, field.rows + 1).map(step => (small(str(step)), none, none)).flatten(),
)

#let answer(field) = {
  if field.type in ("number", "sequence", "words") { blank(field.width) }
  else if field.type == "choice" { options(field.options, ring, is-list: field.is_list) }
  else if field.type == "selection" { options(field.options, tick-box, is-list: field.is_list) }
  else if field.type == "trace" { trace(field) }
  else if field.options != () { matching(field) }
  else { in-lines(field.cells.map(each => cell(each, field.cell, field.labelled)), 0.4em) }
}

#let part(part) = {
  let field = part.field
  let prompt = part.prompt + if field.hint != "" { " " + box(small(emph("(" + field.hint + ")"))) }
  lettered(part, breakable: field.type == "trace", if field.prompt_width == none {
    block(sticky: true, prompt)
    // The answer may reach under the points.
    block(inset: (right: -2.6em, bottom: 0.15em), width: 100%, above: 0.8em, answer(field))
  } else {
    stack(
      dir: ltr,
      spacing: 1em,
      block(width: field.prompt_width * 1em, prompt),
      block(width: field.width * 1em, answer(field)),
    )
  })
}
