"""The grading graph behind a blocking call, for callers such as MLflow that have threads and no event loop."""

import asyncio
import os
import threading
import uuid
from collections.abc import Coroutine, Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, TypeVar

import agents
from agents.context import Tools
from agents.grading.graph import GRADE
from agents.grading.rubric import default_rubric
from agents.grading.schema import GradeRequest
from agents.runner import LocalRunner, Order
from agents.third_party_tracing import switch_off_langsmith
from bot.config import Settings
from bot.tracking.chat import ChatRequest, response
from bot.tracking.configuration import GraderConfiguration
from bot.tracking.tracker import open_tracker

T = TypeVar("T")


class GradingService:
    """Calls from any thread run side by side on one loop, and share its connections and helper processes."""

    def __init__(self, configuration: GraderConfiguration, host: Settings) -> None:
        self._configuration = configuration
        self._stack = AsyncExitStack()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="homeroom", daemon=True)
        self._thread.start()
        _prepare_environment()
        self._wait(self._open(host))

    def answer(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """A request that cannot be read raises Refusal."""
        return self._wait(self._answer(ChatRequest.read(fields)))

    def close(self) -> None:
        self._wait(self._stack.aclose())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _open(self, host: Settings) -> None:
        tools = Tools(self._configuration.with_keys(host.model), host.weather)
        self._stack.push_async_callback(tools.close)
        self._runner = LocalRunner(tools)
        self._tracker = await self._stack.enter_async_context(open_tracker(host.mlflow))

    async def _answer(self, asked: ChatRequest) -> dict[str, Any]:
        writing = asked.writing()
        language = asked.custom_inputs.language or self._configuration.language
        rubric = self._configuration.rubric or default_rubric(language)
        request = GradeRequest(
            text=writing.text,
            topic=writing.topic,
            rubric=rubric,
            language=language,
            early_exit=self._configuration.early_exit,
            temperature=asked.temperature,
            max_tokens=asked.max_tokens,
        )
        run = await self._runner.run(GRADE, request, Order(uuid.uuid4().hex))
        self._tracker.record(run, request)
        return response(asked, run, rubric, writing.topic)

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()


def _prepare_environment() -> None:
    # Helper processes must import the copy of the code that was logged, which MLflow puts on this process's path only.
    root = str(Path(agents.__file__).parent.parent)
    others = [folder for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder not in ("", root)]
    os.environ["PYTHONPATH"] = os.pathsep.join([root, *others])
    switch_off_langsmith()
