"""A rubric echoed back, so that its author can see what was understood."""

from agents.grading.matching import MATCHES
from agents.grading.rubric import TOP_LEVEL, Criterion, Match, Rubric
from agents.grading.wording import PHRASES
from bot.locales import Words
from bot.messages import Block, Inline, bold, italic, lines, paragraph
from bot.views.grading import band_name


def rubric_echo(rubric: Rubric, words: Words, *, with_model: bool, title: str = "") -> list[Block]:
    def percent(share: float) -> str:
        return words("rubric.percent", percent=words.number(100 * share))

    facts: list[Inline] = [bold(rubric.name or title)] if rubric.name or title else []
    if rubric.year:
        facts.append(words("rubric.year", year=rubric.year))
    if rubric.scale.letters:
        ranked = sorted(rubric.scale.letters, key=lambda band: -band.at_least)
        bands = " · ".join(f"{band.letter} ≥ {percent(band.at_least)}" for band in ranked)
        facts.append(words("rubric.letters", letters=bands))
    else:
        facts.append(words("rubric.points", maximum=words.number(rubric.scale.maximum)))
    blocks: list[Block] = [lines(facts)]
    for criterion in rubric.criteria:
        title_parts = [criterion.name, percent(rubric.share(criterion))]
        if (out_of := rubric.out_of(criterion.key)) != TOP_LEVEL or criterion.points:
            title_parts.append(f"/{words.number(out_of)}")
        rows: list[Inline] = [bold(" · ".join(title_parts))]
        rows += filter(None, [criterion.description])
        for band in sorted(criterion.levels, key=lambda each: -each.level):
            rows.append(" — ".join(filter(None, [band_name(rubric, criterion.key, band, words), band.descriptor])))
        if criterion.match == "teacher" or (not with_model and criterion.key != criterion.aspect):
            rows.append(italic(match_text(criterion, words)))
        blocks.append(lines(rows))
    if not with_model and (own := [each for each in rubric.criteria if each.key != each.aspect]):
        choices = words("grading.comma").join(_match_name(match, words) for match in MATCHES)
        example = f"{own[0].name} = {_match_name('overall' if own[0].aspect != 'overall' else 'teacher', words)}"
        blocks.append(paragraph(italic(words("grading.match.how", example=example, choices=choices))))
    return blocks


def match_text(criterion: Criterion, words: Words) -> str:
    """Says what the built-in scorer estimates for a criterion, or that it is the teacher's to mark."""
    if criterion.aspect:
        return words("grading.match.estimated", aspect=_match_name(criterion.aspect, words))
    return words("grading.match.teacher" if criterion.match else "grading.match.none")


def _match_name(match: Match, words: Words) -> str:
    return PHRASES.text(words.language, f"feedback.match.{match}")
