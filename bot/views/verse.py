"""A checked poem as a lesson: each line with its count, rhyme and tones, in rows short enough for a phone."""

import re

from agents.verse import wording
from agents.verse.explain import Explanation
from agents.verse.forms import JAPANESE_SHAPES
from agents.verse.hints import Hint
from agents.verse.pasted import Lesson
from agents.verse.schema import Form, LineReading, VerseCheck
from agents.verse.scripts import HAN, KANA
from bot.locales import Words
from bot.messages import Block, Inline, bold, bullets, heading, italic, lines, paragraph

_MOST_FINDINGS = 10
_MOST_ON_A_CARD = 3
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
        if findings:
            shown = _first(findings, _MOST_FINDINGS, words)
            blocks.append(lines([heading(words(f"verse.{key}")).spans, bullets(shown).spans]))
    if lesson.hints:
        rows = [row for hint in lesson.hints for row in _hint_rows(hint, words)]
        blocks.append(lines([heading(words("verse.hint.title")).spans, *rows]))
    notes = [wording.word_rhyme_systems(check, language), wording.word_unread(check, language)]
    blocks += [paragraph(note) for note in notes if note]
    return [*blocks, lines(italic(note) for note in _teaching(lesson, words))]


def explanation_blocks(title: str, explanation: Explanation, words: Words) -> list[Block]:
    check = explanation.check
    form = wording.form_name(check.form, words.language)
    blocks: list[Block] = [heading(" · ".join(filter(None, [title, form[:1].upper() + form[1:]])))]
    rows: list[Inline] = []
    for number, (line, sounds) in enumerate(zip(check.lines, explanation.sounds, strict=True), 1):
        counted = line.count is not None and not line.tones
        amount = wording.word_count(line.count or 0, check.language, words.language) if counted else ""
        rhyme = words("verse.rhyme", rhyme=line.rhyme_group or line.rhyme) if line.rhyme else ""
        facts = [line.tones or _raised(sounds), amount, rhyme]
        rows += [f"{number}. {line.text}", *([sounds] if line.tones else []), italic(" · ".join(filter(None, facts)))]
    blocks.append(lines(rows))
    rhymes = words("verse.hint.between").join(" / ".join(together) for together in explanation.rhymes)
    notes = [
        words("verse.explain.rhymes", rhymes=rhymes) if rhymes else words("verse.explain.no_rhymes"),
        wording.word_rhyme_systems(check, words.language),
    ]
    key = "tones" if any(line.tones for line in check.lines) else check.language
    teaching = [words(f"verse.about.{check.form}"), words(f"verse.explain.{key}")]
    return [*blocks, lines(filter(None, notes)), lines(map(italic, teaching))]


def _raised(reading: str) -> str:
    """Each word's count of syllables, as a raised figure."""
    return re.sub(r"\((\d+)\)", lambda count: count[1].translate(_RAISED_DIGITS), reading)


def form_lines(check: VerseCheck | None, form: Form, words: Words) -> list[str]:
    """For a review card: whether a pupil's work keeps the form that was set. None stands for work that had no check."""
    name = wording.form_name(form, words.language)
    if check is None:
        return [words("verse.work.unchecked", form=name), words("verse.work.no_check")]
    faults = _first(wording.word_faults(check, words.language), _MOST_ON_A_CARD, words)
    notes = [*faults, wording.word_unread(check, words.language)]
    if check.advice and not faults:
        notes.append(words("verse.work.advice", count=len(check.advice)))
    return [words(f"verse.work.{check.status}", form=name), *filter(None, notes)]


def _first(findings: list[str], most: int, words: Words) -> list[str]:
    more = len(findings[most:])
    return [*findings[:most], words("verse.more", count=more)] if more else findings


def _hint_rows(hint: Hint, words: Words) -> list[Inline]:
    # Brackets carry the mark where bold does not show, as in a terminal.
    opening, closing = "【】" if re.search(f"[{HAN}{KANA}]", "".join(hint.pieces)) else "[]"
    marked = [bold(f"{opening}{piece}{closing}") if at % 2 else piece for at, piece in enumerate(hint.pieces) if piece]
    if hint.kind == "rhyme":
        comma = words("conversation.list_comma")
        partner = wording.quoted([hint.partner], words.language)
        notes = [words("verse.hint.rhyme", word=partner, options=comma.join(hint.rhymes))] if hint.rhymes else []
    else:
        notes = [words(f"verse.hint.{hint.kind}")]
    if hint.swaps:
        swaps = words("verse.hint.between").join(_swap(old, new, words) for old, new in hint.swaps)
        notes.append(words("verse.hint.swap", options=swaps))
    return [[f"{hint.line}. ", *marked], *map(italic, notes)]


def _swap(old: str, new: str, words: Words) -> str:
    if old and new:
        return f"{old} → {new}"
    return words("verse.hint.drop" if old else "verse.hint.add", word=wording.quoted([old or new], words.language))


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
        summary += f" · {_raised(line.reading)}"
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
