"""python-telegram-bot's `Bot` over aiohttp, whose connection pool costs far less CPU than the stock one."""

import json
import os
import re
import warnings
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import aiohttp
from telegram import Bot
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import BaseRequest, RequestData

from bot.adapters.proxy import proxy_for
from bot.config import TelegramSettings
from bot.errors import Refusal
from bot.messages import MAX_FILE_BYTES, shorten

Json = dict[str, Any]

_CALL_SECONDS = 20
_TRANSFER_SECONDS = 180
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class AiohttpRequest(BaseRequest):
    def __init__(self, proxy: str | None) -> None:
        self._proxy = proxy
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return _CALL_SECONDS

    async def initialize(self) -> None:
        self._session = self._session or aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        """Unlike the stock one, this does not log what it cannot read."""
        try:
            answer = json.loads(payload.decode("utf-8", "replace"))
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or not (answer.keys() & {"result", "description", "parameters"}):
            raise NetworkError("the answer did not come from a Bot API server")
        return answer

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        assert self._session, "initialize() comes first"
        body: aiohttp.FormData | bytes | None = None
        if request_data:
            body = _multipart(request_data) if request_data.contains_files else _form(request_data)
        plain = isinstance(body, bytes)
        timeout = aiohttp.ClientTimeout(total=read_timeout if plain else _TRANSFER_SECONDS)
        try:
            async with self._session.request(
                method, url, data=body, headers=_FORM if plain else None, timeout=timeout, proxy=self._proxy
            ) as response:
                if response.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                    raise BadRequest("the file is too big")  # the library would call this a passing fault
                return response.status, await (response.read() if request_data else _read_file(response))
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(type(error).__name__) from None  # its text may hold the URL, and so the token


def _form(request_data: RequestData) -> bytes:
    return request_data.url_encoded_parameters().encode()


def _multipart(request_data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(request_data.json_parameters, quote_fields=False)
    for field, (name, content, media_type) in request_data.multipart_data.items():
        form.add_field(field, content, filename=re.sub(r'[\x00-\x1f\x7f"\\/]', "_", name), content_type=media_type)
    return form


async def _read_file(response: aiohttp.ClientResponse) -> bytes:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > MAX_FILE_BYTES:
            raise BadRequest("the file is too big")
    return bytes(data)


class Client(Bot):
    """Answers stay plain JSON: the library's own parsing fails a whole batch for one odd update, and logs it."""

    def __init__(self, settings: TelegramSettings) -> None:
        if settings.token is None:
            raise Refusal("telegram.token is not set. Get one from @BotFather, and set TELEGRAM_BOT_TOKEN.")
        os.environ.setdefault("PTB_TIMEDELTA", "1")  # or a 429 prints a deprecation warning among our logs
        warnings.filterwarnings("ignore", "Please use 'Bot[.]")  # It would have us use the methods that parse.
        root = settings.api_url.rstrip("/")
        request = AiohttpRequest(proxy_for(root))
        super().__init__(settings.token.get_secret_value(), f"{root}/bot", f"{root}/file/bot", request, request)

    async def call(self, method: str, fields: Json | None = None, seconds: float = _CALL_SECONDS) -> Any:
        try:
            return await self.do_api_request(method, fields, read_timeout=seconds)
        except InvalidToken as error:
            raise error.__cause__ or error from None  # Only the first error tells a 401 from a 404.

    async def download(self, file_id: str) -> bytes:
        found = await self.call("getFile", {"file_id": file_id})
        if not (isinstance(found, dict) and found.get("file_path")):
            raise BadRequest("the file has no path")
        return await self.request.retrieve(f"{self.base_file_url}/{quote(found['file_path'])}")

    def describe(self, error: TelegramError) -> str:
        """Word an error for the log, without the token, or anything that the server quoted."""
        text = re.sub(rf"{re.escape(self.token)}|{re.escape(quote(self.token))}", "***", error.message, flags=re.I)
        return shorten(re.sub(r"""\s(b?['"]).*""", "", text, flags=re.DOTALL), 160)


def pause_asked(error: RetryAfter) -> float:
    asked = error.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked
