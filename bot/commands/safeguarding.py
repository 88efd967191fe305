"""Writing that suggests a pupil is in danger goes to their teachers. Pupils are told so when they join."""

from agents.conversation.schema import ConversationResult
from agents.grading.schema import GradeResult
from agents.grading.welfare import suggests_danger
from bot.classroom.ownership import responsible_for
from bot.commands.call import Call
from bot.locales import Words
from bot.messages import Block, paragraph, quote, shorten
from storage import classes
from storage.database import Transaction

# Longer writing is an essay, which the grader screens away from the event loop.
_LONGEST_SCREENED = 4000


async def watch(call: Call, tx: Transaction) -> None:
    """Part of every message's commit."""
    if call.standing != "member" or call.effects.safeguarded or call.effects.erased or call.message.sender.anonymous:
        return
    text = "" if call.message.task else call.message.text[:_LONGEST_SCREENED]
    said = bool(text) and suggests_danger(text)
    results = [run.result for run in call.runs]
    in_essay = any(isinstance(result, GradeResult) and result.welfare_concern for result in results)
    if not (said or in_essay):
        return
    told = set()
    for pupil in await classes.places_of(tx, call.person.id):
        group = await classes.get(tx, pupil.class_id)
        if group and (adult := await responsible_for(tx, group)).id not in told:

            def warning(words: Words, name: str = pupil.name, group: str = group.name) -> list[Block]:
                key = "privacy.welfare.message" if said else "privacy.welfare.essay"
                return [paragraph(words(key, name=name, group=group)), *[quote(shorten(text, 1500))] * said]

            if await call.send_to(tx, adult.id, warning):
                told.add(adult.id)
    supported = in_essay or any(isinstance(each, ConversationResult) and each.outcome == "support" for each in results)
    if notes := ["privacy.welfare.support"] * (not supported) + ["privacy.welfare.teacher_told"] * bool(told):
        call.reply(*(paragraph(call.words(note)) for note in notes), private=True)
