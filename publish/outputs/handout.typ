// The look of the handouts. typeset.py writes calls to the functions below.
// Everything is told apart by weight, rule or position, so that it survives a copier.

#let accent = rgb("#005a9c")
#let quiet = luma(70)
#let body-font = ("Pretendard", "Noto Sans CJK KR", "STIX Two Math")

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

// Kept on one page unless it is tall, when it might not fit on any.
#let together(sticky: false, above: auto, below: auto, make) = block(sticky: sticky, above: above, below: below, width: 100%, layout(page => {
  make(measure(make(true), width: page.width).height > 110mm)
}))

#let note(title, body) = together(tall => block(
  width: 100%, inset: 10pt, stroke: 0.6pt + quiet, radius: 3pt, breakable: tall,
  if title != none { box-title(title) } + body,
))

#let quotation(body) = block(width: 100%, inset: (left: 12pt, y: 3pt), stroke: (left: 1.5pt + luma(170)), body)
#let rule = block(width: 100%, inset: (y: 4pt), line(length: 100%, stroke: 0.4pt + quiet))

// Shrinks what is wider than the room it has.
#let fitted(body) = layout(room => {
  let width = measure(body).width
  if width > room.width { scale(room.width / width * 100%, reflow: true, box(width: width, body)) } else { body }
})

#let equation(formula, number) = block(width: 100%, breakable: false, if number == none { fitted(formula) } else {
  grid(columns: (3em, 1fr, 3em), align: (left, center + horizon, right + horizon), [], fitted(formula), [(#number)])
})

#let advanced(body) = block(
  width: 100%, inset: 10pt, above: 1.8em, stroke: (paint: quiet, thickness: 0.6pt, dash: "dashed"), body,
)

#let room(lines) = for line in range(lines) {
  // Two lines stay with the question; the rest may run on to the next page.
  block(above: 0pt, below: if line == lines - 1 { 1.2em } else { 0pt }, height: 7.5mm, width: 100%, breakable: false, sticky: line in (0, lines - 2) and lines > 1, stroke: (bottom: 0.3pt + luma(140)))
}

#let exercise(title, body, lines: 0, solved: false) = {
  together(above: 1.6em, below: if lines > 0 { 0pt } else { auto }, sticky: solved or lines > 0, tall => block(
    width: 100%, breakable: tall, inset: (left: 10pt, y: 3pt), stroke: (left: 2.5pt + accent), box-title(title) + body,
  ))
  room(lines)
}

#let blank(answer) = box(inset: (x: 3pt), outset: (bottom: 3pt), stroke: (bottom: 0.5pt),
  if answer == none { box(width: 24mm, height: 1.4em) } else { text(fill: accent, strong(answer)) },
)
#let filled(body) = block(width: 100%, inset: (left: 8pt, y: 2pt), stroke: (left: 1.5pt + accent), text(fill: accent, body))

#let form(..entries) = block(height: 1fr, table(
  columns: (24mm, 1fr), rows: entries.pos().chunks(2).map(_ => 1fr), stroke: 0.5pt, inset: 6pt,
  ..entries.pos().chunks(2).map(((name, prompt)) => (strong(name), text(8pt, fill: quiet, prompt))).flatten(),
))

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

// `size` is a width, or a number by which to multiply the file's own.
#let picture(file, alt, size) = layout(room => {
  let own = measure(image(file))
  let width = if type(size) == float { own.width * size } else if type(size) == ratio { room.width * size } else { size }
  align(center, image(file, alt: alt, width: calc.min(width, room.width, 190mm * (own.width / own.height))))
})

#let captioned(body, caption) = together(tall => block(width: 100%, breakable: tall, {
  body
  set par(justify: false, leading: 0.65em)
  block(above: 0.5em, width: 100%, inset: (x: 12mm), align(center, text(9pt, caption)))
}))

// A figure that does not fit waits for the next page, and the text fills this one.
#let afloat(body) = place(auto, float: true, clearance: 1.4em, body)

