"""Reading what a message holds for a class: a pupil's work, a teacher's uploads, or an assignment's attachments."""

from bot.commands.call import Call
from bot.media import hand_ins
from bot.messages import File, Incoming
from storage.class_records import AttachedFile, HandedIn


async def read_work(call: Call) -> HandedIn | None:
    """Returns a pupil's message, or their own message that it replies to, as one piece of work."""
    message, quoted = call.message, call.message.quoted
    own_quote = quoted if quoted and quoted.sender and quoted.sender.id == message.sender.id else None
    files = message.files or (own_quote.files if own_quote else ())
    text = call.argument or (own_quote.text if own_quote and not files else "")
    if not (files or text):
        return None
    return await hand_ins.read_work(call.services.tools.pool, files, text, call.words)


async def read_uploads(call: Call) -> tuple[list[HandedIn], list[str]]:
    return await hand_ins.read_uploads(call.services.tools.pool, call.message.all_files, call.words)


async def read_attachments(call: Call) -> list[AttachedFile]:
    return await hand_ins.read_attachments(call.services.tools.pool, own_files(call.message), call.words)


def own_files(message: Incoming) -> tuple[File, ...]:
    """A file of the bot's that is replied to may be a worksheet's key, so it is never attached."""
    return message.files if message.quoted and message.quoted.from_bot else message.all_files
