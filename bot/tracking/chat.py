"""An essay out of a chat request, and its feedback into a chat response, in the Responses or Chat Completions style."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, model_validator

from agents.grading.manuscript import count_words
from agents.grading.rubric import Rubric
from agents.grading.schema import GradeResult
from agents.language import Language
from agents.runner import Run
from bot.errors import Refusal
from bot.locales import Words
from bot.media.essays import LONGEST_TOPIC, Writing, split_topic
from bot.media.unreadable import MOST_ESSAY_WORDS
from bot.messages import Paragraph
from bot.views.grading import report
from bot.views.grading_json import grade_row

TOKEN_LIMITS = ("max_output_tokens", "max_completion_tokens", "max_tokens")


class _Part(BaseModel):
    text: str | None = None


class _Message(BaseModel):
    role: str = ""
    content: str | list[_Part] | None = None

    @property
    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or ""
        if any(part.text is None for part in self.content):
            raise Refusal("Only text can be graded here. Send the essay as text, without pictures or files.")
        return "\n\n".join(part.text or "" for part in self.content)


class _CustomInputs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    topic: str = Field(default="", max_length=LONGEST_TOPIC)
    language: Language | None = None


class ChatRequest(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    input: str | list[_Message] | None = None
    messages: list[_Message] | None = None
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_tokens: int | None = Field(default=None, gt=0, validation_alias=AliasChoices(*TOKEN_LIMITS))
    custom_inputs: _CustomInputs = _CustomInputs()

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        """A bad request raises Refusal, which never quotes the essay."""
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, each['loc'])) or 'request'}: {each['msg']}" for each in error.errors()[:4])
            raise Refusal("; ".join(faults).replace("Value error, ", "")) from None

    @model_validator(mode="after")
    def _has_one_style(self) -> Self:
        if (self.input is None) == (self.messages is None):
            raise ValueError("send the essay in either `input` or `messages`")
        return self

    def writing(self) -> Writing:
        """Read the last user message. A system message is a topic only if it says so: most say `You are helpful`."""
        turns = self.messages or self.input or []
        turns = [_Message(role="user", content=turns)] if isinstance(turns, str) else turns
        last = next((turn for turn in reversed(turns) if turn.role == "user"), None)
        if last is None:
            raise Refusal('There is no essay. Send it as a message with the role "user".')
        if len(last.text) > 20 * MOST_ESSAY_WORDS or count_words(last.text) > MOST_ESSAY_WORDS:
            raise Refusal(f"The essay has more than {MOST_ESSAY_WORDS} words. Send a shorter one.")
        essay = split_topic(last.text)
        earlier = (turn for turn in reversed(turns) if turn.role in ("system", "developer", "user"))
        topics = (split_topic(turn.content).topic for turn in earlier if isinstance(turn.content, str))
        return Writing(essay.text, self.custom_inputs.topic or essay.topic or next(filter(None, topics), ""))


def response(asked: ChatRequest, run: Run[GradeResult], rubric: Rubric, topic: str) -> dict[str, Any]:
    result = run.result
    blocks = report(result, rubric, Words(result.language), topic=topic)
    text = "\n\n".join("".join(span.text for span in each.spans) for each in blocks if isinstance(each, Paragraph))
    read = sum(step.prompt_tokens for step in run.steps)
    written = sum(step.completion_tokens for step in run.steps)
    shared = {"id": run.id, "model": result.engine, "custom_outputs": grade_row(run.id, run.result)}
    if asked.messages is not None:
        return shared | {
            "object": "chat.completion",
            "created": int(run.started_at),
            "choices": [{"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": run.tokens},
        }
    content = [{"type": "output_text", "text": text, "annotations": []}]
    return shared | {
        "object": "response",
        "created_at": int(run.started_at),
        "status": "completed",
        "output": [
            {"type": "message", "id": f"msg_{run.id}", "role": "assistant", "status": "completed", "content": content}
        ],
        "usage": {
            "input_tokens": read,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens": written,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": run.tokens,
        },
    }


def as_event(whole: dict[str, Any]) -> dict[str, Any]:
    """A stream has only one event, since a result is checked before anyone sees it."""
    if "output" in whole:
        return {
            "type": "response.output_item.done",
            "item": whole["output"][0],
            "custom_outputs": whole["custom_outputs"],
        }
    choice = {"index": 0, "delta": whole["choices"][0]["message"], "finish_reason": "stop"}
    return whole | {"object": "chat.completion.chunk", "choices": [choice]}
