"""Moves the classroom's notices into the outbox, as messages in each reader's language."""

import logging

from bot.background.waking import Wakeable
from bot.classroom.notice_context import NoticeContext, load_context
from bot.classroom.unit import Consequences
from bot.commands.call import Outgoing, Services
from bot.errors import Declined
from bot.locales import Words
from bot.messages import Address, Chat, Reply, private_addresses
from bot.runtime.delivery import Delivery
from bot.runtime.records import Layouts, store_outgoing
from bot.views.notices import NoticeRenderer
from storage import notices
from storage.errors import StorageUnavailable
from storage.notices import Notice

log = logging.getLogger(__name__)

# A notice may carry an assignment's attachments, so few are held in memory at once.
_NOTICES_IN_A_COMMIT = 8


class Notifier(Wakeable):
    def __init__(self, services: Services, layouts: Layouts, delivery: Delivery) -> None:
        super().__init__(self._send_waiting)
        self._services = services
        self._layouts = layouts
        self._delivery = delivery

    async def after_commit(self, consequences: Consequences) -> None:
        if consequences.notices:
            self.wake()

    async def _send_waiting(self) -> None:
        db = self._services.db
        renderer = NoticeRenderer(db, self._services.tools.pool)
        while waiting := await notices.unsent(db, _NOTICES_IN_A_COMMIT):
            rendered = [(notice, await self._render(renderer, notice)) for notice in waiting]
            async with db.transaction() as tx:
                for notice, messages in rendered:
                    if not await notices.mark_sent(tx, notice.id):
                        continue
                    if notice.details.get("once"):
                        await notices.delete(tx, notice.id)
                    for outgoing in messages:
                        await store_outgoing(tx, self._layouts, outgoing, background=True)
            for lane in {outgoing.address.lane for _, messages in rendered for outgoing in messages}:
                self._delivery.wake(lane)

    async def _render(self, renderer: NoticeRenderer, notice: Notice) -> list[Outgoing]:
        try:
            context = await load_context(self._services.db, notice)
            addresses = self._addresses(context)
            blocks = await renderer.render(context, Words(context.language)) if addresses else []
        except Declined:
            return []  # Its reader may no longer see what it is about.
        except StorageUnavailable:
            raise
        except Exception:
            log.exception("notice %d (%s) could not be worded, and is not sent", notice.id, notice.kind)
            return []
        tag = None if notice.details.get("once") else notices.outbox_tag(notice.id)
        return [Outgoing(address, Reply(tuple(blocks)), tag) for address in addresses if blocks]

    def _addresses(self, context: NoticeContext) -> list[Address]:
        if not context.is_for_group:
            return private_addresses(context.addresses, context.language, self._services.adapters)
        school_class = context.school_class
        if school_class.chat is None:
            return []
        chat = Chat.model_validate_json(school_class.chat)
        fields = {"platform": school_class.chat_platform, "user": None, "chat": chat, "language": context.language}
        return [Address.model_validate(fields)]
