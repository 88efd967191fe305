"""A grade as a pupil reads it on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from agents.context import BUILT_IN
from agents.grading.rubric import TOP_LEVEL, Rubric
from agents.grading.schema import SHORTEST_FITTED, CriterionResult, GradeResult, Remark
from bot.locales import Words
from bot.media.unreadable import Cause, Unreadable
from bot.messages import Block, Inline, bold, bullets, heading, italic, lines, paragraph, quote, shorten
from storage.grades import Essay

_BAR_CELLS = 10
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Earlier:
    """The grade of an earlier draft."""

    result: GradeResult
    rubric: Rubric
    same_text: bool = False
    same_topic: bool = True


def headline(result: GradeResult, rubric: Rubric, words: Words) -> str:
    if result.total is None:
        return words("grading.report.refused" if result.status == "refused" else "grading.report.no_mark")
    mark = rubric.scale.show(result.total, words.language)
    if not result.lower_bound:
        return words("grading.report.mark", mark=mark)
    skipped = [criterion.name for criterion in result.criteria if criterion.unassessed == "early_exit"]
    return words("grading.report.at_least", mark=mark, skipped=words("grading.comma").join(skipped))


def report(
    result: GradeResult,
    rubric: Rubric,
    words: Words,
    *,
    name: str = "",
    topic: str = "",
    earlier: Earlier | None = None,
) -> list[Block]:
    facts = " · ".join(filter(None, [shorten(name, 80), words("grading.report.words", count=result.words)]))
    blocks: list[Block] = [lines([bold(headline(result, rubric, words)), facts])]
    if result.status == "refused":
        reason = "gibberish" if "gibberish" in result.flags else "empty"
        return [*blocks, paragraph(words(f"grading.refused.{reason}"))]
    if any(criterion.score is not None for criterion in result.criteria):
        blocks.append(lines(_bar(criterion, words) for criterion in result.criteria))
    if notes := [*_basis(result, topic, words), *cautions(result, words)]:
        blocks.append(lines(notes))
    if earlier and result.status == "graded":
        blocks.append(lines(_movement(earlier, result, rubric, words)))
    if result.strengths:
        strengths = (paragraph("• ", *_remark(remark, words, 90)).spans for remark in result.strengths[:2])
        blocks.append(lines([bold(words("grading.report.strengths")), *strengths]))
    if result.next_steps:
        blocks.append(heading(words("grading.report.next_steps")))
        blocks += [paragraph(f"{at}. ", *_remark(step, words)) for at, step in enumerate(result.next_steps, start=1)]
    if result.welfare_concern:
        blocks.append(paragraph(words("grading.report.welfare")))
    return [*blocks, paragraph(italic(notice(result, words)))]


def level(criterion: CriterionResult, words: Words) -> str:
    if criterion.level is None:
        return words("grading.report.not_assessed")
    return f"{words.number(criterion.level)}/{TOP_LEVEL}"


def bar(score: float) -> str:
    """It comes first on a line, so that bars line up whatever the names' lengths."""
    return ("▰" * round(score * _BAR_CELLS)).ljust(_BAR_CELLS, "▱")


def _bar(criterion: CriterionResult, words: Words) -> str:
    gap = " · " if criterion.score is None else " "
    return f"{bar(criterion.score or 0)} {criterion.name}{gap}{level(criterion, words)}"


def _basis(result: GradeResult, topic: str, words: Words) -> list[str]:
    if result.relevance_basis == "title":
        return [words("grading.basis.title", title=shorten(result.title, 120))]
    if result.total is not None and any(criterion.unassessed == "no_topic" for criterion in result.criteria):
        return [words("grading.basis.none")]
    return [words("grading.basis.topic", topic=shorten(topic, 160))] if topic else []


def gaps(result: GradeResult) -> list[str]:
    """Why criteria have no score, each reason once."""
    unscored = (each for each in result.criteria if each.unassessed not in (None, "no_topic", "early_exit"))
    return list(dict.fromkeys(criterion.comment for criterion in unscored))


def cautions(result: GradeResult, words: Words) -> list[str]:
    notes = [*gaps(result), *("⚠ " + words(f"grading.flags.{flag}") for flag in result.flags)]
    if result.model_failure not in (None, "too_long"):
        notes.append("⚠ " + words("grading.report.stood_in" if result.engine == BUILT_IN else "grading.report.kept"))
    if result.second_opinion and result.second_opinion.disagrees:
        notes.append("⚠ " + words("grading.report.disputed"))
    if _on_shipped_scale(result) and result.words < SHORTEST_FITTED:
        notes.append(words("grading.report.short", shortest=SHORTEST_FITTED))
    return notes


