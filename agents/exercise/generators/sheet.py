"""Several questions together."""

import itertools
import random
from collections.abc import Collection

from agents.exercise.generators.catalogue import SKILLS, generate
from agents.exercise.generators.schema import DIFFICULTIES, Difficulty, GeneratedQuestion, SheetRequest
from agents.maths.schema import Locale

USUAL_QUESTIONS = 6
MOST_QUESTIONS = 30
_ATTEMPTS = 200


def make_sheet(request: SheetRequest, seed: int) -> list[GeneratedQuestion]:
    """Easiest first, using every skill before any twice. Empty when the request is not covered."""
    if not request.skills:
        return []
    shares = [(count, [skill for skill in skills if skill in request.skills]) for count, skills in request.shares]
    total = sum(count for count, _ in shares)
    if shares and request.count == (total, total) and all(count and skills for count, skills in shares):
        parts = (request.model_copy(update={"shares": [], "count": (n, n), "skills": skills}) for n, skills in shares)
        return [question for place, part in enumerate(parts) for question in make_sheet(part, seed + place)]
    draw = random.Random(f"sheet/{seed}").random
    fewest, most = request.count or (USUAL_QUESTIONS, USUAL_QUESTIONS)
    count = max(1, min(MOST_QUESTIONS, fewest + int(draw() * (most - fewest + 1))))
    shuffled = sorted(request.skills, key=lambda _: draw())
    by_topic = [
        [s for s in shuffled if SKILLS[s].topic == topic] for topic in dict.fromkeys(SKILLS[s].topic for s in shuffled)
    ]
    in_turn = [skill for row in itertools.zip_longest(*by_topic) for skill in row if skill]
    chosen = sorted(in_turn[:count], key=list(SKILLS).index)
    questions: list[GeneratedQuestion] = []
    for index, skill in zip(range(count), itertools.cycle(chosen)):
        difficulty = request.difficulty or DIFFICULTIES[index * 3 // count if count > 2 else index]
        avoid = [question.text for question in questions]
        questions.append(fresh(skill, difficulty, request.locale, int(draw() * 2**31), avoid))
    return questions


def fresh(skill: str, difficulty: Difficulty, locale: Locale, seed: int, avoid: Collection[str]) -> GeneratedQuestion:
    """A question whose text is not in `avoid`, from a neighbouring difficulty if this one has run out."""
    levels = sorted(DIFFICULTIES, key=lambda level: abs(level - difficulty))
    questions = (generate(skill, level, locale, seed + offset) for level in levels for offset in range(_ATTEMPTS))
    return next((q for q in questions if q.text not in avoid), None) or generate(skill, difficulty, locale, seed)


def another(
    question: GeneratedQuestion, seed: int, difficulty: Difficulty | None = None, avoid: Collection[str] = ()
) -> GeneratedQuestion:
    """The same skill with other numbers."""
    start = (question.seed * 31 + seed + 1) % 2**31
    return fresh(question.skill, difficulty or question.difficulty, question.locale, start, {question.text, *avoid})
