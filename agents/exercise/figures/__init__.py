"""The figures that go with questions.

- `schema.Figure` is what a generator or a model asks for. It refuses a figure that contradicts itself.
- `description.describe(figure, language)` says in words all that the figure shows.
- `layout.lay_out(figure, language)` places every line and label, for `bot.media.typeset.figure` to draw.
"""
