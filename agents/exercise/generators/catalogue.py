"""The skills, and one question of any of them."""

import tomllib
from pathlib import Path

from agents.exercise.generators import algebra, equations, functions, geometry, numbers, probability, reals, statistics
from agents.exercise.generators.schema import Difficulty, GeneratedQuestion, Skill
from agents.exercise.generators.writing import Draft, Draw, UntidyError, localise, localise_text
from agents.maths.schema import Locale, Task

_MODULES = (numbers, reals, algebra, equations, functions, geometry, statistics, probability)

SKILLS: dict[str, Skill] = {
    name: Skill(id=name, **entry)
    for name, entry in tomllib.loads(Path(__file__).with_name("skills.toml").read_text(encoding="utf-8")).items()
}


def generate(skill: str, difficulty: Difficulty, locale: Locale, seed: int) -> GeneratedQuestion:
    draft = _draft(SKILLS[skill], Draw(skill, difficulty, locale, seed))
    formulas, given = ([localise(each, locale) for each in part] for part in (draft.task.formulas, draft.task.given))
    return GeneratedQuestion(
        skill=skill,
        difficulty=difficulty,
        locale=locale,
        seed=seed,
        text=localise_text(draft.text, locale),
        answer=localise(draft.answer, locale).replace("{,}", ","),
        kind=draft.kind,
        answer_latex=localise(draft.shown or draft.answer, locale),
        solution=localise_text("\n\n".join(draft.steps), locale),
        hint=localise_text(draft.hint, locale),
        task=Task(operation=draft.task.operation, formulas=formulas, given=given),
    )


def _draft(skill: Skill, draw: Draw) -> Draft:
    write = next(getattr(module, skill.id) for module in _MODULES if hasattr(module, skill.id))
    while True:
        try:
            draft: Draft = write(draw)
        except UntidyError:
            continue
        return draft
