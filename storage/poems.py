"""The poems that each person has been sent."""

import json
import time
from typing import Any

from storage.database import Reader, Transaction


async def add(tx: Transaction, person_id: int, chat: str, poem: dict[str, Any]) -> int:
    return await tx.insert(
        "INSERT INTO poems (person_id, chat, poem, created_at) VALUES (?, ?, ?, ?)",
        person_id,
        chat,
        json.dumps({"version": 1} | poem, ensure_ascii=False),
        time.time(),
    )


async def shown_in(db: Reader, chat: str, poem_id: int) -> dict[str, Any] | None:
    """Whoever is in the chat has read the poem, so any of them may ask for it."""
    row = await db.one("SELECT poem FROM poems WHERE id = ? AND chat = ?", poem_id, chat)
    return json.loads(row["poem"]) if row else None


async def latest_lines(db: Reader, person_id: int, limit: int) -> list[list[str]]:
    """The lines of each of a person's latest poems, oldest first."""
    rows = await db.all(
        "SELECT json_extract(poem, '$.lines') FROM poems WHERE person_id = ? ORDER BY id DESC LIMIT ?", person_id, limit
    )
    return [json.loads(lines) for (lines,) in reversed(rows)]
