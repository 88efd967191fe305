"""/rubric: set, show and reset the criteria that a person's /grade uses."""

import re
from typing import Any

from agents.grading.matching import read_match
from agents.grading.rubric import Rubric, default_rubric
from agents.language import from_code
from bot.classroom.marking import own_rubric
from bot.commands.call import Call
from bot.commands.family import Action, Command, Family
from bot.errors import Declined
from bot.media.doubts import Doubt
from bot.media.rubrics import BadRubric, RubricSource, Understood, load_source, understand_rubric
from bot.media.rubrics.ready import ready_rubrics
from bot.media.tables import label
from bot.media.unreadable import Unreadable, contents
from bot.messages import Block, Quoted, bold, button, lines, paragraph, preformatted, row
from bot.views.rubric import rubric_echo
from storage import grades

_SHOW = ("", "show", "voir", "afficher", "查看", "显示", "表示")
_RESET = ("reset", "default", "clear", "reinitialiser", "defaut", "重置", "默认", "リセット", "標準")
_READY = ("ready", "list", "templates", "modeles", "liste", "模板", "现成", "テンプレート", "ひな形")
_MATCH = re.compile(r"(?:match|associer|对应|対応)\s+([^\n%]{1,200})", re.IGNORECASE)
_WAITING = "rubric"
"""The key, in the session's state, of a rubric whose question has no answer yet."""


def _quoted(call: Call) -> Quoted:
    quoted = call.message.quoted
    return quoted if quoted and not quoted.from_bot else Quoted()


async def rubric(call: Call) -> None:
    asked = label(call.argument[:100])
    if call.message.files or _quoted(call).files or (_quoted(call).text and not asked):
        await _set(call)
    elif matching := _MATCH.fullmatch(call.argument):
        await _match(call, matching[1])
    elif asked in _RESET:
        await _reset(call)
    elif asked in _READY:
        await _list_ready(call)
    elif asked in _SHOW:
        await _show(call)
    else:
        await _set(call)


def _echo(call: Call, shown: Rubric, title: str) -> list[Block]:
    with_model = bool(call.model_name("grader"))
    return rubric_echo(shown, call.words, with_model=with_model, title=call.words(title))


def _example(call: Call) -> list[Block]:
    return [paragraph(call.words("rubric.how")), preformatted(call.words("rubric.example"))]


async def _show(call: Call) -> None:
    own = await own_rubric(call.db, call.person.id)
    words = call.words
    change, ready = button(words("rubric.change"), "rubric_change"), button(words("rubric.ready"), "rubric_list")
    if own:
        call.reply(
            *_echo(call, own, "rubric.own"), row(change, ready), row(button(words("rubric.reset"), "rubric_reset"))
        )
    else:
        call.reply(*_echo(call, default_rubric(call.language), "rubric.default"), *_example(call), row(change, ready))


async def _match(call: Call, typed: str) -> None:
    """Changes what the built-in scorer estimates for one criterion."""
    async with call.commit() as tx:
        current = await own_rubric(tx, call.person.id) or default_rubric(call.language)
        matched = read_match(typed, current)
        if matched is None:
            names = call.words("grading.comma").join(each.name for each in current.criteria)
            raise Declined("rubric.no_match", names=names)
        await grades.set_rubric(tx, call.person.id, matched.model_dump_json())
        call.reply(*_echo(call, matched, "rubric.own"))


async def _list_ready(call: Call) -> None:
    ready = ready_rubrics(call.language)
    choices = (row(button(each.name, "rubric_view", call.language, key)) for key, each in ready.items())
    call.reply(paragraph(call.words("rubric.choose_ready")), *choices)


def _ready_rubric(call: Call) -> Rubric:
    language, _, key = call.argument.partition(":")
    if found := ready_rubrics(from_code(language) or "en").get(key):
        return found
    raise Declined("core.old_button")


async def _view_ready(call: Call) -> None:
    use = button(call.words("rubric.use"), "rubric_use", call.argument)
    call.reply(*_echo(call, _ready_rubric(call), "rubric.own"), row(use))


