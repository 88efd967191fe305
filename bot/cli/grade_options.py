"""What the teacher tells `homeroom grade` about her rubric and her class."""

import argparse
import sys
from pathlib import Path

from agents.grading.drafts import Expectations, read_average
from agents.grading.matching import MATCHES, read_match
from agents.grading.rubric import Rubric, default_rubric
from agents.isolation.pool import IsolationPool
from bot.adapters.terminal.console import printable
from bot.cli.streams import read_bytes
from bot.engines import Engines
from bot.errors import Refusal
from bot.locales import Words
from bot.media.documents import read_document
from bot.media.rubrics import BadRubric, read_rubric_file
from bot.media.unreadable import Unreadable
from bot.views.rubric import match_text

_MOST_SOURCE_WORDS = 50_000


async def read_rubric(engines: Engines, arguments: argparse.Namespace, words: Words) -> Rubric:
    """Says on standard error how a rubric was understood."""
    rubric, notes, path = default_rubric(words.language), [], arguments.rubric
    if path:
        try:
            understood = await read_rubric_file(engines.tools.pool, path.name, read_bytes(path), rubric)
        except (BadRubric, Unreadable) as problem:
            raise Refusal(words("documents.named", name=path, reason=problem.explain(words))) from None
        rubric, notes = understood.rubric, understood.explain_notes(words)
    for typed in arguments.match:
        if (matched := read_match(typed, rubric)) is None:
            names = ", ".join(each.name for each in rubric.criteria)
            raise Refusal(
                f'cannot read --match "{typed}". Name a criterion ({names}), then = and one of: {", ".join(MATCHES)}.'
            )
        rubric = matched
    if path:
        shares = words("grading.comma").join(f"{each.name} {rubric.share(each):.0%}" for each in rubric.criteria)
        notes = [words("documents.named", name=path.name, reason=shares), *notes]
    if not engines.model_name("grader"):
        notes += [f"  {each.name} · {match_text(each, words)}" for each in rubric.criteria if each.key != each.aspect]
    for note in notes:
        tell(note)
    return rubric.model_copy(update={"year": arguments.level}) if arguments.level else rubric


async def read_expectations(
    pool: IsolationPool, arguments: argparse.Namespace, rubric: Rubric, words: Words
) -> Expectations:
    average = None if arguments.average is None else read_average(arguments.average, rubric.scale)
    if arguments.average is not None and average is None:
        raise Refusal(
            f'--average "{arguments.average[:20]}" is not a usual class average. Write it as 0.6, 12/20 or 60%.'
        )
    sources = [await _source(pool, path, words) for path in arguments.source]
    return Expectations(words=arguments.words, average=average, level=rubric.year, sources=sources)


async def _source(pool: IsolationPool, path: Path, words: Words) -> str:
    try:
        return (await read_document(pool, path.name, read_bytes(path), most_words=_MOST_SOURCE_WORDS)).text
    except Unreadable as problem:
        raise Refusal(problem.explain(words, str(path))) from None


def tell(line: str) -> None:
    print(printable(line), file=sys.stderr)
