#let data = json(bytes(sys.inputs.data))
#let (width, height, margin, footer) = (360pt, 450pt, 34pt, 74pt)

// The top and bottom of the sky, for each weather by day.
#let skies = (
  clear: ("#cfe5f5", "#fdf3dc"),
  partly_cloudy: ("#cfe0ee", "#f7f3e8"),
  overcast: ("#cfd3d8", "#f0eeea"),
  fog: ("#dadfdf", "#f5f5f1"),
  drizzle: ("#cddadd", "#eff2ee"),
  rain: ("#bccdd6", "#e9eeee"),
  snow: ("#c9d8e8", "#f3f6fa"),
  unknown: ("#f3ead8", "#faf6ec"),
)
#let dark = data.night or data.sky == "storm"
#let (high, low) = (if dark { ("#172036", "#36425c") } else { skies.at(data.sky) }).map(rgb)
#let ink = rgb(if dark { "#f5f0e2" } else { "#232a31" })
#let accent = rgb(if dark { "#e6c47c" } else { "#96412f" })

#let scattered(count, draw) = for (x, y, size) in data.marks.slice(0, count) {
  place(dx: x * width, dy: y * (height - footer), draw(size))
}
#let glow(x, y, radius, color) = place(dx: x - radius, dy: y - radius, circle(
  radius: radius,
  fill: gradient.radial(color, color.transparentize(100%)),
))
#let haze(count) = for (x, y, size) in data.marks.slice(0, count) {
  let reach = if data.sky == "fog" { height } else { 90pt }
  let color = white.transparentize(if dark { 88% } else { 45% })
  place(dx: x * width - 120pt, dy: y * reach - 40pt, ellipse(
    width: 180pt + size * 120pt,
    height: 70pt,
    fill: gradient.radial(color, color.transparentize(100%)),
  ))
}
#let weather = {
  if data.sky in ("drizzle", "rain", "storm") {
    let (length, paint) = (if data.sky == "drizzle" { 7pt } else { 18pt }, white.transparentize(if dark { 85% } else { 40% }))
    scattered(90, size => line(angle: 105deg, length: length * (0.6 + size), stroke: 0.7pt + paint))
  } else if data.sky == "snow" {
    scattered(80, size => circle(radius: 1pt + size * 2.2pt, fill: white.transparentize(if dark { 75% } else { 10% })))
  } else if data.sky in ("clear", "partly_cloudy") and data.night {
    scattered(60, size => circle(radius: 0.3pt + size * 0.6pt, fill: white.transparentize(50%)))
  } else if data.sky in ("clear", "partly_cloudy") {
    glow(50pt, 40pt, 130pt, rgb("#ffe49a"))
  }
  if data.sky in ("partly_cloudy", "overcast", "fog") { haze(if data.sky == "partly_cloudy" { 3 } else { 12 }) }
}

#set page(width: width, height: height, margin: 0pt, fill: gradient.linear(high, low, angle: 90deg), background: box(
  width: 100%,
  height: 100%,
  weather,
))
#set text(font: data.fonts, lang: data.language, fill: ink, size: 20pt, hyphenate: false)
#set smartquote(enabled: false)

#let column(cells) = stack(dir: ttb, ..cells.map(cell => if cell.sideways {
  box(width: 1em, inset: (y: 0.2em), align(center, rotate(90deg, reflow: true, box(cell.text))))
} else {
  box(width: 1em, height: 1.14em, align(center + horizon, text(features: ("vert",), cell.text)))
}))
#let down = stack(
  dir: rtl,
  spacing: 1.2em,
  text(size: 0.7em, fill: accent, stack(dir: rtl, spacing: 0.4em, ..data.title_columns.map(column))),
  stack(dir: rtl, spacing: 0.8em, ..data.columns.enumerate().map(((number, columns)) => {
    // The three lines of a haiku step down the card, as they do when it is written with a brush.
    let drop = if data.columns.len() == 3 { number * 1.3em } else { 0em }
    pad(top: drop, stack(dir: rtl, spacing: 0.3em, ..columns.map(column)))
  })),
)
#let across = stack(
  dir: ttb,
  spacing: 0.78em,
  block(below: 0pt, inset: (bottom: 0.7em), text(size: 0.85em, style: "italic", fill: accent, data.title)),
  ..data.lines.map(verse => context {
    let longest = 30em.to-absolute()
    if measure(verse).width > longest { block(width: longest, par(hanging-indent: 1.5em, leading: 0.4em, verse)) } else { box(verse) }
  }),
)

// The poem is set at one size, then scaled to fill the card.
#place(dx: margin, dy: margin, context {
  let room = (width: width - 2 * margin, height: height - footer - 1.4 * margin)
  let poem = align(top + left, if data.vertical { down } else { across })
  let size = measure(poem)
  let factor = calc.min(room.width / size.width, room.height / size.height, if data.vertical { 1.6 } else { 1.2 })
  let scaled = scale(factor * 100%, origin: top + left, box(..size, poem))
  place(dx: (room.width - size.width * factor) / 2, dy: (room.height - size.height * factor) / 2, box(..size, scaled))
})

#place(bottom + center, dy: -16pt, block(width: width - 2 * margin, align(center, {
  set par(leading: 0.5em, spacing: 6pt)
  line(length: 28pt, stroke: 0.8pt + accent)
  v(3pt)
  for caption in data.captions { par(text(size: 9.5pt, caption)) }
  par(text(size: 7pt, fill: ink.transparentize(30%), data.credit))
})))
