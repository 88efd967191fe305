"""What the agents pass to each other, and the two ways in which an agent's turn ends."""

from dataclasses import dataclass, replace
from typing import Any

from agents.conversation.mentions import Mention
from agents.conversation.reading import RequestReading, amended, new_brief
from agents.conversation.schema import Agent, Brief, ConversationRequest, ConversationResult, Memory, Poem, Setting
from agents.model.errors import Cause


@dataclass(frozen=True)
class Commission:
    """A poem on its way from triage, through the weather agent, to the poet."""

    brief: Brief
    memory: Memory
    mentions: tuple[Mention, ...] = ()
    setting: Setting | None = None
    """The last poem's, until the weather agent replaces it."""
    previous: Poem | None = None
    model_failure: Cause | None = None
    only_weather: bool = False

    def result(self, **fields: Any) -> ConversationResult:
        return ConversationResult(**{"memory": self.memory, "model_failure": self.model_failure} | fields)

    def remembering(self, **changes: object) -> "Commission":
        return replace(self, memory=self.memory.model_copy(update=changes))


@dataclass(frozen=True)
class Handoff:
    to: Agent
    commission: Commission | None = None


Move = Handoff | ConversationResult


def fresh_commission(request: ConversationRequest, reading: RequestReading) -> Commission:
    memory = request.memory.model_copy(update={"unwritten": None})
    return Commission(new_brief(reading, request.language), memory, reading.mentions)


def continued_commission(request: ConversationRequest, reading: RequestReading) -> Commission:
    """Goes on from the poem that is waiting, or else from the last one."""
    fresh, unwritten, last = fresh_commission(request, reading), request.memory.unwritten, request.memory.last
    if unwritten:
        brief = amended(unwritten.brief, reading)
        if not (reading.themes or reading.has_wishes):
            brief.has_wishes, brief.subjects = unwritten.brief.has_wishes, unwritten.brief.subjects
        return replace(fresh, brief=brief, setting=unwritten.setting, only_weather=unwritten.only_weather)
    if last:
        return replace(fresh, brief=amended(last.brief, reading), setting=last.setting, previous=last)
    return fresh
