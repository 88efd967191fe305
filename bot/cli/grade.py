"""`homeroom grade`: documents, folders, ZIP files and JSON lines."""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, aclosing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from agents.context import BUILT_IN
from agents.grading.calibration import FEWEST_MARKS, calibrate
from agents.grading.manuscript import count_words
from agents.grading.rubric import Rubric, default_rubric
from agents.grading.schema import Calibration, GradeRequest
from agents.language import LANGUAGES
from bot.adapters.terminal.console import printable
from bot.cli.grade_batch import Marker, in_order
from bot.cli.grade_inputs import Item, find_files, items
from bot.cli.grade_marks import read_marks
from bot.cli.streams import print_blocks, print_json, read_bytes, reader_language, write_bytes
from bot.config import Settings
from bot.engines import Engines, open_engines
from bot.errors import Refusal
from bot.locales import Words
from bot.media.essays import FOR_THE_TEACHER, read_essay_file
from bot.media.rubrics import BadRubric, read_rubric_file
from bot.media.spreadsheets import Kind, spreadsheet_file
from bot.media.unreadable import MOST_ESSAY_WORDS, Unreadable
from bot.views.grading import gaps, notice, report
from bot.views.grading_batch import Outcome, marks_row, marks_sheet, summary_line, tally
from bot.views.grading_json import grade_row

_EXPORTS: dict[str, Kind] = {".xlsx": "xlsx", ".csv": "csv"}
_FEWEST_AT_ONCE, _MOST_AT_ONCE = 6, 32


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="what to grade; - is standard input")
    parser.add_argument("--topic", default="", metavar="T", help="the task that was set, unless a row has a prompt")
    parser.add_argument("--rubric", type=Path, metavar="FILE", help="plain lines, a table or TOML")
    parser.add_argument("--marks", type=Path, metavar="FILE", help="calibrate to rows of text, prompt and mark (0-1)")
    parser.add_argument("--export", type=Path, metavar="FILE", help="also write the marks as .xlsx or .csv")
    parser.add_argument("--language", choices=LANGUAGES, help="of the feedback and the export (default: the system's)")


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    words = Words(arguments.language or reader_language())
    _check_export(arguments)
    with ExitStack() as scratch:
        paths = [_seekable(path, scratch) for path in arguments.paths]
        ours = {path.resolve() for path in (arguments.rubric, arguments.marks, arguments.export) if path}
        files = find_files(paths, ours)
        async with open_engines(settings) as engines:
            rubric = await _rubric(engines, arguments.rubric, words)
            marker = Marker(engines, scratch.enter_context(tempfile.TemporaryFile()))
            sitting = _Sitting(engines, settings, marker, rubric, arguments.topic, words)
            if arguments.marks:
                await sitting.calibrate(arguments.marks)
            await _grade_all(sitting, files, arguments)
    return 0


class _Sitting:
    """What every essay of one command shares."""

    def __init__(
        self, engines: Engines, settings: Settings, marker: Marker, rubric: Rubric, topic: str, words: Words
    ) -> None:
        self.pool = engines.tools.pool
        self.engine = engines.model_name("grader") or BUILT_IN
        self.at_once = min(_MOST_AT_ONCE, max(_FEWEST_AT_ONCE, settings.model.concurrency))
        if settings.temporal.address:
            self.at_once = settings.temporal.jobs_at_once
        self.rubric, self.topic, self.words = rubric, topic, words
        self._early_exit = settings.grading.early_exit
        self._marker = marker
        self._calibration: Calibration | None = None

    async def calibrate(self, path: Path) -> None:
        marked = await read_marks(self.pool, path, self.rubric.scale, self.words)
        # An early exit would leave the weakest essays without the total that calibration learns from.
        work = (self._marker.mark(self._request(each.text, each.topic or self.topic, False)) for each in marked)
        results = []
        with _progress(len(marked)) as bar:
            async for result in in_order(work, self.at_once):
                results.append(result)
                bar.update()
        pairs = [(result, each.mark) for result, each in zip(results, marked, strict=True)]
        fitted = self._calibration = await calibrate(pairs, self.pool)
        if fitted is None:
            why = next((gap for result in results for gap in gaps(result)), "Check that each is on its topic.")
            raise Refusal(f"fewer than {FEWEST_MARKS} essays in {path} could be graded, too few to calibrate on. {why}")
        figures = {}
        for suffix, agreement in (("", fitted.agreement), ("_before", fitted.agreement_before)):
            figures[f"kappa{suffix}"] = "–" if agreement.kappa is None else self.words.number(agreement.kappa, 2)
            out_of = 100 if self.rubric.scale.letters else self.rubric.scale.maximum
            figures[f"error{suffix}"] = f"{self.words.number(agreement.mean_error * out_of)}/{out_of:g}"
        _tell(self.words("grading.command_line.calibrated", count=fitted.marks, **figures))

    def work(self, files: list[tuple[str, Path]]) -> Iterator[Coroutine[Any, Any, tuple[Item, Outcome]]]:
        for item in items(files, self.words):
            data, problem = b"", item.problem
            try:
                data = item.load() if item.load else b""
            except Unreadable as unreadable:
                problem = unreadable.explain(self.words)
            except OSError as error:
                problem = self.words("grading.command_line.cannot_open", error=error.strerror)
            yield self._grade(item, data, problem)

    async def _grade(self, item: Item, data: bytes, problem: str) -> tuple[Item, Outcome]:
        name, text, topic = str(item.id), item.text, item.topic or self.topic
        if problem:
            return item, Outcome(name, reason=problem)
        try:
            if item.load:
                writing = await read_essay_file(self.pool, name, data)
                text, topic = writing.text, topic or writing.topic
            elif len(text) > 20 * MOST_ESSAY_WORDS or count_words(text) > MOST_ESSAY_WORDS:
                raise Unreadable("too_many_words", MOST_ESSAY_WORDS)
        except Unreadable as unreadable:
            waits = unreadable.cause in FOR_THE_TEACHER
            return item, Outcome(name, reason=unreadable.explain(self.words), waits=waits)
        return item, Outcome(name, await self._marker.mark(self._request(text, topic, self._early_exit)), self.rubric)

    def _request(self, text: str, topic: str, early_exit: bool) -> GradeRequest:
        return GradeRequest(
            text=text,
            topic=topic,
            rubric=self.rubric,
            language=self.words.language,
            early_exit=early_exit,
            calibration=self._calibration,
        )


