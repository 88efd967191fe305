"""Fetches a message's files as it arrives, because the inbox keeps bytes rather than links."""

import asyncio
import logging

from telegram.error import BadRequest, RetryAfter, TelegramError

from bot.adapters.telegram.client import Client, pause_asked
from bot.adapters.telegram.content import TelegramFile
from bot.adapters.telegram.reading import ReadUpdate
from bot.messages import File, Incoming

log = logging.getLogger(__name__)

RETRY_PAUSES = (0.25, 1.0, 3.0)
_AT_ONCE = 8
_LONGEST_PAUSE_SECONDS = 30


class Downloads:
    def __init__(self, client: Client, online: asyncio.Event) -> None:
        self._client = client
        self._online = online
        self._room = asyncio.Semaphore(_AT_ONCE)

    async def complete(self, reading: ReadUpdate) -> Incoming:
        message, own = reading.message, len(reading.message.files)
        files = tuple(await asyncio.gather(*map(self._fetch, reading.attachments)))
        quoted = message.quoted and message.quoted.model_copy(update={"files": files[own:]})
        return message.model_copy(update={"files": files[:own], "quoted": quoted})

    async def _fetch(self, attachment: TelegramFile) -> File:
        file, pauses = attachment.file, list(RETRY_PAUSES)
        while not file.problem:
            await self._online.wait()  # an outage uses up no attempts
            try:
                async with self._room:
                    return file.model_copy(update={"data": await self._client.download(attachment.file_id)})
            except TelegramError as error:
                reason = self._client.describe(error)
                refused = isinstance(error, BadRequest) and "temporarily" not in reason
                if refused or not pauses:
                    log.warning("telegram: a file could not be downloaded (%s)", reason)
                    file = file.model_copy(update={"problem": "too_large" if "too big" in reason else "unavailable"})
                else:
                    asked = pause_asked(error) if isinstance(error, RetryAfter) else 0
                    await asyncio.sleep(max(pauses.pop(0), min(asked, _LONGEST_PAUSE_SECONDS)))
        return file
