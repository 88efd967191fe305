"""Located mistakes in English: our own spelling check, and those of Harper's findings that can be relied on."""

import re
from collections.abc import Iterator

import harper

from agents.grading.manuscript import sentence_spans
from agents.grading.scorer.lexicon import FUNCTION_WORDS, everyday_words, is_word, rarity
from agents.grading.scorer.linter import LINTER
from agents.grading.scorer.mistake import Mistake, cased_like
from agents.grading.scorer.spelling import misspellings

_TASTE = frozenset({"Readability", "Formatting", "Style", "Enhancement", "Redundancy", "Regionalism"})
_PATTERN_OF_RULE = {
    rule: pattern
    for pattern, rules in {
        "capital_i": "CapitalizePersonalPronouns",
        "sentence_capital": "SentenceCapitalization",
        "name_capital": "OrthographicConsistency",
        "comma_space": "CommaFixes",
        "opening_comma": "DiscourseMarkers",
        "a_an": "AnA",
        "agreement": "PronounVerbAgreement PronounInflectionBe",
        "verb_form": "DidPast SimplePastToPastParticiple ModalOf SupposedTo UseToUsedTo",
        "comparative": "AdjectiveDoubleDegree",
        "doubled": "RepeatedWords",
        "their": "ThereToTheir TheirToThere ThereOwn",
        "its": "ItsContraction ItsPossessive",
        "then_than": "ThenThan",
        "to_too": "ToTwoToo",
        "sound_alike": "NounVerbConfusion WereWhere YourPredicateAdjective YourOutClauseAgreement",
        "apostrophe": "LetsConfusion EachOthersPossessive ElsePossessive",
    }.items()
    for rule in rules.split()
}
_PATTERN_OF_KIND = {
    **dict.fromkeys(("Spelling", "Typo"), "spelling"),
    **dict.fromkeys(("WordChoice", "Usage"), "word_choice"),
    **dict.fromkeys(("Eggcorn", "Malapropism"), "sound_alike"),
    "Capitalization": "name_capital",
}
# Learners' slips that Harper lets through. The group `wrong` is replaced by the template.
_SLIPS = tuple(
    (pattern, re.compile(expression), template)
    for pattern, expression, template in (
        (
            "comparative",
            r"\b(?P<wrong>more (better|worse|easier|harder|faster|happier|safer|bigger|smarter|stronger))\b",
            r"\2",
        ),
        (
            "verb_form",
            r"\b(?:I|[Yy]ou|[Tt]hey|[Ww]e|[Hh]e|[Ss]he) (?P<wrong>(can|must|should|could|will|would) to)\b",
            r"\2",
        ),
        (
            "verb_form",
            r"\b(?:can|could|should|would|doesn't|don't|didn't|(?:it|he|she|they|you|we) will)"
            r" (?P<wrong>(help|make|give|take|get|know|think|want|learn|need|come|become|say|see|feel)s)\b",
            r"\2",
        ),
        (
            "agreement",
            r"(?:^|[.,] |\b(?:because|when|if) )(?:(?:[Ss]ome|[Mm]any|[Mm]ost) )?(?:[Pp]eople"
            r"|[Ss]tudents) (?P<wrong>is)\b",
            "are",
        ),
        (
            "sound_alike",
            r"\b(?:I|we|they|will|would|should|don'?t|doesn'?t|didn'?t)(?: even| really| never)?"
            r" (?P<wrong>no)(?= (?:where|what|when|why|how|who)\b(?! near| else| to be))",
            "know",
        ),
        ("agreement", r"\b(?:[Hh]e|[Ss]he) (?P<wrong>don'?t)\b", "doesn't"),
        ("verb_form", r"\b(?:I|[Ww]e|[Tt]hey) (?P<wrong>(?:am|are) (agree|disagree))\b", r"\2"),
        ("grammar", r"\b(?P<wrong>[Tt]his (days|things|people|reasons|activities|students|cars))\b", r"these \2"),
    )
)
_MASKED = re.compile(r"@[A-Z]+\d*\S*|\S*\ufffd\S*|\S*\?{3}\S*|https?://\S+|\b\w+_\w+|\b[Xx]x+\b")
_NO_SENTENCE_END = re.compile(r"""(?:\.\.|[?!]["')]|\?\?|\b(?:\w|etc|vs|Mrs?|Ms|Dr)\.)["')]* ?["']?\Z""")
_BE = ("is", "are", "was", "were", "will")
_BEFORE_AN_ARTICLE = re.compile(r"\b(?:is|was|be|as|of|in|for|with|on|at|have|has|had|such|get|make|like) \Z")
_PATTERN_OF_PAIR = {
    frozenset({"to", "too"}): "to_too",
    frozenset({"then", "than"}): "then_than",
    frozenset({"there", "their"}): "their",
    frozenset({"its", "it's"}): "its",
}
_ENDLESS = re.compile(r"\S{60,}")  # no word, and very slow to check
_CHUNK_CHARACTERS = 4000