async def _grade_all(sitting: _Sitting, files: list[tuple[str, Path]], arguments: argparse.Namespace) -> None:
    words, rubric = sitting.words, sitting.rubric
    count = sum(1 for _ in items(files, words))
    sheet = marks_sheet(rubric, [], words)
    totals: list[float] = []
    notices: dict[str, None] = {}
    with _progress(count) as bar:
        async with aclosing(in_order(sitting.work(files), sitting.at_once)) as outcomes:
            async for item, outcome in outcomes:
                with bar.external_write_mode() if sys.stdout.isatty() else ExitStack():
                    _print(item, outcome, sitting, arguments.json, alone=count == 1)
                if arguments.export:
                    sheet.rows.append(marks_row(rubric, outcome, words))
                if outcome.result and outcome.status == "graded":
                    totals.append(outcome.result.total or 0)
                    notices[notice(outcome.result, words)] = None
                bar.update()
    if count > 1 and not arguments.json:
        print("", tally(totals, count, rubric, words), *notices, sep="\n")
    if export := arguments.export:
        file = await spreadsheet_file(sitting.pool, sheet, export.stem, _EXPORTS[export.suffix.lower()], words.language)
        write_bytes(export, file.data)


def _print(item: Item, outcome: Outcome, sitting: _Sitting, as_json: bool, alone: bool) -> None:
    if as_json:
        print_json(_json_row(item, outcome, sitting))
    elif alone and outcome.result:
        print_blocks(report(outcome.result, sitting.rubric, sitting.words, name=outcome.name, topic=sitting.topic))
    else:
        print(printable(summary_line(outcome, sitting.words)), flush=True)


def _json_row(item: Item, outcome: Outcome, sitting: _Sitting) -> dict[str, object]:
    if outcome.result:
        return grade_row(item.id, outcome.result)
    unscored: dict[str, object] = {"score": None, "comment": outcome.reason, "quotes": []}
    return {
        "id": item.id,
        "status": outcome.status,
        "total": None,
        "criteria": {criterion.key: unscored for criterion in sitting.rubric.criteria},
        "flags": [],
        "words": 0,
        "engine": sitting.engine,
        "reason": outcome.reason or None,
        "doubtful": True,
    }


async def _rubric(engines: Engines, path: Path | None, words: Words) -> Rubric:
    default = default_rubric(words.language)
    if path is None:
        return default
    try:
        understood = await read_rubric_file(engines.tools.pool, path.name, read_bytes(path), default)
    except (BadRubric, Unreadable) as problem:
        raise Refusal(words("documents.named", name=path, reason=problem.explain(words))) from None
    rubric = understood.rubric
    shares = words("grading.comma").join(f"{each.name} {rubric.share(each):.0%}" for each in rubric.criteria)
    for line in (words("documents.named", name=path.name, reason=shares), *understood.explain_notes(words)):
        _tell(line)
    return rubric


def _check_export(arguments: argparse.Namespace) -> None:
    """Before any work is done, and any tokens are spent."""
    export: Path | None = arguments.export
    if export is None:
        return
    if export.suffix.lower() not in _EXPORTS:
        raise Refusal(f"cannot export to {export}. End its name in .xlsx or .csv.")
    if export.is_dir() or not export.parent.is_dir() or not os.access(export.parent, os.W_OK):
        raise Refusal(f"cannot write {export}: its folder is missing or read-only. Choose another path.")
    if export.resolve() in {path.resolve() for path in (arguments.rubric, arguments.marks, *arguments.paths) if path}:
        raise Refusal(f"exporting to {export} would overwrite an input. Choose another name.")


def _seekable(path: Path, scratch: ExitStack) -> Path:
    """Inputs are counted before they are graded, and a pipe can be read only once."""
    if str(path) != "-" and not path.is_fifo():
        return path
    copy = Path(scratch.enter_context(tempfile.TemporaryDirectory()), "stdin" if str(path) == "-" else path.name)
    with copy.open("wb") as target:
        shutil.copyfileobj(sys.stdin.buffer if str(path) == "-" else scratch.enter_context(path.open("rb")), target)
    return copy


def _progress(total: int) -> Any:
    shape = "{percentage:3.0f}%|{bar:24}| {n}/{total} [{elapsed}<{remaining}]"
    return tqdm(total=total, disable=total < 2, bar_format=shape, mininterval=0.1 if sys.stderr.isatty() else 10)


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr)
