"""Serves the site on the bot's own event loop."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web

from bot.errors import Refusal
from bot.web.guard import add_headers, serve_route
from bot.web.rendering import STATIC
from bot.web.routes import NOT_FOUND, ROUTES
from bot.web.settings import LOOPBACK
from bot.web.visit import Site

LARGEST_FORM = 1024 * 1024
_SHUTDOWN_SECONDS = 2


@contextlib.asynccontextmanager
async def serving(site: Site) -> AsyncIterator[None]:
    """Listens, and sets the site's address."""
    application = web.Application(client_max_size=LARGEST_FORM)
    application.on_response_prepare.append(add_headers)
    application.router.add_static("/static", STATIC)
    for route in [*ROUTES, NOT_FOUND]:
        add = application.router.add_get if route.method == "GET" else application.router.add_post
        add(route.path, partial(serve_route, site, route))
    # An address in the access log would say who read whose work.
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=_SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        settings = site.settings.web
        host, port = settings.address
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            if settings.is_wanted:
                raise Refusal(f"cannot listen on {host}:{port}: {error.strerror}. Change web.listen.") from None
            await web.TCPSite(runner, host, 0).start()  # Nobody asked for the usual port, so any free one will do.
        host = LOOPBACK if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        site.url = settings.public_url or f"http://{host}:{runner.addresses[0][1]}"
        yield
    finally:
        await runner.cleanup()
