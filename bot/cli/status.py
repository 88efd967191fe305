"""homeroom status"""

import argparse
import sqlite3
from dataclasses import asdict

from bot.cli.streams import print_json
from bot.config import Settings
from bot.datadir import is_running, require_database
from bot.errors import Refusal
from bot.health import LEAST_FREE_BYTES, STUCK_AFTER_SECONDS, problems_of
from storage.database import open_for_reading
from storage.errors import StorageUnavailable, WrongDatabase
from storage.health import Health, measure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"Unhealthy means: not running, a message waiting or unsent for over {STUCK_AFTER_SECONDS // 60} minutes,"
        f" or under {LEAST_FREE_BYTES >> 20} MB of disk."
    )


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    require_database(settings)
    try:
        async with open_for_reading(settings.database_path) as db:
            health = await measure(db, ["telegram", "discord"])
    except (WrongDatabase, StorageUnavailable, sqlite3.DatabaseError) as error:
        raise Refusal(f"cannot read {settings.database_path}: {error}") from None
    running = is_running(settings)
    problems = ([] if running else ["the bot is not running"]) + problems_of(health, settings)
    if arguments.json:
        print_json({"healthy": not problems, "running": running, "problems": problems} | asdict(health))
    else:
        print(f"Unhealthy: {'; '.join(problems)}." if problems else "Healthy.")
        print(_describe(health, settings.limits.daily_tokens))
    return 1 if problems else 0


def _describe(health: Health, token_cap: int) -> str:
    latency = f"median {health.latency_p50_seconds} s, p95 {health.latency_p95_seconds} s, over "
    rows = {
        "Queue": f"{health.queued_messages} messages, {health.queued_tasks} tasks, {health.unsent} replies unsent, "
        f"{health.held} held for people who cannot be reached",
        "Latency": f"{latency if health.handled_last_day else ''}{health.handled_last_day} messages in the last day",
        "Tokens": f"{health.tokens_today:,}{f' of {token_cap:,}' if token_cap else ''} today, "
        f"in {health.model_calls_today} model calls",
        "Failures": f"{health.model_failures_today} model calls today, {health.set_aside} messages set aside, "
        f"{health.refused_sends} replies refused",
    }
    return "\n".join(f"{name:<9}{text}" for name, text in rows.items())
