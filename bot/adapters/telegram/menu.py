"""Telegram's command menu, from the command table."""

import asyncio
import logging
from typing import get_args

from telegram.error import RetryAfter, TelegramError

from agents.language import LANGUAGES
from bot.adapters.telegram.client import Client, Json, pause_asked
from bot.classroom.access import Access
from bot.commands.table import COMMANDS, description
from bot.locales import Words

log = logging.getLogger(__name__)

_RETRY_PAUSES = (5, 60, 600)


def menu(words: Words) -> list[Json]:
    """Everyone's commands first, then the teachers' and the owner's."""
    ranks = get_args(Access)
    commands = sorted(COMMANDS.values(), key=lambda command: max(ranks.index(command.access), ranks.index("member")))
    return [{"command": command.name, "description": description(command, words)} for command in commands]


async def publish_menu(client: Client) -> None:
    menus: list[Json] = [{"commands": menu(Words("en"))}]  # for apps in any other language
    menus += [{"commands": menu(Words(language)), "language_code": language} for language in LANGUAGES]
    for pause in _RETRY_PAUSES:
        try:
            while menus:
                await client.call("setMyCommands", menus[0])
                del menus[0]
            return
        except TelegramError as error:
            if pause == _RETRY_PAUSES[0]:
                log.warning("telegram: the menu was not published (%s); commands work anyway", client.describe(error))
            await asyncio.sleep(max(pause, pause_asked(error) if isinstance(error, RetryAfter) else 0))
