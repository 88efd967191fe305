"""Sign-in slips, laid out to be printed and cut apart."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urlsplit

import segno
from aiohttp import web

from bot.classroom.rosters import roster_of
from bot.classroom.sign_in import Slip
from bot.web.settings import LOOPBACK
from bot.web.teacher.forms import Outcome, teacher_page
from bot.web.visit import Visit
from bot.web_links import slip_link
from storage.class_records import SchoolClass


def _qr_pictures(url: str, slips: Sequence[Slip]) -> list[str]:
    return [segno.make_qr(slip_link(url, each.code)).svg_data_uri(light="#fff", omitsize=True) for each in slips]


async def slips_page(visit: Visit, school_class: SchoolClass, slips: Sequence[Slip]) -> web.Response:
    url = visit.site.url
    return teacher_page(
        visit,
        "slips",
        Outcome(),
        school_class=school_class,
        roster=await roster_of(visit.db, visit.person, school_class.id),
        slips=list(zip(slips, await asyncio.to_thread(_qr_pictures, url, slips), strict=True)),
        url=url,
        is_local=urlsplit(url).hostname in (LOOPBACK, "localhost", "::1"),
    )
