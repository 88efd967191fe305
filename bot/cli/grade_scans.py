"""The essays of `homeroom grade` that are photos or scans."""

import uuid

from agents.grading import ocr
from agents.grading.transcription import TRANSCRIBE
from agents.runner import Order
from bot.cli.grade_options import tell
from bot.engines import Engines
from bot.locales import Words
from bot.media.essays import FOR_THE_TEACHER, Writing, read_essay_file, split_topic
from bot.media.scans import scan_request
from bot.media.unreadable import Unreadable


async def read_essay_or_scan(engines: Engines, name: str, data: bytes, words: Words) -> Writing:
    """Reads a document, and tries OCR on one that is pictures. Raises the document's Unreadable if OCR is unsure."""
    try:
        return await read_essay_file(engines.tools.pool, name, data)
    except Unreadable as problem:
        if problem.cause not in FOR_THE_TEACHER or not ocr.is_installed():
            raise
        try:
            request = await scan_request(engines.tools.pool, [(name, data)])
        except Unreadable:
            raise problem from None
        # A vision model mends spelling as it reads, and no pupil is here to confirm its text.
        order = Order(id=uuid.uuid4().hex, use_model=False)
        scan = (await engines.runner.run(TRANSCRIBE, request, order)).result
        note = words("scans.unsure", page=scan.failed_page or 1) if scan.failure else words("scans.read")
        tell(words("documents.named", name=name, reason=note))
        if scan.failure:
            raise
    split = split_topic(scan.text)
    return split if split.text else Writing(scan.text)
