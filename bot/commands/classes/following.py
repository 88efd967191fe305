"""Follows tagged messages until they have arrived or failed, so that the teacher can be told which."""

import json
import time
from dataclasses import dataclass
from typing import Any

from bot.commands.call import Call
from storage import outbox
from storage.database import Reader

_SHORTEST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 30
_PATIENCE_SECONDS = 3600


@dataclass(frozen=True)
class Outcome:
    facts: dict[str, Any]
    undelivered: dict[tuple[str, str], str]
    """The state of what has not arrived, by platform and recipient."""


def follow(call: Call, task: str, **facts: object) -> str:
    """Returns the tag to send with. The task asks for the `outcome`."""
    tag = f"{task}:{call.entry_id}"
    watch = {"version": 1, "tag": tag, "since": time.time(), **facts}
    call.enqueue(task, json.dumps(watch), due_at=time.time() + _SHORTEST_PAUSE_SECONDS, cancellable=False)
    return tag


async def outcome(call: Call, db: Reader) -> Outcome | None:
    """None while something is on its way. The task then looks again, less and less often."""
    assert call.message.task
    watch = json.loads(call.argument)
    waited = time.time() - watch["since"]
    undelivered = await outbox.undelivered(db, watch["tag"])
    on_its_way = any(state == "pending" and where in call.services.adapters for where, _, state in undelivered)
    if on_its_way and waited < _PATIENCE_SECONDS:
        pause = min(max(waited / 2, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS)
        call.enqueue(call.message.task, call.argument, due_at=time.time() + pause, cancellable=False)
        return None
    return Outcome(watch, {(platform, recipient): state for platform, recipient, state in undelivered})
