from pathlib import Path

import pytest

from agents.grading.graph import grade
from agents.grading.schema import GradeRequest

ESSAY = """\
Many schools are asking whether pupils should keep their phones during lessons. I believe that phones should stay in \
lockers, because they make it harder to learn and harder to make friends.

First, a phone breaks our attention. For example, when a message arrives in a science lesson, half of the class looks \
down at once. This means that the teacher has to explain the same idea twice, and everyone loses time. My cousin's \
school tried a ban last year, and she says that lessons now feel "calmer and much more interesting" than before.

However, some people argue that pupils need a phone in an emergency. That worry is fair, but the school office can \
reach any classroom in two minutes. If parents knew this, they would probably feel safer about the rule.

Finally, a well-planned ban could change our breaks. Instead of staring at a screen, we would talk, play football or \
join a club. These small moments are how new pupils find their friends.

In conclusion, schools should ban phones during the day, since pupils would learn more and feel less alone."""


@pytest.fixture
def essay():
    return ESSAY


@pytest.fixture
def topic():
    return "Should schools ban mobile phones during lessons?"


class InProcessPool:
    """Spares each test a new process and its dictionaries. The command's own tests use the real pool."""

    async def run(self, function, *arguments, **options):
        return function(*arguments)

    async def close(self):
        pass


@pytest.fixture
def warm_pool():
    return InProcessPool()


@pytest.fixture
def built_in(make_context, warm_pool):
    """`await built_in(text, topic=…)` grades with no model."""
    context = make_context()
    context.tools.pool = context.tools.reading_pool = warm_pool
    return lambda text, **options: grade(GradeRequest(text=text, **options), context)


@pytest.fixture
def sample():
    """`sample("sound")` is a model-written essay on whether phones should be allowed in school."""
    return lambda name: (Path(__file__).with_name("essays") / f"{name}.txt").read_text(encoding="utf-8")
