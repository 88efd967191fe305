"""The `homeroom` command without the pause between messages to one chat, for a fake Telegram that has no limits."""

import sys

from bot.adapters.telegram import pacing
from bot.cli.main import main

if __name__ == "__main__":
    pacing.SECONDS_APART = pacing.GROUP_WINDOW_SECONDS = 0
    sys.exit(main())
