"""What happened in one run. Steps hold names, counts and times, and never anyone's writing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from pydantic import BaseModel

StepKind = Literal["agent", "handoff", "tool", "check", "model"]


class Step(BaseModel):
    number: int
    parent: int | None
    kind: StepKind
    name: str
    started_at: float
    seconds: float = 0.0
    outcome: str = "ok"
    """`ok` or `error`; a check says `passed`, `failed` or `unchecked`."""
    detail: str = ""
    model: str = ""
    prompt_version: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


# A context variable, so that criteria running side by side each keep their own parent.
_open_step: ContextVar[int | None] = ContextVar("open_step", default=None)


class Trace:
    def __init__(self) -> None:
        self.steps: list[Step] = []

    @contextmanager
    def step(self, kind: StepKind, name: str) -> Iterator[Step]:
        step = Step(number=len(self.steps), parent=_open_step.get(), kind=kind, name=name, started_at=time.time())
        self.steps.append(step)
        token, started = _open_step.set(step.number), time.perf_counter()
        try:
            yield step
        except BaseException as error:
            step.outcome = "error"
            step.detail = step.detail or type(error).__name__
            raise
        finally:
            step.seconds = time.perf_counter() - started
            _open_step.reset(token)

    def handoff(self, source: str, target: str) -> None:
        with self.step("handoff", f"{source} → {target}"):
            pass
