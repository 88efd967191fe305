"""Photos of pages to text, for the pupil to confirm. Some of the pages never pass for all of them."""

import asyncio
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from agents.context import RunContext
from agents.model.errors import Cause, ModelError
from agents.model.gateway import Question
from agents.model.prompts import Image, Message, load_prompt
from agents.runner import Job

MOST_PAGES = 20
UNREADABLE_WORD = "[?]"

_PROMPT = load_prompt(__file__, "transcribe")


class Page(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    media_type: str
    data: bytes = Field(repr=False)


class TranscriptionRequest(BaseModel):
    pages: list[Page] = Field(min_length=1, max_length=MOST_PAGES)
    """In reading order."""


class Transcription(BaseModel):
    version: int = 1
    text: str = ""
    """Empty exactly when there is a `failure`. A word that could not be read is `[?]`."""
    failure: Literal["no_model", "illegible"] | Cause | None = None
    failed_page: int | None = None
    """Counted from 1."""
    engine: str = ""


class PageText(BaseModel):
    legible: bool = True
    starts_paragraph: bool = True
    text: str = Field(json_schema_extra={"maxLength": 8000})


async def transcribe(request: TranscriptionRequest, context: RunContext) -> Transcription:
    engine = context.model_name("vision")
    if not engine:
        return Transcription(failure="no_model")
    text = ""
    for number, page in enumerate(await asyncio.gather(*(_copy(page, context) for page in request.pages)), 1):
        if isinstance(page, ModelError):
            return Transcription(failure=page.cause, failed_page=number, engine=engine)
        if not page.legible or not page.text.replace(UNREADABLE_WORD, "").strip():
            return Transcription(failure="illegible", failed_page=number, engine=engine)
        text += ("\n\n" if page.starts_paragraph else " ") + page.text.strip()
    return Transcription(text=text.strip(), engine=engine)


async def _copy(page: Page, context: RunContext) -> PageText | ModelError:
    message = Message("user", "Copy out this page.", (Image(page.media_type, page.data),))
    with context.trace.step("agent", "transcriber"):
        try:
            return (
                await context.ask(Question("vision", _PROMPT, [message], PageText, max_tokens=3000, temperature=0))
            ).value
        except ModelError as error:
            return error


TRANSCRIBE = Job("transcribe", TranscriptionRequest, Transcription, transcribe)
