"""Every draft and review of an exercise, as a Markdown file."""

from collections.abc import Iterator

from agents.exercise.figures.description import describe
from agents.exercise.schema import Exercise, Round
from bot.locales import Words
from bot.media.typeset.printout import sources, verdict
from bot.views.exercise import checked_keys, left_out, standing


def history_markdown(exercise: Exercise, words: Words) -> str:
    parts = [
        f"# {words('exercise.history.title', title=exercise.sheet.title)}",
        *("> " + request.replace("\n", "\n> ") for request in (exercise.request, exercise.change) if request),
        *left_out(exercise, words),
        f"**{standing(exercise, words)}**",
        checked_keys(exercise, words),
        sources(exercise, words),
    ]
    for place, round_ in enumerate(exercise.rounds):
        name = "delivered" if place == exercise.delivered else "draft"
        parts.append(f"## {words(f'exercise.history.{name}', number=place + 1)}")
        parts += [*_draft(round_, words), *_judgement(round_, words)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _draft(round_: Round, words: Words) -> Iterator[str]:
    yield f"**{round_.sheet.title}**"
    yield round_.sheet.introduction
    for number, question in enumerate(round_.sheet.questions, start=1):
        yield f"### {words('exercise.history.question', number=number)}"
        yield question.context if question.part == 1 else ""
        yield question.text
        if question.figure:
            yield words("exercise.figure", description=describe(question.figure, round_.sheet.interface_language))
        yield from question.lettered_choices
        answer = question.shown_answer or question.answer
        yield f"**{words('exercise.page.answer')}** {answer} ({verdict(question, words)})"
        yield question.solution
        yield question.hint and f"*{words('exercise.page.hint')}* {question.hint}"


def _judgement(round_: Round, words: Words) -> Iterator[str]:
    if round_.faults:
        yield f"### {words('exercise.history.failed_checks')}"
        yield "\n".join(
            f"- {words('exercise.history.question', number=fault.question)}. {fault.detail}"
            if fault.question
            else f"- {fault.detail}"
            for fault in round_.faults
        )
    if round_.review is None:
        yield f"### {words('exercise.history.not_reviewed')}"
        return
    yield f"### {words('exercise.history.review', note=round_.review.note)}"
    yield round_.review.comment
    yield "\n".join(f"- {change}" for change in round_.review.changes)
