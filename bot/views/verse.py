"""A checked poem as a lesson: each line with its count, rhyme and tones, in rows short enough for a phone."""

import re

from agents.verse import wording
from agents.verse.forms import JAPANESE_SHAPES
from agents.verse.pasted import Lesson
from agents.verse.schema import LineReading, VerseCheck
from bot.locales import Words
from bot.messages import Block, Inline, bold, bullets, heading, italic, lines, paragraph

_MOST_FINDINGS = 10
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def lesson_blocks(lesson: Lesson, words: Words) -> list[Block]:
    check, language = lesson.check, words.language
    form = wording.form_name(check.form, language)
    verdict = "free" if check.form == "free" else check.status
    blocks: list[Block] = [
        lines(
            [
                bold(" · ".join(filter(None, [lesson.title, form[:1].upper() + form[1:]]))),
                words(f"verse.verdict.{verdict}", count=len(check.faults)),
            ]
        ),
        lines(row for number, line in enumerate(check.lines, 1) for row in _line_rows(check, number, line, words)),
    ]
    for key, findings in (
        ("faults", wording.word_faults(check, language)),
        ("advice", wording.word_advice(check, language)),
    ):
        if more := len(findings[_MOST_FINDINGS:]):
            findings[_MOST_FINDINGS:] = [words("verse.more", count=more)]
        if findings:
            blocks.append(lines([heading(words(f"verse.{key}")).spans, bullets(findings).spans]))
    notes = [wording.word_rhyme_systems(check, language), wording.word_unread(check, language)]
    blocks += [paragraph(note) for note in notes if note]
    return [*blocks, lines(italic(note) for note in _teaching(lesson, words))]


def _line_rows(check: VerseCheck, number: int, line: LineReading, words: Words) -> list[Inline]:
    faults = {fault.code for fault in check.faults if fault.line == number}
    mark = "❌" if faults else "❔" if line.count is None else "✓" if line.expected else ""
    facts = []
    if line.count is not None and (not line.tones or "length" in faults):
        amount = wording.word_count(line.count, check.language, words.language)
        facts.append(words("verse.instead_of", amount=amount, expected=line.expected) if "length" in faults else amount)
    if line.rhyme_group or line.rhyme:
        facts.append(words("verse.rhyme" if line.rhyme else "verse.group", rhyme=line.rhyme_group or line.rhyme))
    summary = " ".join(filter(None, [mark, " · ".join(facts)]))
    if line.tones:
        # Wide digits and spaces keep each tone under its character.
        label = str(number).translate(_WIDE_DIGITS)
        return [f"{label}　{line.text}", ["　" * (len(label) + 1) + line.tones + " ", italic(summary)]]
    rows: list[Inline] = [f"{number}. {line.text}"]
    if check.language == "ja" and line.reading not in ("", line.text):
        summary += f" · {line.reading}"
    elif line.reading and check.language != "ja" and ("length" in faults or check.form in JAPANESE_SHAPES):
        summary += " · " + re.sub(r"\((\d+)\)", lambda count: count[1].translate(_RAISED_DIGITS), line.reading)
    return [*rows, italic(summary)]


def _teaching(lesson: Lesson, words: Words) -> list[str]:
    check = lesson.check
    notes = [words(f"verse.about.{check.form}")]
    if any(line.tones for line in check.lines):
        notes.append(words("verse.counting.zh"))
    elif check.language in ("ja", "fr"):
        notes.append(words(f"verse.counting.{check.language}"))
    if lesson.guessed:
        notes.append(words("verse.guessed"))
    return notes
