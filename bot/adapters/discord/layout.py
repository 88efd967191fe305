"""How a reply is split. It imports no platform library, because every process needs it."""

from bot.adapters.splitting import split
from bot.messages import Part, Reply


def layout(reply: Reply) -> list[Part]:
    return split(reply, lambda spans: sum(len(span.text) for span in spans) <= 2000, most_button_rows=5)
