"""Plain conversation."""

from agents.conversation.graph import CONVERSATION
from agents.conversation.schema import ConversationRequest
from bot.commands.call import Call
from bot.commands.family import Action, Family
from bot.messages import italic, paragraph


async def converse(call: Call) -> None:
    history = [(turn.asked, turn.answered) for turn in await call.history()]
    run = await call.run(CONVERSATION, ConversationRequest(text=call.argument, language=call.language, history=history))
    result = run.result
    call.remember(call.argument, result.text)
    if result.outcome != "answer":
        return call.say(f"conversation.{result.outcome}")
    label = italic(call.words("conversation.model_words", model=result.engine))
    return call.reply(paragraph(result.text), paragraph(label), call.rating_buttons(run))


FAMILY = Family("conversation", listeners=[Action("conversation", converse)])
