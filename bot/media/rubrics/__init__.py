"""A teacher's rubric, from plain lines, a table in a document or spreadsheet, or TOML."""

from bot.media.rubrics.draft import BadRubric, Understood
from bot.media.rubrics.reader import parse_rubric, parse_rubric_file, read_rubric, read_rubric_file

__all__ = ["BadRubric", "Understood", "parse_rubric", "parse_rubric_file", "read_rubric", "read_rubric_file"]
