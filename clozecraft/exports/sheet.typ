// The user's text comes as JSON strings, which Typst shows and never evaluates.
#let data = json(bytes(sys.inputs.data))
// The PDF standard asks for a date. A fixed one keeps the file the same every time.
#let date = datetime(year: 2000, month: 1, day: 1)
#set document(title: data.sheets.first().title, keywords: data.signature, date: date)
#set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 11.5pt, ligatures: false)
#set par(leading: 0.8em, spacing: 1.15em)
#show heading: set block(above: 1.5em, below: 0.9em)
// A word wider than the page may break anywhere.
#show regex("\S{60,}"): it => it.text.clusters().chunks(20).map(array.join).intersperse(box()).join()

#let rule(width) = box(width: width, height: 0.7em, stroke: (bottom: 0.5pt))
#let gap(number) = box[#strong("(" + str(number) + ")")#h(0.2em)#rule(4em)]
#let masthead(title, version) = grid(
  columns: (1fr, auto), column-gutter: 1em, align: bottom,
  text(18pt, weight: "bold", title), text(13pt, version),
)

#let options(section, row) = block(breakable: false, spacing: 0.85em, grid(
  columns: (2.4em, 1fr, if row.marks == "" { 0pt } else { 4em }),
  strong("(" + str(row.number) + ")"),
  grid(columns: (1fr,) * section.columns, column-gutter: 0.6em, row-gutter: 0.7em, ..row.options),
  align(right, text(9.5pt, row.marks)),
))

#let exam(sheet) = page(
  paper: "a4", margin: (x: 2.1cm, y: 2.2cm),
  footer: context text(9pt)[#sheet.version #h(1fr) #counter(page).display()],
  {
    counter(page).update(1)
    masthead(sheet.title, sheet.version)
    block(above: 2em)[
      Name: #rule(1fr) #h(1em) Class: #rule(4em) #h(1em) Date: #rule(6em)
      #h(1em) Score: #rule(2.5em) / #sheet.marks
    ]
    line(length: 100%, stroke: 1pt)
    block(sticky: true, emph(data.instruction))
    for section in sheet.sections {
      if section.title != "" { heading(level: 2, section.title) }
      for parts in section.paragraphs {
        block(sticky: section.rows.len() == 1, par(
          parts.map(part => if type(part) == int { gap(part) } else { [#part] }).join(),
        ))
      }
      // Options that fit on one page are not parted.
      let lines = section.rows.map(row => calc.ceil(row.options.len() / section.columns))
      block(breakable: lines.sum(default: 0) > 25, above: 1.4em, {
        for row in section.rows { options(section, row) }
      })
      v(0.6em)
    }
  },
)

#let key(sheet) = page(paper: "a4", margin: (x: 2.1cm, y: 2.2cm), {
  masthead("Answer key: " + sheet.title, sheet.version)
  table(
    columns: (auto, auto, 1fr), inset: (x: 0.8em, y: 0.45em), stroke: (x, y) => (bottom: 0.3pt),
    table.header(strong[Gap], strong[Letter], strong[Answer]),
    ..sheet.key.map(((number, letters, words)) => (str(number), strong(letters), words)).flatten(),
  )
})

#for sheet in data.sheets { if data.key { key(sheet) } else { exam(sheet) } }
