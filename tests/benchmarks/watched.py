"""The `homeroom` command with a heartbeat on its event loop. Each late beat is a line in `stalls`."""

import asyncio
import sys
import time
from pathlib import Path

from bot.cli import run
from bot.cli.main import main

_BEAT_SECONDS = 0.005


async def _beat(stalls):
    while True:
        began = time.monotonic()
        await asyncio.sleep(_BEAT_SECONDS)
        if (late := time.monotonic() - began - _BEAT_SECONDS) > _BEAT_SECONDS:
            print(began, late, file=stalls, flush=True)


if __name__ == "__main__":
    serve = run.run
    with Path("stalls").open("w") as stalls:

        async def watched(*arguments):
            heart = asyncio.create_task(_beat(stalls))
            try:
                return await serve(*arguments)
            finally:
                heart.cancel()

        run.run = watched
        sys.exit(main())
