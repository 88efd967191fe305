"""From a file or a paste to a rubric: which of its sheets, tables and lines are the rubric."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from agents.grading.rubric import Rubric
from agents.isolation.pool import IsolationPool
from agents.language import Language
from bot.media.documents.schema import Grid
from bot.media.doubts import MOST_CHOICES, Option, Questions
from bot.media.isolated import read_isolated
from bot.media.rubrics.bands import read_band
from bot.media.rubrics.columns import one_line, role_of, tidy
from bot.media.rubrics.draft import BadRubric, DoubtfulRubric, DraftCriterion, RubricDraft, Understood
from bot.media.rubrics.from_lines import read_lines, read_setting, weighted_criterion
from bot.media.rubrics.from_table import is_one_scale, read_grid
from bot.media.rubrics.from_toml import read_toml
from bot.media.rubrics.sections import settle_sections
from bot.media.rubrics.source import RubricPage, RubricSource, source_of_file, source_of_text
from bot.media.rubrics.vocabulary import is_form_field, language_of, read_weight
from bot.media.unreadable import check_size


async def load_source(pool: IsolationPool, offered: str | tuple[str, bytes]) -> RubricSource:
    """Takes pasted text, or a file's name and bytes. Raises BadRubric or Unreadable."""
    if isinstance(offered, str):
        return await read_isolated(pool, source_of_text, offered, background=False)
    check_size(offered[1])
    return await read_isolated(pool, source_of_file, *offered, background=False)


async def understand_rubric(
    pool: IsolationPool, source: RubricSource, base: Rubric, answers: Sequence[int] = ()
) -> Understood:
    """Raises BadRubric. A source that gives only a scale or a year level changes those in `base`."""
    return await read_isolated(pool, parse_source, source, base, tuple(answers), background=False)


async def read_rubric_file(pool: IsolationPool, name: str, data: bytes, base: Rubric) -> Understood:
    """Reads a rubric where nobody can be asked, so a doubt is raised as BadRubric too. Raises Unreadable."""
    understood = await understand_rubric(pool, await load_source(pool, (name, data)), base)
    if understood.doubt:
        raise DoubtfulRubric(understood.doubt)
    return understood


def parse_rubric(text: str, base: Rubric, answers: Sequence[int] = ()) -> Understood:
    return parse_source(source_of_text(text), base, answers)


def parse_rubric_file(name: str, data: bytes, base: Rubric, answers: Sequence[int] = ()) -> Understood:
    return parse_source(source_of_file(name, data), base, answers)


def parse_source(source: RubricSource, base: Rubric, answers: Sequence[int] = ()) -> Understood:
    draft = RubricDraft(Questions(answers), language_of(source.model_dump_json(include={"pages"})))
    try:
        return _understood(source, base, draft)
    except BadRubric:
        if draft.questions.open is None:
            raise
        return Understood(base, [], draft.questions.open)  # The fault may lie only in the likeliest answer.


def _understood(source: RubricSource, base: Rubric, draft: RubricDraft) -> Understood:
    if source.struck:
        draft.note("struck", source.struck)
    if not source.pages:
        read_toml(source.toml, draft)
        return draft.finish(base)
    page = _chosen_page(source.pages, draft) if len(source.pages) > 1 else source.pages[0]
    if source.is_printed:
        return _read_printed(page, draft, base, is_ruled=source.is_ruled)
    _read_page(page, draft)
    settle_sections(draft)
    return draft.finish(base)


def _trial(page: RubricPage, language: Language) -> RubricDraft:
    """Reads a page with no questions, to see whether it holds a rubric."""
    draft = RubricDraft(language=language)
    try:
        _read_page(page, draft)
    except BadRubric:
        draft.is_headed = True  # A rubric with a fault is still the rubric.
        draft.criteria.append(DraftCriterion(page.name))
    return draft


def _chosen_page(pages: list[RubricPage], draft: RubricDraft) -> RubricPage:
    rubrics: dict[str, RubricPage] = {}
    for page in pages:
        if (trial := _trial(page, draft.language)).is_solid:
            rubrics.setdefault(repr(trial.criteria), page)  # A workbook may hold a copy for each pupil.
    chosen, *others = offered = list(rubrics.values()) or pages[:1]
    if others:
        chosen = offered[draft.questions.ask("rubric", [Option("one", page.name) for page in offered])]
    for page in pages:
        if page is not chosen:
            draft.note("sheet", page.name)
    return chosen


def _read_printed(page: RubricPage, draft: RubricDraft, base: Rubric, *, is_ruled: bool) -> Understood:
    """A PDF keeps no cells, so its lines are trusted only where they show no sign of having been a table."""
    lines = [block for block in page.blocks if isinstance(block, str)]
    if any(map(_is_flattened_header, lines)):
        raise BadRubric("flat_table")
    try:
        read_lines(lines, draft)
        settle_sections(draft)
        is_clean = not draft.skipped and all(each.weight for each in draft.criteria)
        draft.is_shaky |= is_ruled or not is_clean
        understood = draft.finish(base)
    except BadRubric as problem:
        raise BadRubric("flat_table") if is_ruled else problem from None
    if is_ruled and not is_clean:
        raise BadRubric("flat_table")
    return understood


