"""What the graph asks of a writer of exercises, be it a model or the generators."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from agents.exercise.schema import FailedCheck, Review, Round, Sheet, SheetNotice, Shortfall


@dataclass(frozen=True)
class Written:
    sheet: Sheet
    engine: str
    faults: Sequence[FailedCheck] = ()
    notices: Sequence[SheetNotice] = ()
    left_out: Sequence[Shortfall] = ()


class Engine(Protocol):
    async def create(self) -> Written: ...

    async def review(self, draft: Round) -> Review: ...

    async def correct(self, reviewed: Round) -> Written: ...
