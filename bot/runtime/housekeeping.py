"""Hourly chores: old inbox keys, the retention period, and any scrub that a crash left undone."""

import asyncio
import contextlib
import time

from bot.config import Settings
from bot.media.kept_files import erase_older
from storage import inbox, personal_data
from storage.database import Database
from storage.errors import StorageUnavailable

_DAY = 86400
# Telegram repeats an update for a day at most, and may reuse its id after a week.
_KEYS_KEPT_SECONDS = 3 * _DAY
_INTERVAL_SECONDS = 3600


async def keep_house(db: Database, settings: Settings) -> None:
    while True:
        with contextlib.suppress(StorageUnavailable):
            await tidy(db, settings, time.time())
        await asyncio.sleep(_INTERVAL_SECONDS)


async def tidy(db: Database, settings: Settings, now: float) -> None:
    async with db.transaction() as tx:
        await inbox.prune(tx, now - _KEYS_KEPT_SECONDS)
        if days := settings.privacy.retention_days:
            # By whole days, so that the file is rewritten at most once a day.
            cutoff = (now // _DAY - days) * _DAY
            erase_older(settings.data_dir, cutoff)
            if await personal_data.expire(tx, cutoff):
                await personal_data.ask_for_scrub(tx)
    await personal_data.scrub_if_due(db)
