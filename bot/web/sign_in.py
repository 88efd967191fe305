"""The pages that sign in and out."""

import ipaddress
from urllib.parse import quote

from aiohttp import web
from pydantic import BaseModel, Field

from bot.classroom import sign_in
from bot.errors import Declined
from bot.web.visit import Route, Visit, redirect


class _Credentials(BaseModel):
    link: str = Field(default="", max_length=100)
    code: str = Field(default="", max_length=100)
    then: str = Field(default="", max_length=200)
    """This is the page to go on to."""


def _address(visit: Visit) -> str:
    """Behind the host's own proxy, the visitor's address is the last one that the proxy added."""
    peer, forwarded = visit.request.remote or "", visit.request.headers.get("X-Forwarded-For", "")
    behind_proxy = visit.site.settings.web.public_url and peer and ipaddress.ip_address(peer).is_private
    return forwarded.rpartition(",")[2].strip()[:50] if behind_proxy and forwarded else peer


async def _page(visit: Visit) -> web.Response:
    return visit.page("sign_in.html", problem=None)


async def _sign_in(visit: Visit) -> web.Response:
    site, given = visit.site, await visit.body(_Credentials)
    address, class_id = _address(visit), sign_in.class_of_slip(given.code)
    # A link's 256 bits cannot be guessed, so pupils' mistakes never shut a teacher out.
    if not given.link and not site.throttle.allows(address, class_id):
        return visit.page("sign_in.html", status=429, problem=visit.words("web.sign_in.throttled"))
    try:
        async with site.units.open_bare() as unit:
            if given.link:
                secret = await sign_in.sign_in_with_link(unit, given.link)
            else:
                secret = await sign_in.sign_in_with_slip(unit, given.code)
            await sign_in.sign_out(unit, visit.request.cookies.get(site.cookie_name, ""))
    except Declined as declined:
        site.throttle.note_failure(address, class_id)
        return visit.page("sign_in.html", status=400, problem=visit.words(declined.key))
    # Only a path on this site can follow, whatever the link said.
    response = redirect("/" + quote(given.then.lstrip("/"), safe="/"))
    is_secure = site.url.startswith("https:")
    # Telegram's web app shows a Mini App in a frame, where a browser sends back no `Lax` cookie.
    is_framed = is_secure and visit.request.headers.get("Sec-Fetch-Dest") == "iframe"
    response.set_cookie(
        site.cookie_name,
        secret,
        max_age=sign_in.BROWSER_SECONDS,
        httponly=True,
        samesite="None" if is_framed else "Lax",
        secure=is_secure,
    )
    return response


async def _sign_out(visit: Visit) -> web.Response:
    async with visit.site.units.open_bare() as unit:
        await sign_in.sign_out(unit, visit.request.cookies.get(visit.site.cookie_name, ""))
    response = redirect("/sign-in")
    response.del_cookie(visit.site.cookie_name)
    # A school's computer is shared, so typing that was kept in the browser must not outlast its writer.
    response.headers["Clear-Site-Data"] = '"storage"'
    return response


ROUTES = [
    Route("GET", "/sign-in", _page, "anyone"),
    Route("POST", "/sign-in", _sign_in, "anyone"),
    Route("POST", "/sign-out", _sign_out, "anyone"),
]
