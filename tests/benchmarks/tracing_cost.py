"""What tracing costs the bot: `python -m tests.benchmarks.tracing_cost`."""

import asyncio
import logging
import time

from bot.tracking.settings import MlflowSettings
from bot.tracking.tracker import open_tracker
from tests.fakes.tracking import REQUEST, FakeTracking, make_run

RUNS = 2000


async def main():
    logging.disable(logging.WARNING)
    run = make_run()
    run.steps.extend(step.model_copy(update={"number": at + 4}) for at, step in enumerate((run.steps * 3)[:10]))
    async with FakeTracking().running() as server:
        server.delay = 600
        async with open_tracker(MlflowSettings(tracking_uri=server.url)) as tracker:
            started = time.process_time()
            for _ in range(RUNS):
                tracker.record(run, REQUEST)
            spent, closing = time.process_time() - started, time.monotonic()
        print(f"CPU for a run of {len(run.steps)} steps: {1000 * spent / RUNS:.2f} ms")
        print(f"Shutdown while the server hangs: {time.monotonic() - closing:.1f} s")


if __name__ == "__main__":
    asyncio.run(main())
