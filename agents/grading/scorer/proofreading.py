"""Located mistakes in English: Harper's findings, less its matters of taste, with better guesses at spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from string import ascii_lowercase

import harper

from agents.grading.manuscript import sentence_spans
from agents.grading.schema import CorrectionKind
from agents.grading.scorer.lexicon import affinity, is_word, pair_counts, rarity, word_shares

_TASTE = frozenset({"Readability", "Formatting", "Style", "Enhancement", "Redundancy", "Regionalism"})
_UNRELIABLE_RULES = (
    "CompoundNouns DisjointPrefixes MassNouns MissingTo ModalBeAdjective NominalWants NotTo ImplementIn HowTo "
    "InflectedVerbAfterTo PhrasalVerbAsCompoundNoun OrthographicConsistency SplitWords AvoidCurses LongSentences"
)
_KINDS: dict[str, CorrectionKind] = {
    "Spelling": "spelling",
    "Typo": "spelling",
    "BoundaryError": "spelling",
    "Capitalization": "capitals",
    "Punctuation": "punctuation",
    "WordChoice": "word_choice",
    "Usage": "word_choice",
    "Eggcorn": "word_choice",
    "Malapropism": "word_choice",
}
_BY_SOUND = {"definatly": "definitely", "definately": "definitely", "enuf": "enough", "nite": "night", "wuz": "was"}
_USUAL_SLIPS = _BY_SOUND | {
    word.replace("'", "").lower(): word
    for word in re.findall(
        r"\S+",
        """don't doesn't didn't isn't aren't wasn't weren't haven't hasn't hadn't wouldn't couldn't shouldn't can't I'm
        I've you're you've you'll they're they've they'll we've that's there's what's he's she's who's it'll""",
    )
}
# Learners' slips that Harper lets through. The group `wrong` is replaced by the template.
_SLIPS = tuple(
    (re.compile(pattern), template)
    for pattern, template in (
        (r"\b(?P<wrong>more (better|worse|easier|harder|faster|happier|safer|bigger|smarter|stronger))\b", r"\2"),
        (r"\b(?:I|[Yy]ou|[Tt]hey|[Ww]e|[Hh]e|[Ss]he) (?P<wrong>(can|must|should|could|will|would) to)\b", r"\2"),
        (
            r"\b(?:can|could|should|would|doesn't|don't|didn't|(?:it|he|she|they|you|we) will)"
            r" (?P<wrong>(help|make|give|take|get|know|think|want|learn|need|come|become|say|see|feel)s)\b",
            r"\2",
        ),
        (
            r"(?:^|[.,] |\b(?:because|when|if) )(?:(?:[Ss]ome|[Mm]any|[Mm]ost) )?(?:[Pp]eople"
            r"|[Ss]tudents) (?P<wrong>is)\b",
            "are",
        ),
        (r"\b(?:I|[Ww]e|[Tt]hey)(?P<wrong> (?:am|are) (agree|disagree))\b", r" \2"),
        (r"\b(?P<wrong>[Tt]his (days|things|people|reasons|activities|students|cars))\b", r"these \2"),
    )
)
_MASKED = re.compile(r"@[A-Z]+\d*\S*|\S*\ufffd\S*|https?://\S+|\b\w+_\w+")
_SENTENCE_OPENS = re.compile(r"""(?<!Dr)(?<!Mr)(?<!Ms)(?<!Mrs)(?<!Prof)[.!?]["' ]+\Z""")
_ENDLESS = re.compile(r"\S{60,}")  # no word, and very slow to check
_CHUNK_CHARACTERS = 4000


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    kind: CorrectionKind
    replacement: str | None
    """None when it is clearly wrong but what was meant is not clear."""


def proofread(text: str) -> list[Mistake]:
    """The mistakes in one long paragraph, in order and not overlapping. British and American spellings both pass."""
    text = _ENDLESS.sub(lambda run: " " * len(run[0]), text)
    masked = {position for mask in _MASKED.finditer(text) for position in range(*mask.span())}
    mistakes: list[Mistake] = []
    for mistake in sorted([*_slips(text), *_linted(text)], key=lambda mistake: mistake.start):
        clear = mistake.start >= (mistakes[-1].end if mistakes else 0)
        changes = mistake.replacement != text[mistake.start : mistake.end]
        if clear and changes and masked.isdisjoint(range(mistake.start, mistake.end)):
            mistakes.append(mistake)
    return mistakes


@cache
def _linter() -> harper.Linter:
    linter = harper.Linter()
    linter.set_lint_config(dict.fromkeys(_UNRELIABLE_RULES.split(), False))
    return linter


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
    known = {word for word in re.findall("[a-z]{4,}", text.lower()) if is_word(word)}
    for offset, stop in _chunks(text):
        for rule, lints in _linter().organized_lints(text[offset:stop], language="plaintext").items():
            for lint in lints:
                start, end = offset + lint.span.start, offset + lint.span.end
                if rule == "SpellCheck":
                    suggestions = [each.replacement_text for each in lint.suggestions]
                    yield from _misspelling(text, start, end, suggestions, known)
                elif lint.suggestions and (lint.lint_kind not in _TASTE or rule == "Cant"):
                    kind = "spelling" if rule == "Cant" else _KINDS.get(lint.lint_kind, "grammar")
                    yield _as_whole_words(text, start, end, kind, lint.suggestions[0])


