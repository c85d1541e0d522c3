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

#let read-data() = json(bytes(sys.inputs.data))
#let small(body) = text(0.85em, fill: quiet, body)
#let mono(body) = text(font: "DejaVu Sans Mono", 0.9em, body)

// A name or a title. The isolate keeps its direction from reordering what is beside it.
#let own(words) = text(font: own-fonts, if words.rtl { "\u{2067}" + words.text + "\u{2069}" } else { words.text })
#let given(..all) = all.pos().filter(words => words.text != "").map(own)

// One line, cut off where it is wider than its place.
#let clipped(body) = block(width: 100%, height: 0.7em, clip: true, outset: (y: 0.4em), body)

#let pages(data, size: 10pt, banner: none, qr: none, body) = {
  let (cover, copy, large) = data
  let margin-size = if large { 11pt } else { 9pt }
  let whose = given(copy.label, copy.running).join[ · ]
  set document(title: cover.title.text)
  set text(font: fonts, size: if large { 16pt } else { size }, lang: "en")
  set par(leading: 0.52em, spacing: 0.75em)
  set list(indent: 0.2em, spacing: 0.6em)
  set page(
    paper: data.paper,
    margin: (x: 15mm, top: if qr == none { 18mm } else { 22mm }, bottom: 15mm),
    header-ascent: 3mm,
    header: text(margin-size, grid(
      columns: (1fr, auto, auto),
      align: bottom,
      pad(right: 4mm, stack(spacing: 0.6em, clipped[#banner#own(cover.running)], ..if whose != none { (clipped(whose),) })),
      text(1.15em, mono(copy.code)),
      if qr != none { pad(left: 3mm, image(bytes(qr), width: 12mm)) },
    )),
    footer: context align(center, text(margin-size)[Page #here().page() of #counter(page).final().first()]),
  )
  body
}

#let task-heading(task, note: none) = block(
  width: 100%, sticky: true, below: 0.6em, inset: (top: 0.5em), stroke: (top: 0.9pt),
)[#text(1.15em, weight: "bold")[#task.number#h(0.6em)#task.title] #note #h(1fr) #box(strong(task.worth))]
