"""Several questions together."""

import itertools
import math
import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from agents.exercise.generators.catalogue import SKILLS, generate_parts
from agents.exercise.generators.levels import SchoolLevel
from agents.exercise.generators.request.schema import Amount, SheetRequest, Strand
from agents.exercise.generators.requirements import Requirements
from agents.exercise.generators.schema import DIFFICULTIES, Difficulty, GeneratedQuestion
from agents.language import Language

USUAL_QUESTIONS = 6
MOST_QUESTIONS = 30
_USUAL_PROBLEMS = 3
_USUAL_PARTS = 3
_MINUTES_A_QUESTION = 4
_MOST_BY_DURATION = 20
_ATTEMPTS = 200
_PATIENCE = 12
"""After this many draws that all miss the requirements, a difficulty is taken to be unable to meet them."""
_MANY_SKILLS = 12
_NO_REQUIREMENTS = Requirements()


@dataclass(frozen=True)
class Drawn:
    """One question, or the parts of one problem."""

    parts: list[GeneratedQuestion]
    requirements: Requirements = _NO_REQUIREMENTS


def make_sheet(request: SheetRequest, seed: int) -> list[GeneratedQuestion]:
    return [part for drawn in draw_sheet(request, seed) for part in drawn.parts]


def draw_sheet(request: SheetRequest, seed: int, seen: Collection[str] = ()) -> list[Drawn]:
    """Topic by topic and easiest first, using every skill before any twice, with the problems last."""
    return _Composer(request, seed, seen).sheet() if request.strands else []


def draw_parts(
    skill: str,
    difficulty: Difficulty,
    language: Language,
    seed: int,
    seen: Collection[str],
    *,
    level: SchoolLevel | None = None,
    requirements: Requirements = _NO_REQUIREMENTS,
    patience: int = _PATIENCE,
) -> list[GeneratedQuestion] | None:
    """A question whose identity is not in `seen`, from a neighbouring difficulty if this one has none."""
    allowed = SKILLS[skill].difficulties(level) or DIFFICULTIES
    for nearest in sorted(allowed, key=lambda other: abs(other - difficulty)):
        misses = 0
        for offset in range(_ATTEMPTS):
            parts = generate_parts(skill, nearest, language, seed + offset, level=level)[: requirements.parts]
            is_met = requirements.are_met_by(parts)
            if is_met and parts[0].identity not in seen:
                return parts
            misses += 0 if is_met else 1
            if misses == offset + 1 == patience:
                break
    return None


def fresh(
    skill: str,
    difficulty: Difficulty,
    language: Language,
    seed: int,
    seen: Collection[str],
    level: SchoolLevel | None = None,
) -> list[GeneratedQuestion]:
    """It repeats a question only when the skill has no other."""
    parts = draw_parts(skill, difficulty, language, seed, seen, level=level)
    return parts or generate_parts(skill, difficulty, language, seed, level=level)


