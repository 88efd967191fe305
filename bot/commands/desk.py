"""/desk: a link that signs in to the web."""

from bot.classroom import sign_in
from bot.commands.call import Call
from bot.commands.family import Command, Family
from bot.errors import Declined
from bot.messages import Span, paragraph
from bot.web_links import sign_in_link


async def desk(call: Call) -> None:
    if not call.services.web_url:
        raise Declined("web.desk.not_served")
    async with call.unit() as unit:
        url = sign_in_link(call.services.web_url, await sign_in.issue_link(unit))
        address = Span(text=url, style="link", url=url, app_button=call.words("web.desk.open_here"))
        call.reply(paragraph(call.words("web.desk.link", count=sign_in.LINK_SECONDS // 60), "\n", address))


FAMILY = Family("web", commands=[Command("desk", desk, private=True, keeps_place=True)])
