"""The creator, reviewer and corrector as a model plays them."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import zip_longest

from agents.context import RunContext
from agents.exercise.amendments import changes_questions
from agents.exercise.brief import SheetBrief
from agents.exercise.checks import count_in_words
from agents.exercise.curriculum.schema import Citation, Excerpt
from agents.exercise.engine import Written
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.model_replies import (
    Draft,
    DraftQuestion,
    DraftReview,
    IllustratedDraft,
    IllustratedQuestion,
    checked_figure,
)
from agents.exercise.revisions import without
from agents.exercise.schema import (
    OUTSIDE_CURRICULUM_NOTE,
    Edit,
    FailedCheck,
    Review,
    Round,
    Sheet,
    SheetQuestion,
    Shortfall,
)
from agents.language import ENGLISH_NAMES, detect, from_code
from agents.maths.schema import locale_of, task_guide
from agents.model import gateway
from agents.model.prompts import Message, Prompt, fenced, load_prompt
from agents.model.settings import Role

_USUAL_COUNT = (4, 6)
_TOKENS_A_QUESTION = 450
_TOKENS_A_FIGURE = 450
_VARIANT = (
    "Write version B of this exercise, for the pupil at the next desk. Keep the order, the skills and the difficulty."
    " Change the numbers or the material of every question, so that no answer can be copied from version A."
)


@cache
def _prompt(role: Role) -> Prompt:
    own = load_prompt(__file__, role)
    if role == "reviewer":
        return own
    rules = load_prompt(__file__, "writing_rules")
    text = f"{own.text}\n\n{rules.text}\n\n{task_guide()}"
    return replace(own, text=text, version=own.version[:4] + rules.version[:4])


@dataclass(frozen=True)
class ModelEngine:
    brief: SheetBrief
    excerpt: Excerpt | None
    context: RunContext

    async def create(self) -> Written:
        revision = self.brief.request.revision
        if revision and revision.edit.action == "remove":
            shorter = revision.sheet.model_copy(update={"questions": without(revision.sheet, revision.edit.questions)})
            return Written(shorter, self.context.model_name("creator") or "")
        if revision and self.brief.amendment and not changes_questions(revision.edit.words, self.brief.amendment):
            return Written(revision.sheet, self.context.model_name("creator") or "")
        return await self._write("creator", [], rewritable=[])

    async def review(self, draft: Round) -> Review:
        checks = [f"Question {n}: key {q.check.status}." for n, q in enumerate(draft.sheet.questions, start=1)]
        parts = [fenced("draft", _as_json(draft.sheet)), fenced("checks", "\n".join(checks + _lines(draft.faults)))]
        question = gateway.Question("reviewer", _prompt("reviewer"), self._messages(parts), DraftReview, temperature=0)
        given = (await self.context.ask(question)).value
        numbers = range(1, len(draft.sheet.questions) + 1)
        outside = [number for number in numbers if self.excerpt and number in given.outside_curriculum]
        note = min(given.note, OUTSIDE_CURRICULUM_NOTE) if outside else given.note
        return Review(
            note=note, comment=given.comment, changes=given.changes, outside_curriculum=outside, left_out=given.left_out
        )

    async def correct(self, reviewed: Round) -> Written:
        assert reviewed.review
        parts = [fenced("draft", _as_json(reviewed.sheet)), fenced("review", reviewed.review.model_dump_json())]
        if reviewed.faults:
            parts.append(fenced("failed-checks", "\n".join(_lines(reviewed.faults))))
        faulty = [fault.question for fault in reviewed.faults if fault.question]
        return await self._write("corrector", parts, faulty + reviewed.review.outside_curriculum, reviewed.sheet)

    def _messages(self, parts: list[str]) -> list[Message]:
        request = self.brief.request
        shared = [fenced("curriculum", self.excerpt.text)] if self.excerpt else ["No curriculum was given."]
        if self.excerpt and not self.excerpt.matched:
            shared.append("No section matched the request's words, so those above are only a sample.")
        shared.append(fenced("request", "\n".join([request.text, *self.brief.changes])))
        if request.revision:
            edit = request.revision.edit
            shared.append(fenced("earlier-exercise", _as_json(request.revision.sheet)))
            shared.append(_VARIANT if edit.action == "variant" else fenced("change-asked-for", edit.words))
        count = count_in_words(self.brief.count) if self.brief.count else "{} to {} is usual".format(*_USUAL_COUNT)
        shared.append(f"Number of questions: {count}. The person's language is {ENGLISH_NAMES[request.language]}.")
        return [Message("user", "\n\n".join(shared + parts))]

    async def _write(self, role: Role, parts: list[str], rewritable: list[int], last: Sheet | None = None) -> Written:
        shape = IllustratedDraft if self._may_need_figures() else Draft
        each = _TOKENS_A_QUESTION + (_TOKENS_A_FIGURE if shape is IllustratedDraft else 0)
        most_tokens = 800 + each * (self.brief.count or _USUAL_COUNT)[1]
        messages = self._messages(parts)
        question = gateway.Question(role, _prompt(role), messages, shape, max_tokens=most_tokens, temperature=0.5)
        answer = await self.context.ask(question)
        draft = answer.value
        citations, faults = self._cite(draft.sources)
        language = _language(draft) or self.brief.request.language
        questions = _questions(draft)
        for place, item in enumerate(draft.questions):
            if isinstance(item, IllustratedQuestion) and item.figure is not None:
                figure = await self.context.isolated(checked_figure, item.figure, from_code(language) or "en")
                if isinstance(figure, str):
                    faults.append(
                        FailedCheck(code="figure", question=place + 1, detail=f"Its figure cannot be drawn: {figure}")
                    )
                else:
                    questions[place] = questions[place].model_copy(update={"figure": figure})
        sheet = Sheet(
            title=draft.title.lstrip("# "),
            introduction=draft.introduction,
            language=language,
            locale=locale_of(language),
            questions=questions,
            citations=citations,
        )
        if revision := self.brief.request.revision:
            added = range(len(revision.sheet.questions) + 1, len(questions) + 1)
            sheet = _keep_the_rest(sheet, last or revision.sheet, revision.edit, [*rewritable, *added])
        left_out = [Shortfall(code="by_model", asked=each) for each in draft.left_out if each.strip()]
        return Written(sheet, answer.model, faults, left_out=left_out)

    def _may_need_figures(self) -> bool:
        understood, revision = self.brief.understood, self.brief.request.revision
        if understood.figures is not None:
            return bool(understood.figures)
        if revision and any(question.figure for question in revision.sheet.questions):
            return True
        skills = understood.skills if understood.coverage == "covered" else []
        return 2 * sum(SKILLS[skill].has_figure for skill in skills) > len(skills)

    def _cite(self, labels: list[str]) -> tuple[list[Citation], list[FailedCheck]]:
        """Headings and pages come from what was sent, never from the model's words."""
        if self.excerpt is None:
            return [], []
        sources = self.excerpt.sources
        cited, faults = set(), []
        for label in labels:
            named = set(re.findall(r"\bS\d+\b", label.upper()))
            named = named or {key for key, source in sources.items() if label in source.heading.split(" › ")}
            cited |= named
            if not named <= sources.keys():
                detail = f"The source `{label}` was not among the sections given. Cite only {', '.join(sources)}."
                faults.append(FailedCheck(code="citation", detail=detail))
        if not cited and self.excerpt.matched:
            cited = set(sources)
        return [source for label, source in sources.items() if label in cited], faults


