"""A teacher's rubric, from plain lines, a table in a document or spreadsheet, or TOML."""

from bot.media.rubrics.draft import BadRubric, Understood
from bot.media.rubrics.reader import load_source, parse_rubric, parse_rubric_file, read_rubric_file, understand_rubric
from bot.media.rubrics.source import RubricSource

__all__ = [
    "BadRubric",
    "RubricSource",
    "Understood",
    "load_source",
    "parse_rubric",
    "parse_rubric_file",
    "read_rubric_file",
    "understand_rubric",
]
