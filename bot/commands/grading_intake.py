"""From a message to an essay: its text, or the reason that it waits for the teacher. Nothing here replies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.grading.transcription import TRANSCRIBE
from bot.commands.call import Call
from bot.media.essays import FOR_THE_TEACHER, LONGEST_TOPIC, read_essay_file, read_pasted_essay, split_topic
from bot.media.formats import picture_type
from bot.media.scans import can_read_scans, scan_request
from bot.media.unreadable import Unreadable, contents
from bot.messages import File
from storage.grades import Essay, EssayFile

_ASKING = re.compile(
    r"\b(?:please|pls|can|could|would|you|mark|grade|correct|check|read|look|at|here|is|s|are|it|this|these|my|me|the|for"
    r"|essays?|homework|work|files?|draft|final|new|revised|version|v\d|pages?|attached|hi|hello|thanks|thank|again"
    r"|peux|pouvez|tu|vous|corriger?|corrigez|noter?|notez|voici|voilà|ma|mon|mes|moi|la|le|ce|cette|rédaction|copies?"
    r"|devoir|dissertation|texte|nouvelle|bonjour|merci|stp|svp|il|te|plaît|\d+)\b"
    r"|请|帮我|帮忙|给|批改|打分|评分|一下|这是|这篇|我的|作文|谢谢|老师|私の|この|を|です|添削|採点|して|ください|お願いします",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Offer:
    """What a message holds. With neither text nor files, the essay is still to come."""

    text: str = ""
    files: tuple[File, ...] = ()
    topic: str = ""

    @property
    def is_photos(self) -> bool:
        """Photos sent together are the pages of one essay."""
        pictures = [picture_type(file.data) or file.media_type.startswith("image/") for file in self.files]
        return bool(pictures) and all(pictures)


@dataclass(frozen=True)
class ReadEssay:
    essay: Essay
    """Not yet stored. Only in the state `read` is it ready to be marked."""
    kept: tuple[EssayFile, ...] = ()
    """The scans or photos to store with it."""


def find_offer(call: Call, topic: str = "") -> Offer:
    """Words beside a file, or in reply to an essay, are its topic."""
    said, quoted = split_topic(call.argument), call.message.quoted
    if quoted and quoted.from_bot:
        quoted = None
    remark = said.text if re.search(r"\w", _ASKING.sub("", said.text[:LONGEST_TOPIC])) else ""
    caption = said.topic or topic or remark[:LONGEST_TOPIC]
    if files := call.message.files:
        return Offer(files=files, topic=caption)
    if quoted:
        earlier = split_topic(re.sub(r"\A/\w+(?:@\w+)?\s*", "", quoted.text))
        if quoted.files and len(said.text) < 400:
            return Offer(files=quoted.files, topic=caption or earlier.topic)
        if len(earlier.text) > len(remark):
            return Offer(earlier.text, topic=said.topic or earlier.topic or caption)
        topic = topic or earlier.topic
    return Offer(said.text if remark or len(said.text) > 80 else "", topic=said.topic or topic)


async def read_offer(call: Call, offer: Offer) -> ReadEssay:
    """One essay: a paste, a document, or photos of its pages."""
    essay = Essay(call.person.id, offer.files[0].name if offer.files else "", offer.topic)
    pool = call.services.tools.pool
    try:
        if not offer.files:
            return ReadEssay(replace(essay, text=await read_pasted_essay(pool, offer.text)))
        for file in offer.files:
            contents(file)  # some of the pages must never pass for all of them
        if offer.is_photos:
            pages = [EssayFile(file.name, picture_type(file.data) or "", file.data) for file in offer.files]
            return ReadEssay(await transcribe(call, essay, pages), tuple(pages))
    except Unreadable as problem:
        return ReadEssay(unread(essay, problem))
    read = await read_file(call, essay, offer.files[0])
    if read.kept and (scan := await transcribe(call, essay, read.kept)).state == "to_confirm":
        return ReadEssay(scan, read.kept)
    return read


async def read_file(call: Call, essay: Essay, file: File) -> ReadEssay:
    call.stage("grading.stages.reading")
    try:
        writing = await read_essay_file(
            call.services.tools.pool, file.name, contents(file), background=call.message.task is not None
        )
    except Unreadable as problem:
        kept = (EssayFile(file.name, file.media_type, file.data),) if problem.cause in FOR_THE_TEACHER else ()
        return ReadEssay(unread(essay, problem), kept)
    return ReadEssay(replace(essay, text=writing.text, topic=essay.topic or writing.topic))


async def transcribe(call: Call, essay: Essay, pages: Sequence[EssayFile]) -> Essay:
    """The essay with a text for its writer to confirm, or else waiting for the teacher."""
    if not can_read_scans(call.model_name("vision")):
        return replace(essay, state="waiting", cause="picture")
    call.stage("grading.stages.transcribing")
    try:
        request = await scan_request(call.services.tools.pool, [(page.name, page.data) for page in pages])
    except Unreadable:
        return replace(essay, state="waiting", cause="picture")
    result = (await call.run(TRANSCRIBE, request)).result
    if result.failure:
        cause = {"illegible": "illegible", "no_model": "picture"}.get(result.failure, "vision_down")
        return replace(essay, state="waiting", cause=cause)
    writing = split_topic(result.text)
    text, topic = writing.text or result.text, essay.topic or writing.topic
    return replace(essay, text=text, topic=topic, state="to_confirm", cause=None)


def unread(essay: Essay, problem: Unreadable) -> Essay:
    waits = problem.cause in FOR_THE_TEACHER
    return replace(essay, state="waiting" if waits else "unreadable", cause=problem.cause, cause_limit=problem.limit)
