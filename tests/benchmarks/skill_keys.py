"""Checks every skill's keys, working and misconceptions by a second route, at each difficulty.

Usage: python -m tests.benchmarks.skill_keys [SEEDS [SKILL_OR_MODULE...]]
"""

import itertools
import sys
import time
import traceback

from agents.exercise.generators.registry import REGISTERED
from agents.exercise.generators.schema import DIFFICULTIES
from tests.agents.exercise.generators.harness import assert_key_is_right

MARKED_SEEDS = 4


def main(seeds, names):
    chosen = [s for s, (_, write) in REGISTERED.items() if not names or {s, write.__module__.split(".")[-1]} & names]
    faults = 0
    for skill in chosen:
        failed = []
        for difficulty, seed in itertools.product(DIFFICULTIES, range(seeds)):
            try:
                assert_key_is_right(skill, difficulty, seed, marking=seed < MARKED_SEEDS)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                failed.append(f"difficulty {difficulty}, seed {seed}, {place.name}:{place.lineno}: {error!r:.500}")
        faults += len(failed)
        if failed:
            print(f"{skill}: {len(failed)} faults, the first at {failed[0]}", flush=True)
    draws = len(chosen) * len(DIFFICULTIES) * seeds
    print(f"{len(chosen)} skills, {draws} draws in four languages, {faults} faults, {time.process_time():.0f} s of CPU")
    return faults


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200, set(sys.argv[2:])) > 0)
