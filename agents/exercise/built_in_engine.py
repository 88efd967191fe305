"""The creator, reviewer and corrector as the generators play them."""

import random
from dataclasses import dataclass
from pathlib import Path

from agents.context import BUILT_IN, RunContext
from agents.exercise.brief import Brief
from agents.exercise.curriculum.schema import Citation
from agents.exercise.curriculum.search import locate
from agents.exercise.engine import Written
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import DIFFICULTIES, TOPIC_NAMES, GeneratedQuestion
from agents.exercise.generators.sheet import another, fresh, make_sheet
from agents.exercise.schema import OUTSIDE_CURRICULUM_NOTE, Notice, Question, Review, Revision, Round, Sheet
from agents.language import Catalogue
from agents.maths.schema import KeyCheck

_PHRASES = Catalogue(Path(__file__).with_name("phrases"))
_COMPUTED = KeyCheck(status="passed", reason="A generator computed the key together with the question.")
_FAULTY_NOTE = 5
_STEPS = {"harder": 1, "easier": -1}


def can_write(brief: Brief) -> bool:
    revision = brief.request.revision
    if revision is None:
        return brief.understood.coverage != "not_covered"
    # Its reviewer cannot judge a model's question, so it must never be the one to approve it.
    return revision.edit.action != "other" and all(question.generated for question in revision.sheet.questions)


async def find_skills(brief: Brief, context: RunContext) -> dict[str, Citation] | None:
    """Where the curriculum, if there is one, speaks of each skill that the sheet may use."""
    request = brief.request
    if request.curriculum is None:
        return None
    earlier = request.revision.sheet.questions if request.revision else []
    skills = [q.generated.skill for q in earlier if q.generated] or brief.understood.skills
    skills = [*skills, *filter(None, (SKILLS[skill].leads_to for skill in skills if earlier))]
    names = {s: [list(SKILLS[s].names.values()), list(TOPIC_NAMES[SKILLS[s].topic].values())] for s in skills}
    with context.trace.step("tool", "curriculum search"):
        return await context.isolated(locate, request.curriculum, names)


@dataclass(frozen=True)
class BuiltInEngine:
    brief: Brief
    in_curriculum: dict[str, Citation] | None

    async def create(self) -> Written:
        if revision := self.brief.request.revision:
            return self._revise(revision)
        return self._generate(self.brief.understood.skills)

    async def review(self, draft: Round) -> Review:
        """It judges only what code can: the checks, and whether the curriculum mentions each skill."""
        language = self.brief.request.language
        outside = {
            number: SKILLS[question.generated.skill].names[language]
            for number, question in enumerate(draft.sheet.questions, start=1)
            if question.generated and self._is_outside(question.generated.skill)
        }
        if outside:
            return Review(
                note=OUTSIDE_CURRICULUM_NOTE,
                comment=_PHRASES.text(language, "review.outside"),
                changes=[_PHRASES.text(language, "review.replace", number=n, skill=s) for n, s in outside.items()],
                outside_curriculum=list(outside),
            )
        if draft.faults:
            return Review(note=_FAULTY_NOTE, comment=_PHRASES.text(language, "review.faulty"))
        return Review(note=10, comment=_PHRASES.text(language, "review.sound"))

    async def correct(self, reviewed: Round) -> Written:
        assert reviewed.review
        skills = [skill for skill in self.brief.understood.skills if not self._is_outside(skill)]
        if reviewed.review.outside_curriculum and skills and not self.brief.request.revision:
            return self._generate(skills)
        questions = list(reviewed.sheet.questions)
        for number in sorted({fault.question for fault in reviewed.faults if fault.question}):
            if generated := questions[number - 1].generated:
                avoid = [question.text for question in questions]
                questions[number - 1] = _question(another(generated, generated.seed + 1, avoid=avoid))
        return Written(reviewed.sheet.model_copy(update={"questions": questions}), BUILT_IN)

    def _is_outside(self, skill: str) -> bool:
        return self.in_curriculum is not None and skill not in self.in_curriculum

    def _generate(self, skills: list[str]) -> Written:
        request, understood = self.brief.request, self.brief.understood
        generated = make_sheet(
            understood.model_copy(update={"skills": skills, "count": self.brief.count}), request.seed
        )
        sheet = Sheet(
            title=understood.title,
            language=understood.locale,
            locale=understood.locale,
            questions=list(map(_question, generated)),
            citations=self._citations(generated),
        )
        left_out = list(understood.left_out)
        if understood.coverage == "covered":
            left_out += [SKILLS[skill].names[request.language] for skill in understood.skills if skill not in skills]
        notices = [Notice(code="left_out", value=", ".join(left_out))] if left_out else []
        if self.in_curriculum is not None:
            notices.append(Notice(code="by_keywords"))
        if request.language in ("zh", "ja"):
            notices.append(Notice(code="english_only"))
        return Written(sheet, BUILT_IN, notices=notices)

    def _citations(self, questions: list[GeneratedQuestion]) -> list[Citation]:
        pages: dict[str, set[int]] = {}
        for question in questions:
            if citation := (self.in_curriculum or {}).get(question.skill):
                pages.setdefault(citation.heading, set()).update(citation.pages)
        return [Citation(heading=heading, pages=sorted(numbers)) for heading, numbers in pages.items()]

    def _beyond(self, question: GeneratedQuestion) -> str | None:
        """The skill to move up to from a hardest question, if the request and the curriculum allow it."""
        skill = SKILLS[question.skill].leads_to if question.difficulty == DIFFICULTIES[-1] else None
        return skill if skill and skill in self.brief.understood.skills and not self._is_outside(skill) else None

    def _revise(self, revision: Revision) -> Written:
        edit, questions = revision.edit, list(revision.sheet.questions)
        chance = random.Random(self.brief.request.seed)
        seen = [question.text for question in questions]

        def like(question: Question, step: int = 0) -> Question:
            assert question.generated
            level = DIFFICULTIES[max(0, min(len(DIFFICULTIES) - 1, question.generated.difficulty - 1 + step))]
            made = another(question.generated, chance.getrandbits(31), level, avoid=seen)
            seen.append(made.text)
            return _question(made)

        notices = []
        if edit.action == "remove":
            questions = revision.untouched
        elif edit.action == "add":
            assert self.brief.count
            room = self.brief.count[1] - len(questions)
            questions += [like(question) for question in (questions * edit.added)[::-1][:room][::-1]]
        else:
            step, stuck = _STEPS.get(edit.action, 0), []
            for number in edit.questions or range(1, len(questions) + 1):
                before = questions[number - 1].generated
                if step > 0 and before and (harder := self._beyond(before)):
                    made = fresh(harder, before.difficulty, before.locale, chance.getrandbits(31), seen)
                    seen.append(made.text)
                    questions[number - 1] = _question(made)
                    continue
                questions[number - 1] = like(questions[number - 1], step)
                if step and before and before.difficulty + step not in DIFFICULTIES:
                    stuck.append(str(number))
            if stuck:
                notices.append(Notice(code="hardest" if step > 0 else "easiest", value=", ".join(stuck)))
        return Written(revision.sheet.model_copy(update={"questions": questions}), BUILT_IN, notices=notices)


def _question(generated: GeneratedQuestion) -> Question:
    fields = {name: getattr(generated, name) for name in ("text", "answer", "kind", "solution", "hint", "task")}
    return Question(**fields, shown_answer=f"${generated.answer_latex}$", check=_COMPUTED, generated=generated)
