"""A class of 35 from a cold start, with the built-in scorer: `python -m tests.benchmarks.grading_class`."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.shared_data import SHARED_DATA

PUPILS = 35
TARGET_SECONDS = 10


def main():
    essays = (SHARED_DATA / "essays/asap2-dev.jsonl").read_text(encoding="utf-8").split("\n")[:PUPILS]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class.jsonl").write_text("\n".join(essays), encoding="utf-8")
        Path(folder, "config.toml").touch()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HOMEROOM_")}
        command = [sys.executable, "-m", "bot", "grade", "class.jsonl", "--json"]
        started = time.perf_counter()
        run = subprocess.run(
            command, cwd=folder, env=environment | {"HOMEROOM_DATA_DIR": folder}, capture_output=True, check=True
        )
        seconds = time.perf_counter() - started
    graded = sum(json.loads(line)["status"] == "graded" for line in run.stdout.splitlines())
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{graded} of {PUPILS} graded in {seconds:.1f} s, using {usage.ru_utime + usage.ru_stime:.1f} s of CPU")
    return 0 if graded == PUPILS and seconds < TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