def _on_shipped_scale(result: GradeResult) -> bool:
    return not result.calibrated_on and any(criterion.estimated for criterion in result.criteria)


def notice(result: GradeResult, words: Words) -> str:
    if all(criterion.score is None for criterion in result.criteria):
        return words("grading.notice.unmarked")
    text = words(
        "grading.notice.built_in" if result.engine == BUILT_IN else "grading.notice.model", model=result.engine
    )
    if _on_shipped_scale(result):
        return text + words("grading.notice.stern")
    return text + (words("grading.notice.calibrated", count=result.calibrated_on) if result.calibrated_on else "")


def _remark(remark: Remark, words: Words, longest: int = _LONGEST_QUOTE) -> list[Inline]:
    if remark.quote is None:
        return [remark.text]
    return [remark.text + "\n", italic(words("grading.quoted", text=shorten(remark.quote.text, longest)))]


def _movement(earlier: Earlier, result: GradeResult, rubric: Rubric, words: Words) -> list[Inline]:
    before = earlier.result
    same_terms = earlier.same_topic and (earlier.rubric, before.engine) == (rubric, result.engine)
    if earlier.same_text and before.total == result.total:
        return [words("grading.moved.same_text")]
    marks = [rubric.scale.show(each.total or 0, words.language) for each in (before, result)]
    rows: list[Inline] = [bold(words("grading.moved.title", before=marks[0], after=marks[1]))]
    old_levels = {criterion.key: criterion for criterion in before.criteria}
    for new in result.criteria:
        old = old_levels.get(new.key)
        if old and old.level is not None and new.level is not None and old.level != new.level:
            rows.append(f"{'▲' if new.level > old.level else '▼'} {new.name} {level(old, words)} → {level(new, words)}")
    if len(rows) == 1:
        rows.append(words("grading.moved.nothing"))
    if before.words != result.words:
        rows.append(words("grading.moved.words", before=before.words, after=result.words))
    if len(before.corrections) != len(result.corrections):
        rows.append(words("grading.moved.slips", before=len(before.corrections), after=len(result.corrections)))
    return rows if same_terms else [*rows, italic(words("grading.moved.other_terms"))]


def explanation(result: GradeResult, rubric: Rubric, criteria: Sequence[CriterionResult], words: Words) -> list[Block]:
    """Why these criteria got their scores, from the stored feedback alone."""
    blocks: list[Block] = [heading(headline(result, rubric, words))] if len(criteria) > 1 else []
    for criterion in criteria:
        title: list[Inline] = [bold(f"{criterion.name} · {level(criterion, words)}")]
        if criterion.score is not None:
            title.append(words("grading.why.share", percent=words.number(100 * criterion.weight, 0)))
        blocks.append(lines([*title, *filter(None, [criterion.comment])]))
        if len(criteria) == 1:
            blocks += _evidence(result, rubric, criterion, words)
    return [*blocks, paragraph(italic(notice(result, words)))]


def _evidence(result: GradeResult, rubric: Rubric, criterion: CriterionResult, words: Words) -> list[Block]:
    blocks: list[Block] = [quote(shorten(each.text, 300)) for each in criterion.quotes[:3]]
    if criterion.aspect == "grammar" and result.corrections:
        slips = (f"{shorten(each.quote.text, 60)} → {each.replacement or '∅'}" for each in result.corrections)
        blocks.append(bullets(list(dict.fromkeys(slips))[:6]))
    bands = sorted(next(each.levels for each in rubric.criteria if each.key == criterion.key), key=lambda b: b.level)
    if criterion.estimated and len(bands) > 1:
        # Counting features cannot establish what a bottom band says, such as that no idea is developed.
        bands = [band for band in bands if band.level > 0]
    if bands and (reached := criterion.level) is not None:
        nearest = min(range(len(bands)), key=lambda position: abs(bands[position].level - reached))
        named = zip(("nearest", "above"), bands[nearest:], strict=False)
        rows = [
            words(f"grading.why.{key}", level=words.number(band.level), text=band.descriptor) for key, band in named
        ]
        blocks.append(lines(rows))
    steps = [step for step in result.next_steps if step.criterion == criterion.key]
    return blocks + [paragraph(bold(words("grading.why.next")), "\n", *_remark(step, words)) for step in steps[:1]]


def unread_reason(essay: Essay, words: Words, named: bool = False) -> str:
    return Unreadable(cast(Cause, essay.cause), essay.cause_limit).explain(words, essay.name if named else "")
