"""The conversation."""

from typing import Literal

from pydantic import AliasChoices, BaseModel, Field

from agents.context import RunContext
from agents.conversation.schema import ConversationRequest, ConversationResult
from agents.model.errors import ModelError
from agents.model.gateway import Question
from agents.model.prompts import Message, load_prompt
from agents.runner import Job

PROMPT = load_prompt(__file__, "triage")


class Triage(BaseModel):
    route: Literal["answer", "poem", "grade", "exercise"]
    text: str = Field(default="", validation_alias=AliasChoices("text", "reply", "answer", "message"))


async def converse(request: ConversationRequest, context: RunContext) -> ConversationResult:
    with context.trace.step("agent", "triage"):
        if not context.model_name("triage"):
            return ConversationResult(outcome="needs_model")
        past = [m for asked, said in request.history for m in (Message("user", asked), Message("assistant", said))]
        try:
            answer = await context.ask(Question("triage", PROMPT, [*past, Message("user", request.text)], Triage))
        except ModelError:
            return ConversationResult(outcome="model_down")
        return ConversationResult(outcome="answer", text=answer.value.text, engine=answer.model)


CONVERSATION = Job("conversation", ConversationRequest, ConversationResult, converse)
