"""The rubrics that come with Homeroom: `LANGUAGE/NAME.toml`, in the form that `--rubric` takes too."""

from functools import cache
from pathlib import Path

from agents.grading.rubric import Rubric, default_rubric
from agents.language import Language
from bot.media.rubrics.reader import parse_rubric


@cache
def ready_rubrics(language: Language) -> dict[str, Rubric]:
    paths = sorted((Path(__file__).parent / language).glob("*.toml"))
    base = default_rubric(language)
    return {path.stem: parse_rubric(path.read_text(encoding="utf-8"), base).rubric for path in paths}
