"""Slips gathered into patterns, so that a pupil learns one rule instead of reading twelve corrections."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents.grading.manuscript import Manuscript, count_words
from agents.grading.schema import Correction
from agents.grading.verdict import Note
from agents.grading.wording import PHRASES, comma_list, quoted_list
from agents.language import Language

SLIP_STEP = "slips."
"""The kind of a next step about a pattern is this and the pattern's key."""

_MOST_EXAMPLES = 3
_MOST_NAMED = 4
_LONGEST_EXCERPT = 150


@dataclass(frozen=True)
class SlipPattern:
    key: str
    name: str
    rule: str
    """Empty for a model's corrections, which are gathered by their kind."""
    slips: list[Correction]
    essays: int = 1
    """How many essays the slips come from."""

    def examples(self, language: Language) -> str:
        """Up to three different slips, such as `dont → don't`. Those with a correction come first."""
        shown: dict[str, str] = {}
        for slip in sorted(self.slips, key=lambda slip: slip.replacement is None):
            typed = " ".join(slip.quote.text.split())
            typed = typed if len(typed) <= 40 else typed[:39] + "…"
            forms = [typed, slip.replacement.strip()] if slip.replacement else [typed]
            # Quotation marks keep a comma that is the point from being read as one of the list's.
            plain = len(forms) == 2 and all(
                form and form[0].isalnum() and form[-1].isalnum() and "," not in form for form in forms
            )
            change = " → ".join(form if plain else quoted_list([form], language) for form in forms)
            shown.setdefault(typed.casefold(), change)
        return comma_list(list(shown.values())[:_MOST_EXAMPLES], language)


def slip_patterns(corrections: Iterable[Correction]) -> list[SlipPattern]:
    """The commonest comes first."""
    by_key = defaultdict(list)
    for correction in corrections:
        by_key[correction.pattern or correction.kind].append(correction)
    patterns = [SlipPattern(key, slips[-1].note, slips[-1].rule, slips) for key, slips in by_key.items()]
    return sorted(patterns, key=lambda pattern: -len(pattern.slips))


def slips_comment(corrections: Sequence[Correction], words: int, language: Language) -> str:
    """It counts exactly the slips that the annotated copy shows."""
    if not corrections:
        return PHRASES.text(language, "feedback.grammar.clean")
    patterns = slip_patterns(corrections)
    counts = [
        PHRASES.text(language, "feedback.grammar.pattern", name=each.name, slips=len(each.slips)) for each in patterns
    ]
    if len(patterns) > _MOST_NAMED + 1:
        rest = sum(len(each.slips) for each in patterns[_MOST_NAMED:])
        counts[_MOST_NAMED:] = [PHRASES.text(language, "feedback.grammar.others", count=rest)]
    return PHRASES.text(
        language, "feedback.grammar.found", count=len(corrections), words=words, counts=comma_list(counts, language)
    )


def slip_steps(corrections: Sequence[Correction], essay: Manuscript, language: Language) -> list[Note]:
    """A next step for each pattern, on the sentence that holds most of its slips."""
    words, steps = count_words(essay.text), []
    patterns = slip_patterns(corrections)[: _MOST_NAMED + 1]
    for pattern in patterns:
        places = {essay.position_of(slip.quote.start): slip for slip in pattern.slips}
        inside = {span: [at for at in places if span[0] <= at < span[1]] for span in essay.sentences}
        worst = max(inside, key=lambda span: min(len(inside[span]), _MOST_EXAMPLES), default=None)
        if worst is None or not inside[worst]:
            continue
        in_order = [*(places[at] for at in inside[worst]), *pattern.slips]
        examples = SlipPattern(pattern.key, pattern.name, pattern.rule, in_order).examples(language)
        count = len(pattern.slips)
        text = PHRASES.text(
            language, "feedback.step.slips", name=pattern.name, count=count, examples=examples, rule=pattern.rule
        )
        weight = min(3.2, 0.4 + 0.15 * count + 45 * count / (words + 50))
        if pattern.key != "spelling" and count > 1:
            weight += 0.3  # one rule mends them all, which is not so for spelling at large
        if pattern.key == "wide_marks":
            weight = 2.5
        steps.append(
            Note(
                text.strip(),
                essay.excerpt(worst, inside[worst][0], longest=_LONGEST_EXCERPT),
                SLIP_STEP + pattern.key,
                weight,
            )
        )
    # One step on spelling is enough. Its other patterns are still listed.
    spelling = {SLIP_STEP + pattern.key for pattern in patterns if pattern.slips[0].kind == "spelling"}
    first = max((step for step in steps if step.kind in spelling), key=lambda step: step.weight, default=None)
    return [step for step in steps if step is first or step.kind not in spelling]
