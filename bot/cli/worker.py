"""homeroom worker"""

import argparse
import asyncio
import contextlib
import logging
import signal
from typing import TYPE_CHECKING

from agents.context import Tools
from bot.cli.streams import print_json
from bot.config import Settings
from bot.engines import needing_extra

if TYPE_CHECKING:
    from bot.remote.cluster import WorkerIdentity

log = logging.getLogger(__name__)

LOG_LEVEL = logging.INFO


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It needs temporal.address and temporal.key, and uses its own [model] and [weather]."


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    with needing_extra("temporal", "`homeroom worker`"):
        from bot.remote.cluster import Cluster
        from bot.remote.worker import work

    def ready(identity: "WorkerIdentity") -> None:
        engine = identity.models.get("grader", "the built-in scorer")
        log.info(
            "polling %s as %s, with key id %s, grading with %s", cluster.address, identity.name, identity.key_id, engine
        )
        if arguments.json:
            print_json({"worker": identity.name, "key_id": identity.key_id, "models": identity.models})

    cluster, stopping = Cluster(settings.temporal), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    tools = Tools(settings.model, settings.weather)
    try:
        await work(cluster, tools, stopping, ready)
    finally:
        await tools.close()
    return 0
