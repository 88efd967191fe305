"""Triage, weather and poet. A message goes to whichever was active, and each either ends the turn or hands over.

triage → weather → poet      a poem
triage → weather             a question about the weather
weather → triage             what came was no answer to "where are you?"
poet → weather               a follow-up names a new place, or the weather is stale
poet → triage                thanks, or a new subject
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime
from langgraph.types import Command

from agents.context import RunContext
from agents.conversation.poet import poet
from agents.conversation.schema import Agent, ConversationRequest, ConversationResult
from agents.conversation.state import Commission, Handoff, Move
from agents.conversation.triage import triage
from agents.conversation.weather import weather
from agents.runner import Job

MOST_HANDOFFS = 4

_Turn = Callable[[ConversationRequest, Commission | None, RunContext], Awaitable[Move]]
_AGENTS: dict[Agent, tuple[_Turn, tuple[Agent, ...]]] = {
    "triage": (lambda request, _, context: triage(request, context), ("weather",)),
    "weather": (weather, ("poet", "triage")),
    "poet": (poet, ("weather", "triage")),
}


class ConversationState(TypedDict):
    request: ConversationRequest
    commission: Commission | None
    handoffs: int
    result: ConversationResult | None


def _node(name: Agent, take_turn: _Turn) -> Any:
    async def node(state: ConversationState, runtime: Runtime[RunContext]) -> Command[str]:
        request, context = state["request"], runtime.context
        with context.trace.step("agent", name):
            move = await take_turn(request, state["commission"], context)
        if not isinstance(move, Handoff):
            return Command(update={"result": move})
        if state["handoffs"] >= MOST_HANDOFFS:
            return Command(update={"result": ConversationResult(outcome="lost", memory=request.memory)})
        context.trace.handoff(name, move.to)
        return Command(goto=move.to, update={"commission": move.commission, "handoffs": state["handoffs"] + 1})

    return node


async def _first_agent(state: ConversationState) -> Agent:
    request = state["request"]
    if request.goes_on:
        return "poet"
    if request.wants_poem:
        return "triage"
    if request.place:
        return "poet" if request.agent == "poet" else "weather"
    return request.agent


def _build() -> CompiledStateGraph[ConversationState, RunContext, ConversationState, ConversationState]:
    graph = StateGraph(ConversationState, context_schema=RunContext)
    for name, (take_turn, hands_to) in _AGENTS.items():
        graph.add_node(name, _node(name, take_turn), destinations=hands_to)
    graph.add_conditional_edges(START, _first_agent, [*_AGENTS])
    return graph.compile()


GRAPH = _build()


async def converse(request: ConversationRequest, context: RunContext) -> ConversationResult:
    state = await GRAPH.ainvoke(
        ConversationState(request=request, commission=None, handoffs=0, result=None), context=context
    )
    result: ConversationResult = state["result"]
    if result.agent == "triage" and result.memory.unwritten and not result.model_failure:
        result.memory = result.memory.model_copy(update={"unwritten": None})  # the subject has changed
    return result


CONVERSATION = Job("conversation", ConversationRequest, ConversationResult, converse)
