"""An essay beside other writing: its earlier draft, its writer's earlier slips, and texts that share its wording."""

from collections.abc import Mapping, Sequence

from agents.grading.letter import pattern_line
from agents.grading.redrafts import Change, RedraftChanges
from agents.grading.rubric import Rubric
from agents.grading.schema import GradeResult, SharedPassages
from agents.grading.slips import SlipPattern
from bot.locales import Words
from bot.messages import Block, Inline, bold, italic, lines, paragraph, quote, shorten

_MOST_CHANGES = 5
_MOST_LISTED = 3


def revision_view(
    revision: RedraftChanges, rubric: Rubric, words: Words, earlier_mark: float | None = None
) -> list[Block]:
    """`earlier_mark` is the one that the teacher gave. Without it, the machine's draft is shown."""
    mark = revision.before.total if earlier_mark is None else earlier_mark
    rows: list[Inline] = [bold(words("grading.redraft.title"))]
    if mark is not None:
        key = "grading.redraft.earlier_draft" if earlier_mark is None else "grading.redraft.earlier_mark"
        rows.append(words(key, mark=rubric.scale.show(mark, words.language)))
    if not revision.changes:
        return [lines([*rows, words("grading.redraft.same")])]
    rows.append(words("grading.redraft.words", added=revision.words_added, removed=revision.words_removed))
    if revision.before.corrections or revision.slips_new:
        counts = {"mended": revision.slips_mended, "left": revision.slips_left, "new": revision.slips_new}
        rows.append(words("grading.redraft.slips", **{name: len(slips) for name, slips in counts.items()}))
    blocks: list[Block] = [lines(rows)]
    if revision.flagged:
        flagged = [
            words(
                "grading.redraft.touched" if each.touched else "grading.redraft.untouched",
                step=shorten(each.step.text, 110),
            )
            for each in revision.flagged
        ]
        blocks.append(lines([bold(words("grading.redraft.flagged")), *flagged]))
    largest = sorted(revision.changes, key=lambda each: -len(each.before + each.after))[:_MOST_CHANGES]
    shown = [_change(each, words) for each in revision.changes if each in largest]
    if more := len(revision.changes) - len(shown):
        shown.append(words("grading.redraft.more", count=more))
    return [*blocks, lines([bold(words("grading.redraft.changes")), *shown])]


def _change(change: Change, words: Words) -> str:
    before, after = (shorten(text, 110) or "¶" for text in (change.before, change.after))
    return words(f"grading.redraft.{change.kind}", before=before, after=after)


def recurring_view(patterns: Sequence[SlipPattern], words: Words) -> list[Block]:
    rows = [
        words("grading.recurring.row", count=each.essays, line=pattern_line(each, words.language))
        for each in patterns[:_MOST_LISTED]
    ]
    return [lines([bold(words("grading.recurring.title")), *rows])] if rows else []


def shared_view(result: GradeResult, names: Mapping[str, str], words: Words) -> list[Block]:
    """For the teacher alone. It shows the longest passages, and draws no conclusion."""
    blocks: list[Block] = []
    for shared in result.shared[:_MOST_LISTED]:
        longest = sorted(shared.passages, key=lambda passage: -len(passage.text))[:2]
        blocks += [
            paragraph(bold(shared_title(shared, names, words))),
            *(quote(shorten(each.text, 200)) for each in longest),
        ]
    return [*blocks, paragraph(italic(words("grading.shared.no_verdict")))] if blocks else []


def shared_title(shared: SharedPassages, names: Mapping[str, str], words: Words) -> str:
    percent = words.number(100 * shared.share, 0)
    if not shared.other:
        return words("grading.shared.sources", percent=percent)
    return words("grading.shared.classmate", percent=percent, name=names.get(shared.other, shared.other))
