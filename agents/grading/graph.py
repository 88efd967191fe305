"""The grading graph: screen → read, and judge each criterion side by side or in a chain → add up."""

import operator
from collections.abc import Iterable
from contextlib import AsyncExitStack
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime
from langgraph.types import Overwrite, Send

from agents.context import RunContext
from agents.grading import screening as screener
from agents.grading.calibration import apply_calibration
from agents.grading.examiner import examine
from agents.grading.rubric import MOST_CRITERIA, Aspect, Criterion, Rubric, default_rubric
from agents.grading.schema import GradeRequest, GradeResult, Unassessed
from agents.grading.scorer import reading as scorer
from agents.grading.screening import Screening
from agents.grading.totals import PLACES, add_up, built_in_verdict
from agents.grading.verdict import Reading, Verdict
from agents.isolation.pool import IsolationError
from agents.model.errors import Cause
from agents.runner import Job

THRESHOLDS: dict[Aspect | None, float] = {"relevance": 0.5, "grammar": 0.6, "structure": 0.7}
"""With `early_exit`, marking goes on only past a score above these."""

_SECONDS = 60


class State(TypedDict):
    request: GradeRequest
    rubric: Rubric
    model: str | None
    """None while the built-in scorer does the judging."""
    failure: Cause | None
    screening: Screening
    title: str
    seat: AsyncExitStack
    """In the reading room. It is given up once the essay is read, however long the model then takes."""
    has_read: bool
    reading: Reading | None
    verdicts: Annotated[dict[str, Verdict], operator.or_]
    result: GradeResult


class Judging(State):
    criterion: Criterion


Update = dict[str, Any]


async def screen(state: State, runtime: Runtime[RunContext]) -> Update:
    request, context = state["request"], runtime.context
    stop: Unassessed | None = None
    with context.trace.step("check", "screening") as step:
        try:
            screening = await context.isolated(
                screener.screen, request.text, timeout=_SECONDS, preload=screener.PRELOAD
            )
        except IsolationError:
            screening, stop = screener.unscreened(request.text), "scorer_failed"
        step.outcome = "unchecked" if stop else "failed" if screening.flags else "passed"
        step.detail = ", ".join(screening.flags)
    stop = stop or ("empty" if not screening.essay.text else "gibberish" if "gibberish" in screening.flags else None)
    title = "" if request.topic.strip() else request.title.strip() or screening.essay.title
    return {"screening": screening, "title": title, "verdicts": _left(state["rubric"].criteria, stop) if stop else {}}


async def read(state: State, runtime: Runtime[RunContext]) -> Update:
    async with state["seat"]:
        return await _read(state, runtime)


async def _read(state: State, runtime: Runtime[RunContext]) -> Update:
    """The built-in scorer reads every English essay: beside a model it is the second opinion and the proofreader."""
    request, screening, context = state["request"], state["screening"], runtime.context
    if not screening.english:
        return {"has_read": True}
    essays = [screening.essay, *filter(None, [screening.with_leads])]
    arguments = (essays, request.topic.strip(), state["title"], request.language)
    try:
        with context.trace.step("tool", "built-in scorer"):
            reading = await context.isolated(scorer.read_lowest, *arguments, timeout=_SECONDS, preload=scorer.PRELOAD)
    except IsolationError:
        return {"has_read": True}
    return {"has_read": True, "reading": reading}


async def judge(state: Judging, runtime: Runtime[RunContext]) -> Update:
    criterion, screening, context = state["criterion"], state["screening"], runtime.context
    # A teacher's own name for a criterion is their writing, which a trace does not hold.
    with context.trace.step("agent", criterion.aspect or "criterion"):
        if state["model"]:
            verdict = await examine(criterion, state["rubric"], state["request"], screening, state["title"], context)
        elif state["reading"]:
            verdict = built_in_verdict(criterion, state["reading"])
        else:
            verdict = Verdict(unassessed="scorer_failed" if screening.english else "language")
    return {"verdicts": {criterion.key: verdict}}


