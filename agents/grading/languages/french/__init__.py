"""Finds slips in French."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from agents.grading.languages.french.clauses import find_clause_slips
from agents.grading.languages.french.lexicon import inflect, inflections
from agents.grading.languages.french.noun_phrases import find_phrase_slips
from agents.grading.languages.french.spelling import find_misspellings
from agents.grading.languages.french.words import tag_sentence
from agents.grading.languages.slips import LanguageSlip, without_overlaps
from agents.grading.languages.text_rules import TextRules
from agents.grading.languages.word_rules import TaggedWord, WordRules
from agents.grading.manuscript import Manuscript

_LONGEST_SENTENCE = 60
_OWN_SPELLING = ("fr.spelling", "fr.accents")


def find_slips(essay: Manuscript) -> Iterator[LanguageSlip]:
    """Yields the surest kinds first, since "on fait rire" is a wrong homophone before it is anything else."""
    word_rules, text_rules = _rules()
    for start, end in essay.sentences:
        words = tag_sentence(essay.text, start, end, {})
        slips = [*word_rules.find(essay.text, words), *find_misspellings(words)]
        # A word that is mended may show up its neighbours: "ils son fatigué" holds two slips.
        if mended := _mended(slips):
            words = tag_sentence(essay.text, start, end, mended)
            # What was said of the next word rested on the wrong one, so it is judged afresh.
            after_mended = {end + 1 for _, end in mended}
            slips = [slip for slip in slips if slip.start not in after_mended or slip.pattern in _OWN_SPELLING]
            slips += word_rules.find(essay.text, words)
        yield from slips
        yield from find_phrase_slips(words)
        yield from find_clause_slips(words)
        yield from _doubled_words(words)
        yield from _missing_capital(essay.text, words)
        yield from _run_on(words)
    yield from text_rules.find(essay.text)


def _mended(slips: Sequence[LanguageSlip]) -> dict[tuple[int, int], str]:
    """Returns the corrections by their spans, less any that was judged beside another slip."""
    sure = [slip for slip in without_overlaps(slips) if slip.replacement]
    ends = {slip.end + 1 for slip in sure}
    return {
        (slip.start, slip.end): slip.replacement or ""
        for slip in sure
        if slip.start not in ends or slip.pattern in _OWN_SPELLING
    }


def _doubled_words(words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
    for first, second in pairwise(words):
        if first.text == second.text and first.has("GRAMMAR") and not first.has("nous", "vous", "ADV", "en", "non"):
            yield LanguageSlip(first.start, second.end, "fr.doubled", first.text)


def _missing_capital(text: str, words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
    first = words[0]
    # A small letter is right after "!", "?", an ellipsis or an abbreviation, and in an item of a list.
    after_stop = re.search(r"(?<!etc)(?<=[^\W\d]{3})\. \Z", text[max(0, first.start - 6) : first.start])
    if after_stop and first.has("WORD") and not first.has("UNKNOWN") and first.text.islower() and len(words) > 3:
        yield LanguageSlip(first.start, first.end, "fr.capitals", first.text.capitalize())


def _run_on(words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
    if sum(word.has("WORD") for word in words) <= _LONGEST_SENTENCE or any(word.has(";", ":", "«") for word in words):
        return
    joints = [
        (joint, subject)
        for joint, subject in pairwise(words)
        if joint.has("et", "mais", "puis", "alors", "donc", ",") and subject.has("je", "j'", "il", "elle", "on", "ils")
    ]
    if len(joints) >= 2:
        joint, subject = joints[len(joints) // 2]
        yield LanguageSlip(joint.start, subject.end, "fr.run_on")


def _verb_form(verb: str, code: str) -> str | None:
    forms = [form for form in inflections(verb) if form.part == "V"]
    spellings = {inflect(form.lemma, "V", code) for form in [form for form in forms if form.everyday] or forms}
    return spellings.pop() if len(spellings) == 1 else None


def _third_person(verb: str) -> str | None:
    codes = {code[0] for form in inflections(verb) if form.part == "V" for code in form.codes}
    return _verb_form(verb, next((tense for tense in "PICF" if tense in codes), "P") + "3s")


def _plural(word: str) -> str | None:
    forms = [form for form in inflections(word) if form.part in ("N", "A")]
    plurals = {inflect(form.lemma, form.part, f"{code[0]}p") for form in forms for code in form.codes} - {None}
    return plurals.pop() if len(plurals) == 1 else None


def _elided(words: str) -> str:
    first, second = words.split(maxsplit=1)
    return f"{first[:-1]}'{second}"


@cache
def _rules() -> tuple[WordRules, TextRules]:
    menders = {
        "infinitive": lambda verb: _verb_form(verb, "W"),
        "participle": lambda verb: _verb_form(verb, "Kms"),
        "third_person": _third_person,
        "elided": _elided,
        "hyphenated": lambda words: "-".join(words.split()),
        "plural": _plural,
    }
    folder = Path(__file__).parent
    return WordRules(folder / "words.rules", menders), TextRules(folder / "text.rules")
