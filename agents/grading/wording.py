"""The phrases in which the grader words rubrics and its own feedback."""

from pathlib import Path

from agents.language import Catalogue

PHRASES = Catalogue(Path(__file__).with_name("phrases"))
