"""Just enough of Discord on loopback for what simcord skips: logging in, the gateway socket and real uploads."""

import asyncio
import json
import time
from contextlib import asynccontextmanager

import discord
import yarl
from aiohttp import web

from tests.fakes.loopback import serve

TOKEN = "a-token.for-the.loopback-discord"
_BOT = {"id": "42", "username": "Homeroom", "discriminator": "0", "avatar": None, "bot": True}
_ANN = {"id": "7", "username": "ann", "discriminator": "0", "avatar": None}
_IDENTIFY, _RESUME = 2, 6


def answer(body, status=200, headers=None):
    # discord.py reads JSON only under this exact content type, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


class DiscordWire:
    def __init__(self):
        self.drops = {"login": 0, "gateway": 0}
        """How many more connections to fail."""
        self.close_code = None
        self.endpoint_url = None
        self.menu_response = None
        self.send_response = None
        self.menus, self.greetings, self.sent = [], [], []
        self.connected = asyncio.Event()
        self.chats_opened, self.chats_a_second = [], 12
        """The times when direct chats were opened, and how many a second get a bot blocked."""
        self.downloads = []
        self._sequence = 0

    @asynccontextmanager
    async def running(self, monkeypatch):
        routes = [
            web.get("/api/users/@me", self._me),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/42/commands", self._commands),
            web.post("/api/channels/{id}/messages", self._message),
            web.post("/api/users/@me/channels", self._open_chat),
            web.get("/files/{name}", self._download),
            web.get("/", self._gateway),
        ]
        async with serve(routes) as root:
            self.url = root
            self._gateway_url = root.replace("http", "ws") + "/"
            monkeypatch.setattr(discord.http.Route, "BASE", f"{root}/api")
            monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(self._gateway_url))
            monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda self: 0.01)
            yield self

    async def direct_message(self, message_id, text, *, author=7, file_bytes=0):
        message = {
            "id": str(message_id),
            "channel_id": "9",
            "author": _ANN | {"id": author},
            "content": text,
            "type": 0,
        }
        if file_bytes:
            url = f"{self.url}/files/{message_id}"
            message["attachments"] = [
                {"id": "1", "filename": "a.txt", "size": file_bytes, "url": url, "proxy_url": url}
            ]
        await self._dispatch("MESSAGE_CREATE", message | {"edited_timestamp": None, "mentions": []})

    async def hang_up(self):
        self.connected.clear()
        await self._socket.close(code=4000)

    def _dropping(self, what):
        self.drops[what] -= 1
        return self.drops[what] >= 0

    async def _me(self, request):
        if self._dropping("login"):
            request.transport.close()
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return answer({"message": "401: Unauthorized", "code": 0}, 401)
        return answer(_BOT)

    async def _application(self, request):
        fields = {"id": "42", "name": "Homeroom", "description": "", "icon": None, "verify_key": "", "owner": _ANN}
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return answer(fields | flags | {"interactions_endpoint_url": self.endpoint_url})

    async def _commands(self, request):
        self.menus.append(await request.json())
        return self.menu_response or answer([])

    async def _message(self, request):
        if request.content_type == "application/json":
            self.sent.append(await request.json())
        else:
            form = await request.post()
            self.sent.append(json.loads(form["payload_json"]) | {"uploaded": form["files[0]"].file.read()})
        return self.send_response or answer({"id": "1"})

    async def _open_chat(self, request):
        self.chats_opened.append(now := time.monotonic())
        if sum(now - at < 1 for at in self.chats_opened) > self.chats_a_second:
            return answer({"message": "You are opening direct messages too fast", "code": 40003}, 400)
        user = (await request.json())["recipient_id"]
        return answer({"id": str(user), "type": 1, "recipients": [_ANN | {"id": str(user)}]})

    async def _download(self, request):
        self.downloads.append(request.match_info["name"])
        return web.Response(body=b"words")

    async def _gateway(self, request):
        if self._dropping("gateway"):
            return web.Response(status=502)
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            if (said := frame.json())["op"] in (_IDENTIFY, _RESUME):
                self.greetings.append(said)
                await self._greet(said["op"])
        return socket

    async def _greet(self, op):
        if self.close_code:
            await self._socket.close(code=self.close_code)
        elif op == _RESUME:
            await self._dispatch("RESUMED", {})
        else:
            ready = {"user": _BOT, "guilds": [], "session_id": "s", "resume_gateway_url": self._gateway_url}
            await self._dispatch("READY", ready)
        self.connected.set()

    async def _dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})
