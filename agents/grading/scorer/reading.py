"""The built-in scorer's entry. Importing this module is cheap; calling it loads the dictionaries."""

from dataclasses import replace

from agents.grading.manuscript import Manuscript
from agents.grading.rubric import Aspect, default_rubric
from agents.grading.verdict import Reading, Verdict
from agents.language import Language

PRELOAD = ("agents.grading.scorer.feedback",)

_FURTHEST_FROM_A_TITLE = -0.15  # a title may be playful, so it never costs much


def read_lowest(essays: list[Manuscript], topic: str, title: str, language: Language) -> Reading:
    """Where it is unclear how much of a text belongs to an order to the marker, the doubt must not earn marks."""
    readings = (read_essay(essay, topic, title, language) for essay in essays)
    weights = {criterion.aspect: criterion.weight for criterion in default_rubric().criteria}
    return min(readings, key=lambda each: sum(weights[key] * (v.score or 0) for key, v in each.verdicts.items()))


def read_essay(essay: Manuscript, topic: str, title: str, language: Language) -> Reading:
    from agents.grading.scorer.features import measure
    from agents.grading.scorer.feedback import Feedback
    from agents.grading.scorer.proofreading import proofread
    from agents.grading.scorer.topic import is_foreign, match_topic
    from agents.grading.scorer.weights import shipped_weights

    weights, mistakes = shipped_weights(), proofread(essay.flat)
    features = measure(essay.flat, mistakes)
    estimates = weights.estimate(features)
    feedback = Feedback(essay, mistakes, weights.standardised(features), language)
    written: dict[Aspect, Verdict] = {
        "grammar": feedback.grammar(),
        "structure": feedback.structure(),
        "depth": feedback.depth(),
    }
    verdicts = {aspect: replace(verdict, score=estimates[aspect]) for aspect, verdict in written.items()}

    subject = Manuscript.of(topic or title).flat
    foreign = bool(subject) and is_foreign(subject)
    body = essay.flat if topic or subject not in essay.title else essay.text.partition("\n")[2]
    match = None if foreign else match_topic(body, subject)
    if match and not topic:
        match = replace(match, closeness=max(match.closeness, _FURTHEST_FROM_A_TITLE), off_topic=False)
    if match:
        score = weights.relevance(estimates, match.closeness, match.off_topic)
        verdicts["relevance"] = replace(feedback.relevance(match, score, by_title=not topic), score=score)
    else:
        verdicts["relevance"] = Verdict(unassessed="needs_model" if foreign and topic else "no_topic")
    off_topic = bool(match and match.off_topic)
    return Reading(verdicts, feedback.corrections(), weights.evidence(features), off_topic, weights.version)
