"""Tells a real edit from the unchanged `edited_message` that Telegram sends when someone reacts to a message."""

import time

from bot.adapters.telegram.client import Json
from bot.adapters.telegram.content import attachments_of, text_of

MESSAGES_REMEMBERED = 20_000


class Edits:
    def __init__(self) -> None:
        self._contents: dict[tuple[int, int], tuple[int, float]] = {}
        """This holds a hash of each message's content and the time when it was sent, by chat and message id."""
        self._remembered_since: float = int(time.time())

    def note(self, message: Json) -> None:
        self._contents[_identity(message)] = _content_hash(message), message.get("date", 0)
        if len(self._contents) > MESSAGES_REMEMBERED:
            _, sent_at = self._contents.pop(next(iter(self._contents)))
            self._remembered_since = max(self._remembered_since, sent_at + 1)

    def changes_something(self, edited: Json) -> bool:
        if known := self._contents.get(_identity(edited)):
            return known[0] != _content_hash(edited)
        if "edit_date" not in edited:
            return False
        # A recent message that was not noted was not meant for the bot until now. Of an older one nothing is known,
        # and a needless question is tolerable only in private.
        return bool(edited.get("date", 0) >= self._remembered_since or edited["chat"]["type"] == "private")


def _identity(message: Json) -> tuple[int, int]:
    return message["chat"]["id"], message["message_id"]


def _content_hash(message: Json) -> int:
    return hash((text_of(message), *((each.file.name, each.size) for each in attachments_of(message))))
