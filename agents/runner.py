"""Running a job: one typed entry function, from a request to a result, here or on a remote worker."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

from agents.context import RunContext, Tools
from agents.trace import Step, Trace

Request = TypeVar("Request", bound=BaseModel)
Result = TypeVar("Result", bound=BaseModel)


@dataclass(frozen=True)
class Job(Generic[Request, Result]):
    """Requests and results survive a round trip through JSON, and an entry function stores nothing."""

    name: str
    request_type: type[Request]
    result_type: type[Result]
    entry: Callable[[Request, RunContext], Awaitable[Result]]


@dataclass(frozen=True)
class Order:
    """How to run a job."""

    id: str
    """The same after a restart, so that a remote job can be rejoined."""
    use_model: bool = True
    background: bool = False
    stage: Callable[[str], None] = lambda key: None
    trace: Trace = field(default_factory=Trace)
    """Held by the caller too, so that the tokens of a cancelled run are still counted."""


@dataclass(frozen=True)
class Run(Generic[Result]):
    id: str
    job: str
    result: Result
    steps: list[Step]
    started_at: float
    seconds: float

    @property
    def tokens(self) -> int:
        return sum(step.tokens for step in self.steps)


class Runner(Protocol):
    async def run(self, job: Job[Request, Result], request: Request, order: Order) -> Run[Result]: ...


class LocalRunner:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    async def run(self, job: Job[Request, Result], request: Request, order: Order) -> Run[Result]:
        context = RunContext(self._tools, order.trace, order.use_model, order.background, order.stage)
        started_at, clock = time.time(), time.perf_counter()
        result = await job.entry(request, context)
        return Run(order.id, job.name, result, context.trace.steps, started_at, time.perf_counter() - clock)
