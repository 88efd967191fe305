"""Where each conversation stands, and what was said in it."""

import json
import time
from dataclasses import dataclass, field
from typing import Any

from storage.database import Reader, Transaction


@dataclass
class Session:
    key: str
    agent: str = "triage"
    awaiting: str | None = None
    """The listener that gets the next message which is not a command."""
    state: dict[str, Any] = field(default_factory=dict)
    """Small JSON values, one key for each family of commands."""
    saved_at: float = field(default=0, compare=False)


@dataclass(frozen=True)
class Turn:
    asked: str
    answered: str
    private: bool
    created_at: float


async def load(db: Reader, key: str) -> Session:
    row = await db.one("SELECT agent, awaiting, state, updated_at FROM sessions WHERE key = ?", key)
    if row is None:
        return Session(key)
    return Session(key, row["agent"], row["awaiting"], json.loads(row["state"])["families"], row["updated_at"])


async def save(tx: Transaction, person_id: int, session: Session) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)",
        session.key,
        person_id,
        session.agent,
        session.awaiting,
        json.dumps({"version": 1, "families": session.state}, ensure_ascii=False),
        time.time(),
    )


async def stop_awaiting(tx: Transaction, person_id: int, listener: str) -> None:
    """A question that is answered in one chat is answered in all."""
    await tx.execute("UPDATE sessions SET awaiting = NULL WHERE person_id = ? AND awaiting = ?", person_id, listener)


async def add_turn(tx: Transaction, person_id: int, session: str, turn: Turn) -> None:
    await tx.execute(
        "INSERT INTO turns (person_id, session, asked, answered, private, created_at) VALUES (?, ?, ?, ?, ?, ?)",
        person_id,
        session,
        turn.asked,
        turn.answered,
        turn.private,
        turn.created_at,
    )


async def session_turns(db: Reader, session: str, limit: int) -> list[Turn]:
    """Latest first."""
    rows = await db.all(
        "SELECT asked, answered, private, created_at FROM turns WHERE session = ? ORDER BY id DESC LIMIT ?",
        session,
        limit,
    )
    return [Turn(*row) for row in rows]


async def person_turns(db: Reader, person_id: int, limit: int, skip: int) -> list[Turn]:
    """Latest first."""
    rows = await db.all(
        "SELECT asked, answered, private, created_at FROM turns WHERE person_id = ? ORDER BY id DESC LIMIT ? OFFSET ?",
        person_id,
        limit,
        skip,
    )
    return [Turn(*row) for row in rows]