def _questions(draft: Draft) -> list[SheetQuestion]:
    """Questions that follow one another with the same context are the parts of a problem."""
    questions: list[SheetQuestion] = []
    for number, item in enumerate(draft.questions, start=1):
        goes_on = bool(questions) and questions[-1].context == item.context
        fields = {name: getattr(item, name) for name in DraftQuestion.model_fields}
        fields["text"] = _unnumbered(item.text, number)
        fields["choices"] = [re.sub(r"^\(?[A-F][.)] +", "", choice) for choice in item.choices]
        fields["part"] = 0 if not item.context else questions[-1].part + 1 if goes_on else 1
        questions.append(SheetQuestion(**fields, weight=1 if item.choices else 2))
    return questions


def _language(draft: Draft) -> str | None:
    """The words themselves settle English against French, which decides how `1,5` is read."""
    declared = found[0] if (found := re.match(r"[a-z]{2}\b", draft.language.lower())) else None
    if declared and declared not in ENGLISH_NAMES:
        return declared
    prose = " ".join([draft.title, draft.introduction, *(f"{item.text} {item.hint}" for item in draft.questions)])
    return detect(re.sub(r"\$[^$]*\$", " ", prose)) or declared


def _unnumbered(text: str, number: int) -> str:
    return re.sub(rf"^(?:\*\*)?(?:Question {number} ?[.:)]|{number}[.)])(?:\*\*)?\s+(?=\S)", "", text)


def _keep_the_rest(new: Sheet, old: Sheet, edit: Edit, rewritable: list[int]) -> Sheet:
    """Asked to change question 3, a model may touch the others. They stay as the teacher last saw them."""
    if edit.action == "remove" or not (edit.questions or edit.added) or len(new.questions) < len(old.questions):
        return new
    if new.introduction != old.introduction and old.introduction:
        return new  # the others may depend on it
    questions = [
        before if before and number not in edit.questions + rewritable else after
        for number, (after, before) in enumerate(zip_longest(new.questions, old.questions), start=1)
    ]
    return old.model_copy(update={"questions": questions, "citations": new.citations or old.citations})


def _as_json(sheet: Sheet) -> str:
    questions = [
        question.model_dump(include=set(IllustratedQuestion.model_fields), mode="json", exclude=_unused(question))
        for question in sheet.questions
    ]
    fields = sheet.model_dump(include={"language", "title", "introduction"})
    return json.dumps(fields | {"questions": questions}, ensure_ascii=False)


def _unused(question: SheetQuestion) -> set[str]:
    return {name for name in ("context", "choices", "figure") if not getattr(question, name)}


def _lines(faults: list[FailedCheck]) -> list[str]:
    return [f"Question {fault.question}: {fault.detail}" if fault.question else fault.detail for fault in faults]
