"""An exercise, its key and its standing as chat text."""

from collections.abc import Iterator

from agents.context import BUILT_IN
from agents.exercise.generators.catalogue import SKILLS
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.exercise.schema import PASS_NOTE, Exercise
from bot.locales import Words
from bot.media.typeset.unicode import to_unicode
from bot.media.typeset.worksheet import sources, verdict
from bot.messages import Block, Span, bold, bullets, heading, italic, lines, paragraph


def sheet_blocks(exercise: Exercise, words: Words, letter: str = "") -> list[Block]:
    """What a pupil may see."""
    sheet = exercise.sheet
    blocks: list[Block] = [heading(_title(exercise, words, letter))]
    if sheet.introduction:
        blocks.append(paragraph(to_unicode(sheet.introduction)))
    blocks += [paragraph(bold(f"{n}. "), to_unicode(question.text)) for n, question in enumerate(sheet.questions, 1)]
    return blocks


def standing_blocks(exercise: Exercise, words: Words) -> list[Block]:
    """Whether it was approved and by what. It quotes neither review nor check, since they can give answers away."""
    notices = [words(f"exercise.notices.{notice.code}", value=notice.value) for notice in exercise.notices]
    made = [checked_keys(exercise, words), sources(exercise, words)]
    return [lines([bold(standing(exercise, words)), *notices, *map(italic, filter(None, made))])]


def standing(exercise: Exercise, words: Words) -> str:
    review = exercise.best.review
    if exercise.status == "unapproved":
        return " ".join(
            [words("exercise.unapproved"), *_reasons(exercise, words), words(f"exercise.endings.{exercise.ending}")]
        )
    assert review
    return words("exercise.approved_by_code" if exercise.engine == BUILT_IN else "exercise.approved", note=review.note)


def checked_keys(exercise: Exercise, words: Words) -> str:
    if exercise.engine == BUILT_IN:
        return words("exercise.by_generators")
    statuses = [question.check.status for question in exercise.sheet.questions]
    unchecked = [str(number) for number, status in enumerate(statuses, start=1) if status == "unchecked"]
    sentences = [words("exercise.by_model", model=exercise.engine)]
    sentences.append(words("exercise.keys_checked", passed=statuses.count("passed"), total=len(statuses)))
    if unchecked:
        sentences.append(words("exercise.keys_unchecked", numbers=", ".join(unchecked)))
    return " ".join(sentences)


def key_blocks(exercise: Exercise, words: Words, letter: str = "", *, worked: bool = False) -> list[Block]:
    """For the person who asked, alone."""
    blocks: list[Block] = [heading(words("exercise.key_of", title=_title(exercise, words, letter)))]
    answers = []
    for number, question in enumerate(exercise.sheet.questions, start=1):
        answer: list[str | Span] = [bold(f"{number}. "), to_unicode(question.shown_answer or question.answer)]
        if question.check.status != "passed":
            answer.append(italic("  " + to_unicode(verdict(question, words))))
        if worked:
            hint = to_unicode(question.further_hint)
            working = [line for line in to_unicode(question.solution).split("\n") if line]
            blocks.append(lines([answer, *working, *[italic(f"{words('exercise.page.hint')} {hint}")] * bool(hint)]))
        answers.append(answer)
    if not worked:
        blocks.append(lines(answers))
    review = exercise.best.review
    if review and exercise.status == "unapproved":
        blocks.append(paragraph(words("exercise.reviewer_says", comment=to_unicode(review.comment))))
        blocks += [bullets(map(to_unicode, review.changes))] if review.changes else []
    return blocks


def covered_topics(words: Words) -> Block:
    return bullets(
        [
            bold(words("exercise.topic", topic=names[words.language])),
            " · ".join(skill.names[words.language] for skill in SKILLS.values() if skill.topic == topic),
        ]
        for topic, names in TOPIC_NAMES.items()
    )


def _title(exercise: Exercise, words: Words, letter: str) -> str:
    title = to_unicode(exercise.sheet.title)
    return f"{title} · {words('exercise.version', letter=letter)}" if letter else title


def _reasons(exercise: Exercise, words: Words) -> Iterator[str]:
    best = exercise.best
    for code in dict.fromkeys(fault.code for fault in best.faults):
        numbers = sorted({fault.question for fault in best.faults if fault.code == code and fault.question})
        listed = ", ".join(map(str, numbers))
        yield words(f"exercise.faults.{code}", numbers=listed, size=len(best.sheet.questions))
    if best.review and best.review.outside_curriculum:
        yield words("exercise.faults.outside", numbers=", ".join(map(str, best.review.outside_curriculum)))
    if best.review and best.review.note < PASS_NOTE:
        yield words("exercise.faults.note", note=best.review.note, needed=PASS_NOTE)
