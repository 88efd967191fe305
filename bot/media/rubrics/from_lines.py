"""A rubric typed as plain lines: `Argument 40%: a clear claim`, with any bands on the lines below."""

import re
from collections.abc import Sequence

from bot.media.rubrics.bands import read_band
from bot.media.rubrics.draft import LONGEST_NAME, DraftCriterion, RubricDraft
from bot.media.rubrics.vocabulary import (
    NUMBER,
    POINTS,
    is_rubric_title,
    is_total,
    is_year,
    read_scale,
    read_weight,
    setting_named,
)

_BULLET = re.compile(
    r"(?:[-*•◦▪–—・#]+\s*|\(?\d{1,2}(?:[.)）]\s+|[.、．](?=[^\d\s]))|[a-z]\)\s+|(?:[A-H]|[IVX]{1,4})[.)] +(?=\w)"
    r"|[一二三四五六七八九十]、|[（(][一二三四五六七八九十][）)]|[①-⑫])"
)
_DIVIDER = re.compile(r"\s*[:：=\t|]\s*|\s+[-–—]\s+")
_UNIT = rf"(?:[%％]|{POINTS}(?![a-z]))"
_WEIGHT = (
    rf"(?:(?:weight(?:ing)?|poids|权重|配点)\s*[:=：]?\s*)?"
    rf"(?P<weight>(?:/|\bsur |\bout of |×|\bx|\bcoef+\.? ?|\bcoefficient ) ?{NUMBER}(?: ?{_UNIT})?"
    rf"|(?<![\da-z.])-?{NUMBER}(?: ?{_UNIT}|(?=\s*(?:$|[)）\]:：;；,，|\t]|\s[-–—]\s))))"
)
_EDGES = " \t:：=,，;；|-–—"
_NAME_FIRST = re.compile(rf"(?P<name>.+?)[\s(（\[]*{_WEIGHT}\s*[)）\]]?\.?(?P<rest>.*)", re.IGNORECASE)
_WEIGHT_FIRST = re.compile(rf"(?P<weight>{NUMBER} ?[%％])[\s:：–-]*(?P<rest>\D.*)")
_LONGEST_NAME_WORDS = 10


def read_lines(lines: Sequence[str], draft: RubricDraft) -> None:
    pieces = [piece for line in lines if line.strip() for piece in _pieces(_without_blanks(line))]
    if is_holistic := _opens_with_a_scale(pieces):
        draft.criteria.append(DraftCriterion(draft.holistic_name, has_own_points=True))
    weighted = any(weighted_criterion(_bare(piece)) for piece in pieces if not _is_setting(piece) and not _band(piece))
    for position, piece in enumerate(pieces):
        line, last = _bare(piece), draft.criteria[-1] if draft.criteria else None
        if read_setting(line, draft):
            continue
        if last and (band := _band(piece)) and (meant := read_band(band[0])):
            last.bands.append((meant, band[1]))
        elif is_holistic and position == 0:
            draft.name = line.rstrip(":：")
        elif position == 0 and len(pieces) > 2 and (title := _weighted_title(line)):
            draft.name, draft.total = title
        elif criterion := weighted_criterion(line) or (None if weighted else _unweighted(piece, position, len(pieces))):
            draft.criteria.append(criterion)
        elif last and last.bands and piece[0].isspace():
            last.bands[-1] = (last.bands[-1][0], f"{last.bands[-1][1]} {line}")
        elif last and weighted and not last.bands and _describes(piece):
            last.description = f"{last.description} {line}"
        elif last and weighted and (criterion := _unweighted(piece, position, len(pieces))):
            draft.criteria.append(criterion)
        elif position == 0 and len(line) <= 120:
            draft.name = line.rstrip(":：")
        else:
            draft.skipped.append(line)


def _weighted_title(line: str) -> tuple[str, float] | None:
    """Reads a title that states the total, such as `Essay rubric (40 marks)`."""
    found = weighted_criterion(line)
    if found and found.weight and found.weight.unit == "points" and is_rubric_title(found.name):
        return found.name, found.weight.amount
    return None


def _without_blanks(line: str) -> str:
    """Takes out bold marks, dotted leaders and the blank before a mark, as in `Thesis ____ /4`."""
    return re.sub(r"\s*(?:_{2,}|\.{3,}|…+)\s*(?=/|sur |out of |\d)", " ", line.replace("**", "")).rstrip()


def _opens_with_a_scale(pieces: Sequence[str]) -> bool:
    """Says whether the lines are a holistic scale: levels with no criterion above them, and at most a title."""
    lines = [piece for piece in pieces if not _is_setting(piece)]
    if lines and not _band(lines[0]) and is_rubric_title(lines[0]):
        lines = lines[1:]
    bands = [read_band(found[0]) for line in lines if (found := _band(line))]
    counts_up = [band and band.label for band in bands] == [str(at + 1) for at in range(len(bands))]
    return len(bands) == len(lines) > 2 and not (counts_up and all(len(line.split()) < 6 for line in lines))


