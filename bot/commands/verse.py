"""/verse: a pupil's own poem, held to its form."""

from functools import partial

from agents.isolation.pool import IsolationError
from agents.verse.forms import leading_form
from agents.verse.pasted import MOST_CHARACTERS, MOST_LINES, is_too_long, study_poem
from agents.verse.schema import FORMS, Form
from bot.commands.call import Call
from bot.commands.family import Action, Command, Family
from bot.errors import Declined
from bot.messages import Paragraph, italic, lines
from bot.views.verse import lesson_blocks


async def verse(call: Call, named_before: Form | None = None) -> None:
    form, text = leading_form(call.argument)
    form = form or named_before
    quoted = call.message.quoted
    if not text and quoted and not quoted.from_bot:
        text = quoted.text
    if not any(character.isalnum() for character in text):
        call.session.awaiting = _listener(form)
        asking = "verse.as_text" if call.message.all_files else "verse.send"
        return call.reply(lines([call.words(asking), italic(call.words("verse.forms"))]))
    if is_too_long(text):
        raise Declined("verse.too_long", lines=MOST_LINES, characters=MOST_CHARACTERS)
    call.session.awaiting = None
    try:
        lesson = await call.services.tools.pool.run(study_poem, text, form, call.language, timeout=30)
    except IsolationError:
        raise Declined("verse.stopped") from None
    blocks = lesson_blocks(lesson, call.words)
    shown = ("".join(span.text for span in block.spans) for block in blocks if isinstance(block, Paragraph))
    call.remember(text, "\n".join(shown))
    return call.reply(*blocks)


def _listener(form: Form | None) -> str:
    """The listener's name carries the form to the message that brings the poem."""
    return f"verse_{form or 'any'}"


FAMILY = Family(
    "verse",
    commands=[Command("verse", verse, takes_text=True, long_text=True)],
    listeners=[Action(_listener(form), partial(verse, named_before=form)) for form in (None, *FORMS)],
)
