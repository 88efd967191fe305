"""Agreement of the answer checker with labelled answers, and its speed.

Usage: python -m tests.benchmarks.answers [FILE...]
"""

import json
import statistics
import sys
import time
from pathlib import Path

from agents.maths.checks import check_answer
from tests.shared_data import SHARED_DATA


def measure(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
    agreed = accepted = unread = 0
    times = []
    for row in rows:
        start = time.process_time()
        verdict = check_answer(row["student"], row["key"], row["kind"], row["locale"])
        times.append(1000 * (time.process_time() - start))
        agreed += verdict.correct == row["verdict"]
        accepted += bool(verdict.correct) and not row["verdict"]
        unread += verdict.correct is None
        if verdict.correct != row["verdict"]:
            print(f"  {row['id']}: labelled {row['verdict']}, judged {verdict.outcome} ({verdict.code})")
    wrong = sum(not row["verdict"] for row in rows)
    print(
        f"{path.name}: agrees on {agreed}/{len(rows)}, accepts {accepted}/{wrong} wrong answers, {unread} unreadable; "
        f"processor time: median {statistics.median(times):.1f} ms, slowest {max(times):.0f} ms"
    )


if __name__ == "__main__":
    check_answer("1", "1", "equivalent", "en")  # imports the algebra
    for name in sys.argv[1:] or sorted((SHARED_DATA / "answers").glob("*.jsonl")):
        measure(Path(name))
