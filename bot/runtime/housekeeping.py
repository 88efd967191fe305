"""Chores at the start and every hour: old inbox keys, the retention period, and scrubbing what was deleted."""

import asyncio
import contextlib
import logging
import time

from bot.config import Settings
from bot.media.kept_files import erase_older
from storage import backup, inbox, personal_data
from storage.database import Database
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

_DAY = 86400
# Telegram repeats an update for a day at most, and may reuse its id after a week.
_KEYS_KEPT_SECONDS = 3 * _DAY
_INTERVAL_MINUTES = 60


async def keep_house(db: Database, settings: Settings) -> None:
    while True:
        with contextlib.suppress(StorageUnavailable):
            await tidy(db, settings, time.time())
        for _ in range(_INTERVAL_MINUTES):
            await asyncio.sleep(60)
            if db.scrub_failure and not await db.scrub():
                log.warning("erased text is still on the disk (%s); trying again in a minute", db.scrub_failure)


async def tidy(db: Database, settings: Settings, now: float) -> None:
    async with db.transaction() as tx:
        await inbox.prune(tx, now - _KEYS_KEPT_SECONDS)
    if days := settings.privacy.retention_days:
        cutoff = (now // _DAY - days) * _DAY
        erase_older(settings.data_dir, cutoff)
        await personal_data.expire(db, cutoff)
    backup.remove_abandoned(settings.data_dir)
    await db.scrub()
