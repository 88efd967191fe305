"""The built-in scorer's entry. Importing this module is cheap; calling it loads the dictionaries."""

from agents.grading.school_scale import USUAL_WORDS, estimates
from agents.grading.screening import Screening
from agents.grading.verdict import Proofreading, Reading
from agents.language import Language

PRELOAD = ("agents.grading.scorer.english",)


def read_english(screening: Screening, title: str, language: Language) -> Reading:
    """Where it is unclear how much of a text belongs to an order to the marker, the doubt must not earn marks."""
    from agents.grading.scorer.english import read_essay

    essays = filter(None, [screening.essay, screening.with_leads])
    readings = (read_essay(essay, screening.topic, title, language) for essay in essays)
    return min(readings, key=lambda each: estimates(each.features, USUAL_WORDS, off_topic=each.off_topic)["overall"])


def proofread_other(screening: Screening, language: Language) -> Proofreading:
    """For an essay in French, Chinese or Japanese."""
    from agents.grading.languages import proofread

    assert screening.written_in
    return proofread(screening.essay, screening.written_in, language)
