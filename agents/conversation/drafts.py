"""A model's drafts: what it is told, the check of each draft, and the faults that go back to it."""

import re
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, model_validator

from agents.context import RunContext
from agents.conversation.fidelity import held_to_commission, weather_words
from agents.conversation.schema import Brief, Poem, Setting
from agents.isolation.pool import IsolationError
from agents.language import ENGLISH_NAMES
from agents.model.errors import ModelError
from agents.model.gateway import Question
from agents.model.prompts import Message, fenced, load_prompt
from agents.verse.check import check_verse
from agents.verse.forms import form_rules
from agents.verse.schema import LineReading, VerseCheck
from agents.verse.wording import word_faults
from agents.weather.seasons import time_of_day

PROMPT = load_prompt(__file__, "poet")

MOST_REVISIONS = 2
_MOST_LINES = 40
_LONGEST_LINE = 200
_LENGTHS = {"shorter": "Length: short, and shorter than any earlier poem.", "longer": "Length: longer than usual."}
_SAMPLE_LINES = {"en": "the rain falls", "fr": "la pluie tombe sur les toits", "zh": "白日依山尽", "ja": "雨の音"}


class Draft(BaseModel):
    title: str = Field(default="", json_schema_extra={"maxLength": 60})
    lines: list[str] = Field(
        min_length=1,
        max_length=_MOST_LINES,
        json_schema_extra={"maxItems": 20, "items": {"type": "string", "maxLength": 100}},
    )

    @model_validator(mode="before")
    @classmethod
    def _as_models_write_it(cls, fields: dict[str, Any]) -> dict[str, Any]:
        verse = fields.get("lines") or fields.get("poem") or []
        if isinstance(verse, str) or (isinstance(verse, list) and all(isinstance(item, str) for item in verse)):
            written = (verse if isinstance(verse, str) else "\n".join(verse)).splitlines()
            verse = [line.strip(" \t*") for line in written if re.search(r"[^\W_]", line)]
        return {"title": " ".join(str(fields.get("title") or "").strip("#* ").split())[:80], "lines": verse}


def _is_verse(draft: Draft) -> None:
    if any(len(line) > _LONGEST_LINE for line in draft.lines):
        raise ValueError("each item of `lines` must be one line of verse")


async def write(brief: Brief, setting: Setting, previous: Poem | None, context: RunContext) -> Poem:
    """The first draft that passes, or else the one with the fewest faults. Raises ModelError if there is none."""
    opening = Message("user", _commission(brief, setting, previous))
    question = Question("poet", PROMPT, [opening], Draft, _is_verse, max_tokens=1000, temperature=0.8)
    if brief.form != "free":  # the dictionaries load while the model writes
        context.tools.pool.rehearse(check_verse, brief.form, [_SAMPLE_LINES[brief.language]] * 4, brief.language)
    drafts: list[Poem] = []
    for revision in range(MOST_REVISIONS + 1):
        context.stage("conversation.stage.revising" if revision else "conversation.stage.writing")
        try:
            answer = await context.ask(question)
        except ModelError:
            if not drafts:
                raise
            break
        check = await _check(brief, setting, answer.value.lines, context)
        lines = [line.text for line in check.lines] if check else answer.value.lines
        title = answer.value.title or setting.place.name
        drafts.append(Poem(title=title, lines=lines, brief=brief, setting=setting, engine=answer.model, check=check))
        if not (check and check.faults):
            break
        draft = Message("assistant", Draft(title=title, lines=lines).model_dump_json())
        question = replace(question, messages=[opening, draft, Message("user", _faults(check))], temperature=0.5)
    best = min(reversed(drafts), key=_badness)
    best.revisions = len(drafts) - 1
    if setting.conditions is None:
        best.imagined_weather = weather_words(best.lines, setting)
    return best


def _badness(poem: Poem) -> int:
    # A fault of the whole poem hides those of its lines.
    return sum(1 if fault.line else _MOST_LINES for fault in poem.check.faults) if poem.check else 0


async def _check(brief: Brief, setting: Setting, lines: list[str], context: RunContext) -> VerseCheck | None:
    with context.trace.step("check", brief.form) as step:
        if brief.form == "free":  # nothing to count, so no dictionary is worth a process
            readings = [LineReading(text=line) for line in lines]
            check = VerseCheck(form="free", language=brief.language, status="passed", lines=readings)
        else:
            try:
                check = await context.isolated(check_verse, brief.form, lines, brief.language)
            except IsolationError as error:
                step.outcome, step.detail = "unchecked", error.cause
                return None
        check = held_to_commission(check, brief, setting)
        step.outcome, step.detail = check.status, ", ".join(dict.fromkeys(fault.code for fault in check.faults))
        return check


def _commission(brief: Brief, setting: Setting, previous: Poem | None) -> str:
    parts = [
        f"Form: {form_rules(brief.form, brief.language)}",
        f"Language: {ENGLISH_NAMES[brief.language]}"
        + (", in traditional characters if the reader uses them" if brief.language == "zh" else ""),
        _LENGTHS.get(brief.length, "") if brief.form in ("free", "alexandrine") else "",
        f"Themes: {', '.join(theme.replace('_', ' ') for theme in brief.themes)}" if brief.themes else "",
        "Task: translate the earlier poem, line for line, and add nothing." if brief.translates else "",
        fenced("facts", _facts(setting)),
        fenced("earlier-poem", "\n".join([previous.title, *previous.lines])) if previous else "",
        fenced("requests-oldest-first", "\n".join(brief.requests)) if brief.requests else "",
    ]
    return "\n".join(filter(None, parts))


def _facts(setting: Setting) -> str:
    season = "tropical, with no spring, autumn or winter" if setting.season == "tropical" else setting.season
    southern = setting.season and setting.season != "tropical" and (setting.place.latitude or 0) < 0
    facts = [
        f"Place: {', '.join(setting.place.names) or 'where the reader is; its name is unknown, so name no landmark'}",
        f"Local date: {setting.day or 'unknown'}",
        f"Season: {season or 'unknown; invent none'}{' (southern hemisphere)' if southern else ''}",
    ]
    if (now := setting.conditions) is None:
        return "\n".join([*facts, "Weather: unknown; invent none"])
    measures = [
        ("Temperature", now.temperature, "°C"),
        ("Feels like", now.feels_like, "°C"),
        ("Wind", now.wind, "km/h"),
        ("Humidity", now.humidity, "%"),
    ]
    facts.append(f"Time of day: {time_of_day(now) or 'unknown'}")
    facts.append(f"Weather: {(now.description or 'sky unknown; invent none').replace('_', ' ')}")
    return "\n".join(facts + [f"{name}: {value:g} {unit}" for name, value, unit in measures if value is not None])


def _faults(check: VerseCheck) -> str:
    readings = [f"Line {n} was read as: {line.reading}" for n, line in enumerate(check.lines, 1) if line.reading]
    at_fault = {f"Line {fault.line} " for fault in check.faults}
    rows = [*word_faults(check, "en"), *(row for row in readings if row.startswith(tuple(at_fault)))]
    listed = "\n".join(f"- {row}" for row in rows)
    return f"The check found these faults:\n{listed}\nMend them, keep the good lines, and send the whole poem again."