def proofread(text: str) -> list[Mistake]:
    """The mistakes in one long paragraph, in order and not overlapping."""
    text = _ENDLESS.sub(lambda run: " " * len(run[0]), text)
    masked = {position for mask in _MASKED.finditer(text) for position in range(*mask.span())}
    mistakes: list[Mistake] = []
    for mistake in sorted([*_slips(text), *misspellings(text), *_linted(text)], key=lambda mistake: mistake.start):
        clear = mistake.start >= (mistakes[-1].end if mistakes else 0)
        changes = (mistake.replacement or "?").split() != text[mistake.start : mistake.end].split()
        if clear and changes and masked.isdisjoint(range(mistake.start, mistake.end)):
            mistakes.append(mistake)
    return mistakes


def _chunks(text: str) -> Iterator[tuple[int, int]]:
    """Harper slows down on very long paragraphs."""
    start = 0
    for opening, _ in [*sentence_spans(text), (len(text), 0)]:
        while opening - start > 2 * _CHUNK_CHARACTERS:
            cut = text.rfind(" ", start + 1, start + _CHUNK_CHARACTERS) + 1 or start + _CHUNK_CHARACTERS
            yield start, cut
            start = cut
        if opening - start > _CHUNK_CHARACTERS or opening == len(text):
            yield start, opening
            start = opening


def _linted(text: str) -> Iterator[Mistake]:
    for offset, stop in _chunks(text):
        for rule, lints in LINTER.lints(text[offset:stop]).items():
            for lint in lints:
                if lint.suggestions and (lint.lint_kind not in _TASTE or rule in _PATTERN_OF_RULE):
                    mistake = _as_mistake(text, offset, rule, lint)
                    if _is_credible(text, mistake):
                        yield mistake


def _as_mistake(text: str, offset: int, rule: str, lint: harper.Lint) -> Mistake:
    start, end, suggestion = offset + lint.span.start, offset + lint.span.end, lint.suggestions[0]
    inserts = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    replacement = (text[start:end] if inserts else "") + suggestion.replacement_text
    respaced = replacement.replace(" ", "") == text[start:end].replace(" ", "")
    pattern = _PATTERN_OF_RULE.get(rule) or ("spacing" if respaced else _PATTERN_OF_KIND.get(lint.lint_kind, "grammar"))
    pattern = _PATTERN_OF_PAIR.get(frozenset({text[start:end].lower(), replacement.lower()}), pattern)
    if any(map(str.isalnum, text[start:end])):
        return Mistake(start, end, pattern, replacement or None)
    # A change to a comma or a space is widened to whole words, so that the pupil can see where it is.
    before = re.search(r"[\w']*\Z", text[max(0, start - 20) : start])
    after = re.match(r",? ?[\w']*" if text[start:end].isspace() else r"[\w']*", text[end : end + 20])
    assert before and after
    return Mistake(start - len(before[0]), end + len(after[0]), pattern, before[0] + replacement + after[0])


def _is_credible(text: str, mistake: Mistake) -> bool:
    """Sets aside the cases in which one of Harper's sound rules goes wrong."""
    typed, before = text[mistake.start : mistake.end], text[max(0, mistake.start - 20) : mistake.start]
    following = re.match(r"\W*([\w']*)", text[mistake.end : mistake.end + 30].lower())
    next_word = following[1] if following else ""
    match mistake.pattern:
        case "sentence_capital":
            return not _NO_SENTENCE_END.search(before) and (not before or before[-1] in " \"'")
        case "name_capital":
            is_a_name = len(typed) > 3 and typed not in everyday_words() and is_word(typed) and rarity(typed) < 5.3
            return " " in typed or (is_a_name and mistake.replacement == typed.capitalize())
        case "a_an":  # "an" is often a slip for "and", and "A" a grade
            before_a_noun = next_word not in FUNCTION_WORDS and is_word(next_word) and len(next_word) > 2
            return before_a_noun and (typed == "a" or (typed == "an" and bool(_BEFORE_AN_ARTICLE.search(before))))
        case "agreement":  # "you" and "it" may be the object of the verb before
            return not re.search(r"\b(?:you|it) \Z", before) or bool(
                re.search(r"(?:[.,]|if|when|because) \w+ \Z", before)
            )
        case "its" | "their":
            return not (typed.lower() == "its" and next_word == "is") and not (
                typed == "their" and next_word not in _BE
            )
        case "opening_comma":
            return not text[mistake.end :].lstrip().startswith(",")
        case "comma_space":
            return bool(re.fullmatch(r"[\w']+ ?, ?[\w']+", typed))
    return True


def _slips(text: str) -> Iterator[Mistake]:
    for pattern, expression, template in _SLIPS:
        for slip in expression.finditer(text):
            yield Mistake(*slip.span("wrong"), pattern, cased_like(slip["wrong"], slip.expand(template)))
