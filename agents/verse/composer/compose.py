"""Writes a poem with no model. Call it in the isolation pool: `await context.isolated(compose, scene, form, …)`."""

from collections.abc import Iterator
from random import Random

from agents.language import Language
from agents.verse.check import check_verse
from agents.verse.composer.bank import phrases
from agents.verse.composer.conditions import conditions
from agents.verse.composer.constraints import constraint, repeats
from agents.verse.schema import Composition, Form, Length, Scene

_FORMS: dict[Language, tuple[Form, ...]] = {
    "zh": ("qijue", "wujue", "free"),
    "ja": ("haiku", "free"),
    "en": ("haiku", "free"),
    "fr": ("haiku", "free"),
}
_TITLES: dict[Language, str] = {
    "en": "{subject} in {place}",
    "fr": "{place}, {subject}",
    "zh": "{place}{subject}",
    "ja": "{place}の{subject}",
}
_ATTEMPTS = 500


def composable_forms(language: Language) -> tuple[Form, ...]:
    """The forms that `compose` can write in a language."""
    return _FORMS[language]


def compose(scene: Scene, form: Form, language: Language, seed: int, length: Length = "usual") -> Composition:
    """The same arguments give the same poem, and it passes its check.

    `length` bears on free verse alone: 4 lines, 6 to 8, or 10 to 12. Raises ValueError for a form that is not among
    `composable_forms(language)`.
    """
    if form not in _FORMS[language]:
        raise ValueError(f"The composer writes {', '.join(_FORMS[language])} in {language}, not {form}.")
    chance = Random(f"{form} {language} {seed}")
    true = conditions(scene) | {length}
    for attempt in range(_ATTEMPTS):
        # Where a scene leaves few phrases, a word used twice is better than no poem.
        lines = _search(form, language, true, chance, may_repeat=attempt >= _ATTEMPTS // 2)
        if lines and (check := check_verse(form, lines, language)).ok and not check.advice:
            title = _title(scene, language, true, chance)
            return Composition(title=title, lines=lines, form=form, language=language, check=check)
    raise RuntimeError(f"The {language} word bank has no {form} for {sorted(true)}.")


def _search(form: Form, language: Language, true: frozenset[str], chance: Random, may_repeat: bool) -> list[str] | None:
    """Draw a plan, then for each of its parts a phrase that fits what is already written. None at a dead end."""
    plan = next(_drawn(phrases(language, form, true), chance)).split()
    true |= {step[1:] for step in plan if step.startswith("+")}
    fits = constraint(form, language, chance)
    lines: list[str] = []
    for rule in (step for step in plan if not step.startswith("+")):
        for phrase in _drawn(phrases(language, rule, true), chance):
            more = phrase.split(" / ")
            if all(fits(lines + more[:at], line) for at, line in enumerate(more)) and (
                may_repeat or not repeats(lines, phrase, form, language)
            ):
                lines += more
                break
        else:
            return None
    return lines


def _drawn(weights: dict[str, float], chance: Random) -> Iterator[str]:
    """Every phrase once, in a random order in which the weightier tend to come first."""
    return iter(sorted(weights, key=lambda phrase: chance.expovariate(weights[phrase])))


def _title(scene: Scene, language: Language, true: frozenset[str], chance: Random) -> str:
    title = next(_drawn(phrases(language, "title", true), chance))
    if place := " ".join((scene.place or "").split()):
        spaced = language == "zh" and place[-1].isascii()
        title = _TITLES[language].format(place=place + " " * spaced, subject=title)
    return title if place else title[0].upper() + title[1:]
