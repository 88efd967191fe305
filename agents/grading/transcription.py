"""Photos of pages to text, by a vision model or else by OCR. Some of the pages never pass for all of them."""

import asyncio
from collections.abc import Sequence
from typing import Literal
from weakref import WeakKeyDictionary

from pydantic import BaseModel, ConfigDict, Field

from agents.context import RunContext, Tools
from agents.grading import ocr
from agents.grading.manuscript import count_words
from agents.grading.ocr.engine import read_typed_page
from agents.grading.ocr.layout import TypedPage, run_together
from agents.isolation.pool import IsolationError, IsolationPool
from agents.model.errors import Cause, ModelError
from agents.model.gateway import Question
from agents.model.prompts import Image, Message, load_prompt
from agents.runner import Job
from agents.slots import Slots

MOST_PAGES = 20
UNREADABLE_WORD = "[?]"
TYPED_TEXT = "text/plain"
"""The media type of a page that is text already, in UTF-8, as in a PDF with one scanned page."""

_PROMPT = load_prompt(__file__, "transcribe")
_OCR_MEGABYTES = 2048
_OCR_SECONDS = 90
_FEWEST_OCR_WORDS = 15
_OCR_TURNS: WeakKeyDictionary[Tools, Slots] = WeakKeyDictionary()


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
    """`no_model` means that there is neither a vision model nor OCR."""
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
        return await _read_by_ocr(request.pages, context) if ocr.is_installed() else Transcription(failure="no_model")
    text = ""
    for number, page in enumerate(await asyncio.gather(*(_copy(page, context) for page in request.pages)), 1):
        if isinstance(page, ModelError):
            return Transcription(failure=page.cause, failed_page=number, engine=engine)
        if not page.legible or not page.text.replace(UNREADABLE_WORD, "").strip():
            return Transcription(failure="illegible", failed_page=number, engine=engine)
        text += ("\n\n" if page.starts_paragraph else " ") + page.text.strip()
    return Transcription(text=text.strip(), engine=engine)


async def _copy(page: Page, context: RunContext) -> PageText | ModelError:
    if page.media_type == TYPED_TEXT:
        return PageText(text=page.data.decode())
    message = Message("user", "Copy out this page.", (Image(page.media_type, page.data),))
    with context.trace.step("agent", "transcriber"):
        try:
            return (
                await context.ask(Question("vision", _PROMPT, [message], PageText, max_tokens=3000, temperature=0))
            ).value
        except ModelError as error:
            return error


async def _read_by_ocr(pages: Sequence[Page], context: RunContext) -> Transcription:
    """Reads one essay at a time, in a process that ends with it, so that its memory is given back."""
    async with _OCR_TURNS.setdefault(context.tools, Slots(1)).hold(background=context.background):
        pool = IsolationPool(size=1, megabytes=_OCR_MEGABYTES)
        text, runs_on = "", False
        try:
            for number, page in enumerate(pages, 1):
                typed = await _scan(page, pool, context)
                if typed is None:
                    return Transcription(failure="illegible", failed_page=number, engine=ocr.ENGINE)
                text = run_together(text, typed.text) if runs_on else f"{text}\n\n{typed.text}"
                runs_on = typed.runs_on
        finally:
            await pool.close()
    # A printed heading above handwriting that was not even found is no essay.
    if count_words(text) < _FEWEST_OCR_WORDS:
        return Transcription(failure="illegible", failed_page=1, engine=ocr.ENGINE)
    return Transcription(text=text.strip(), engine=ocr.ENGINE)


async def _scan(page: Page, pool: IsolationPool, context: RunContext) -> TypedPage | None:
    if page.media_type == TYPED_TEXT:
        return TypedPage(page.data.decode(), runs_on=False)
    with context.trace.step("tool", "ocr") as step:
        try:
            return await pool.run(read_typed_page, page.data, timeout=_OCR_SECONDS)
        except (IsolationError, ImportError) as error:
            step.outcome, step.detail = "failed", str(error)
            return None


TRANSCRIBE = Job("transcribe", TranscriptionRequest, Transcription, transcribe)