// A `rigid` table does not wrap its entries, and so is shrunk if it is too wide.
#let ruled(columns, head-rows, head, cells, caption, rigid) = {
  set text(9pt, number-width: "tabular")
  set par(justify: false, leading: 0.6em)
  if caption != none { block(sticky: true, below: 0.8em, width: 100%, align(center, caption)) }
  let whole(tall) = block(breakable: tall, stroke: (y: 0.9pt), table(
    columns: columns, inset: (x: 6pt, y: 4pt),
    stroke: (_, row) => (top: if row == 0 { none } else if row == head-rows { 0.5pt } else { 0.25pt + luma(170) }),
    table.header(..head), ..cells,
  ))
  together(tall => align(center, if rigid { fitted(whole(tall)) } else { whole(tall) }))
}

#let term(name, meaning) = block(breakable: false, spacing: 1.1em, {
  block(below: 0.65em, strong(name))
  meaning
})

// One paragraph a term, so that the list runs on from any point of a page.
#let short-term(name, meaning) = block(spacing: 0.75em, breakable: false, {
  set text(8.5pt)
  set par(justify: false, leading: 0.55em, hanging-indent: 1em)
  par(strong(name) + h(0.6em) + meaning)
})

#let citation(number, body) = block(breakable: false, spacing: 0.75em, {
  set text(8.5pt)
  set par(justify: false, leading: 0.65em)
  grid(columns: (2.4em, 1fr), number, body)
})

#let name-fields = {
  let field = box(width: 38mm, stroke: (bottom: 0.5pt))
  align(right)[학번 #field #h(1em) 이름 #field]
}

#let typography(body) = {
  set text(10pt, font: body-font, lang: "ko", hyphenate: false, cjk-latin-spacing: none)
  set par(justify: true, leading: 0.78em, spacing: 1.2em)
  set list(spacing: 1em, marker: ([•], [–], [·]))
  show footnote.entry: set text(8.5pt)
  set enum(spacing: 1em)
  show math.equation: set text(font: ("New Computer Modern Math", ..body-font), size: 1.05em)
  set raw(theme: bytes(code-theme))
  show raw: set text(font: ("DejaVu Sans Mono", ..body-font))
  show raw.where(block: true): set text(7.6pt)
  show raw.where(block: true): set par(justify: false, leading: 0.6em)
  show raw.where(block: false): set text(1.1em)
  show heading: set block(above: 1.9em, below: 1.1em)
  show heading.where(level: 2): set text(13pt)
  show heading.where(level: 3): set text(11pt)
  body
}

#let sheet(title, byline, name-line, body) = {
  set document(title: title, date: none)
  set page(paper: "a4", margin: (x: 20mm, top: 16mm, bottom: 18mm), footer: context text(8pt, fill: quiet, font: body-font)[
    #grid(columns: (1fr, auto), gutter: 1em, byline, [#title · #counter(page).display("1 / 1", both: true)])
  ])
  show: typography
  set par(justify: false)
  show heading: set block(above: 1.5em, below: 0.9em)
  block(below: 1.5em, text(16pt, weight: "bold", fill: accent, title))
  if name-line { name-fields }
  body
}

#let handout(title: "", edition: "", course: (), topic: none, name-line: false, body) = {
  let running-head = context {
    let chapters = query(heading.where(level: 1, outlined: true))
    let begun = chapters.filter(chapter => chapter.location().page() <= here().page())
    if begun.len() > 0 and here().page() > 1 {
      set text(8.5pt, fill: quiet, font: body-font)
      [#(..course.slice(0, calc.min(1, course.len())), title, edition).join(" · ") #h(1fr) #if begun.len() > 1 or topic != none { begun.last().body }]
      v(-0.7em)
      line(length: 100%, stroke: 0.4pt + quiet)
    }
  }
  let page-number = context if topic != none or here().page() > 1 {
    align(center, text(9pt, font: body-font, counter(page).display()))
  }
  set document(title: (title, topic, edition).filter(part => part != none).join(" · "), date: none)
  set page(paper: "a4", margin: (x: 22mm, top: 22mm, bottom: 18mm), header: running-head, footer: page-number)
  show: typography
  show heading.where(level: 1): chapter => {
    place.flush()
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
    if name-line { name-fields }
  }
  body
}
