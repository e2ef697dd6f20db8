// Draws model.py. The user's text comes as JSON strings, which Typst shows and never evaluates.
#let data = json(bytes(sys.inputs.data))
// The PDF standard asks for a date. A fixed one keeps the file the same every time.
#let date = datetime(year: 2000, month: 1, day: 1)
#set document(title: data.sheets.first().title, keywords: data.signature, date: date)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 11.5pt, ligatures: false)
// Every line is as high as paging.py takes it to be, whatever its font.
#set text(top-edge: 8pt, bottom-edge: -2pt)
#set par(leading: data.line * 1pt - 10pt, spacing: data.line * 1pt - 3pt)
// A word wider than the page may break anywhere.
#show regex("\S{60,}"): it => it.text.clusters().chunks(20).map(array.join).intersperse(box()).join()

#let rule(width) = box(width: width, height: 0.7em, stroke: (bottom: 0.5pt))
#let number(n) = strong("(" + str(n) + ")")
#let directed(is-rtl, body) = {
  set text(dir: if is-rtl { rtl } else { ltr })
  body
}
#let code(body) = text(font: "DejaVu Sans Mono", size: 9pt, body)
#let styles = (bold: strong, italic: emph, underline: underline, code: code)

// Draws formulas.py.
#let drawn(node) = {
  let parts = node.parts.map(drawn)
  let given(part) = if part != [] { part }
  let (shape, signs) = (node.shape, node.text)
  if shape == "row" { parts.sum(default: []) }
  else if shape == "letters" or shape == "sign" { [#symbol(signs)] }
  else if shape == "text" { math.upright(signs) }
  else if shape == "name" { math.op(signs, limits: signs in ("lim", "max", "min")) }
  else if shape == "space" { h(0.2em) }
  else if shape == "fraction" { math.frac(..parts) }
  else if shape == "root" { math.root(given(parts.last()), parts.first()) }
  else if shape == "accent" { math.accent(parts.first(), signs) }
  else if shape == "box" { box(stroke: 0.5pt, inset: 2pt, math.equation(parts.first())) }
  else if shape == "table" { math.mat(delim: none, ..node.parts.map(row => row.parts.map(drawn))) }
  else if shape == "fenced" {
    let (opening, closing) = signs.clusters().map(sign => if sign != " " { [#symbol(sign)] })
    math.lr(opening + parts.first() + closing)
  } else {
    let base = if shape == "limits" { math.limits(parts.first()) } else { parts.first() }
    math.attach(base, b: given(parts.at(1)), t: given(parts.at(2)))
  }
}

#let inline(pieces) = for piece in pieces {
  if piece.is == "Run" {
    piece.styles.fold([#piece.text], (body, style) => styles.at(style)(body))
  } else if piece.is == "Picture" {
    let content = bytes(json(bytes(sys.inputs.at(piece.data))))
    box(image(content, width: piece.width * 1pt, height: piece.height * 1pt, alt: piece.description))
  } else if piece.is == "Formula" {
    let is-alone = piece.is_display and pieces.len() == 1
    if piece.tree == none { [#piece.typed] } else {
      text(dir: ltr, math.equation(block: is-alone, alt: piece.tex, drawn(piece.tree)))
    }
  } else {
    let line = if piece.filled == () { rule(piece.width * 1pt) } else {
      let pad = if piece.stem == "" [~~]
      underline(offset: 2pt, emph[#pad#inline(piece.filled)#pad])
    }
    box[#number(piece.number)#h(0.2em)#piece.stem#line]
  }
}

#let paragraph(it) = directed(it.is_rtl, {
  let body = inline(it.pieces)
  if it.kind == "heading" {
    block(sticky: true, above: 1.6em, width: 100%, text(12.5pt, strong(body)))
  } else if it.kind == "caption" {
    block(width: 100%, align(center, text(10pt, body)))
  } else if it.kind == "listing" {
    show " ": "\u{a0}"
    block(width: 100%, inset: (left: 1em, y: 4pt), stroke: (left: 0.5pt), code(body))
  } else if it.pieces.all(piece => piece.is == "Picture") {
    block(sticky: true, width: 100%, align(center, body))
  } else {
    block(width: 100%, body)
  }
})

#let cell(it) = {
  let body = [#(it.letter + ". ")#inline(it.pieces)]
  if it.is_chosen { box(stroke: 0.7pt, radius: 6pt, outset: 3pt, body) } else { body }
}

#let options(row) = directed(row.is_rtl, block(breakable: false, spacing: 8pt, grid(
  columns: (data.number_width * 1pt, 1fr, if row.marks == "" { 0pt } else { data.marks_width * 1pt }),
  number(row.number),
  grid(columns: (1fr,) * row.columns, column-gutter: 0.5em, row-gutter: 6pt, ..row.cells.map(cell)),
  align(end, text(9.5pt, row.marks)),
)))

#let word-box(words) = directed(words.first().is_rtl, block(
  width: 100%, stroke: 0.7pt, radius: 3pt, inset: 9pt, breakable: words.len() > 100, sticky: true,
  align(center, words.map(word => box(inset: (x: 0.8em), inline(word.pieces))).join(" ")),
))

#let section(it, sheet, is-first) = context {
  let body = {
    if it.heading != none {
      directed(it.heading.is_rtl, block(width: 100%, heading(level: 2, inline(it.heading.pieces))))
    }
    for line in it.instructions { emph(paragraph(line)) }
    if it.box != () { word-box(it.box) }
    for block in it.blocks { paragraph(block) }
    if it.rows != () { v(14pt, weak: true) }
    for row in it.rows { options(row) }
  }
  let (width, height) = sheet.page.map(side => (side - 2 * data.margin) * 1pt)
  // The first would otherwise leave the title alone on its page if it ran over.
  let is-long = is-first or measure(body, width: width).height > height
  block(breakable: is-long, width: 100%, above: if it.heading == none { 16pt } else { 24pt }, body)
}

#let pages(sheet, title, body) = {
  set text(lang: sheet.language, dir: if sheet.is_rtl { rtl } else { ltr })
  let footer = context text(9pt)[#sheet.version #h(1em) #sheet.printing #h(1fr) #counter(page).display()]
  let (width, height) = sheet.page.map(side => side * 1pt)
  page(width: width, height: height, margin: data.margin * 1pt, footer: footer, {
    counter(page).update(1)
    grid(
      columns: (1fr, auto), column-gutter: 1em, align: bottom,
      text(18pt, weight: "bold", top-edge: 14pt, title), text(13pt, sheet.version),
    )
    body
  })
}

#let exam(sheet) = pages(sheet, sheet.title, {
  let field((label, width, after)) = [#label: #rule(if width > 100 { 1fr } else { width * 1pt })#after]
  block(above: 2em, sheet.fields.map(field).join(h(1em)))
  line(length: 100%, stroke: 1pt)
  for (n, it) in sheet.sections.enumerate() { section(it, sheet, n == 0) }
})

#let key(sheet) = pages(sheet, sheet.key_title, for part in sheet.key {
  if part.heading != "" { block(above: 2em, sticky: true, heading(level: 2, part.heading)) }
  let has-letters = part.lines.any(it => it.letters != "")
  let header = ("gap", "letter", "answer").map(name => {
    if name != "letter" or has-letters { strong(sheet.labels.at(name)) }
  })
  let line(it) = (str(it.number), strong(it.letters), {
    inline(it.answer)
    for remark in it.feedback { linebreak() + text(10pt, inline(remark)) }
  })
  table(
    columns: (auto, auto, 1fr), inset: (x: 0.8em, y: 0.4em), stroke: (x, y) => (bottom: 0.3pt),
    table.header(..header), ..part.lines.map(line).flatten(),
  )
})

#for sheet in data.sheets { if data.key { key(sheet) } else { exam(sheet) } }
