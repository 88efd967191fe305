"""绝句 and 律诗: length and rhyme are faults, and tones are advice."""

import re
from collections import Counter
from collections.abc import Sequence

from agents.verse.chinese.sounds import Sound, pinyin, sounds
from agents.verse.chinese.tones import read_tones, scan
from agents.verse.forms import CHINESE_SHAPES
from agents.verse.schema import Form, LineReading, RhymeSystem, VerseCheck, VerseFinding
from agents.verse.scripts import HAN

_SYSTEMS: tuple[RhymeSystem, ...] = ("pingshui", "modern")
_GAPS = "□■○\ufffd\ue000-\uf8ff"  # how editions print a lost or rare character
_PIECE = re.compile(rf"[{HAN}{_GAPS}]|[^\W_{HAN}]+")


def read_characters(line: str) -> tuple[str | None, list[str]]:
    """The line's characters, or None when it holds letters or digits; and whatever has no known sound."""
    pieces = _PIECE.findall(line)
    characters = ""
    for piece in pieces:
        characters += characters[-1] if piece == "々" and characters else piece
    unread = [
        piece
        for piece in pieces
        if piece != "々" and (len(piece) > 1 or not (pinyin(piece) or sounds(piece, "pingshui")))
    ]
    return characters if re.fullmatch(f"[{HAN}{_GAPS}]*", characters) else None, unread


def check_regulated(form: Form, lines: Sequence[str]) -> VerseCheck:
    height, width = CHINESE_SHAPES[form]
    check = VerseCheck(form=form, language="zh", status="passed")
    if len(lines) != height:
        check.faults.append(VerseFinding(code="line_count", found=len(lines), expected=str(height)))
    texts = []
    for number, line in enumerate(lines, 1):
        characters, unread = read_characters(line)
        count = None if characters is None else len(characters)
        texts.append(characters or "".join(_PIECE.findall(line)))
        check.unread += unread
        check.lines.append(LineReading(text=line, count=count, expected=str(width)))
        if count is not None and count != width:
            check.faults.append(VerseFinding(code="length", line=number, found=count, expected=str(width)))
    regular = not check.faults and all(line.count for line in check.lines)
    rhymes = _check_rhyme(check, [text[-1] for text in texts[:height]])
    _check_tones(check, texts, rhymes, regular)
    return check


def _check_rhyme(check: VerseCheck, ends: list[str]) -> dict[RhymeSystem, Sound]:
    """Record the rhyme's faults, and return the sound under each system that the even lines all share."""
    even = range(1, len(ends), 2)
    if len(even) < 2:
        return {}
    commonest: dict[RhymeSystem, Sound] = {}
    for system in _SYSTEMS:
        votes = Counter(sound for index in even for sound in sounds(ends[index], system))
        if votes:
            commonest[system] = max(votes, key=lambda sound: (votes[sound], sound.level))
    if not commonest:
        return {}
    strays = {
        system: [index for index in even if sound not in sounds(ends[index], system)]
        for system, sound in commonest.items()
    }
    check.rhyme_systems = [system for system in strays if not strays[system]]
    system = min(strays, key=lambda system: len(strays[system]))
    rhyming = [index for index in (0, *even) if commonest[system] in sounds(ends[index], system)]
    anchor = next(index for index in rhyming if index)
    for index in strays[system]:
        if ends[index] in check.unread or check.lines[index].count is None:
            continue
        if not sounds(ends[index], "pingshui") or not sounds(ends[anchor], "pingshui"):
            # 平水韵 might have allowed it, so this is neither a rhyme nor a fault.
            check.unread += [ends[at] for at in (anchor, index) if not sounds(ends[at], "pingshui")]
        else:
            words = [ends[index], ends[anchor]]
            check.faults.append(VerseFinding(code="no_rhyme", line=index + 1, other_line=anchor + 1, words=words))
    for index in {*rhyming, *even}:
        options = sounds(ends[index], system)
        if options:
            check.lines[index].rhyme = "A" if index in rhyming else ""
            check.lines[index].rhyme_group = (commonest[system] if index in rhyming else options[0]).group
    for index in rhyming:
        if (first := next(at for at in rhyming if ends[at] == ends[index])) != index:
            check.advice.append(
                VerseFinding(code="same_word", line=index + 1, other_line=first + 1, words=[ends[index]])
            )
    return {system: commonest[system] for system in check.rhyme_systems}


def _check_tones(check: VerseCheck, texts: list[str], rhymes: dict[RhymeSystem, Sound], regular: bool) -> None:
    """Tones are read under the system that the poem rhymes in: a poet keeps to one."""
    level = [system for system, sound in rhymes.items() if sound.level]
    oblique = bool(rhymes) and not level
    if oblique:
        check.advice.append(VerseFinding(code="oblique_rhyme", words=[text[-1] for text in texts[1::2]]))
    if regular and not oblique:
        read, advice = min((scan(texts, system) for system in level or _SYSTEMS), key=lambda found: len(found[1]))
        check.advice += advice
    else:
        read = [read_tones(text, next(iter(rhymes), "pingshui")) for text in texts]
    for line, line_tones in zip(check.lines, read, strict=True):
        line.tones = line_tones
