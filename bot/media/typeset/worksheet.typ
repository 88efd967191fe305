// Worksheets and keys, on A4 or on a phone. Everything shown is built from data: there is no `eval` here.
// It follows figure.typ, which defines `figure-of`.
#let data = json(bytes(sys.inputs.data))
#let phone = data.paper == "phone"
#let ink = rgb("#1f4e79")
#let grey = luma(95)
#let colours = (passed: rgb("#1b6e3c"), failed: rgb("#b3261e"), unchecked: grey)

#set document(title: data.sheets.first().name, date: none)
#set text(font: data.fonts, size: if phone { 11.5pt } else { 12pt }, lang: data.language)
#set par(leading: 0.7em, spacing: 0.9em)
#set page(..if phone { (width: 92mm, height: auto, margin: 6mm) } else { (paper: "a4", margin: (x: 20mm, y: 22mm)) })
#show math.equation: set text(font: ("New Computer Modern Math", ..data.fonts))
#show raw: set text(font: ("DejaVu Sans Mono", ..data.fonts))

#let formula(node, small: false) = {
  if node == none { return [] }
  let (kind, parts) = (node.kind, node.parts)
  let part(place) = formula(parts.at(place), small: small)
  let script(place) = if parts.at(place) != none { formula(parts.at(place), small: true) }
  if kind == "row" {
    parts.map(formula.with(small: small)).join()
  } else if kind == "symbol" {
    [#symbol(node.text)]
  } else if kind == "number" {
    text(node.text)
  } else if kind == "text" {
    math.class("normal", math.upright(text(font: data.fonts, node.text.replace(" ", "\u{a0}"))))
  } else if kind == "function" {
    math.op(node.text, limits: node.text in ("lim", "min", "max"))
  } else if kind == "space" {
    h((thin: 0.17em, word: 0.3em, wide: 1em).at(node.text))
  } else if kind == "fraction" {
    // Pupils read full-size fractions more easily than the small ones of running text.
    let fraction = math.frac(script(0), script(1))
    if small { fraction } else { math.display(fraction) }
  } else if kind == "binomial" {
    math.binom(part(0), part(1))
  } else if kind == "root" {
    math.root(script(1), part(0))
  } else if kind == "scripts" {
    math.attach(part(0), b: script(1), t: script(2))
  } else if kind == "fence" {
    // The classes keep the outward brackets of ]a ; b[ spaced as brackets.
    let side(place, class) = if parts.at(place) != none { math.class(class, part(place)) }
    math.lr(side(0, "opening") + part(1) + side(2, "closing"))
  } else if kind == "accent" {
    let marks = (arrow: math.arrow, hat: math.hat, tilde: math.tilde, dot: math.dot, ddot: math.dot.double)
    let lines = (
      bar: math.overline, underline: math.underline, cancel: math.cancel, overbrace: math.overbrace,
      underbrace: math.underbrace, box: body => box(stroke: 0.5pt, inset: (x: 2pt), outset: (y: 3pt), $body$),
    )
    if node.text in marks { math.accent(part(0), marks.at(node.text)) } else { lines.at(node.text)(part(0)) }
  } else if kind == "style" {
    (double: math.bb, script: math.cal, bold: math.bold, upright: math.upright, italic: math.italic).at(node.text)(part(0))
  } else if node.text == "ruled" {
    let cells = parts.map(row => row.parts.map(cell => math.equation(formula(cell))))
    box(table(columns: cells.first().len(), align: center + horizon, stroke: 0.5pt, inset: 0.6em, ..cells.flatten()))
  } else {
    let rows = parts.map(row => row.parts.map(formula))
    if node.text == "aligned" { rows = rows.map(row => (row.join($&$.body),)) }
    math.display(math.mat(delim: none, align: if node.text == "centre" { center } else { left }, row-gap: 0.35em, ..rows))
  }
}

// Whatever is wider than the page is made smaller, never cut off.
#let fitted(body, width) = context {
  let needed = measure(body).width
  if needed <= width { body } else { box(scale(width / needed * 100%, reflow: true, box(width: needed, body))) }
}

#let piece(item, width) = {
  if item.style == "bold" { strong(item.text) }
  else if item.style == "italic" { emph(item.text) }
  else if item.style == "code" { raw(item.text) }
  else if item.style == "plain" { item.text }
  else {
    let body = math.equation(alt: item.text, formula(item.formula))
    let whole = if item.tall { text(top-edge: "bounds", bottom-edge: "bounds", body) } else { body }
    if item.style == "display" {
      block(width: 100%, align(center, fitted(whole, width)))
    } else {
      // A long chain of equalities may break at its signs. A short formula stays on one line.
      context if measure(body).width > width and item.formula.kind == "row" { whole } else { box(fitted(whole, width)) }
    }
  }
}

#let written(blocks, lead: none) = layout(room => {
  let line(pieces) = for (place, item) in pieces.enumerate() {
    let follows = if place > 0 { pieces.at(place - 1).style }
    if follows == "display" { item.text = item.text.trim(at: start) }
    // A word joiner keeps a full stop on the line of its formula.
    if follows == "formula" and item.text.starts-with(regex("[.,;:?!)，。、？\u{a0}]")) { "\u{2060}" }
    piece(item, room.width)
  }
  if lead != none { lead + [ ] }
  for (place, item) in blocks.enumerate() {
    if place > 0 { parbreak() }
    if item.kind == "table" {
      block(fitted(table(
        columns: item.rows.first().len(), align: center + horizon, stroke: 0.5pt + grey, inset: 0.55em,
        ..item.rows.map(row => row.map(cell => [#line(cell)])).flatten(),
      ), room.width))
    } else if item.kind == "code" {
      block(fill: luma(243), inset: 0.6em, raw(block: true, item.rows.map(row => row.first().first().text).join("\n")))
    } else {
      let lines = item.rows.map(row => row.first())
      for (number, pieces) in lines.enumerate() {
        let apart = number > 0 and (lines.at(number - 1).last(), pieces.first()).any(item => item.style == "display")
        if number > 0 and not apart { linebreak() }
        line(pieces)
      }
    }
  }
})

#let drawn(figure) = if figure != none {
  layout(room => block(width: 100%, align(if phone { center } else { left }, fitted(figure-of(figure), room.width))))
}

