// The look of the handouts. publish/typeset.py writes calls to the functions below.
// Everything is told apart by weight, rule or position, so that it survives a copier.

#let accent = rgb("#005a9c")
#let quiet = luma(70)
#let body-font = "Pretendard"

// Typst's own code colours are too pale to copy.
#let code-theme = {
  let entry(key, value) = "<key>" + key + "</key><string>" + value + "</string>"
  let rule(scope, colour, style) = ("<dict>", entry("scope", scope), "<key>settings</key><dict>",
    entry("foreground", colour), entry("fontStyle", style), "</dict></dict>").join()
  "<plist version=\"1.0\"><dict><key>settings</key><array><dict><key>settings</key><dict/></dict>"
  rule("keyword.control, keyword.declaration, storage.type.function", "#003f70", "bold")
  rule("string", "#0f5132", "")
  rule("constant", "#7a3500", "")
  rule("comment", "#444444", "")
  "</array></dict></plist>"
}

#let anchor(name) = [#metadata(none)#label(name)]
#let keep-with-next(body) = block(sticky: true, width: 100%, body)
#let box-title(title) = block(sticky: true, below: 0.9em, strong(title))

#let note(title, body) = block(
  width: 100%, inset: 10pt, stroke: 0.6pt + quiet, radius: 3pt, breakable: false,
  box-title(title) + body,
)

#let advanced(body) = block(
  width: 100%, inset: 10pt, above: 1.8em, stroke: (paint: quiet, thickness: 0.6pt, dash: "dashed"), body,
)

#let exercise(title, body, lines: 0) = block(width: 100%, above: 1.8em, breakable: false, sticky: lines == 0, {
  block(width: 100%, inset: (left: 10pt, y: 3pt), stroke: (left: 2.5pt + accent), box-title(title) + body)
  for _ in range(lines) { block(above: 7.5mm, below: 0pt, line(length: 100%, stroke: 0.3pt + luma(140))) }
})

#let solution(title, body) = block(
  width: 100%, inset: 10pt, stroke: 0.6pt + quiet, radius: 3pt, box-title(title) + body,
)

#let listing(code, language) = block(
  width: 100%, inset: 7pt, fill: luma(246), radius: 2pt, breakable: code.split("\n").len() > 20,
  raw(code, lang: language, block: true),
)

#let printed(output) = block(
  width: 100%, inset: (x: 7pt, y: 3pt), stroke: (left: 0.8pt + quiet), raw(output, block: true),
)

#let picture(file, alt) = align(center, image(file, alt: alt, width: 92mm))

#let captioned(body, caption) = block(width: 100%, breakable: false, {
  body
  set par(justify: false, leading: 0.65em)
  block(above: 0.5em, width: 100%, inset: (x: 12mm), align(center, text(9pt, caption)))
})

#let ruled(aligns, ..cells) = {
  set text(9pt, number-width: "tabular")
  set par(justify: false, leading: 0.6em)
  let cells = cells.pos()
  let columns = aligns.len()
  align(center, block(breakable: cells.len() > 16 * columns, stroke: (y: 0.9pt), table(
    columns: columns, align: aligns, inset: (x: 6pt, y: 5pt),
    stroke: (_, row) => (top: if row == 1 { 0.5pt } else if row > 1 { 0.25pt + luma(170) }),
    table.header(..cells.slice(0, columns).map(strong)), ..cells.slice(columns),
  )))
}

#let term(name, meaning) = block(breakable: false, spacing: 1.1em, {
  set text(9.5pt)
  block(below: 0.65em, strong(name))
  meaning
})

#let citation(number, body) = block(breakable: false, spacing: 0.95em, {
  set text(9.5pt)
  set par(justify: false, leading: 0.65em)
  grid(columns: (2.4em, 1fr), number, body)
})

#let handout(title: "", edition: "", course: (), topic: none, name-line: false, body) = {
  let running-head = context {
    let chapters = query(heading.where(level: 1, outlined: true))
    let begun = chapters.filter(chapter => chapter.location().page() <= here().page())
    if begun.len() > 0 and here().page() > 1 {
      set text(8.5pt, fill: quiet)
      [#title · #edition #h(1fr) #if begun.len() > 1 or topic != none { begun.last().body }]
      v(-0.7em)
      line(length: 100%, stroke: 0.4pt + quiet)
    }
  }
  let page-number = context if topic != none or here().page() > 1 {
    align(center, text(9pt, counter(page).display()))
  }
  set document(title: (title, topic, edition).filter(part => part != none).join(" · "), date: none)
  set page(paper: "a4", margin: (x: 22mm, top: 24mm, bottom: 20mm), header: running-head, footer: page-number)
  set text(10pt, font: body-font, lang: "ko", hyphenate: false, cjk-latin-spacing: none)
  set par(justify: true, leading: 0.85em, spacing: 1.3em)
  set list(spacing: 1em)
  set enum(spacing: 1em)
  show math.equation: set text(font: ("New Computer Modern Math", body-font), size: 1.05em)
  set raw(theme: bytes(code-theme))
  show raw: set text(font: ("DejaVu Sans Mono", body-font))
  show raw.where(block: true): set text(7.6pt)
  show raw.where(block: true): set par(justify: false, leading: 0.6em)
  show raw.where(block: false): set text(1.1em)
  show heading: set block(above: 1.9em, below: 1.1em)
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 3): set text(11pt)
  show heading.where(level: 1): chapter => {
    if topic == none { pagebreak(weak: true) }
    block(above: 1em, below: 1.2em, sticky: true, text(20pt, fill: accent, chapter.body))
  }

  if topic == none {
    v(60mm)
    text(28pt, weight: "bold", fill: accent, title)
    line(length: 100%, stroke: 1.5pt + accent)
    text(14pt, edition)
    v(1fr)
    for entry in course { par(justify: false, text(13pt, entry)) }
    v(30mm)
    pagebreak()
    block(below: 1.5em, text(20pt, weight: "bold", fill: accent)[차례])
    show outline.entry.where(level: 1): entry => block(above: 1.4em, sticky: true, strong(entry))
    columns(2, gutter: 10mm, text(9pt, outline(title: none, depth: 2, indent: 0.8em)))
  } else {
    par(justify: false, text(9pt, fill: quiet, (title, edition, ..course).join(" · ")))
    let blank = box(width: 38mm, stroke: (bottom: 0.5pt))
    if name-line { align(right)[학번 #blank #h(1em) 이름 #blank] }
  }
  body
}
