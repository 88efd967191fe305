"""The cells of a rubric's table, in either layout: titles, names, weights, and levels put in their order."""

import re
from itertools import pairwise

from bot.media.documents.schema import Grid
from bot.media.rubrics.bands import Band, read_band, stated_direction, worded_direction
from bot.media.rubrics.columns import one_line, role_of
from bot.media.rubrics.draft import LONGEST_NAME, BadRubric, DraftCriterion, RubricDraft
from bot.media.rubrics.from_lines import read_setting, weighted_criterion
from bot.media.rubrics.vocabulary import Weight, is_form_field, read_weight
from bot.messages import shorten

ACROSS, DOWN = ("left", "right"), ("top", "bottom")
"""The ends of a row or a column of levels, as a question names them."""


def read_titles(rows: Grid, draft: RubricDraft) -> None:
    for line in map(one_line, rows):
        if not is_form_field(line) and not read_setting(line, draft):
            draft.add_title(line)


def named_criterion(cell: str) -> DraftCriterion:
    """The name's cell may hold the weight and a description too."""
    first, *more = [line.strip() for line in cell.split("\n") if line.strip()] or [""]
    first = re.sub(r"^\d{1,2}[.)、．] ?(?=\D)", "", first)
    criterion = weighted_criterion(first)
    is_bare_number = criterion and criterion.weight and criterion.weight.unit == "share"
    if not criterion or (is_bare_number and not re.search(r"[(（\[【×]|x ?\d|coef", first)):
        # The number in `Part 1` is no weight, and the code in `AO5: Content` is no name.
        name, *rest = (
            [first] if re.match(r"\S*\d ?[:：]|Criterion \w:", first) else re.split("[:：]", first, maxsplit=1)
        )
        criterion = DraftCriterion(name.strip(), description="".join(rest))
    if len(criterion.name) > LONGEST_NAME:
        criterion.description, criterion.name = first, shorten(criterion.name, LONGEST_NAME)
    criterion.weight = criterion.weight or next(filter(None, map(_stated_weight, more)), None)
    criterion.description = " ".join(
        [criterion.description, *(line for line in more if not _stated_weight(line))]
    ).strip()
    return criterion


def _stated_weight(text: str) -> Weight | None:
    """A range such as `0-4 points` is worth its top."""
    band = read_band(text.strip("()（）"))
    is_range = band and band.is_span and band.unit != "percent" and re.match(r"\W*[01]\D", text)
    return read_weight(text) or (Weight(band.number or 0, "points") if band and is_range else None)


def weight_in(cell: str, heading: str, name: str) -> Weight:
    """A bare number takes its unit from the column's heading. Raises BadRubric."""
    weight = _stated_weight(cell.lstrip("+＋"))
    if weight is None:
        raise BadRubric("weight", name)
    if weight.unit == "share" and "%" in heading and weight.amount > 1:
        return Weight(weight.amount, "percent")
    return Weight(weight.amount, "points") if weight.unit == "share" and role_of(heading) == "points" else weight


def put_in_order(criteria: list[DraftCriterion], draft: RubricDraft, ends: tuple[str, str]) -> None:
    """Settles which end of the levels is the best: by their labels, or else by their wording, or else by asking."""
    graded = [each for each in criteria if len(each.bands) > 1 and any(text for _, text in each.bands)]
    worded = worded_direction([each.bands[0][1] for each in graded], [each.bands[-1][1] for each in graded])
    answered = 0
    for criterion in graded:
        direction, is_certain = stated_direction([band for band, _ in criterion.bands])
        shown = [band.label or text for band, text in criterion.bands]
        if worded and not direction and criterion.bands[0][0].label:
            direction = worded
            draft.note("best", shown[0 if worded > 0 else -1])
        elif not direction or (worded == -direction and not is_certain):
            answered = direction = answered or _asked_direction(shown, worded or 1, draft, ends)
        best_first = criterion.bands[::direction]
        if not _numbers_fall([band for band, _ in best_first]):
            criterion.bands = [(Band(rank=at, label=band.label), text) for at, (band, text) in enumerate(best_first)]


def _asked_direction(labels: list[str], likeliest: int, draft: RubricDraft, ends: tuple[str, str]) -> int:
    answer = draft.questions.ask("direction", ends[::likeliest], " | ".join(shorten(each, 30) for each in labels))
    return -likeliest if answer else likeliest


def _numbers_fall(bands: list[Band]) -> bool:
    numbers = [band.number for band in bands if band.number is not None]
    return len(numbers) == len(bands) and numbers[0] > numbers[-1] and all(a >= b for a, b in pairwise(numbers))