async def review(state: State, runtime: Runtime[RunContext]) -> Update:
    """Settle every criterion that is not to be judged, given the verdicts so far."""
    request, criteria, verdicts = state["request"], state["rubric"].criteria, state["verdicts"]
    unjudgeable = [] if request.topic.strip() or state["title"] else [c for c in criteria if c.aspect == "relevance"]
    settled = _left(unjudgeable, "no_topic")
    failures = [verdict.failure for verdict in verdicts.values() if verdict.failure]
    if "too_long" in failures:
        # The other calls were as long, so they may have been cut short unnoticed.
        cut_short = Verdict(unassessed="model_failed", failure="too_long")
        return {"verdicts": {criterion.key: cut_short for criterion in criteria} | settled}
    if failures and "unusable" not in failures and not any(verdict.model for verdict in verdicts.values()):
        if state["reading"]:
            runtime.context.trace.handoff("grader", "built-in scorer")
            return {"model": None, "failure": failures[0], "verdicts": Overwrite(settled)}
        unreachable = Verdict(unassessed="model_failed", failure=failures[0])
        return {"verdicts": {criterion.key: unreachable for criterion in criteria} | settled}
    if request.early_exit and any(_falls_short(each, verdicts.get(each.key)) for each in criteria):
        settled = _left([each for each in criteria if each.key not in verdicts], "early_exit") | settled
    return {"verdicts": settled}


async def conclude(state: State) -> Update:
    request = state["request"]
    result = add_up(
        request,
        state["rubric"],
        state["screening"],
        state["reading"],
        state["verdicts"],
        title=state["title"],
        model=state["model"],
        failure=state["failure"],
    )
    return {"result": apply_calibration(result, request.calibration) if request.calibration else result}


def after_screening(state: State) -> str:
    return "conclude" if state["verdicts"] else "review"


def after_review(state: State) -> str | list[str | Send]:
    waiting = [criterion for criterion in state["rubric"].criteria if criterion.key not in state["verdicts"]]
    now = waiting[:1] if state["request"].early_exit else waiting
    judging: list[str | Send] = [Send("judge", {**state, "criterion": criterion}) for criterion in now]
    if state["has_read"]:
        return judging or "conclude"
    # A model needs nothing from the built-in scorer, which therefore reads while the model thinks.
    return ["read", *judging] if state["model"] else "read"


def _falls_short(criterion: Criterion, verdict: Verdict | None) -> bool:
    score = verdict.score if verdict else None
    return score is not None and round(score, PLACES) <= THRESHOLDS.get(criterion.aspect, -1)


def _left(criteria: Iterable[Criterion], reason: Unassessed) -> dict[str, Verdict]:
    return {criterion.key: Verdict(unassessed=reason) for criterion in criteria}


_builder = StateGraph(State, context_schema=RunContext)
_builder.add_node(screen).add_node(read).add_node(review).add_node(judge).add_node(conclude)
_builder.add_edge(START, "screen")
_builder.add_conditional_edges("screen", after_screening, ["review", "conclude"])
_builder.add_edge("read", "review")
_builder.add_conditional_edges("review", after_review, ["read", "judge", "conclude"])
_builder.add_edge("judge", "review")
_builder.add_edge("conclude", END)
GRAPH = _builder.compile(name="grading")


async def grade(request: GradeRequest, context: RunContext) -> GradeResult:
    start: Any = {
        "request": request,
        "rubric": request.rubric or default_rubric(request.language),
        "model": context.model_name("grader"),
        "failure": None,
        "has_read": False,
        "reading": None,
    }
    async with AsyncExitStack() as seat:
        await seat.enter_async_context(context.tools.reading_room.hold(background=context.background))
        limit = 4 * MOST_CRITERIA + 10
        state = await GRAPH.ainvoke(start | {"seat": seat}, {"recursion_limit": limit}, context=context)
    result: GradeResult = state["result"]
    return result


GRADE = Job("grade", GradeRequest, GradeResult, grade)
