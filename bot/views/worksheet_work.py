"""What a pupil reads about their own answers to a worksheet."""

from collections.abc import Mapping

from agents.exercise.schema import Exercise, Sheet
from agents.isolation.pool import IsolationPool
from bot.classroom.worksheet_answers import Answers, read_answers
from bot.locales import Words
from bot.media.typeset.unicode import to_unicode
from bot.media.typeset.worksheet import Printout, as_pdf, as_pictures
from bot.messages import Block, Inline, bold, heading, italic, lines, paragraph, shorten
from bot.views.exercise import pdf_file, picture_files, question_blocks, sheet_blocks

_LONGEST_ECHO = 80


def receipt_blocks(answers: Answers, words: Words) -> list[Block]:
    """What was read from all their messages, and what is still missing. It says nothing of right or wrong."""
    blocks: list[Block] = []
    rows: list[Inline] = []
    for number, answer in sorted(answers.by_number.items()):
        changed = f" {words('exercise.answers.changed')}" if number in answers.changed else ""
        if answer:
            rows.append([bold(f"{number}. "), shorten(answer.rpartition("\n")[2], _LONGEST_ECHO) + changed])
    if rows:
        blocks.append(lines([words("exercise.answers.read"), *rows]))
    if unplaced := [line for line in answers.unplaced if not rows or any(map(str.isdigit, line))]:
        blocks.append(paragraph(words("exercise.answers.unplaced", text=shorten(" / ".join(unplaced), 200))))
    if missing := answers.missing:
        numbers = ", ".join(map(str, missing))
        blocks.append(paragraph(words("exercise.answers.missing", numbers=numbers, first=missing[0])))
    return blocks


async def pupil_sheet_blocks(pool: IsolationPool, exercise: Exercise, words: Words) -> list[Block]:
    """The questions as text and as a PDF, and as pictures too if any has a figure. The key is never among them."""
    printout, name = Printout([("", exercise)], words.language), words("exercise.files.sheet")
    has_figures = any(question.figure for question in exercise.sheet.questions)
    pictures = picture_files(name, await as_pictures(pool, printout)) if has_figures else []
    return [*pictures, *sheet_blocks(exercise, words)[1:], *pdf_file(name, await as_pdf(pool, printout))]


async def solution_file(pool: IsolationPool, exercise: Exercise, words: Words) -> list[Block]:
    """The whole worked key with its figures, as a PDF. There is none when a key failed its check."""
    if any(question.check.status == "failed" for question in exercise.sheet.questions):
        return []
    printout = Printout([("", exercise)], words.language, key=True)
    return pdf_file(words("exercise.files.key"), await as_pdf(pool, printout))


def solution_blocks(sheet: Sheet, text: str, scores: Mapping[str, float | None], words: Words) -> list[Block]:
    """The worked solution of each question that did not get full marks, beside what the pupil wrote.

    A key that failed its check is never shown to a pupil.
    """
    answers = read_answers(text, len(sheet.questions)).by_number
    blocks: list[Block] = []
    shown: set[int] = set()
    for number, question in enumerate(sheet.questions, start=1):
        if scores.get(str(number)) == 1 or not question.answer or question.check.status == "failed":
            continue
        rows: list[Inline] = [line for line in to_unicode(question.solution).split("\n") if line]
        if written := answers.get(number):
            rows.insert(0, italic(words("exercise.answers.yours", answer=shorten(written, _LONGEST_ECHO))))
        rows.append(bold(f"{words('exercise.page.answer')} {to_unicode(question.shown_answer or question.answer)}"))
        is_first_shown = not shown & set(sheet.numbers_of_parts(number))
        blocks += [*question_blocks(sheet, number, words, with_context=is_first_shown), lines(rows)]
        shown.add(number)
    return [heading(words("exercise.answers.solutions")), *blocks] if blocks else []
