"""Criteria that stand in sections, whose headings must not be counted beside their own parts."""

import math
from itertools import groupby

from agents.grading.rubric import MOST_CRITERIA
from bot.media.rubrics.draft import DraftCriterion, RubricDraft
from bot.media.rubrics.from_lines import weighted_criterion
from bot.media.rubrics.vocabulary import Weight


def settle_sections(draft: RubricDraft) -> None:
    _find_subtotals(draft)
    groups = [(name, list(parts)) for name, parts in groupby(draft.criteria, key=lambda each: each.section)]
    is_crowded = len(draft.criteria) > MOST_CRITERIA
    draft.criteria = []
    for name, parts in groups:
        heading = weighted_criterion(" ".join(name.split())) or DraftCriterion(name)
        weights = [each.weight for each in parts if each.weight]
        if name and (is_crowded or (heading.weight and not weights and not any(each.bands for each in parts))):
            total = Weight(sum(each.amount for each in weights), weights[0].unit) if weights else None
            heading.weight = heading.weight or total
            heading.description = "; ".join(": ".join(filter(None, (each.name, each.description))) for each in parts)
            draft.criteria.append(heading)
            draft.skipped += [text for each in parts for _, text in each.bands if text]
            continue
        if heading.weight and not weights:
            for each in parts:
                each.weight = Weight(heading.weight.amount / len(parts), heading.weight.unit)
        elif heading.weight and not math.isclose(heading.weight.amount, sum(each.amount for each in weights)):
            draft.is_shaky = True
        if name:
            draft.note("section", name)
        draft.criteria += parts
    for line in draft.sections:
        if line not in dict(groups):
            draft.skipped.append(line)
            draft.is_shaky |= weighted_criterion(line) is not None


def _find_subtotals(draft: RubricDraft) -> None:
    """A row that is worth as much as the rows below it together may be their heading."""
    criteria = draft.criteria
    amounts = [each.weight.amount if each.weight else 0 for each in criteria]
    groups: list[range] = []
    start = 0
    while start < len(criteria):
        ends = range(start + 3, len(criteria) + 1)
        end = next(
            (end for end in ends if amounts[start] and math.isclose(amounts[start], sum(amounts[start + 1 : end]))), 0
        )
        if end:
            groups.append(range(start, end))
        start = end or start + 1
    headings = sum(amounts[group.start] for group in groups)
    stated = draft.total or (draft.scale.maximum if draft.scale else None)
    if not groups or stated == sum(amounts) or (stated is None and sum(amounts) == 100):
        return
    are_bare = all(
        not criteria[group.start].is_described and all(criteria[at].is_described for at in group[1:])
        for group in groups
    )
    adds_up = stated == sum(amounts) - headings
    is_sure = are_bare or adds_up
    # `Argument 10, Structure 6, Grammar 4` is only a coincidence.
    if not is_sure and (len(groups) < 2 or draft.questions.ask("total", ["yes", "no"], criteria[groups[0].start].name)):
        return
    for group in groups:
        for at in group[1:]:
            criteria[at].section = criteria[group.start].name
    draft.criteria = [each for at, each in enumerate(criteria) if at not in {group.start for group in groups}]