def _is_flattened_header(line: str) -> bool:
    first, *others = line.split()[:8] or [""]
    if role_of(first) not in ("name", "band") or re.search("[:：]| [-–] ", line[:40]):
        return False
    return any(role_of(word) or (len(word) > 1 and read_band(word)) for word in others) or others[:2] == ["4", "3"]


def _read_page(page: RubricPage, draft: RubricDraft) -> None:
    blocks = _rejoined(page.blocks)
    texts = {at: block for at, block in enumerate(blocks) if isinstance(block, str)}
    grids = {at: block for at, block in enumerate(blocks) if not isinstance(block, str)}
    if len(blocks) == 1 and grids:
        read_grid(grids[0], draft)
        return
    trials = {at: _trial(RubricPage(blocks=[grid]), draft.language) for at, grid in grids.items()}
    trials = {at: trial for at, trial in trials.items() if trial.is_solid or is_one_scale(tidy(grids[at]))}
    if not trials:
        lines = [line for block in blocks for line in _lines_of(block)]
        read_lines([line for line in lines if not (grids and is_form_field(line))], draft)
        return
    chosen = _chosen_tables(grids, texts, trials, draft)
    draft.is_one_of_several = len(chosen) > 1
    used = set(chosen)
    for at in chosen:
        above = _caption_lines(texts, at)
        caption, start = "\n".join(texts[line] for line in above), len(draft.criteria)
        if read_grid(grids[at], draft, caption):
            used.update(above)
        elif draft.is_one_of_several and weighted_criterion(caption):
            used.update(above)
            for criterion in draft.criteria[start:]:
                criterion.section = criterion.section or caption
    _merge_twins(draft)
    for at, block in enumerate(blocks):
        for line in _lines_of(block) if at not in used else []:
            _read_beside(line, draft, is_title=line in page.headings or (at == 0 and at in texts))


def _caption_lines(texts: dict[int, str], table: int) -> list[int]:
    """Returns the lines above a table that may name its criterion. Its weight or an explanation may follow the name."""
    above = list(takewhile(texts.__contains__, range(table - 1, table - 4, -1)))
    for depth, line in enumerate(above):
        if read_weight(texts[line]):
            return sorted(above[: depth + 2])
        if weighted_criterion(texts[line]):
            return sorted(above[: depth + 1])
    return above[:1]


def _rejoined(blocks: list[str | Grid]) -> list[str | Grid]:
    """Joins the pieces of a table that was cut at a page, with or without its header repeated."""
    joined: list[str | Grid] = []
    for block in blocks:
        last = joined[-1] if joined else ""
        if isinstance(block, list) and isinstance(last, list) and block and last and _goes_on(last, block):
            joined[-1] = [*last, *block]
        else:
            joined.append(block)
    return joined


def _goes_on(above: Grid, below: Grid) -> bool:
    is_as_wide = len(below[0]) == len(above[0]) > 2 and any(map(read_band, above[0]))
    return below[0] == above[0] or (is_as_wide and not any(role_of(cell) or read_band(cell) for cell in below[0]))


def _lines_of(block: str | Grid) -> list[str]:
    if isinstance(block, str):
        return [block]
    if all(len(row) == 1 for row in block):
        return [line for (cell,) in block for line in cell.split("\n") if line]
    return [one_line(row) for row in block if any(row)]


def _chosen_tables(
    grids: dict[int, Grid], texts: dict[int, str], trials: dict[int, RubricDraft], draft: RubricDraft
) -> list[int]:
    """Tables are parts of one rubric if each is a criterion, if they share a header, or if one weights the other."""
    places = list(trials)
    names = {at: [each.name for each in trial.criteria] for at, trial in trials.items()}
    listed = [name.casefold() for each in names.values() if len(each) > 1 for name in each]
    are_apart = len(set(listed)) == len(listed)
    share_header = len({tuple(grids[at][0][1:]) for at in places}) == 1
    weighted = {all(each.weight for each in trial.criteria) for trial in trials.values()}
    one_weights_other = len(places) == len(weighted) == 2 and len(set(listed)) * 2 == len(listed)
    if len(places) == 1 or not listed or (are_apart and share_header) or one_weights_other:
        return places
    offered = places[: MOST_CHOICES - 1]
    options = [Option("one", texts.get(at - 1) or ", ".join(names[at])) for at in offered]
    answer = draft.questions.ask("rubric", [*options, "all"] if are_apart else options)
    return offered[answer : answer + 1] or places


def _merge_twins(draft: RubricDraft) -> None:
    """Joins a criterion's row in the grid to its row in a separate table of weights."""
    weights = {each.name.casefold(): each for each in draft.criteria if each.weight and not each.bands}
    grid = [each for each in draft.criteria if not each.weight and each.name.casefold() in weights]
    if len(grid) == len(weights) == len(draft.criteria) / 2:
        draft.criteria = [replace(each, weight=weights[each.name.casefold()].weight) for each in grid]


def _read_beside(line: str, draft: RubricDraft, *, is_title: bool) -> None:
    """Reads a line that stands outside the rubric's tables."""
    if is_form_field(line) or read_setting(line, draft):
        return
    if is_title and not draft.name:
        draft.name = line
    else:
        draft.skipped.append(line)
        # It may be one more criterion, or the weights of those in the table.
        found = weighted_criterion(line)
        draft.is_shaky |= bool(found and found.weight and found.weight.unit != "share")
