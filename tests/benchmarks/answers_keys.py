"""Plants wrong keys in generated questions, to see how many `verify_key` finds.

Usage: python -m tests.benchmarks.answers_keys [SEEDS]
"""

import itertools
import re
import sys
from collections import Counter

from agents.exercise.generators.catalogue import FIRST_RELEASE, generate
from agents.maths.checks import check_answer, verify_key
from agents.maths.schema import Task


def slips(question):
    """A number off by one, a lost sign, a flipped bracket, and another question's key."""
    key = question.answer
    yield re.sub(r"\d+", lambda number: str(int(number[0]) + 1), key, count=1)
    yield key.replace("-", "+", 1)
    yield key.translate(str.maketrans("[]<>", "][><"))
    yield generate(question.skill, question.difficulty, question.locale, question.seed + 1).answer


def main(seeds):
    questions, planted = Counter(), Counter()
    for skill, level, seed in itertools.product(FIRST_RELEASE, (1, 2, 3), range(seeds)):
        for locale in ("en", "fr"):
            q = generate(skill, level, locale, seed)
            status = verify_key(q.text, q.answer, q.kind, locale).status
            questions[status] += 1
            for key in slips(q):
                if not check_answer(key, q.answer, q.kind, locale).correct:
                    agreeing = Task(operation="evaluate", formulas=[key])
                    planted[status, verify_key(q.text, key, q.kind, locale, agreeing if seed % 2 else None).status] += 1
    print(f"{questions.total()} right keys, checked from the text alone: {dict(questions)}")
    for (right, wrong), count in sorted(planted.items()):
        print(f"planted where the right key is {right}: {count} {wrong}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