def _as_whole_words(text: str, start: int, end: int, kind: CorrectionKind, suggestion: harper.Suggestion) -> Mistake:
    """Widen a change to a comma or a space, so that the pupil can see where it is."""
    inserts = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    replacement = (text[start:end] if inserts else "") + suggestion.replacement_text
    if any(map(str.isalnum, text[start:end])):
        return Mistake(start, end, kind, replacement)
    before = re.search(r"[\w']*\Z", text[max(0, start - 20) : start])
    after = re.match(r"[\w']*", text[end : end + 20])
    assert before and after
    return Mistake(start - len(before[0]), end + len(after[0]), kind, before[0] + replacement + after[0])


def _slips(text: str) -> Iterator[Mistake]:
    for pattern, template in _SLIPS:
        for slip in pattern.finditer(text):
            yield Mistake(*slip.span("wrong"), "grammar", _cased_like(slip["wrong"], slip.expand(template)))


def _misspelling(text: str, start: int, end: int, suggestions: list[str], known: set[str]) -> Iterator[Mistake]:
    typed = text[start:end]
    word = typed.lower()
    opens_sentence = not start or bool(_SENTENCE_OPENS.search(text, max(0, start - 8), start))
    if word in _USUAL_SLIPS:
        yield Mistake(start, end, "spelling", _cased_like(typed, _USUAL_SLIPS[word]))
    elif not word.isascii() or not word.replace("'", "").isalpha() or typed[1:] != word[1:] or len(word) == 1:
        return
    elif typed == word and typed.capitalize() in suggestions and is_word(word) and rarity(word) < 5.5:
        yield Mistake(start, end, "capitals", typed.capitalize())
    elif is_word(word) or (typed != word and not opens_sentence) or _is_derived(word):
        return  # another country's spelling, or a name
    else:
        before = re.search(r"([a-z]+) \Z", text[max(0, start - 20) : start].lower())
        after = re.match(r" ([a-z]+)", text[end : end + 20].lower())
        meant = _likeliest(word, suggestions, known, before[1] if before else "", after[1] if after else "")
        if typed == word or (meant in _one_edit_away(word) and rarity(meant) < 4.7):
            yield Mistake(start, end, "spelling", _cased_like(typed, meant) if meant else None)


def _is_derived(word: str) -> bool:
    """Words such as `driverless`, which no list holds all of."""
    root = re.fullmatch(r"(?:non|anti|multi|semi)([a-z]{5,})|([a-z]{6,})(?:less|like)", word)
    return bool(root and is_word(root[1] or root[2]))


def _likeliest(word: str, suggestions: list[str], known: set[str], before: str, after: str) -> str:
    """The word that was meant, going by its letters, its neighbours and the words that the essay spells right."""
    near = _one_edit_away(word)
    halves = (f"{word[:cut]} {word[cut:]}" for cut in range(1, len(word)))
    split = [pair for pair in halves if pair_counts().get(pair, 0) > 2e8]

    def merit(candidate: str) -> float:
        parts = candidate.lower().split()
        likeness = SequenceMatcher(None, word, "".join(parts)).ratio()
        fit = (affinity(before, parts[0]) or 0) + (affinity(parts[-1], after) or 0)
        same_letters = set(word) == set("".join(parts)) and len(parts) == 1
        bonus = 1.5 * (candidate in near) + 1.2 * same_letters + (candidate[0] == word[0]) - 0.8 * ("'" in candidate)
        return 8 * likeness + bonus + (candidate in known) + 0.35 * fit - (4 if len(parts) > 1 else rarity(parts[0]))

    alike = [each for each in known if each[:2] == word[:2] and abs(len(each) - len(word)) <= 2]
    close = [each for each in (*suggestions, *alike) if SequenceMatcher(None, word, each.lower()).ratio() >= 0.8]
    return max(sorted({*near, *split, *close}), key=merit, default="")


@lru_cache(maxsize=5000)
def _one_edit_away(word: str) -> frozenset[str]:
    if len(word) > 24:
        return frozenset()
    cuts = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    edits = {left + right[1:] for left, right in cuts}
    edits |= {left + right[1:2] + right[:1] + right[2:] for left, right in cuts}
    edits |= {left + letter + right[skip:] for left, right in cuts for letter in ascii_lowercase for skip in (0, 1)}
    return frozenset(edits & word_shares().keys()) - {word}


def _cased_like(typed: str, replacement: str) -> str:
    return replacement[:1].upper() + replacement[1:] if typed[:1].isupper() else replacement
