"""A scripted OpenAI-compatible server."""

import asyncio
import inspect
import json
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from tests.fakes.loopback import serve


@dataclass
class Asked:
    """One request, as the server saw it."""

    body: dict
    headers: dict

    @property
    def shape(self):
        """The name of the pydantic class that was asked for."""
        return self.body.get("response_format", {}).get("json_schema", {}).get("name")

    @property
    def texts(self):
        contents = (message["content"] for message in self.body["messages"])
        return [content if isinstance(content, str) else content[0]["text"] for content in contents]

    @property
    def text(self):
        return "\n".join(self.texts)


def failure(status, message="failed", headers=None, **fields):
    return web.json_response({"error": {"message": message, **fields}}, status=status, headers=headers)


def completion(content, *, prompt_tokens=10, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": len(str(content)) // 4 + 1}
    return web.json_response({"object": "chat.completion", "choices": [choice], "usage": usage})


class FakeModel:
    """Answers from `script(...)` first, then from `respond`, a function (plain or async) of the request.

    An answer is a dict (sent as JSON), a string (sent as it is), a `failure(...)` or a `completion(...)`.
    """

    def __init__(self):
        self.url = ""
        self.requests = []
        self.delay = 0.0
        self.context_window = None
        self.respond = lambda asked: failure(500, "nothing is scripted")
        self.in_flight = self.most_in_flight = 0
        self._script = deque()

    def script(self, *answers):
        self._script.extend(answers)

    @asynccontextmanager
    async def running(self):
        async with serve([web.post("/v1/chat/completions", self._complete)]) as root:
            self.url = f"{root}/v1"
            yield self

    async def _complete(self, request):
        asked = Asked(await request.json(), dict(request.headers))
        self.requests.append(asked)
        answer = self._script.popleft() if self._script else self.respond
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            await asyncio.sleep(self.delay)
            answer = answer(asked) if callable(answer) else answer
            answer = await answer if inspect.isawaitable(answer) else answer
        finally:
            self.in_flight -= 1
        if isinstance(answer, web.StreamResponse):
            return answer
        tokens = len(asked.text.encode()) // 4
        content = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
        return completion(content, prompt_tokens=min(tokens, self.context_window or tokens))
