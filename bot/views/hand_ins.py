"""What a pupil sees of the work that is set, and the receipt for handing it in."""

from collections.abc import Sequence

from bot.classroom.hand_in import Receipt
from bot.classroom.own_work import Duty
from bot.locales import Words
from bot.messages import Block, bold, button, lines, paragraph, row, shorten
from bot.views.classes import moment
from bot.views.worksheet_work import receipt_blocks


def duty_label(duty: Duty) -> str:
    return f"{shorten(duty.homework.school_class.name, 15)}: {duty.homework.title(40)}"


def duty_list(duties: Sequence[Duty], words: Words) -> list[Block]:
    blocks: list[Block] = []
    for duty in duties:
        state = "handed_in" if not duty.owed else "redraft_wanted" if duty.redraft_wanted else "not_handed_in"
        due = words("assignments.due", when=moment(duty.due_at, duty.homework.school_class, words))
        blocks.append(lines([bold(duty_label(duty)), due, words(f"assignments.{state}")]))
        blocks.append(row(button(duty_label(duty), "work_show", duty.homework.assignment.id)))
    return blocks


def receipt_view(receipt: Receipt, words: Words) -> list[Block]:
    submission, duty = receipt.submission, receipt.duty
    when = moment(submission.sent_at, duty.homework.school_class, words)
    facts = [
        duty_label(duty),
        words("assignments.receipt.late" if receipt.late else "assignments.receipt.on_time", when=when),
    ]
    if not receipt.answers:
        facts.append(submission.label)
    blocks: list[Block] = [lines([bold(words("assignments.receipt.title", number=submission.id)), *facts])]
    if receipt.answers:
        blocks += receipt_blocks(receipt.answers, words)
    if submission.left_out:
        blocks.append(lines(submission.left_out.splitlines(), "⚠ "))
    notes = {
        "unchanged": receipt.unchanged,
        "held": submission.held,
        "replaces": receipt.replaces and not receipt.answers,
        "unread": submission.unread,
        "next_answers" if receipt.answers else "next": True,
    }
    return [
        *blocks,
        paragraph(" ".join(words(f"assignments.receipt.{key}") for key, applies in notes.items() if applies)),
    ]
