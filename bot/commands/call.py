"""What a handler is given. Replies, state and its own writes all reach the disk in one commit."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol

from agents.context import Tools
from agents.language import Language, from_code
from agents.model.settings import Role
from agents.runner import Job, LocalRunner, Order, Request, Result, Run, Runner, TooLarge, remote_of, serving_model
from agents.trace import Trace
from bot.classroom.access import Access, standing
from bot.config import Settings
from bot.errors import Declined
from bot.locales import Words
from bot.messages import (
    Address,
    Block,
    ButtonRow,
    Chat,
    File,
    Incoming,
    Platform,
    Reply,
    button,
    italic,
    paragraph,
    row,
)
from bot.ports import Adapter, Assessment, Stage, Tracker
from storage import people, sessions, usage
from storage.database import Database, Reader, Transaction
from storage.inbox import Ticket
from storage.people import Person
from storage.sessions import Session, Turn

log = logging.getLogger(__name__)

HISTORY_TURNS = 8
HISTORY_CHARACTERS = 6000
_TURN_CHARACTERS = 1500

queued_at: ContextVar[float] = ContextVar("queued_at", default=0.0)
"""Of the message in hand. It survives a restart, and changes when a parked message is queued again."""


@dataclass(frozen=True)
class Services:
    settings: Settings
    db: Database
    tools: Tools
    runner: Runner
    adapters: Mapping[Platform, Adapter]
    installation: str
    tracker: Tracker | None

    def order_prefix(self, entry_id: int) -> str:
        """How the id of every job that a message runs begins."""
        return f"{self.installation}-{entry_id}-"


@dataclass(frozen=True)
class Outgoing:
    address: Address
    reply: Reply
    tag: str | None = None


@dataclass(frozen=True)
class QueuedTask:
    message: Incoming
    due_at: float
    lane: str | None
    cancellable: bool


@dataclass
class Effects:
    """What the commit will carry out."""

    outgoing: list[Outgoing] = field(default_factory=list)
    tasks: list[QueuedTask] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    assessments: list[Assessment] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)
    """Inbox rows that the handler took out of the queue. Their running work is stopped."""
    requeued: list[Ticket] = field(default_factory=list)
    park: bool = False
    """Keep the message itself, so that a button can queue it again."""
    erased: bool = False
    """The handler erased this person, so nothing more is stored about them."""
    scrub: bool = False
    """What the handler deleted must leave the disk too, before anyone is told that it has."""
    safeguarded: bool = False
    """The handler itself tells the teacher of any sign that the writer is in danger."""


class Committer(Protocol):
    def commit(self, call: "Call") -> AbstractAsyncContextManager[Transaction]: ...


def language_of(person: Person) -> Language:
    known = (from_code(code) for code in (person.chosen_language, person.spoken_language, person.app_language))
    return next(filter(None, known), "en")


class Call:
    def __init__(
        self,
        services: Services,
        committer: Committer,
        entry_id: int,
        message: Incoming,
        person: Person,
        session: Session,
    ) -> None:
        self.services = services
        self.settings = services.settings
        self.db = services.db
        self.entry_id = entry_id
        self.message = message
        self.person = person
        self.session = session
        self.argument = message.text.strip()
        """What follows the command, or the button's action and colon; otherwise the whole text."""
        self.words = Words(language_of(person))
        self.private = False
        """Whether replies are for this person's eyes alone, unless they say otherwise."""
        self.runs_belong_to = person.id
        self.effects = Effects()
        self.progress = Stage()
        self.runs: list[Run[Any]] = []
        self.traces: list[Trace] = []
        self._committer = committer
        self._allowance: asyncio.Future[tuple[int, int]] | None = None
        self._over_token_cap = False

    @property
    def language(self) -> Language:
        return self.words.language

    @property
    def standing(self) -> Access:
        return standing(self.person, self.settings.access.open)

    @property
    def in_group(self) -> bool:
        return self.message.chat.kind != "private"

    def number(self, position: int = 0) -> int:
        """One of a button's arguments, as a row id. Forged data is declined like an old button."""
        field = (self.argument.split(":")[position:] or [""])[0]
        if not (field.isascii() and field.isdigit() and len(field) < 18):
            raise Declined("core.old_button")
        return int(field)

    def address(self, private: bool | None = None) -> Address:
        message = self.message
        return Address(
            platform=message.platform,
            user=message.sender.id,
            chat=message.chat,
            private=self.private if private is None else private,
            reply_to=message.message_id,
            handle=message.handle,
            language=self.language,
        )

    def private_link(self, payload: str) -> str | None:
        adapter = self.services.adapters.get(self.message.platform)
        return adapter.private_link(payload) if adapter else None

    def require_private_chat(self) -> None:
        if self.message.sender.anonymous:
            raise Declined("core.anonymous", link=self.private_link("hello") or "")

    def reply(self, *blocks: Block, private: bool | None = None, toast: bool = False) -> None:
        address = self.address(private)
        if address.private:
            self.require_private_chat()
        if self._over_token_cap:
            self._over_token_cap = False
            blocks = (paragraph(italic(self.words("core.token_cap"))), *blocks)
        self.effects.outgoing.append(Outgoing(address, Reply(blocks, toast)))

    def say(self, key: str, /, **values: object) -> None:
        self.reply(paragraph(self.words(key, **values)))

    def send(self, person: Person, compose: Callable[[Words], Sequence[Block]], tag: str | None = None) -> None:
        """Write to somebody in private, in their language. `storage.outbox.undelivered` follows the tag."""
        words = Words(language_of(person))
        address = Address.model_validate(
            {"platform": person.platform, "user": person.platform_id, "private": True, "language": words.language}
        )
        self.effects.outgoing.append(Outgoing(address, Reply(tuple(compose(words))), tag))

    async def send_to(
        self, db: Reader, person_id: int | None, compose: Callable[[Words], Sequence[Block]], tag: str | None = None
    ) -> bool:
        """Like `send`, by id. False when there is no such person, or they have been shut out."""
        person = await people.get(db, person_id) if person_id else None
        if person is None or person.role == "revoked":
            return False
        self.send(person, compose, tag)
        return True

    def announce(self, platform: Platform, chat: Chat, *blocks: Block, tag: str | None = None) -> None:
        address = Address(platform=platform, user=None, chat=chat, language=self.language)
        self.effects.outgoing.append(Outgoing(address, Reply(blocks), tag))

    def enqueue(
        self,
        task: str,
        argument: str = "",
        *,
        files: Sequence[File] = (),
        due_at: float | None = None,
        lane: str | None = None,
        cancellable: bool = True,
    ) -> None:
        """Queue background work that survives a restart. It runs as this person and answers in this chat.

        Tasks run side by side, except that those which name the same `lane` run in order.
        """
        key = f"task:{self.entry_id}:{len(self.effects.tasks)}"
        update = {"key": key, "task": task, "text": argument, "files": tuple(files), "quoted": None, "button": None}
        message = self.message.model_copy(update=update | {"continues": False, "album": None, "edited": False})
        self.effects.tasks.append(QueuedTask(message, due_at or time.time(), lane, cancellable))

    def remember(self, asked: str, answered: str, private: bool | None = None) -> None:
        """Add a turn to /history and to what a model is told of this conversation."""
        self.effects.turns.append(Turn(asked, answered, self.private if private is None else private, time.time()))

    async def history(self) -> list[Turn]:
        """The last turns, oldest first and bounded. In a group, private ones are left out."""
        kept: list[Turn] = []
        room = HISTORY_CHARACTERS
        for turn in await sessions.session_turns(self.db, self.session.key, HISTORY_TURNS):
            asked, answered = turn.asked[:_TURN_CHARACTERS], turn.answered[:_TURN_CHARACTERS]
            if turn.private and self.in_group:
                continue
            if (room := room - len(asked) - len(answered)) < 0:
                break
            kept.insert(0, Turn(asked, answered, turn.private, turn.created_at))
        return kept

    def stage(self, key: str, /, **values: object) -> None:
        self.progress.set(self.words(key, **values))

    def model_name(self, role: Role) -> str | None:
        """The model that this call's jobs would be given. With workers it is theirs, not the one in our settings."""
        return serving_model(self.services.runner, self.services.tools, role)

    def may_reach_model(self, role: Role) -> bool:
        """For what must be hidden from a model: a worker that has one can join at any moment."""
        return bool(remote_of(self.services.runner) or self.model_name(role))

    async def run(self, job: Job[Request, Result], request: Request) -> Run[Result]:
        """Run a graph within the quotas. However many a message runs, it counts as one request."""
        use_model = await self._may_use_model()
        stamp = int(queued_at.get() * 1000) % 16**8
        order = Order(
            id=f"{self.services.order_prefix(self.entry_id)}{stamp:x}-{len(self.traces)}",
            use_model=use_model,
            background=self.message.task is not None,
            stage=self.stage,
            durable=True,
        )
        self.traces.append(order.trace)
        try:
            run = await self.services.runner.run(job, request, order)
        except TooLarge:
            log.warning("%s job %s is too large for the workers, so it runs in this process", job.name, order.id)
            run = await LocalRunner(self.services.tools).run(job, request, order)
        self.runs.append(run)
        return run

    def rating_buttons(self, run: Run[Any]) -> ButtonRow:
        return row(button("👍", "rate", "up", run.id), button("👎", "rate", "down", run.id))

    @asynccontextmanager
    async def commit(self) -> AsyncIterator[Transaction]:
        """The message's one transaction, and the handler's last step. Replies made inside it belong to it.

        A handler that stores nothing of its own need not open it.
        """
        async with self._committer.commit(self) as tx:
            yield tx

    async def _may_use_model(self) -> bool:
        limits = self.settings.limits
        if self.message.platform == "terminal" or not (limits.daily_requests or limits.daily_tokens):
            return True
        self._allowance = self._allowance or asyncio.ensure_future(usage.so_far(self.db, self.person.id))
        requests, tokens = await self._allowance
        if 0 < limits.daily_requests <= requests and not self.message.task:
            raise Declined("core.quota", count=limits.daily_requests)
        self._over_token_cap = bool(0 < limits.daily_tokens <= tokens and self.model_name("triage"))
        return not self._over_token_cap
