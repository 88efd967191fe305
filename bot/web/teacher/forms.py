"""A page's forms post back to the page itself, so that a refusal or a question shows beside what was typed.

The field `do` names the action. It may carry an argument after a colon, as in `remove:3`.
"""

import base64
import contextlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from aiohttp import web

from bot.classroom.refusals import NotYours
from bot.errors import Declined
from bot.locales import Words
from bot.media.doubts import Doubt
from bot.messages import File
from bot.views.classes import moment
from bot.web.uploads import receive_upload
from bot.web.visit import Route, Visit

_LARGEST_CARRIED_FILE = 600 * 1024
"""A file rides in the form that asks about it, and a field holds a megabyte."""


@dataclass
class NeedsAnswer(Exception):
    """An action raises it to be run again with the same fields, and with the answer in the field `name`."""

    text: str
    name: str
    choices: Sequence[tuple[str, str]]
    """Each is a value with its label."""
    is_grave: bool = False


@dataclass
class Outcome:
    """The page shows this after a form has been sent."""

    notes: Sequence[str] = ()
    tone: Literal["good", "warning", "problem"] = "good"
    typed: Mapping[str, str] = field(default_factory=dict)
    question: NeedsAnswer | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)
    """These are for the one template that knows them."""


def whole_number(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", typed):
        raise Declined("web.error.bad_request")
    return int(typed)


@dataclass
class Form:
    fields: dict[str, str]
    files: Sequence[File] = ()

    @property
    def argument(self) -> str:
        return self["do"].partition(":")[2]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def number(self, name: str) -> int:
        return whole_number(self[name])

    def confirm(self, warning: str, label: str) -> None:
        """Returns only once the teacher has agreed."""
        if not self["sure"]:
            raise NeedsAnswer(warning, "sure", [("yes", label)], is_grave=True)

    @property
    def answers(self) -> list[int]:
        return [whole_number(each) for each in self["answers"].split()]

    def file_or_text(self) -> File | str:
        """Returns what a reader is to read: the one file, or else the pasted text with its empty cells."""
        if len(self.files) > 1 or (self.files and self["pasted"]):
            raise Declined("desk.one_source")
        if self.files:
            return self.files[0]
        if self["carried"]:
            try:
                return File(name=self["carried_name"], data=base64.b64decode(self["carried"]))
            except ValueError:
                raise Declined("web.error.bad_request") from None
        if not self["pasted"]:
            raise Declined("desk.one_source")
        return self.fields["pasted"]

    def about(self, doubt: Doubt, words: Words) -> Exception:
        """Returns a reader's doubt as a question, and keeps the file for the answer."""
        for file in self.files:
            if len(file.data) > _LARGEST_CARRIED_FILE:
                return as_said(f"{doubt.question(words)} {doubt.remedy(words)}")
            self.fields |= {"carried": base64.b64encode(file.data).decode(), "carried_name": file.name}
        choices = [(f"{self['answers']} {place}", label) for place, label in enumerate(doubt.labels(words))]
        return NeedsAnswer(doubt.question(words), "answers", choices)


Show = Callable[[Visit, Outcome], Awaitable[web.Response]]
Actions = Mapping[str, Callable[[Visit, Form], Awaitable[Outcome | web.Response]]]


def as_said(text: str) -> Declined:
    return Declined("classes.as_said", text=text)


def teacher_page(visit: Visit, name: str, outcome: Outcome, /, **values: Any) -> web.Response:
    return visit.page(
        f"teacher/{name}.html",
        status=400 if outcome.tone == "problem" else 200,
        outcome=outcome,
        typed=outcome.typed,
        when=lambda timestamp, school_class: moment(timestamp, school_class, visit.words),
        **values,
    )


@contextlib.asynccontextmanager
async def _received(visit: Visit) -> AsyncIterator[Form]:
    if visit.request.content_type == "multipart/form-data":
        async with receive_upload(visit) as upload:
            yield Form(upload.fields, upload.files)
        return
    try:
        posted = await visit.request.post()
    except (UnicodeError, LookupError):
        raise Declined("web.error.bad_request") from None
    yield Form({name: str(value).replace("\r\n", "\n") for name, value in posted.items()})


def page_routes(path: str, show: Show, actions: Actions) -> list[Route]:
    async def get(visit: Visit) -> web.Response:
        return await show(visit, Outcome())

    async def post(visit: Visit) -> web.Response:
        form = Form({})
        try:
            async with _received(visit) as form:
                if (action := actions.get(form["do"].partition(":")[0])) is None:
                    raise Declined("web.error.bad_request")
                outcome = await action(visit, form)
        except NeedsAnswer as question:
            outcome = Outcome(typed=form.fields, question=question)
        except NotYours:
            # If the page itself is not hers, showing it refuses too.
            outcome = Outcome([visit.words("desk.gone")], "problem", form.fields)
        except Declined as declined:
            again = [visit.words("desk.files_again")] if form.files else []
            outcome = Outcome([visit.words(declined.key, **declined.values), *again], "problem", form.fields)
        return await show(visit, outcome) if isinstance(outcome, Outcome) else outcome

    return [Route("GET", path, get), Route("POST", path, post)]
