"""A rubric echoed back, so that its author can see what was understood."""

from agents.grading.rubric import Rubric
from bot.locales import Words
from bot.messages import Block, Inline, bold, italic, lines, paragraph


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
        levels = sorted(criterion.levels, key=lambda each: -each.level)
        rows: list[Inline] = [bold(f"{criterion.name} · {percent(rubric.share(criterion))}")]
        rows += filter(None, [criterion.description])
        blocks.append(lines([*rows, *(f"{words.number(each.level)} — {each.descriptor}" for each in levels)]))
    beyond = [criterion.name for criterion in rubric.criteria if criterion.aspect is None]
    if beyond and not with_model:
        blocks.append(paragraph(italic(words("rubric.needs_model", names=words("grading.comma").join(beyond)))))
    return blocks
