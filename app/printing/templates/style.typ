// Fonts, pages and the small pieces that sheets and keys share.

// Typst brings the first two, so questions look the same on every machine.
#let fonts = ("Libertinus Serif", "New Computer Modern Math")
// For people's own text. After these, Typst tries every font on the machine.
#let own-fonts = (
  "Libertinus Serif", "Noto Serif", "Noto Naskh Arabic", "Noto Sans CJK SC", "DejaVu Sans",
)
#let quiet = luma(70)
#let hairline = 0.4pt + luma(110)
#let outline = 0.6pt + black
#let shade = luma(236)

#let read-data() = json("data.json")
#let small(body) = text(0.85em, fill: quiet, body)
#let mono(body) = text(font: "DejaVu Sans Mono", 0.9em, body)

// A name or a title. The isolate keeps its direction from reordering what is beside it.
#let own(words) = text(font: own-fonts, {
  if words.rtl { "\u{2067}" + words.text + "\u{2069}" } else { words.text }
})
#let given(..all) = all.pos().filter(words => words.text != "").map(own)

// One line, cut off where it is wider than its place.
#let clipped(body) = block(width: 100%, height: 0.7em, clip: true, outset: (y: 0.4em), body)

// Typst reuses the layout of whatever has the same content and styles as in the last copy. The
// header is a style, so it looks up whose copy this is and does not contain it.
#let header = context for head in query(<running-head>).map(found => found.value) {
  head.body
  place(bottom + right, dx: -head.corner, [Page #here().page() of #counter(page).final().first()])
}

#let running-head(cover, copy, banner, qr) = {
  let corner = if qr == none { 0mm } else { 14mm }
  let lines = ([#banner#own(cover.running)], given(copy.label, copy.running).join[ · ])
  (corner: corner, body: block(width: 100%, height: 11mm, inset: (right: corner), {
    let words = stack(spacing: 0.6em, ..lines.filter(line => line != none).map(clipped))
    place(bottom, block(width: 100% - 15em, words))
    place(bottom + right, dy: -1.3em, text(1.15em, mono(copy.code)))
    if qr != none { place(right, dx: corner, image(bytes(qr), width: 11mm, height: 11mm)) }
  }))
}

#let pages(data, banner: none, qr: none, body) = {
  let ((width, height), size) = (data.paper, data.size * 1pt)
  let in-margin = text.with(calc.clamp(0.75 * data.size, 9, 12) * 1pt)
  set document(title: data.cover.title.text, date: none)
  set text(font: fonts, size: size, lang: "en")
  set par(leading: 0.52em, spacing: 0.75em, linebreaks: "simple")
  set list(indent: 0.2em, spacing: 0.6em)
  set page(
    width: width * 1pt,
    height: height * 1pt,
    margin: data.margins.pairs().map(((side, length)) => (side, length * 1pt)).to-dict(),
    header-ascent: 2.5mm,
    header: in-margin(header),
  )
  [#metadata(running-head(data.cover, data.copy, banner, qr))<running-head>]
  body
}

#let task-heading(task, note: none) = block(
  width: 100%, sticky: true, below: 0.7em, inset: (top: 0.5em), stroke: (top: 0.9pt),
  strong[#text(1.15em)[#task.number.#h(0.5em)#task.title]#note#h(1fr)#task.worth],
)

// A part's letter and its points stand in the margins of its block.
#let lettered(part, body, breakable: false) = {
  block(width: 100%, breakable: breakable, inset: (left: 1.8em, right: 2.6em), {
    place(dx: -1.8em, strong("(" + part.letter + ")"))
    place(right, dx: 2.6em, small("[" + part.points + "]"))
    body
  })
}