async def _use_ready(call: Call) -> None:
    chosen = _ready_rubric(call)
    call.session.state.pop(_WAITING, None)
    async with call.commit() as tx:
        await grades.set_rubric(tx, call.person.id, chosen.model_dump_json())
        call.say("rubric.in_use", name=chosen.name)


async def _ask(call: Call) -> None:
    call.session.awaiting = "rubric_text"
    call.say("rubric.ask")


async def _set(call: Call) -> None:
    """Reads the message's file, its text, or the message that it replies to."""
    call.session.awaiting = None
    call.session.state.pop(_WAITING, None)
    files = call.message.files or _quoted(call).files
    try:
        offered = (files[0].name, contents(files[0])) if files else call.argument or _quoted(call).text
        source = await load_source(call.services.tools.pool, offered)
    except (BadRubric, Unreadable) as problem:
        return _refuse(call, problem)
    if files[1:]:
        call.say("rubric.one_file", name=files[0].name)
    return await _understand(call, source, [])


async def _answer(call: Call) -> None:
    waiting = _waiting_rubric(call)
    await _understand(call, RubricSource.model_validate(waiting["source"]), [*waiting["answers"], call.number(1)])


async def _drop(call: Call) -> None:
    _waiting_rubric(call)
    call.say("rubric.unchanged")


def _waiting_rubric(call: Call) -> dict[str, Any]:
    """Only the latest question can be answered, and only once."""
    if call.session.state.get(_WAITING, {}).get("asked_at") != call.number():
        raise Declined("core.old_button")
    return dict(call.session.state.pop(_WAITING))


async def _understand(call: Call, source: RubricSource, answers: list[int]) -> None:
    base = await own_rubric(call.db, call.person.id) or default_rubric(call.language)
    try:
        understood = await understand_rubric(call.services.tools.pool, source, base, answers)
    except (BadRubric, Unreadable) as problem:
        return _refuse(call, problem)
    if understood.doubt:
        call.session.state[_WAITING] = {"asked_at": call.entry_id, "source": source.model_dump(), "answers": answers}
        reading = [] if understood.rubric == base else _reading(call, understood, "rubric.so_far")
        return call.reply(paragraph(call.words("rubric.not_yet")), *reading, *_question(call, understood.doubt))
    async with call.commit() as tx:
        await grades.set_rubric(tx, call.person.id, understood.rubric.model_dump_json())
        return call.reply(paragraph(call.words("rubric.saved")), *_reading(call, understood, "rubric.own"))


def _reading(call: Call, understood: Understood, title: str) -> list[Block]:
    notes = [lines(understood.explain_notes(call.words), "⚠ ")] if understood.notes else []
    return [*_echo(call, understood.rubric, title), *notes]


def _question(call: Call, doubt: Doubt) -> list[Block]:
    labels = enumerate(doubt.labels(call.words))
    choices = [row(button(text, "rubric_answer", call.entry_id, position)) for position, text in labels]
    drop = row(button(call.words("rubric.drop"), "rubric_drop", call.entry_id))
    return [paragraph(bold(doubt.question(call.words))), *choices, drop]


def _refuse(call: Call, problem: BadRubric | Unreadable) -> None:
    example = _example(call) if isinstance(problem, BadRubric) and problem.fault == "no_criteria" else []
    call.reply(lines([problem.explain(call.words), call.words("rubric.unchanged")]), *example)


async def _reset(call: Call) -> None:
    async with call.commit() as tx:
        await grades.clear_rubric(tx, call.person.id)
        call.say("rubric.was_reset")


FAMILY = Family(
    "rubric",
    commands=[Command("rubric", rubric, private=True, takes_text=True, takes_files=True)],
    buttons=[
        Action("rubric_change", _ask, private=True),
        Action("rubric_reset", _reset, private=True),
        Action("rubric_answer", _answer, private=True),
        Action("rubric_drop", _drop, private=True),
        Action("rubric_list", _list_ready, private=True),
        Action("rubric_view", _view_ready, private=True),
        Action("rubric_use", _use_ready, private=True),
    ],
    listeners=[Action("rubric_text", _set, private=True)],
)
