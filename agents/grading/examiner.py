"""Asking the model about one criterion, and checking what it says against the essay."""

from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field, model_validator

from agents.context import RunContext
from agents.grading.manuscript import sentence_spans
from agents.grading.quotations import Finder
from agents.grading.rubric import TOP_LEVEL, Criterion, Rubric
from agents.grading.schema import Correction, CorrectionKind, Flag, GradeRequest
from agents.grading.screening import Screening
from agents.grading.verdict import EssayVerdict, Note
from agents.grading.wording import PHRASES
from agents.language import ENGLISH_NAMES, Language
from agents.model.errors import ModelError
from agents.model.gateway import Question
from agents.model.prompts import Message, fenced, load_prompt

PROMPT = load_prompt(__file__, "criterion")

_MAX_TOKENS = 1500
_OFF_TOPIC_LEVEL = 1
_LONGEST_TEXT = 1200
_KINDS: tuple[CorrectionKind, ...] = get_args(CorrectionKind)

# Limits are shown to the model but not enforced: a good answer that runs a little long is still a good answer.
Passage = Annotated[str, Field(json_schema_extra={"maxLength": 240})]
Advice = Annotated[str, Field(json_schema_extra={"maxLength": 300})]
Words = Annotated[str, Field(json_schema_extra={"maxLength": 80})]


class ProposedCorrection(BaseModel):
    wrong: Words
    right: Words
    kind: str = Field(default="grammar", json_schema_extra={"enum": list(_KINDS)})


class Judgement(BaseModel):
    # Evidence comes before the level, so that the model has looked before it decides.
    quotes: list[Passage] = Field(default=[], json_schema_extra={"maxItems": 3})
    comment: str = Field(json_schema_extra={"maxLength": 600})
    level: float = Field(ge=0, le=TOP_LEVEL, allow_inf_nan=False)
    strength: Advice = ""
    strength_quote: Passage = ""
    next_step: Advice = ""
    next_step_quote: Passage = ""
    corrections: list[ProposedCorrection] = Field(default=[], json_schema_extra={"maxItems": 10})
    order_to_marker: Passage = ""
    sign_of_danger: Passage = ""

    @model_validator(mode="before")
    @classmethod
    def _null_means_absent(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            if isinstance(fields.get("level"), bool):
                raise ValueError(f"level must be a number from 0 to {TOP_LEVEL}")
            return {name: value for name, value in fields.items() if value is not None}
        return fields


async def examine(
    criterion: Criterion, rubric: Rubric, request: GradeRequest, screening: Screening, title: str, context: RunContext
) -> EssayVerdict:
    """A verdict with no score, and the cause, when the model fails even after being asked again."""
    proofreader = next((each for each in rubric.criteria if each.aspect == "grammar"), rubric.criteria[-1])
    closing = "List corrections." if criterion == proofreader else "List no corrections."
    ask = f"The criterion to judge:\n{fenced('criterion', _described(criterion))}\n{closing}"
    question = Question(
        role="grader",
        prompt=PROMPT,
        messages=[Message("user", f"{_shared_part(rubric, request, screening, title)}\n\n{ask}")],
        shape=Judgement,
        check=_has_a_comment,
        max_tokens=request.max_tokens or _MAX_TOKENS,
        may_run_longer=request.max_tokens is None,
        temperature=request.temperature or 0,
    )
    try:
        answer = await context.ask(question)
    except ModelError as error:
        return EssayVerdict(unassessed="model_failed", failure=error.cause)
    judgement, finder = answer.value, screening.finder
    with context.trace.step("check", "quotations") as step:
        found = [finder.find(quote) for quote in judgement.quotes[:6] if quote.strip()]
        step.outcome = "unchecked" if not found else "passed" if all(found) else "failed"
        step.detail = f"{len(found) - found.count(None)} of {len(found)} found"
    flags: list[Flag] = ["addresses_marker"] if finder.find(judgement.order_to_marker) else []
    if criterion.aspect == "relevance" and request.topic.strip() and judgement.level <= _OFF_TOPIC_LEVEL:
        flags.append("off_topic")
    return EssayVerdict(
        score=judgement.level / TOP_LEVEL,
        comment=_within_limit(judgement.comment),
        quotes=list(dict.fromkeys(filter(None, found))),
        dropped_quotes=found.count(None),
        strengths=_notes(judgement.strength, judgement.strength_quote, finder),
        next_steps=_notes(judgement.next_step, judgement.next_step_quote, finder),
        corrections=_corrections(judgement.corrections[:20], screening, request.language),
        flags=flags,
        welfare_concern=finder.find(judgement.sign_of_danger) is not None,
        model=answer.model,
    )


def _shared_part(rubric: Rubric, request: GradeRequest, screening: Screening, title: str) -> str:
    """The same for every criterion, and up to the essay for a whole class, so that providers can cache it."""
    outline = [f"Year level: {rubric.year}"] if rubric.year else []
    outline += [f"- {each.name} ({rubric.share(each):.0%}) {each.description}".rstrip() for each in rubric.criteria]
    parts = [f"Feedback language: {ENGLISH_NAMES[request.language]}", fenced("rubric", "\n".join(outline))]
    if request.topic.strip():
        parts.append(fenced("topic", request.topic.strip()))
    elif title:
        parts += ["No topic was set, so take the essay's title as its topic.", fenced("title", title)]
    return "\n\n".join([*parts, fenced("essay", screening.essay.text.replace("\n", "\n\n"))])


def _described(criterion: Criterion) -> str:
    levels = [
        f"Level {level.level:g}{f' ({level.label})' if level.label else ''}: {level.descriptor}"
        for level in criterion.levels
    ]
    return "\n".join(filter(None, [criterion.name, criterion.description, *levels]))


def _has_a_comment(judgement: Judgement) -> None:
    if not judgement.comment.strip():
        raise ValueError("comment is empty: say why the essay earns this level")


def _within_limit(text: str) -> str:
    """A text that runs too long ends at its last whole sentence, or failing that at a word."""
    text = text.strip()
    if len(text) <= _LONGEST_TEXT:
        return text
    ends = [end for _, end in sentence_spans(text) if end <= _LONGEST_TEXT]
    return text[: ends[-1]] if ends else text[: _LONGEST_TEXT - 1].rsplit(" ", 1)[0] + "…"


def _notes(text: str, quotation: str, finder: Finder) -> list[Note]:
    """A remark about a sentence that the pupil never wrote goes with that sentence."""
    quote = finder.find(quotation)
    return [Note(_within_limit(text), quote)] if text.strip() and (quote or not quotation.strip()) else []


def _corrections(proposed: list[ProposedCorrection], screening: Screening, language: Language) -> list[Correction]:
    """Only those whose words stand in the essay exactly, and once: elsewhere the same words may be right."""
    corrections = []
    for each in proposed:
        span = screening.finder.only_place(each.wrong)
        if span and each.wrong.split() != each.right.split():
            kind = next((kind for kind in _KINDS if kind == each.kind), "grammar")
            note = PHRASES.text(language, f"feedback.correction.{kind}")
            quote = screening.essay.quote(*span)
            corrections.append(Correction(quote=quote, replacement=each.right.strip()[:200], kind=kind, note=note))
    return corrections
