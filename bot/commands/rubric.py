"""/rubric: set, show and reset the criteria that a person's /grade uses."""

from agents.grading.rubric import Rubric, default_rubric
from bot.commands.call import Call
from bot.commands.family import Action, Command, Family
from bot.commands.grading_marks import own_rubric
from bot.media.rubrics import BadRubric, Understood, read_rubric, read_rubric_file
from bot.media.tables import label
from bot.media.unreadable import Unreadable, contents
from bot.messages import Block, Quoted, button, lines, paragraph, preformatted, row
from bot.views.rubric import rubric_echo
from storage import grades

_SHOW = ("", "show", "voir", "afficher", "查看", "显示", "表示")
_RESET = ("reset", "default", "clear", "reinitialiser", "defaut", "重置", "默认", "リセット", "標準")


async def read_offered_rubric(call: Call, base: Rubric) -> Understood:
    """From the message's file, its text or the message that it replies to. Raises BadRubric or Unreadable."""
    pool = call.services.tools.pool
    for file in call.message.files or _quoted(call).files:
        return await read_rubric_file(pool, file.name, contents(file), base)
    return await read_rubric(pool, call.argument or _quoted(call).text, base)


def _quoted(call: Call) -> Quoted:
    quoted = call.message.quoted
    return quoted if quoted and not quoted.from_bot else Quoted()


async def rubric(call: Call) -> None:
    asked = label(call.argument[:100])
    if call.message.files or _quoted(call).files or (_quoted(call).text and not asked):
        await _set(call)
    elif asked in _RESET:
        await _reset(call)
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
    change = button(call.words("rubric.change"), "rubric_change")
    if own:
        call.reply(*_echo(call, own, "rubric.own"), row(change, button(call.words("rubric.reset"), "rubric_reset")))
    else:
        call.reply(*_echo(call, default_rubric(call.language), "rubric.default"), *_example(call), row(change))


async def _ask(call: Call) -> None:
    call.session.awaiting = "rubric_text"
    call.say("rubric.ask")


async def _set(call: Call) -> None:
    words = call.words
    call.session.awaiting = None
    base = await own_rubric(call.db, call.person.id) or default_rubric(call.language)
    try:
        understood = await read_offered_rubric(call, base)
    except (BadRubric, Unreadable) as problem:
        example = _example(call) if isinstance(problem, BadRubric) and problem.fault == "no_criteria" else []
        return call.reply(lines([problem.explain(words), words("rubric.unchanged")]), *example)
    notes = [lines(understood.explain_notes(words), "⚠ ")] if understood.notes else []
    async with call.commit() as tx:
        await grades.set_rubric(tx, call.person.id, understood.rubric.model_dump_json())
        return call.reply(paragraph(words("rubric.saved")), *_echo(call, understood.rubric, "rubric.own"), *notes)


async def _reset(call: Call) -> None:
    async with call.commit() as tx:
        await grades.clear_rubric(tx, call.person.id)
        call.say("rubric.was_reset")


FAMILY = Family(
    "rubric",
    commands=[Command("rubric", rubric, private=True, takes_text=True, takes_files=True)],
    buttons=[Action("rubric_change", _ask, private=True), Action("rubric_reset", _reset, private=True)],
    listeners=[Action("rubric_text", _set, private=True)],
)
