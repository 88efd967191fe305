"""Each kind of figure as strokes and labels on a `canvas.Canvas`."""
