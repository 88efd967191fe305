"""`homeroom grade` on one, two and four Temporal workers: `python -m tests.benchmarks.workers`.

It needs the `temporal` extra and `tests/services/install`. The model is slow, so that it decides and the CPU does not.
"""

import asyncio
import contextlib
import json
import tempfile
import time
from pathlib import Path

from tests.fakes.documents import TOPIC
from tests.fakes.model import FakeModel
from tests.services.temporal_cluster import CRITERIA, Deployment, essay, judgement, running_server, until

WORKERS = (1, 2, 4)
ESSAYS = 64
MODEL_SECONDS = 2.0
BATCH_CALLS = 8
"""For each worker. Its `model.concurrency` is one more, since a batch leaves a slot for people."""


async def _grade(site, model, count):
    """Seconds from the model's first call to the command's exit."""
    rows = (json.dumps({"id": number, "text": essay(number)}) for number in range(count))
    (site.folder / "essays.jsonl").write_text("\n".join(rows), encoding="utf-8")
    model.requests.clear()
    command = site.homeroom("grade", "essays.jsonl", "--topic", TOPIC, "--json", model__concurrency=32)
    await until(lambda: model.requests)
    started = time.perf_counter()
    assert await command.ended(600) == 0, command.log
    seconds = time.perf_counter() - started
    assert [json.loads(line)["engine"] for line in command.output.splitlines()] == ["scripted"] * count
    assert len(model.requests) == count * CRITERIA
    return seconds


async def measure():
    seconds = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        contextlib.closing(Deployment(server, Path(folder))) as site,
    ):
        async with FakeModel().running() as model:
            model.respond, model.delay = judgement, MODEL_SECONDS
            for workers in WORKERS:
                joining = range(workers - max(seconds, default=0))
                await asyncio.gather(*(site.worker(model, model__concurrency=BATCH_CALLS + 1) for _ in joining))
                await _grade(site, model, 4 * workers)  # each worker loads its dictionaries
                seconds[workers] = await _grade(site, model, ESSAYS)
    return [
        {
            "workers": workers,
            "seconds": taken,
            "ideal_seconds": ESSAYS * CRITERIA * MODEL_SECONDS / (BATCH_CALLS * workers),
            "essays_a_minute": 60 * ESSAYS / taken,
            "speed_up": seconds[WORKERS[0]] / taken,
        }
        for workers, taken in seconds.items()
    ]


if __name__ == "__main__":
    print("|Workers|Seconds|The model alone|Essays a minute|Speed-up|\n|---|---|---|---|---|")
    for row in asyncio.run(measure()):
        print("|{workers}|{seconds:.1f}|{ideal_seconds:.0f}|{essays_a_minute:.0f}|{speed_up:.2f}×|".format(**row))