class _Composer:
    def __init__(self, request: SheetRequest, seed: int, seen: Collection[str]) -> None:
        self._request = request
        self._random = random.Random(f"sheet/{seed}").random
        self._seen = set(seen)
        self._used: list[str] = []
        self._unable: set[tuple[str, Requirements]] = set()
        self._figures_due = self._choices_due = 0

    def sheet(self) -> list[Drawn]:
        request = self._request
        fewest, most = request.count or (self._usual_count(),) * 2
        count = min(MOST_QUESTIONS - len(request.own_questions), fewest + int(self._random() * (most - fewest + 1)))
        problems, count = self._problems(count)
        count = max(count, 0 if problems or request.own_questions else 1)
        has_topic = request.coverage == "covered"
        self._figures_due = _how_many("all" if request.figures == "some" and has_topic else request.figures, count)
        self._choices_due = _how_many(request.choices, count)
        drills: list[Drawn] = []
        for strand, share in self._shares(count):
            for index, skills in zip(range(share), self._turns(strand, share), strict=False):
                place, among = (index, share) if share > 2 else (len(drills), count)
                difficulty = request.difficulty or DIFFICULTIES[place * 3 // among if among > 2 else place]
                drills.append(self._drill(strand, skills, difficulty))
        if request.choices != "all":
            drills.sort(key=lambda drawn: not drawn.requirements.choices)
        return drills + problems

    def _usual_count(self) -> int:
        conditions, strands = self._request.conditions, len(self._request.strands)
        if conditions.total_points and conditions.points_each:
            return max(1, round(conditions.total_points / conditions.points_each) - len(self._request.own_questions))
        count = max(USUAL_QUESTIONS, min(2 * strands, _MOST_BY_DURATION))
        if conditions.minutes:
            count = max(3, strands, min(conditions.minutes // _MINUTES_A_QUESTION, _MOST_BY_DURATION))
        elif self._request.problems:
            count += _USUAL_PARTS
        named = [amount for amount in (self._request.figures, self._request.choices) if isinstance(amount, int)]
        named.append(sum(strand.count or 1 for strand in self._request.strands))
        return max([min(count, int(conditions.total_points or count)), *named])

    def _problems(self, count: int) -> tuple[list[Drawn], int]:
        """The problems, and how many single questions are still to be drawn."""
        request, amount = self._request, self._request.problems
        strands = [strand for strand in request.strands if strand.problems]
        if not amount and not any(strand.skills for strand in request.strands):
            amount = "all"
        if not amount:
            strands = [strand for strand in strands if not strand.skills]
            amount = len(strands)
        if not amount:
            return [], count
        wanted = {"all": MOST_QUESTIONS, "some": 1 + count // 12}[amount] if isinstance(amount, str) else amount
        is_on_top = request.problems_on_top and request.count is not None
        if amount == "all" and request.count is None and not request.conditions.minutes:
            wanted, count, is_on_top = max(_USUAL_PROBLEMS, len(strands)), 0, True
        # A topic with no problem of its own still gets single questions.
        kept = sum(not strand.has_own_problems for strand in request.strands)
        room = MOST_QUESTIONS - len(request.own_questions) - count if is_on_top else count - kept
        strands = [strand for strand in strands if strand.sort == "problems"] or strands
        strands = [strand for strand in strands if not strand.has_only_nearby_problems] or strands
        turns = [self._turns(strand, len(strand.problems), of_problems=True) for strand in strands]
        problems: list[Drawn] = []
        for place, (strand, turn) in zip(range(wanted), itertools.cycle(zip(strands, turns, strict=True))):
            if room <= 0:
                break
            difficulty = request.difficulty or DIFFICULTIES[min(place, 2) if wanted > 2 else 1]
            drawn = self._first_met(
                next(turn), difficulty, self._fallbacks(strand, figure=True if request.figures else None)
            )
            # Each problem that is still to come keeps room for two parts.
            to_come = 0 if amount == "all" else wanted - place - 1
            parts = drawn.parts[: max(1, min(room, max(2, room - 2 * to_come)))]
            problems.append(Drawn(parts, drawn.requirements.model_copy(update={"parts": len(parts)})))
            room -= len(parts)
        if not is_on_top:
            return problems, room + kept
        if not problems:
            return [], min(MOST_QUESTIONS, count + (USUAL_QUESTIONS if amount == "all" else wanted))
        return problems, count or min(room, 2 * kept)

    def _shares(self, count: int) -> list[tuple[Strand, int]]:
        """Counts that the request gives are kept, and the rest is spread evenly."""
        strands = [strand for strand in self._request.strands if strand.skills]
        if self._request.problems == "all":
            strands = [strand for strand in strands if not strand.has_own_problems] or strands
        strands = [
            strand for strand in strands if not (strand.sort == "problems" and strand.has_own_problems)
        ] or strands
        if not strands:
            strands = [strand.model_copy(update={"skills": strand.problems}) for strand in self._request.strands]
        shares = [strand.count or 0 for strand in strands]
        if sum(shares) > count:
            shares = [share * count // sum(shares) for share in shares]
        open_places = [place for place, strand in enumerate(strands) if not strand.count] or range(len(strands))
        for place in itertools.islice(itertools.cycle(open_places), count - sum(shares)):
            shares[place] += 1
        return list(zip(strands, shares, strict=True))

    def _turns(self, strand: Strand, count: int, *, of_problems: bool = False) -> Iterator[list[str]]:
        """For each question, its skill followed by those that may stand in for it."""
        shuffled = sorted(strand.problems if of_problems else strand.skills, key=lambda _: self._random())
        topics = dict.fromkeys(SKILLS[skill].topic for skill in shuffled)
        by_topic = [[skill for skill in shuffled if SKILLS[skill].topic == topic] for topic in topics]
        in_turn = [skill for row in itertools.zip_longest(*by_topic) for skill in row if skill]
        ordered = sorted(in_turn[:count], key=list(SKILLS).index) + in_turn[count:]
        for place in itertools.cycle(range(min(count, len(ordered)))):
            others = ordered[place + 1 :] + ordered[:place]
            yield [ordered[place], *sorted(others, key=self._used.count)]

    def _drill(self, strand: Strand, skills: Sequence[str], difficulty: Difficulty) -> Drawn:
        figure = True if self._figures_due > 0 else None
        is_elsewhere = strand.sort != "choices" and any(each.sort == "choices" for each in self._request.strands)
        drawn = self._first_met(
            skills,
            difficulty,
            self._fallbacks(strand, figure=figure, choices=self._choices_due > 0 and not is_elsewhere),
        )
        self._figures_due -= 1 if drawn.parts[0].figure else 0
        self._choices_due -= 1 if drawn.requirements.choices else 0
        return Drawn(drawn.parts[:1], drawn.requirements.model_copy(update={"parts": 1}))

    def _fallbacks(self, strand: Strand, *, figure: bool | None, choices: bool = False) -> Iterator[Requirements]:
        """All that is wanted, and then less and less of it. What was refused is the last to be given up."""
        details, avoided = (*strand.details, *strand.implied), tuple(self._request.avoided)
        plain = False if self._request.figures == 0 else None
        for shown in dict.fromkeys([details, *((detail,) for detail in details), ()]):
            for has_choices, has_figure in dict.fromkeys(itertools.product((choices, False), (figure or plain, plain))):
                yield Requirements(shown=shown, avoided=avoided, figure=has_figure, choices=has_choices)
        yield from (Requirements(avoided=(detail,)) for detail in avoided)
        yield _NO_REQUIREMENTS

    def _first_met(self, skills: Sequence[str], difficulty: Difficulty, fallbacks: Iterator[Requirements]) -> Drawn:
        request, seed = self._request, int(self._random() * 2**31)
        patience = 2 if len(skills) > _MANY_SKILLS else _PATIENCE
        for requirements in fallbacks:
            # The skills that always have a figure save a search.
            likely = sorted(skills, key=lambda skill: bool(requirements.figure) and not SKILLS[skill].has_figure)
            for skill in likely:
                if (skill, requirements) in self._unable:
                    continue
                parts = draw_parts(
                    *(skill, difficulty, request.language, seed, self._seen),
                    level=request.level,
                    requirements=requirements,
                    patience=patience,
                )
                if parts:
                    self._seen.add(parts[0].identity)
                    self._used.append(skill)
                    return Drawn(parts, requirements)
                self._unable.add((skill, requirements))
        return Drawn(generate_parts(skills[0], difficulty, request.language, seed, level=request.level))


def _how_many(amount: Amount | None, count: int) -> int:
    if isinstance(amount, str):
        return count if amount == "all" else math.ceil(count / 2)
    return amount or 0
