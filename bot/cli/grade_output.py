"""What `homeroom grade` prints and writes."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.context import BUILT_IN
from agents.grading.drafts import spanning
from agents.grading.rubric import Rubric
from agents.grading.schema import GradeResult
from agents.isolation.pool import IsolationPool
from bot.adapters.terminal.console import printable
from bot.cli.streams import print_blocks, print_json, write_bytes
from bot.locales import Words
from bot.media.spreadsheets import Kind, spreadsheet_file
from bot.messages import bold, paragraph
from bot.views.grading import notice, report
from bot.views.grading_batch import BatchOutcome, marks_sheet, summary_line, tally
from bot.views.grading_changes import shared_view
from bot.views.grading_copy import Copy, annotated_copies
from bot.views.grading_json import grade_row, unmarked_row

_EXPORTS: dict[str, Kind] = {".xlsx": "xlsx", ".csv": "csv"}
_FEWEST_WORTH_CALIBRATING = 8


@dataclass(frozen=True)
class Entry:
    """One essay of the command. Its result names similar essays by their places among the entries."""

    id: str | float
    outcome: BatchOutcome
    text: str = ""
    topic: str = ""

    @property
    def result(self) -> GradeResult | None:
        return self.outcome.result


def print_results(entries: Sequence[Entry], rubric: Rubric, engine: str, words: Words, *, as_json: bool) -> None:
    if as_json:
        ids = {str(place): entry.id for place, entry in enumerate(entries)}
        for entry in entries:
            if entry.result:
                print_json(grade_row(entry.id, entry.result, ids))
            else:
                print_json(unmarked_row(entry.id, entry.outcome.status, entry.outcome.reason, rubric, engine))
    elif len(entries) == 1 and (result := entries[0].result):
        blocks = report(result, rubric, words, name=entries[0].outcome.name, topic=entries[0].topic)
        print_blocks([*blocks, *shared_view(result, {}, words)])
    else:
        _print_class(_named(entries), rubric, words)


def _print_class(outcomes: Sequence[BatchOutcome], rubric: Rubric, words: Words) -> None:
    for outcome in outcomes:
        print(printable(summary_line(outcome, words)))
    if len(outcomes) == 1:
        return
    graded = [(each.name, each.result) for each in outcomes if each.result and each.status == "graded"]
    results = [result for _, result in graded]
    notices = dict.fromkeys(notice(result, words) for result in results)
    print("", tally([each.total or 0 for each in results], len(outcomes), rubric, words), *list(notices)[:3], sep="\n")
    print(words("grading.command_line.see_feedback"))
    if len(results) >= _FEWEST_WORTH_CALIBRATING and results[0].engine == BUILT_IN and not results[0].calibrated_on:
        names = words("grading.comma").join(graded[index][0] for index in spanning(results))
        if names:
            print(printable(words("grading.command_line.mark_first", names=names)))
    for outcome in outcomes:
        if outcome.result and outcome.result.shared:
            print()
            print_blocks([paragraph(bold(outcome.name)), *shared_view(outcome.result, {}, words)])


async def write_files(
    entries: Sequence[Entry], rubric: Rubric, arguments: argparse.Namespace, pool: IsolationPool, words: Words
) -> None:
    if export := arguments.export:
        sheet = marks_sheet(rubric, _named(entries), words)
        file = await spreadsheet_file(pool, sheet, export.stem, _EXPORTS[export.suffix.lower()], words.language)
        write_bytes(export, file.data)
    if arguments.annotated:
        # These pages are handed back to pupils, so they show no shared passages.
        copies = [
            Copy(each.outcome.name, each.topic, each.text, each.result, rubric) for each in entries if each.result
        ]
        write_bytes(arguments.annotated, annotated_copies(copies, words).data)


def _named(entries: Sequence[Entry]) -> list[BatchOutcome]:
    """The outcomes, with similar essays named as the reader knows them."""
    outcomes = []
    for entry in entries:
        result = entry.result
        if result and result.shared:
            shared = [
                each.model_copy(update={"other": each.other and entries[int(each.other)].outcome.name})
                for each in result.shared
            ]
            result = result.model_copy(update={"shared": shared})
        outcomes.append(replace(entry.outcome, result=result))
    return outcomes
