"""What counts as unhealthy, for `homeroom status` and for /healthz."""

import shutil

from bot.config import Settings
from storage.health import Health

STUCK_AFTER_SECONDS = 900
LEAST_FREE_BYTES = 50 * 1024 * 1024


def problems_of(health: Health, settings: Settings) -> list[str]:
    symptoms = {
        "a message is stuck in the inbox": health.oldest_message_seconds > STUCK_AFTER_SECONDS,
        "a reply is stuck in the outbox": health.oldest_unsent_seconds > STUCK_AFTER_SECONDS,
        "the disk is nearly full": shutil.disk_usage(settings.data_dir).free < LEAST_FREE_BYTES,
    }
    return [problem for problem, found in symptoms.items() if found]
