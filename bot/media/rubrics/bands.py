"""The levels of a rubric: how teachers name and number them, and which way they run."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from agents.grading.rubric import TOP_LEVEL, Level
from bot.media.rubrics.vocabulary import NUMBER, POINTS, number
from bot.media.tables import label

_STANDARD = "(?: (?:the )?(?:expectations?|expected|standards?|level|basic))*"
_RANKS = (  # from the best down
    rf"a|s|outstanding|exceptional|exemplary|excellent|(?:exceed(?:s|ing|ed)?|above){_STANDARD}|advanced|expert"
    "|top|distinction|distinguished|master(?:y|ing)|greater depth|gds|extending|gold|full marks|tres bonne maitrise|tbm"
    "|depasse|优秀?|甲|秀|優|大変よい|たいへんよい|十分満足(?:できる)?|[一1](?:等|类文?)",
    "very good|tres bien|tres satisfaisante?|tb",
    r"b|good|strong|proficient|secure|accomplished|competent"
    rf"|(?:meet(?:s|ing)|met|at){_STANDARD}|expected(?: standard)?"
    "|exs|merit|high|silver|bien|bon|bonne maitrise|acquis|atteint|(?:maitrise )?satisfaisante?|ms|乙|良好?|よい"
    "|おおむね満足(?:できる)?|[二2](?:等|类文?)",
    r"c|satisfactory|adequate|fair|average|medium|pass|basic|developing"
    rf"|(?:approach(?:ing|es)|working towards?){_STANDARD}"
    "|middle|wts|bronze|assez bien|ab|moyen|passable|(?:maitrise )?fragile|mf|en cours(?: d acquisition)?|eca"
    "|partiellement (?:atteint|acquis)|丙|中等?|一般|合格|及格|可|普通|[三3](?:等|类文?)",
    rf"d|weak|limited|low|emerging|beginning|beginner|novice|needs (?:improvement|work)|(?:working )?below{_STANDARD}"
    "|faible|debutant|丁|待提高|待改进|较差|もう少し|努力を要する|[四4](?:等|类文?)",
    rf"e|f|u|poor|fail|inadequate|insufficient|unsatisfactory|unacceptable|not yet|(?:not met|does not meet){_STANDARD}"
    "|bottom|no marks|(?:maitrise )?insuffisante?|mi|non (?:acquis|atteint)|na|差|不合格|不及格|不可|[五5](?:等|类文?)",
)
_SIGN_RANKS = {
    sign: rank
    for rank, signs in enumerate(["◎ ++ 😀 😃", "", "○ 〇 ◯ + 🙂", "△ 😐", "🙁 ☹", "× --"])
    for sign in signs.split()
}
_BAND_WORD = r"(?:level|band|score|grade|stage|niveau|palier|レベル|等级|段階|l|n)"
_SPAN = (
    rf"(?P<word>{_BAND_WORD})?[ _.]*(?P<under><|below |under |moins de )?[≥≤>]? ?(?P<from>{NUMBER}) *%?"
    rf"(?: *(?:[-–—~〜]|to|à) *>?(?P<to>{NUMBER}))?(?: */ *\d+)? *(?P<unit>%|{POINTS})?(?:级|級|\+|以[上下])?"
)
_LABELLED = [
    re.compile(rf"{_SPAN}(?:\s*[-–:=(]?\s*(?P<name>[^\W\d]\D{{0,30}}))?"),
    re.compile(rf"(?P<name>\D{{1,30}}?|{_BAND_WORD} ?\d|\d[等类]文?)\s*[(\n] *{_SPAN}\)?"),
]
_WORD_THEN_NUMBER = re.compile(rf"(?P<name>\D{{1,30}}?)[\s:=–-]*{_SPAN}")
_RANGE = rf"{NUMBER}(?: ?[-–~～] ?{NUMBER})?"
_BRACKETED = rf"[(（\[]{_RANGE} ?{POINTS}?[)）\]]"
_OPENING_POINTS = re.compile(rf"({_BRACKETED}|{_RANGE} ?{POINTS}?(?= ?[:：=]| [–-] ))[\s:：=–-]*")
_CLOSING_POINTS = re.compile(rf"[\s,，]*({_BRACKETED}|(?<=[.。,，:：]) ?{_RANGE} ?{POINTS})[.。]?$")
_PRAISE = re.compile(
    r"\b(?:(?:no|few|without|free (?:of|from)|sans|aucune?|peu de) (?:\w+ )?(?:errors?"
    r"|mistakes?|slips?|fautes?|erreurs?)"
    r"|strong\w*|excellent\w*|compelling|convincing\w*|sophisticated|insightful|consistently|thorough\w*|skil+ful\w*"
    r"|precise\w*|vivid|flawless|fluent\w*|perceptive|assured|effective\w*|clear(?:ly)?|varied|accurate|always|fully"
    r"|riches?|claire?s?|convaincante?s?|pertinente?s?|parfaite\w*|toujours|variee?s?|maitrisee?s?)\b"
    r"|突出|严谨|深刻|生动|流畅|充实|丰富|准确|清晰|明確|的確|効果的|説得力|豊か"
)
_BLAME = re.compile(
    r"\b(?:weak\w*|poor\w*|no|not|none|little|lacks?|lacking|missing|unclear|limited|rarely|confus\w+|minimal|absente?s?"
    r"|frequent|many errors|disorgani[sz]ed|inaccurate|vague|off topic|hard to|pas|peu|aucune?|hors sujet|pauvre|faible"
    r"|nombreuses (?:fautes|erreurs))\b|偏离|混乱|不|缺|空洞|较多|ない|多い|乏し"
)


@dataclass(frozen=True)
class Band:
    number: float | None = None
    """The most that it is worth, for a band such as `19-24 marks`."""
    rank: int | None = None
    """Where a named band stands, from 0 for the best. With neither, bands are taken to run from the best down."""
    label: str = ""
    unit: Literal["points", "percent", ""] = ""
    is_span: bool = False
    may_be_criterion: bool = False
    """Whether it is a name that we do not know with a number, as `Content (10 marks)` is."""


def read_band(text: str) -> Band | None:
    """Reads `4`, `Level 3`, `5-6 marks`, `70-84%`, `Good (3)`, `Excellent`, `A（十分満足）` or `★★`."""
    if len(text) > 70:
        return None
    typed = unicodedata.normalize("NFKC", text).strip().casefold()
    shown = re.sub(r"\s*\n\s*", " · ", text.strip())
    if (rank := _rank(typed)) is not None:
        return Band(rank=rank, label=shown)
    found = next(filter(None, (form.fullmatch(typed) for form in _LABELLED)), None)
    if not found and (found := _WORD_THEN_NUMBER.fullmatch(typed)):
        is_grade = found["to"] and len(found["name"].split()) < 3
        found = found if is_grade or _rank(found["name"]) is not None else None
    if found:
        highest = max(number(found["from"]), number(found["to"] or "0")) - (1 if found["under"] else 0)
        unit: Literal["points", "percent", ""] = "percent" if "%" in typed else "points" if found["unit"] else ""
        name, rank = found["name"] or "", _rank(found["name"] or "")
        is_unknown = rank is None and not re.match(rf"{_BAND_WORD}\b|第", name) and found.start("name") == 0
        is_span = bool(found["to"])
        return Band(max(highest, 0), rank, shown, unit, is_span, may_be_criterion=is_unknown and not is_span)
    if re.fullmatch("[★☆⭐*]{1,6}", typed):
        return Band(number=len(typed.replace("☆", "") or typed), label=shown)
    parts = [part for part in re.split(r"[()\n:]| [-–] ", typed) if part.strip()]
    if "\n" in typed and len(parts) == 2 and len(parts[0]) < 20 and re.fullmatch(_SPAN, parts[1].strip()):
        return replace(read_band(parts[1]) or Band(), label=shown)
    ranks = [rank for part in parts if (rank := _rank(part)) is not None]
    return Band(rank=ranks[-1], label=shown) if ranks and len(parts) == 2 and len(typed) <= 40 else None


def _rank(text: str) -> int | None:
    if text.strip() in _SIGN_RANKS:
        return _SIGN_RANKS[text.strip()]
    plain = label(text)
    return next((rank for rank, names in enumerate(_RANKS) if re.fullmatch(names, plain)), None)


def split_cell(cell: str) -> tuple[Band | None, str]:
    """Takes the points, and any name beside them, off a descriptor such as `5 pts / Full marks / All there`."""
    lines = [line.strip() for line in cell.split("\n") if line.strip()]

    place = next((at for at in (0, 1, len(lines) - 1) if 0 <= at < len(lines) and _points_in(lines[at])), None)
    if place is not None and (band := _points_in(lines.pop(place))):
        if (
            len(lines) > 1
            and len(lines[0]) <= 25
            and lines[0][-1].isalnum()
            and (not lines[1][0].islower() or _rank(lines[0]) is not None)
        ):
            name = lines.pop(0)
            band = replace(band, rank=_rank(name.casefold()), label=f"{name} · {band.label}")
        return band, " ".join(lines)
    if len(lines) > 1 and (band := read_band(lines[0])) and band.number is None:
        return band, " ".join(lines[1:])
    text = " ".join(lines)
    found = _OPENING_POINTS.match(text) or _CLOSING_POINTS.search(text)
    if found and (band := read_band(found[1].strip(" ()（）[]"))):
        return band, text[: found.start()] + text[found.end() :]
    return None, text


def _points_in(line: str) -> Band | None:
    """`3 examples` is a descriptor, while `3 points` and `3 Good` are bands."""
    band = read_band(line)
    if band is None or band.number is None:
        return None
    plain = unicodedata.normalize("NFKC", line).casefold()
    return band if band.rank is not None or re.fullmatch(rf"(?:{_BAND_WORD} ?\d ?\()?{_SPAN}\)?", plain) else None


def stated_direction(bands: Sequence[Band]) -> tuple[int, bool]:
    """Returns 1 if the labels put the best first, -1 if last and 0 if they do not say; and whether words say so."""
    ranks = [band.rank for band in bands if band.rank is not None]
    by_number = _trend([band.number for band in bands if band.number is not None])
    if by_number and any(band.unit or band.is_span for band in bands):
        return by_number, True
    # Among names that we do not know, `D` may stand for distinction.
    is_vague = len(ranks) < len(bands) and all(len(band.label) < 3 for band in bands) and not by_number
    if not is_vague and (by_name := -_trend(ranks)):
        return by_name, True
    if by_number:
        return by_number, False
    # One known name settles it if it is the best or the worst, and stands at an end.
    for direction, band in ((1, bands[0]), (-1, bands[-1])):
        if len(ranks) == 1 and band.rank in (0, 4, 5) and len(band.label) > 2:
            return (direction if band.rank == 0 else -direction), True
    return 0, False


def worded_direction(first: Sequence[str], last: Sequence[str]) -> int:
    """Returns 1 if the first level's descriptors plainly praise and the last's blame, -1 for the reverse, or 0."""

    def tone(texts: Sequence[str]) -> int:
        rest, praise = _PRAISE.subn(" ", label(" ".join(texts)))
        return praise - 2 * len(_BLAME.findall(rest))

    start, end = tone(first), tone(last)
    return (1 if start > end else -1) if start * end < 0 and abs(start - end) >= 3 else 0


def _trend(values: Sequence[float]) -> int:
    """Returns 1 for values that only fall, -1 for ones that only rise, and else 0."""
    steps = {(before > after) - (before < after) for before, after in pairwise(values)} - {0}
    return steps.pop() if len(steps) == 1 else 0


def as_levels(bands: list[tuple[Band, str]]) -> tuple[Level, ...]:
    """Puts the teacher's bands on the grader's levels, from the lowest up."""
    numbers = [band.number for band, _ in bands if band.number is not None]
    if len(numbers) == len(bands):
        top = max(numbers, default=0)
        # Bands 1, 2, 3 are a whole scale, but a lone band 2 is one of ours.
        is_whole = top > TOP_LEVEL or (top >= 2 and len(set(numbers)) >= top)
        out_of = top if is_whole or (top and len(bands) > 1 and any(band.unit for band, _ in bands)) else TOP_LEVEL
        levels = [TOP_LEVEL * each / out_of for each in numbers]
    else:
        if all(band.rank is not None for band, _ in bands):
            bands = sorted(bands, key=lambda pair: pair[0].rank or 0)
        elif ranked := [(band.rank, at) for at, (band, _) in enumerate(bands) if band.rank is not None]:
            bands = bands[::-1] if min(ranked)[1] > max(ranked)[1] else bands
        step = 1 if len(bands) in (1, TOP_LEVEL) else TOP_LEVEL / (len(bands) - 1)
        levels = [TOP_LEVEL - step * position for position in range(len(bands))]
    paired = sorted(zip(levels, bands, strict=True), key=lambda pair: pair[0])
    return tuple(
        Level(level=abs(round(level, 2)), descriptor=text.strip(), label=band.label)
        for level, (band, text) in paired
        if text.strip()
    )
