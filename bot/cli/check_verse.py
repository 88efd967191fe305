"""`homeroom check verse FILE`"""

import argparse
import re
from pathlib import Path
from typing import Any

from agents.language import Language
from agents.verse import wording
from agents.verse.check import check_verse
from agents.verse.forms import find_form
from agents.verse.pasted import MOST_CHARACTERS, study_poem
from agents.verse.schema import FORMS
from agents.verse.scripts import HAN, KANA
from bot.cli.streams import JsonLine, print_blocks, print_json, read_json_lines, reader_language
from bot.config import Settings
from bot.errors import Refusal
from bot.locales import Words
from bot.messages import lines

NEEDS_SETTINGS = False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="JSON lines with id, form and lines; - reads a pipe")


async def run(arguments: argparse.Namespace, settings: Settings | None) -> int:
    rows = list(read_json_lines(arguments.file))
    if all(row.problem for row in rows):
        raise Refusal(f'{arguments.file} holds no JSON object. Write one a line, with "id", "form" and "lines".')
    words = Words(reader_language())
    for row in rows:
        result = _result(row, words.language)
        if arguments.json:
            print_json(result)
        else:
            verdict = words("verse.row." + {True: "passed", False: "failed", None: "unchecked"}[result["ok"]])
            notes = [f"  ✗ {fault}" for fault in result["faults"]] + [f"  · {advice}" for advice in result["advice"]]
            print_blocks([lines([f"{result['id']}: {verdict}", *notes])])
    return 0


def _result(row: JsonLine, language: Language) -> dict[str, Any]:
    name, text = row.fields.get("form"), row.fields.get("lines")
    text = [text] if isinstance(text, str) else text
    form = next((form for form in FORMS if form == str(name).strip().lower()), None) or find_form(str(name))
    result: dict[str, Any] = {"id": row.fields.get("id", row.number), "ok": None, "faults": [], "advice": []}
    if row.problem or not form:
        problem = row.problem or f'needs a "form", one of {", ".join(FORMS)}'
        return result | {"faults": [f"Row {row.number} {problem}."]}
    if not isinstance(text, list) or not all(isinstance(line, str) for line in text):
        return result | {"faults": [f'Row {row.number} needs "lines", a list of strings.']}
    # Japanese and Chinese verse is often printed on one row, and any verse is quoted with slashes.
    run_together = len(text) == 1 and len(text[0]) <= MOST_CHARACTERS and re.search(f"[/{HAN}{KANA}]", text[0])
    check = study_poem(text[0], form, language).check if run_together else check_verse(form, text)
    notes = [wording.word_unread(check, language)]
    if len(check.rhyme_systems) == 1:
        notes.append(wording.word_rhyme_systems(check, language))
    advice = [*filter(None, notes), *wording.word_advice(check, language)]
    return result | {"ok": check.ok, "faults": wording.word_faults(check, language), "advice": advice}
