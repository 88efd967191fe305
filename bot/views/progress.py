"""How a class is doing."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median

from agents.exercise.generators.catalogue import SKILLS
from agents.grading.rubric import Scale
from bot.classroom.gradebook import Gradebook
from bot.locales import Words
from bot.media.typeset.class_pages import Bar, Chart
from bot.messages import Block, bold, bullets, heading, lines, paragraph, shorten
from bot.views.grading import agreement_text
from bot.views.marks import shown_score
from storage.class_records import SchoolClass
from storage.practice import SkillSummary
from storage.runs import Opinions

_BINS = 10
_SKILLS_SHOWN = 5


def _totals(book: Gradebook | None) -> list[float]:
    return [work.total for work in book.works if work.total is not None] if book else []


def charts(book: Gradebook | None, skills: Sequence[SkillSummary], words: Words) -> list[Chart]:
    found = []
    if book and (totals := _totals(book)):
        spread = words("review.progress.spread", title=book.homework.title(40))
        found.append(Chart(spread, _spread(totals, book.homework.rubric.scale, words), upright=True))
        if bars := _criteria(book, words):
            found.append(
                Chart(words("review.progress.questions" if book.homework.sheet else "review.progress.criteria"), bars)
            )
    if weak := [each for each in skills if each.skill in SKILLS and each.struggling][:_SKILLS_SHOWN]:
        bars = [
            Bar(
                SKILLS[each.skill].names[words.language],
                each.struggling / each.pupils,
                f"{each.struggling}/{each.pupils}",
            )
            for each in weak
        ]
        found.append(Chart(words("review.progress.skills"), bars))
    return found


def _spread(totals: Sequence[float], scale: Scale, words: Words) -> list[Bar]:
    if scale.letters:
        labels = [band.letter for band in sorted(scale.letters, key=lambda band: band.at_least)]
        counts = Counter(
            labels.index(scale.show(total) if scale.show(total) in labels else scale.show(total)[:-1])
            for total in totals
        )
    else:
        labels = [f"{words.number(scale.maximum * step / _BINS)}+" for step in range(_BINS)]
        counts = Counter(min(_BINS - 1, int(scale.points(total) / scale.maximum * _BINS + 1e-9)) for total in totals)
    return [Bar(label, counts[at] / max(counts.values()), str(counts[at] or "")) for at, label in enumerate(labels)]


def _criteria(book: Gradebook, words: Words) -> list[Bar]:
    bars = []
    for criterion in book.homework.criteria:
        if scores := [score for work in book.works if (score := work.scores.get(criterion.key)) is not None]:
            mean = fmean(scores)
            value = f"{mean:.0%}" if book.homework.sheet else shown_score(book.homework, criterion.key, mean, words)
            bars.append(Bar(shorten(criterion.name, 40), mean, value))
    return bars


def summary(
    school_class: SchoolClass, book: Gradebook | None, drawn: Sequence[Chart], opinions: Opinions, words: Words
) -> list[Block]:
    """The figures in words too, for a screen reader and for when there is no picture."""
    blocks: list[Block] = [heading(school_class.name)]
    if book and (totals := _totals(book)):
        scale = book.homework.rubric.scale
        figures = {"mean": fmean(totals), "median": median(totals), "lowest": min(totals), "highest": max(totals)}
        shown = {name: scale.show(total, words.language) for name, total in figures.items()}
        drafts = sum(work.total is not None and not work.approved for work in book.works)
        rows = [words("review.progress.marks", count=len(totals), drafts=drafts, missing=len(book.missing), **shown)]
        rows += [agreement_text(book.calibration, scale, words)] if book.calibration else []
        blocks.append(lines([bold(book.homework.title()), *rows]))
    else:
        blocks.append(paragraph(words("review.progress.no_marks")))
    for chart in (each for each in drawn if not each.upright):
        blocks.append(lines([bold(chart.title), *(f"{bar.label} · {bar.value}" for bar in chart.bars)]))
    thumbs = [f"{job}: 👍 {up} 👎 {down}" for job, (up, down) in opinions.ratings.items()]
    said = words("review.progress.remarks", count=opinions.remarks)
    blocks.append(
        lines([bold(words("review.progress.opinions")), *(thumbs or [words("review.progress.no_ratings")]), said])
    )
    return [*blocks, bullets(shorten(remark, 200) for remark in opinions.latest_remarks)]
