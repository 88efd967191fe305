"""The buttons that show a poem in another way: as a card, and explained. They work for as long as it is kept."""

from agents.conversation.schema import Poem
from agents.isolation.pool import IsolationError
from agents.verse.explain import explain_poem
from bot.commands.call import Call
from bot.errors import Declined
from bot.media.typeset.poem_card import card_picture
from bot.messages import File
from bot.views.poem import poem_card
from bot.views.verse import explanation_blocks
from storage import poems


def chat_key(call: Call) -> str:
    return f"{call.message.platform}:{call.message.chat.id}"


async def card(call: Call) -> None:
    picture = await card_picture(call.services.tools.pool, poem_card(await _poem(call)))
    if picture is None:
        raise Declined("conversation.card.failed")
    call.reply(File(name="poem.png", data=picture, media_type="image/png", picture=True))


async def explain(call: Call) -> None:
    poem = await _poem(call)
    try:
        explanation = await call.services.tools.pool.run(
            explain_poem, poem.brief.form, poem.lines, poem.brief.language, timeout=30
        )
    except IsolationError:
        raise Declined("verse.explain.stopped") from None
    call.reply(*explanation_blocks(poem.title, explanation, call.words))


async def _poem(call: Call) -> Poem:
    stored = await poems.shown_in(call.db, chat_key(call), call.number())
    if stored is None:
        raise Declined("core.old_button")
    return Poem.model_validate(stored)
