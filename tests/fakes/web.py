"""A browser without scripts, for the site of a `School` that was opened with `web=ON_A_FREE_PORT`."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp

ON_A_FREE_PORT = {"listen": "127.0.0.1:0"}


@dataclass
class Page:
    status: int
    path: str
    headers: dict
    data: bytes

    @property
    def text(self):
        return self.data.decode()


class Visitor:
    def __init__(self, session, url):
        self._session, self.url = session, url

    async def get(self, path, **options):
        return await self._fetch("GET", path, **options)

    async def post(self, path, **options):
        """Takes aiohttp's `data` or `json`, and names the site itself as the origin, as a browser would."""
        return await self._fetch("POST", path, headers={"Origin": self.url} | options.pop("headers", {}), **options)

    async def _fetch(self, method, path, **options):
        async with self._session.request(method, self.url + path, **options) as response:
            return Page(response.status, response.url.path, dict(response.headers), await response.read())


async def link_secret(school, name):
    return re.search(r"link=([\w-]+)", (await school.say("/desk", by=name)).text)[1]


@asynccontextmanager
async def visitor(school, name=None):
    """Signs in as that person of the terminal's, or as nobody."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        browser = Visitor(session, school.app.services.web_url)
        if name:
            await browser.post("/sign-in", data={"link": await link_secret(school, name)}, allow_redirects=False)
        yield browser
