"""homeroom run"""

import argparse
import logging

from bot.app import platform_adapters, serve
from bot.cli.chat import terminal_adapter
from bot.config import Settings
from bot.errors import Refusal
from bot.logs import configure_logging

LOG_LEVEL = logging.INFO


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--chat", action="store_true", help="chat in this terminal too; then no token is needed")
    parser.add_argument(
        "--web", action="store_true", help="serve the desk, with or without a token, and print a link to it"
    )


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    adapters = platform_adapters(settings)
    if arguments.chat:
        if not adapters:
            configure_logging(settings.secrets(), logging.WARNING)
        adapters.append(terminal_adapter(settings, arguments.json))
    if not (adapters or arguments.web or settings.web.is_wanted):
        raise Refusal(
            "no platform has a token. Run `homeroom init`, set TELEGRAM_BOT_TOKEN or DISCORD_BOT_TOKEN,"
            " or try `homeroom chat` or `homeroom run --web`."
        )
    await serve(settings, adapters, with_web=arguments.web)
    return 0
