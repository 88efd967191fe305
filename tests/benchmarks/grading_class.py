"""One essay and a class of 35 from a cold start: `python -m tests.benchmarks.grading_class ESSAYS.jsonl`."""

import asyncio
import json
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.processes import launched

RUNS = 3


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


async def measure(essays):
    """Seconds, processor seconds, and the sum of every process's peak memory."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class.jsonl").write_text("\n".join(essays), encoding="utf-8")
        started, cpu, megabytes = time.perf_counter(), children_cpu(), 0
        async with launched(folder, [sys.executable, "-m", "bot", "grade", "class.jsonl", "--json"]) as process:
            output = asyncio.create_task(process.child.stdout.read())
            while not output.done():
                megabytes = max(megabytes, process.megabytes())
                await asyncio.wait([output], timeout=0.1)
            await process.child.wait()
        statuses = [json.loads(line)["status"] for line in output.result().splitlines()]
        assert statuses == ["graded"] * len(essays), process.log
        return time.perf_counter() - started, children_cpu() - cpu, megabytes


async def main():
    essays = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    for count in (1, 35):
        runs = [await measure(essays[:count]) for _ in range(RUNS)]
        seconds, cpu, megabytes = map(median, zip(*runs, strict=True))
        print(f"{count} essays: {seconds:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
