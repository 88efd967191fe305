"""The forms that are counted in syllables or morae: all but the Chinese ones."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from agents.language import Language
from agents.verse import english, french, japanese
from agents.verse.chinese.check import read_characters
from agents.verse.counting import LICENCE, Scansion, Word, fit
from agents.verse.forms import JAPANESE_SHAPES
from agents.verse.rhyme import advise_on_rhyme, check_limerick, check_quatrain, check_sonnet
from agents.verse.schema import Form, LineReading, VerseCheck, VerseFinding

_ANY = range(0)
_LONG, _SHORT = range(7, 12), range(4, 8)
_PENTAMETER = range(10, 12)
_OLD_JAPANESE = re.compile(
    "[ゐゑぞ]|け[りるれむ]|らむ|かな$|かも$|つつ$|なり|[思逢言い][はひふへ]|む$|ぬ|なくに|出[でづ]|あ[はひふへ]|まし|もがな|までに|ば$",
    re.MULTILINE,
)


def check_counted(form: Form, lines: Sequence[str], language: Language) -> VerseCheck:
    check = VerseCheck(form=form, language=language, status="passed")
    shape = _shape(form, lines, language)
    if len(shape) != len(lines):
        check.faults.append(VerseFinding(code="line_count", found=len(lines), expected=str(len(shape))))
        # Unless all lines are alike, nobody can say which of them should have which length.
        shape = [shape[0] if len(set(shape)) == 1 else _ANY] * len(lines)
    classical = form == "tanka" and bool(_OLD_JAPANESE.search("\n".join(lines)))
    for number, (line, wanted) in enumerate(zip(lines, shape, strict=True), 1):
        reading = LineReading(text=line, expected="–".join(map(str, sorted({*wanted[:1], *wanted[-1:]}))))
        check.lines.append(reading)
        if language == "ja":
            excused = _count_morae(check, reading, number, wanted, classical)
        elif language == "zh":
            characters, unread = read_characters(line)
            reading.count, excused = None if characters is None else len(characters), False
            check.unread += unread
        else:
            excused = _count_syllables(check, reading, number, wanted)
        if wanted and reading.count is not None and reading.count not in wanted and not excused:
            check.faults.append(
                VerseFinding(code="length", line=number, found=reading.count, expected=reading.expected)
            )
    if form in ("sonnet", "limerick", "alexandrine", "quatrain"):
        _check_rhymes(check)
    return check


def _shape(form: Form, lines: Sequence[str], language: Language) -> list[range]:
    if form in JAPANESE_SHAPES:
        return [range(count, count + 1) for count in JAPANESE_SHAPES[form]]
    if form == "limerick":
        return [_LONG, _LONG, _SHORT, _SHORT, _LONG]
    if form == "quatrain":
        return [_ANY] * 4
    if form == "alexandrine":
        return [range(12, 13)] * len(lines)
    if form == "sonnet" and language == "fr":
        # A French sonnet keeps to one metre, which need not be the alexandrine.
        totals = Counter(way.total for line in lines if (way := fit(french.read_line(line), (12,), LICENCE)))
        metre = next((count for count in (10, 8) if totals[count] > len(lines) / 2), 12)
        return [range(metre, metre + 1)] * 14
    return [_PENTAMETER] * 14 if form == "sonnet" else [_ANY] * len(lines)


def _count_morae(check: VerseCheck, line: LineReading, number: int, wanted: range, classical: bool) -> bool:
    """Fill in the line's count. True when a count outside `wanted` is a licence and not a fault."""
    readings, unread = japanese.read_line(line.text)
    check.unread += unread
    if not readings:
        return False
    chosen = next((reading for reading in readings if reading.morae in wanted), None)
    extra = None
    if classical and not chosen:
        longer = (reading for reading in readings if reading.morae - 1 in wanted)
        extra = next((reading for reading in longer if re.search("[あいうお].", reading.kana[1:])), None)
    chosen = chosen or extra or readings[0]
    line.count, line.reading = chosen.morae, chosen.kana
    if extra:
        check.advice.append(VerseFinding(code="extra_mora", line=number, found=line.count, expected=line.expected))
    return bool(extra)


def _count_syllables(check: VerseCheck, line: LineReading, number: int, wanted: range) -> bool:
    """Fill in the line's count. True when a count outside `wanted` is a licence and not a fault."""
    words = english.read_line(line.text) if check.language == "en" else french.read_line(line.text)
    # Metre invites elisions that nobody counting a haiku on their fingers would make.
    way = fit(words, wanted, LICENCE - 1 if check.form in JAPANESE_SHAPES else 3 * LICENCE - 1)
    if way is None:
        check.unread += [word.text for word in words if not word.counts]
        return False
    usual = fit(words, _ANY, 0) or way
    if check.language == "fr" and check.form in JAPANESE_SHAPES and way.total not in wanted:
        spoken = fit(french.read_line(line.text, spoken=True), _ANY, 0)
        way = spoken if spoken and spoken.total in wanted else way
    line.count = way.total
    line.reading = " ".join(
        f"{word.text}({count})" if count else word.text for word, count in zip(words, way.counts, strict=True)
    ).replace("' ", "'")
    headless = wanted == _PENTAMETER and way.total == 9
    if way.cost >= LICENCE or headless:
        check.advice.append(VerseFinding(code="loose_length", line=number, found=usual.total, expected=line.expected))
    if wanted == range(12, 13) and way.total == 12 and not _has_caesura(words, way):
        check.advice.append(VerseFinding(code="caesura", line=number))
    return headless


def _has_caesura(words: Sequence[Word], way: Scansion) -> bool:
    return any(total == 6 and not word.mute_ending for word, total in zip(words, accumulate(way.counts), strict=True))


def _check_rhymes(check: VerseCheck) -> None:
    if check.language == "en":
        ends, compare = [english.line_ending(line.text) for line in check.lines], cache(english.rhyme)
    else:
        ends, compare = [(french.words_of(line.text) or [""])[-1] for line in check.lines], cache(french.rhyme)
    if check.form == "sonnet" and len(ends) == 14:
        check_sonnet(check, ends, compare)
    elif check.form == "limerick" and len(ends) == 5:
        check_limerick(check, ends, compare)
    elif check.form == "quatrain" and len(ends) == 4:
        check_quatrain(check, ends, compare)
    elif check.form == "alexandrine":
        advise_on_rhyme(check, ends, compare)
