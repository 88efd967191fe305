"""Screens every chat message for signs that its writer is in danger, and offers them support."""

from agents.conversation.schema import ConversationResult
from agents.grading.schema import GradeResult
from bot.classroom import safeguarding
from bot.classroom.unit import begin_unit
from bot.commands.call import Call
from bot.messages import paragraph
from storage.database import Transaction


async def watch(call: Call, tx: Transaction) -> None:
    """This is part of every message's commit."""
    effects, message = call.effects, call.message
    if call.standing != "member" or effects.safeguarded or effects.forgotten or message.sender.anonymous:
        return
    results = [run.result for run in call.runner.runs]
    in_message = not message.task and safeguarding.is_worrying(message.text)
    in_essay = any(isinstance(result, GradeResult) and result.welfare_concern for result in results)
    if not (in_message or in_essay):
        return
    unit = await begin_unit(tx, effects.consequences, call.person.id)
    told = await (
        safeguarding.report_message(unit, message.text) if in_message else safeguarding.report_own_essay(unit)
    )
    supported = in_essay or any(isinstance(each, ConversationResult) and each.outcome == "support" for each in results)
    notes = [] if supported else ["privacy.welfare.support"]
    if told:
        notes.append("privacy.welfare.teacher_told")
    if notes:
        call.reply(*(paragraph(call.words(note)) for note in notes), private=True)
