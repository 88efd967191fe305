"""A class's charts as a picture, and its feedback as a PDF with a page for each pupil."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from agents.isolation.pool import IsolationError, IsolationPool
from bot.media.typeset.compiler import PRELOAD, TypesetError, compile_pdf, compile_pictures, font_families

_TEMPLATE = Path(__file__).with_suffix(".typ")
_PIXELS_PER_INCH = 260


@dataclass(frozen=True)
class Bar:
    label: str
    share: float
    """Its length, from 0 to 1."""
    value: str


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]
    upright: bool = False


@dataclass(frozen=True)
class FeedbackPage:
    name: str
    heading: str
    mark: str
    bars: list[Bar]
    comment: str
    footer: str


async def chart_picture(pool: IsolationPool, title: str, charts: Sequence[Chart], language: str) -> bytes | None:
    data = _data(language) | {"title": title, "charts": [asdict(chart) for chart in charts]}
    try:
        return (await pool.run(compile_pictures, _TEMPLATE, data, _PIXELS_PER_INCH, preload=PRELOAD))[0]
    except (TypesetError, IsolationError):
        return None


async def feedback_pdf(pool: IsolationPool, pages: Sequence[FeedbackPage], language: str) -> bytes | None:
    data = _data(language) | {"pages": [asdict(page) for page in pages]}
    try:
        return await pool.run(compile_pdf, _TEMPLATE, data, timeout=90, preload=PRELOAD)
    except (TypesetError, IsolationError):
        return None


def _data(language: str) -> dict[str, object]:
    return {"language": language, "fonts": font_families(language), "charts": [], "pages": []}
