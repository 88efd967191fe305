"""A figure as a picture of its own, or as data for `figure-of` in another template. Call these in the pool."""

from pathlib import Path

from agents.exercise.figures.layout import lay_out
from agents.exercise.figures.schema import Figure
from agents.language import Language
from bot.media.typeset.compiler import compile_pictures, font_families

FIGURE_TEMPLATE = Path(__file__).with_name("figure.typ")


def figure_data(figure: Figure, language: Language) -> dict[str, object]:
    """Its `width` and `height` are in points."""
    drawing = lay_out(figure, language)

    def on_page(place: complex) -> tuple[float, float]:
        return round(place.real - drawing.corner.real, 2), round(drawing.corner.imag - place.imag, 2)

    return {
        "width": round(drawing.width, 2),
        "height": round(drawing.height, 2),
        "fonts": font_families(language),
        "strokes": [vars(stroke) | {"points": list(map(on_page, stroke.points))} for stroke in drawing.strokes],
        "labels": [
            dict(zip("xy", on_page(label.centre), strict=True))
            | {"runs": [(run.style, run.text) for run in label.runs]}
            | {"size": label.size, "ink": label.ink, "backed": label.backed}
            for label in drawing.labels
        ],
    }


def figure_png(figure: Figure, language: Language, pixels_per_inch: float = 300) -> bytes:
    return compile_pictures(FIGURE_TEMPLATE, figure_data(figure, language), pixels_per_inch)[0]