def read_setting(line: str, draft: RubricDraft) -> bool:
    """True if the line gave the rubric's name, year level or scale."""
    key, *value = _DIVIDER.split(line, maxsplit=1)
    if not value and (spaced := re.fullmatch(r"(\D{2,20}?) *([/\d].*|letters|lettres)", line)):
        key, value = spaced[1], [spaced[2]]
    setting = setting_named(key) if value and value[0] else None
    if is_year(line) and not setting:
        draft.year = line
    elif setting == "year" and value[0].isdigit():
        draft.year = f"{key} {value[0]}" if key.isascii() else value[0]
    elif is_total(key) and (not value or read_weight(value[0]) or not re.search(r"\w", value[0].replace("_", ""))):
        draft.add_total([key, *value] if value else [key, *re.findall(r"/? ?\d+%?", key)])
    elif setting:
        draft.set(setting, value[0])
    elif not line.isdigit() and len(line) < 80 and not _weighted_name(line) and (scale := read_scale(line)):
        draft.scale = scale
    else:
        return False
    return True


def _weighted_name(line: str) -> bool:
    """Whether a line that could be read as a scale starts with a criterion's name instead."""
    return not re.match(
        r"[/\d%]|[A-Z][+*-]?(?![A-Za-z])(?! [a-z]{3})|(?i:letter grades|letters$|lettres$|marked|noté)", line
    )


def _is_setting(piece: str) -> bool:
    return read_setting(_bare(piece), RubricDraft())


def _pieces(line: str) -> list[str]:
    """A whole rubric may stand on one line: `Argument 60%, Style 40%; out of 20`."""
    for separator in (r"[;；]|,\s|[，、]|\s/\s|(?<=%),|\.\s", r"[;；]"):
        pieces = [piece.strip() for piece in re.split(separator, line) if piece.strip()]
        if (
            len(pieces) > 1
            and not _band(line)
            and all(weighted_criterion(each) or _is_loose_setting(each) for each in pieces)
        ):
            thresholds = all(re.match(r"[A-Z][+*-]?(?![A-Za-z])", piece) for piece in pieces[1:])
            return [line] if thresholds else pieces
    return [line]


def _is_loose_setting(piece: str) -> bool:
    named = setting_named(_DIVIDER.split(piece)[0])
    return not piece.isdigit() and bool(is_year(piece) or named or read_scale(piece))


def _bare(piece: str) -> str:
    line = piece.strip()
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _band(piece: str) -> tuple[str, str] | None:
    """The label and descriptor of a line such as `4: convincing` or `Good – mostly clear`."""
    head, *rest = _DIVIDER.split(_bare(piece), maxsplit=1)
    if not rest or read_weight(rest[0]) or not (band := read_band(head)) or ("%" in head and not band.is_span):
        return None
    # `Argument (8 points): …` is a criterion, and `Good (3): …` a band.
    name = re.match(r"(\D+)[(（]", head)
    return None if name and band.number is not None and not read_band(name[1]) else (head, rest[0])


def _is_name(text: str) -> bool:
    return any(map(str.isalpha, text)) and len(text) <= LONGEST_NAME and len(text.split()) <= _LONGEST_NAME_WORDS


def weighted_criterion(line: str) -> DraftCriterion | None:
    """Reads a line such as `Argument (40%): a clear claim`."""
    line = re.sub(r"[(（](?:共|满分|max\.? ?|up to )(?=\d)", "(", line)
    if found := _WEIGHT_FIRST.fullmatch(line):
        name, *rest = _DIVIDER.split(found["rest"], maxsplit=1)
        return DraftCriterion(name, read_weight(found["weight"]), "".join(rest)) if _is_name(name) else None
    if not (found := _NAME_FIRST.fullmatch(line[:2000])):
        return None
    name, *before = _DIVIDER.split(found["name"].strip(_EDGES), maxsplit=1)
    weight, after = read_weight(found["weight"]), found["rest"] + line[2000:]
    in_a_sentence = re.match(r" ?[a-z]", after) and (before or len(name.split()) > 3)
    if not (weight and _is_name(name)) or in_a_sentence:
        return None
    return DraftCriterion(name, weight, " ".join([*before, after.strip(_EDGES)]).strip())


def _unweighted(piece: str, position: int, count: int) -> DraftCriterion | None:
    line = _bare(piece)
    name, *description = _DIVIDER.split(line, maxsplit=1)
    heads_the_list = position == 0 and re.search(r"(?i:rubric|criteria|grille|barème|critères)|标准|基準|[:：]$", line)
    alone = count == 1 and not description
    if heads_the_list or alone or not _is_name(name) or re.search("[.!?。！？]$", name) or len(name.split()) > 6:
        return None
    return DraftCriterion(name, None, "".join(description))


def _describes(piece: str) -> bool:
    """Whether a line with no weight goes on about the criterion above, or is one whose weight was forgotten."""
    line = _bare(piece)
    head = _DIVIDER.split(line, maxsplit=1)[0]
    return (
        piece[0].isspace()
        or line[:1].islower()
        or len(head.split()) > 3
        or len(head) > 25
        or head.endswith(tuple(".?。？"))
    )
