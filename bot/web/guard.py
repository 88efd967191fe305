"""What happens to every request: who is asking, whether they may, and how a refusal is shown."""

import logging
import time
from urllib.parse import urlsplit

from aiohttp import web

from agents.language import from_code
from bot.classroom.access import allows, standing
from bot.classroom.identity import known_language
from bot.classroom.refusals import NotYours, OutOfDate
from bot.classroom.sign_in import signed_in_person
from bot.errors import Declined
from bot.locales import Words
from bot.web.page_words import PageWords
from bot.web.visit import Route, Site, Visit, redirect
from storage.errors import StorageUnavailable
from storage.people import Person

log = logging.getLogger(__name__)

# Telegram's own web app shows a Mini App in a frame.
_CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'self' https://web.telegram.org"
)
_HEADERS = {
    "Content-Security-Policy": _CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if request.path.startswith("/static/"):
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if "v" in request.query else "no-cache"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers.pop("Server", None)


def _words(request: web.Request, person: Person | None) -> Words:
    offered = (
        from_code(part.partition(";")[0].strip()) for part in request.headers.get("Accept-Language", "").split(",")
    )
    wanted = [known_language(person) if person else None, *offered]
    return PageWords(next((language for language in wanted if language), "en"))


def _is_forged(site: Site, request: web.Request) -> bool:
    """A browser names the page's origin in every POST, and no other site's page can change that."""
    origin = request.headers.get("Origin", "")
    return request.method == "POST" and origin != site.url and (not origin or urlsplit(origin).netloc != request.host)


def refusal(visit: Visit, status: int, key: str, **values: object) -> web.Response:
    message = visit.words(key, **values)
    if visit.wants_json:
        return web.json_response({"error": key, "message": message}, status=status)
    return visit.page("error.html", status=status, message=message)


async def serve_route(site: Site, route: Route, request: web.Request) -> web.StreamResponse:
    person = await signed_in_person(site.db, request.cookies.get(site.cookie_name, ""), time.time())
    visit = Visit(site, request, person, _words(request, person))
    if _is_forged(site, request):
        return refusal(visit, 403, "web.error.forged")
    if route.access != "anyone":
        held = standing(person, site.settings.access.open) if person else "anyone"
        if held == "anyone":
            is_page = request.method == "GET" and not visit.wants_json
            return redirect("/sign-in") if is_page else refusal(visit, 401, "web.error.signed_out")
        if not allows(held, route.access):
            return refusal(visit, 404, "web.error.not_found")
    try:
        return await route.handler(visit)
    except NotYours:
        return refusal(visit, 404, "web.error.not_found")
    except Declined as declined:
        return refusal(visit, 409 if isinstance(declined, OutOfDate) else 400, declined.key, **declined.values)
    except web.HTTPRequestEntityTooLarge:
        return refusal(visit, 413, "web.error.too_large")
    except StorageUnavailable as error:
        log.error("cannot use the database (%s). Is the disk full?", error)
        return refusal(visit, 503, "web.error.storage")
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        log.exception("%s %s failed", route.method, route.path)
        return refusal(visit, 500, "web.error.unexpected")
