"""How a reply is split. It imports no platform library, because every process needs it."""

from collections.abc import Iterator
from dataclasses import replace

from bot.adapters.discord.markup import length, render
from bot.adapters.splitting import split
from bot.messages import Block, ButtonRow, Part, Reply

LONGEST_MESSAGE = 2000
MOST_ROWS = 5
BUTTONS_IN_A_ROW = 5


def layout(reply: Reply) -> list[Part]:
    blocks = tuple(piece for block in reply.blocks for piece in _within_row_limit(block))
    return split(replace(reply, blocks=blocks), lambda spans: length(render(spans)) <= LONGEST_MESSAGE, MOST_ROWS)


def _within_row_limit(block: Block) -> Iterator[Block]:
    if isinstance(block, ButtonRow):
        for start in range(0, len(block.buttons), BUTTONS_IN_A_ROW):
            yield ButtonRow(block.buttons[start : start + BUTTONS_IN_A_ROW])
    else:
        yield block
