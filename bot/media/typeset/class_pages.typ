// Charts for a phone, or feedback on A4. Everything shown is built from data: there is no `eval` here.
#let data = json(bytes(sys.inputs.data))
#let charting = data.charts.len() > 0
#let ink = rgb("#1f4e79")
#let track = luma(232)

#set document(date: none)
#set text(font: data.fonts, size: if charting { 10.5pt } else { 12pt }, lang: data.language)
#set page(..if charting { (width: 100mm, height: auto, margin: 6mm) } else { (paper: "a4", margin: 22mm) })

#let bars(rows) = grid(
  columns: (5fr, 4fr, auto),
  column-gutter: 0.7em,
  row-gutter: 0.65em,
  align: (left + horizon, left + horizon, right + horizon),
  ..rows.map(bar => (
    bar.label,
    box(width: 100%, height: 0.8em, fill: track, box(width: bar.share * 100%, height: 100%, fill: ink)),
    bar.value,
  )).flatten(),
)

#let histogram(rows) = grid(
  columns: (1fr,) * rows.len(),
  column-gutter: 2pt,
  align: center + bottom,
  ..rows.map(bar => stack(spacing: 3pt, bar.value, box(width: 100%, height: bar.share * 26mm, fill: ink))),
  grid.hline(stroke: 0.6pt + luma(120)),
  ..rows.map(bar => pad(top: 4pt, text(size: 7.5pt, bar.label))),
)

#if charting {
  text(size: 14pt, weight: "bold", fill: ink, data.title)
  for chart in data.charts {
    block(above: 1.5em, below: 0.9em, text(weight: "bold", chart.title))
    if chart.upright { histogram(chart.bars) } else { bars(chart.bars) }
  }
}

#for sheet in data.pages {
  pagebreak(weak: true)
  set text(size: 17pt, weight: "bold", fill: ink)
  grid(columns: (1fr, auto), column-gutter: 1em, sheet.name, sheet.mark)
  set text(size: 12pt, weight: "regular", fill: black)
  block(sheet.heading)
  line(length: 100%, stroke: 0.6pt + ink)
  block(width: 75%, below: 1.6em, bars(sheet.bars))
  for written in sheet.comment.split("\n").filter(written => written.trim() != "") { par(written) }
  block(above: 2em, text(size: 9.5pt, fill: luma(95), sheet.footer))
}
