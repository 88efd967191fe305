// Draws what `figure_data` gives. Python has placed everything, in points from the top left corner.
#let figure-inks = (
  black: luma(20), blue: rgb("#1f5fa8"), red: rgb("#c0392b"), green: rgb("#1b7a43"), grid: luma(188), white: white,
  pale: rgb("#f4f8fc"), tint: rgb("#e4eef8"), shade: rgb("#c5daf0"), sand: rgb("#fbe8bd"), mint: rgb("#cfebd8"),
  rose: rgb("#f8d7d2"),
)

#let figure-label(item, fonts) = {
  set text(
    font: ("New Computer Modern", ..fonts), size: item.size * 1pt, fill: figure-inks.at(item.ink), weight: "regular",
    style: "normal", top-edge: 0.7em, bottom-edge: "baseline",
  )
  show math.equation: set text(font: ("New Computer Modern Math", ..fonts))
  let rule = 0.45pt + figure-inks.at(item.ink)
  let slanted(letters) = text(style: "italic", letters)
  box(for (style, letters) in item.runs {
    if style == "plain" {
      letters.replace(" ", "\u{a0}")
    } else if style == "italic" {
      slanted(letters) + h(0.05em)
    } else if style == "fraction" {
      let (above, below) = letters.split("/")
      box(baseline: 0.6em, inset: (x: 0.05em), grid(
        align: center, inset: (x: 0.05em), pad(bottom: 0.15em, above), grid.hline(stroke: rule), pad(top: 0.15em, below),
      ))
    } else if style == "root" {
      $sqrt(#letters)$
    } else if style == "bar" {
      overline(offset: -0.85em, stroke: rule, slanted(letters))
    } else {
      $arrow(#letters.clusters().map(letter => [#symbol(letter)]).join())$
    }
  })
}

#let figure-of(data) = box(width: data.width * 1pt, height: data.height * 1pt, {
  for item in data.strokes {
    let (first, ..rest) = item.points.map(((x, y)) => (x * 1pt, y * 1pt))
    place(top + left, curve(
      fill: if item.fill != none { figure-inks.at(item.fill) },
      stroke: if item.ink != none {
        (paint: figure-inks.at(item.ink), thickness: item.width * 1pt, join: "round", dash: if item.dashed { (3pt, 2pt) })
      },
      curve.move(first), ..rest.map(curve.line), ..if item.closed { (curve.close(mode: "straight"),) },
    ))
  }
  for item in data.labels {
    let backing = if item.backed { white.transparentize(15%) }
    // The frame is far wider than the label, which therefore never wraps.
    place(top + left, dx: (item.x - 300) * 1pt, dy: (item.y - 20) * 1pt, box(width: 600pt, height: 40pt, align(
      center + horizon, box(fill: backing, outset: 0.7pt, figure-label(item, data.fonts)),
    )))
  }
})

// Given one figure as its whole data, this file is a page of its own. Another template only takes the functions above.
#show: rest => {
  let data = json(bytes(sys.inputs.data))
  if "strokes" in data { page(width: auto, height: auto, margin: 4pt, fill: white, figure-of(data)) } else { rest }
}
