"""Writes a poem with no model. Call it in the isolation pool: `await context.isolated(compose, scene, form, …)`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from agents.language import Language
from agents.verse.check import check_verse
from agents.verse.composer.bank import Phrase, PhraseText, phrases
from agents.verse.composer.conditions import conditions, theme_conditions
from agents.verse.composer.constraints import fits, repeats
from agents.verse.composer.memory import POEMS_REMEMBERED, ReaderMemory, is_recent
from agents.verse.schema import Composition, Form, Length, Scene
from agents.verse.themes import MOST_THEMES
from agents.verse.wording import theme_name

_FORMS: dict[Language, tuple[Form, ...]] = {
    "zh": ("qijue", "wujue", "qilu", "wulu", "free"),
    "ja": ("haiku", "tanka", "free"),
    "en": ("haiku", "tanka", "quatrain", "free"),
    "fr": ("haiku", "tanka", "free"),
}
_TITLES: dict[Language, str] = {
    "en": "{subject} in {place}",
    "fr": "{place}, {subject}",
    "zh": "{place}{subject}",
    "ja": "{place}の{subject}",
}
_DASHES: dict[Language, str] = {"en": "—", "fr": " —"}
_ATTEMPTS = 80
_ROUNDS = 6
_SPARE_PLAN_COST = 50
_REPEAT_COST = 100
_LOST_THEME_COST = 1000


@dataclass
class _Attempt:
    lines: list[str] = field(default_factory=list)
    themes: list[str] = field(default_factory=list)
    cost: int = 0
    """It is 0 for a preferred plan that follows every theme, repeats nothing recent and opens unlike the last poem."""


def composable_forms(language: Language) -> tuple[Form, ...]:
    """The forms that `compose` can write in a language."""
    return _FORMS[language]


def compose(
    scene: Scene,
    form: Form,
    language: Language,
    seed: int,
    length: Length = "usual",
    themes: Sequence[str] = (),
    sent: Sequence[Sequence[str]] = (),
) -> Composition:
    """The same arguments give the same poem, and it passes its check.

    `length` bears on free verse alone: 4 lines, 6 to 8, or 10 to 12. Of `themes`, the last matters most. `sent` holds
    the lines of the reader's earlier poems, oldest first. Raises ValueError for a form that is not among
    `composable_forms(language)`.
    """
    if form not in _FORMS[language]:
        raise ValueError(f"The composer writes {', '.join(_FORMS[language])} in {language}, not {form}.")
    chance = Random(f"{form} {language} {seed}")
    true = conditions(scene) | {length}
    search = _Search(form, language, true, themes[::-1][:MOST_THEMES], ReaderMemory(sent), chance)
    for round_number in range(_ROUNDS):
        # Where a scene leaves few phrases, a word used twice is better than no poem.
        poem = search.best(may_repeat=round_number >= _ROUNDS // 2)
        if poem and (check := check_verse(form, poem.lines, language)).ok and not check.advice:
            followed = [theme for theme in themes if theme in poem.themes]
            title = " · ".join([_title(scene, language, true, chance), *(theme_name(t, language) for t in followed)])
            return Composition(
                title=title, lines=poem.lines, form=form, language=language, check=check, themes=followed
            )
    raise RuntimeError(f"The {language} word bank has no {form} for {sorted(true)}.")


class _Search:
    def __init__(
        self,
        form: Form,
        language: Language,
        true: frozenset[str],
        themes: Sequence[str],
        memory: ReaderMemory,
        chance: Random,
    ) -> None:
        self._form, self._language, self._themes, self._memory, self._chance = form, language, themes, memory, chance
        true |= {("unthemed", "themed", "twice_themed")[len(themes)]}
        self._true = [true | theme_conditions(theme, chance) for theme in themes] or [true]
        self._wander = 0.0
        """By how much staleness a phrase may jump the queue."""
        self._found: dict[str, list[tuple[Phrase, dict[PhraseText, int]]]] = {}

    def best(self, *, may_repeat: bool) -> _Attempt | None:
        """The first attempt that costs nothing, or else the cheapest. Plans marked `else` join in towards the end."""
        every = [
            (wording[0].split(), phrase.weight)
            for phrase in phrases(self._language, self._form, self._true[0])
            for wording in phrase.wordings
        ]
        preferred = [(plan, weight) for plan, weight in every if plan[0] != "else"]
        best = None
        for number in range(_ATTEMPTS):
            plans, weights = zip(*(preferred if number < _ATTEMPTS * 3 // 4 else every), strict=True)
            # Always taking the freshest phrase would lead to the same dead end every time.
            self._wander = POEMS_REMEMBERED * number / _ATTEMPTS
            attempt = self._follow(self._chance.choices(plans, weights)[0], may_repeat=may_repeat)
            if attempt and (best is None or attempt.cost < best.cost):
                best = attempt
            if best and not best.cost:
                break
        return best

    def _follow(self, plan: Sequence[str], *, may_repeat: bool) -> _Attempt | None:
        """For each step of the plan, the freshest phrase that fits what is already written. None at a dead end."""
        poem = _Attempt(cost=_SPARE_PLAN_COST if plan[0] == "else" else 0)
        places, dashes = [], []
        for step in plan:
            if step == "dash":
                dashes.append(len(poem.lines) - 1)
            elif step != "else":
                if not (options := self._options(step)):
                    return None
                height = len(options[0][0].wordings[0])
                places.append((step, slice(len(poem.lines), len(poem.lines) + height)))
                poem.lines += ["" for _ in range(height)]
        # A theme has the fewest phrases, so it chooses first and the rest fit around it.
        for step, place in sorted(places, key=lambda pair: "theme" not in pair[0]):
            is_theme = "theme" in step
            # A poem about a dog may well say "dog" twice.
            repeats_freely = may_repeat or (is_theme and self._form in ("free", "tanka"))
            if (drawn := self._draw(step, poem.lines, place, may_repeat=repeats_freely)) is None:
                return None
            poem.lines[place], staleness = drawn
            if is_recent(staleness):
                poem.cost += _REPEAT_COST + staleness
            if is_theme:
                poem.themes.append(self._themes[step.endswith("@2")])
        for number in dashes:
            poem.lines[number] += _DASHES[self._language]
        if self._form != "haiku" and len(set(poem.themes)) < len(self._themes):
            poem.cost += _LOST_THEME_COST
        if self._memory.opened_last_poem([phrase for phrase, _ in self._options(places[0][0])]):
            poem.cost += 1
        return poem

    def _options(self, step: str) -> list[tuple[Phrase, dict[PhraseText, int]]]:
        """The step's phrases, each with the staleness of its wordings."""
        if step not in self._found:
            true = self._true[step.endswith("@2")]
            found = (p for rule in step.removesuffix("@2").split("+") for p in phrases(self._language, rule, true))
            self._found[step] = [(phrase, self._memory.staleness(phrase)) for phrase in found]
        return self._found[step]

    def _draw(self, step: str, lines: list[str], place: slice, *, may_repeat: bool) -> tuple[PhraseText, int] | None:
        ranked, written = [], set(lines)
        for phrase, staleness in self._options(step):
            if written.isdisjoint(line for wording in phrase.wordings for line in wording):
                luck = self._chance.expovariate(phrase.weight)
                jump = self._chance.uniform(0, self._wander)
                ranked += [
                    (max(stale - jump, 0), luck, self._chance.random(), wording, stale)
                    for wording, stale in staleness.items()
                ]
        before, after = lines[: place.start], lines[place.stop :]
        for *_, wording, stale in sorted(ranked):
            if fits([*before, *wording, *after], self._form, self._language) and (
                may_repeat or not repeats(before, wording, after, self._form, self._language)
            ):
                return wording, stale
        return None


def _title(scene: Scene, language: Language, true: frozenset[str], chance: Random) -> str:
    options = phrases(language, "title", true)
    (title,) = chance.choice(chance.choices(options, [phrase.weight for phrase in options])[0].wordings)
    if place := " ".join((scene.place or "").split()):
        spaced = language == "zh" and place[-1].isascii()
        title = _TITLES[language].format(place=f"{place} " if spaced else place, subject=title)
    return title if place else title[0].upper() + title[1:]