#let stands-beside(figure) = figure != none and not phone and figure.width <= 230

#let with-figure(body, figure) = if stands-beside(figure) {
  grid(columns: (1fr, auto), column-gutter: 1.2em, body, figure-of(figure))
} else {
  body
  drawn(figure)
}

// The options take as many columns as fit.
#let options(choices) = if choices != () {
  let cells = choices.map(((letter, body)) => written(body, lead: text(fill: ink, weight: "bold", letter + ".")))
  layout(room => {
    let pieces = choices.map(((_, body)) => body.map(each => each.rows.flatten()).flatten())
    let widths = pieces.map(line => measure([#line.map(each => piece(each, 100cm)).join()]).width)
    let widest = calc.max(..widths) + 2.5em.to-absolute()
    let columns = (choices.len(), 2, 1).find(count => count == 1 or count * widest <= room.width)
    block(grid(columns: (1fr,) * columns, row-gutter: 0.9em, align: horizon, ..cells))
  })
}

#let ruled(count) = block(above: 0.3em, for _ in range(count) {
  block(spacing: 0pt, width: 100%, height: 8mm, stroke: (bottom: (paint: grey, thickness: 0.5pt, dash: "dotted")))
})

#let with-points(body, points, narrow: false) = {
  let label = text(size: 0.85em, fill: grey, "(" + points + ")")
  if points == "" { body } else if narrow {
    body
    block(above: 0.6em, width: 100%, align(right, label))
  } else {
    grid(columns: (1fr, 4.8em), align: (left, right), body, label)
  }
}

#let key(item) = {
  block(fill: rgb("#eef4fa"), inset: 0.55em, radius: 3pt, width: 100%, {
    written(item.answer, lead: strong(data.words.answer))
    block(above: 0.7em, text(size: 0.8em, fill: colours.at(item.check), written(item.verdict)))
  })
  if item.solution != () { written(item.solution) }
  drawn(item.solution_figure)
  if item.mistakes != () { text(size: 0.9em, fill: grey, written(item.mistakes)) }
  if item.hint != () { text(size: 0.9em, fill: grey, written(item.hint, lead: emph(data.words.hint))) }
}

#let question(item) = {
  let number = text(fill: ink, weight: "bold", str(item.number) + ".")
  let figure = if not item.opens_problem { item.figure }
  if item.opens_problem {
    if item.heading != "" { block(text(fill: ink, weight: "bold", item.heading)) }
    block(below: 1.2em, with-figure(written(item.situation), item.figure))
  }
  pad(left: 1.7em, {
    // The number is part of the first line, so that it stays level with it beside a tall formula.
    let asked = written(item.text, lead: h(-1.7em) + box(width: 1.45em, number))
    let rest = if "answer" in item { key(item) } else if item.lines > 0 and not phone { ruled(item.lines) }
    if stands-beside(figure) {
      with-figure(with-points(asked + options(item.choices), item.points, narrow: true) + rest, figure)
    } else {
      with-points(asked + drawn(figure) + options(item.choices), item.points, narrow: phone)
      rest
    }
  })
}

#for sheet in data.sheets {
  pagebreak(weak: true)
  counter(page).update(1)
  set page(footer: if not phone { context align(right, text(size: 9pt, fill: grey, counter(page).display())) })
  if sheet.fields != () and not phone {
    let field(name) = name + h(0.4em) + box(width: 1fr, stroke: (bottom: 0.4pt + grey))
    block(below: 2em, text(size: 10.5pt, grid(columns: (2fr, 1fr, 1fr), gutter: 1.2em, ..sheet.fields.map(field))))
  }
  if sheet.opens {
    block(stroke: (bottom: 1pt + ink), inset: (bottom: 0.6em), width: 100%, below: if sheet.conditions == "" { 1.2em } else { 0.7em }, grid(
      columns: (1fr, auto), gutter: 1em, align: bottom,
      text(size: if phone { 1.2em } else { 1.5em }, weight: "bold", fill: ink, written(sheet.title)),
      text(fill: ink, sheet.badge),
    ))
    if sheet.conditions != "" {
      block(above: 0.7em, below: 1.5em, text(size: 0.9em, fill: grey, sheet.conditions))
    }
    if sheet.warning != "" { block(text(size: 0.9em, fill: colours.failed, sheet.warning)) }
    if sheet.introduction != () { block(below: 1.5em, written(sheet.introduction)) }
  }
  for item in sheet.questions {
    let gap = if phone or "answer" in item { 1.3em } else { sheet.gap * 1em }
    layout(room => block(breakable: measure(question(item), width: room.width).height > 16cm, question(item)))
    if item != sheet.questions.last() { v(gap, weak: true) }
  }
  // The sources follow the last question, since a page's footer has room for only a few.
  if sheet.sources != "" { block(above: 2em, text(size: 0.75em, fill: grey, sheet.sources)) }
}
