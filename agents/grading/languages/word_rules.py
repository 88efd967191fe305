"""Rules over tagged words, such as `il|on CLITIC* [à] → a`. The brackets hold the slip."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from agents.grading.languages.rule_files import DELETE, UNSURE, RuleLine, read_rules
from agents.grading.languages.slips import LanguageSlip, cased_like


@dataclass(frozen=True)
class TaggedWord:
    text: str
    start: int
    end: int
    tags: frozenset[str]
    """The word itself in small letters, and everything that it may be."""

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)


EDGE = TaggedWord("", 0, 0, frozenset({"EDGE", "PUNCT"}))
"""Stands before a sentence's first word and after its last."""

Mender = Callable[[str], str | None]


def word_at(words: Sequence[TaggedWord], index: int) -> TaggedWord:
    return words[index] if 0 <= index < len(words) else EDGE


@dataclass(frozen=True)
class _Step:
    choices: list[list[tuple[frozenset[str], bool]]]
    """A word fits if, in some choice, it has a tag from each wanted set and none from the others."""
    repeat: str

    def fits(self, tags: frozenset[str]) -> bool:
        return any(all(tags.isdisjoint(some) != wanted for some, wanted in choice) for choice in self.choices)


@dataclass(frozen=True)
class _WordRule:
    line: RuleLine
    before: list[_Step]
    """The nearest comes first."""
    slip: list[_Step]
    after: list[_Step]


class WordRules:
    """`menders` work out the corrections that a rule names with @, from the text of the slip."""

    def __init__(self, path: Path, menders: Mapping[str, Mender]) -> None:
        self.lists, lines = read_rules(path)
        self._menders = menders
        self._rules = [self._compile(line) for line in lines]

    def find(self, text: str, words: Sequence[TaggedWord]) -> Iterator[LanguageSlip]:
        """`words` are those of one sentence of `text`."""
        present = frozenset().union(*(word.tags for word in words))
        for rule in self._rules:
            first = rule.slip[0]
            if all(choice[0][1] and present.isdisjoint(choice[0][0]) for choice in first.choices):
                continue
            for index, word in enumerate(words):
                if (
                    first.fits(word.tags)
                    and index + len(rule.slip) <= len(words)
                    and _follows(rule.slip + rule.after, words, index, 1)
                    and _follows(rule.before, words, index - 1, -1)
                ):
                    end = words[index + len(rule.slip) - 1].end
                    yield LanguageSlip(
                        word.start, end, rule.line.pattern, self._mend(rule.line.right, text[word.start : end])
                    )

    def _mend(self, right: str, wrong: str) -> str | None:
        if right in (UNSURE, DELETE):
            return None if right == UNSURE else ""
        mended = self._menders[right[1:]](wrong) if right.startswith("@") else right
        return mended and cased_like(wrong, mended)

    def _compile(self, line: RuleLine) -> _WordRule:
        parts = re.split(r"[\[\]]", line.wrong if "[" in line.wrong else f"[{line.wrong}]")
        before, slip, after = ([self._step(step) for step in part.split()] for part in parts)
        return _WordRule(line, before[::-1], slip, after)

    def _step(self, step: str) -> _Step:
        repeat = step[-1] if step[-1] in "?*" else ""
        choices = [
            [(self._tags(term.removeprefix("!")), not term.startswith("!")) for term in choice.split("&")]
            for choice in step.removesuffix(repeat).split("|")
        ]
        return _Step(choices, repeat)

    def _tags(self, name: str) -> frozenset[str]:
        return frozenset(self.lists.get(name, [name]))


_MOST_REPEATS = {"?": 1, "*": 12}


def _follows(steps: Sequence[_Step], words: Sequence[TaggedWord], index: int, direction: int) -> bool:
    if not steps:
        return True
    step, rest = steps[0], steps[1:]
    if not step.repeat:
        return step.fits(word_at(words, index).tags) and _follows(rest, words, index + direction, direction)
    for _ in range(_MOST_REPEATS[step.repeat] + 1):
        if _follows(rest, words, index, direction):
            return True
        if not step.fits(word_at(words, index).tags):
            break
        index += direction
    return False
