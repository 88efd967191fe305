"""The teacher's own rubric, edited as a grid. Nothing changes until she saves it."""

from aiohttp import web

from agents.grading.matching import MATCHES
from agents.grading.rubric import MOST_CRITERIA, Rubric, default_rubric
from agents.grading.wording import PHRASES
from bot.classroom.marking import own_rubric
from bot.errors import Declined
from bot.media.rubrics import BadRubric, load_source, understand_rubric
from bot.media.rubrics.ready import ready_rubrics
from bot.media.unreadable import Unreadable
from bot.web.teacher.forms import Actions, Form, Outcome, as_said, teacher_page
from bot.web.teacher.rubric_grid import MOST_BANDS, grid_fields, grid_shape, read_grid
from bot.web.visit import Visit
from storage import grades


async def present_rubric(visit: Visit) -> Rubric:
    return await own_rubric(visit.db, visit.person.id) or default_rubric(visit.words.language)


async def show(visit: Visit, outcome: Outcome) -> web.Response:
    language, is_unsaved = visit.words.language, "scale" in outcome.typed
    grid = outcome.typed if is_unsaved else grid_fields(await present_rubric(visit))
    return teacher_page(
        visit,
        "rubric",
        outcome,
        grid=grid,
        shape=grid_shape(grid),
        is_unsaved=is_unsaved,
        ready=ready_rubrics(language),
        matches={each: PHRASES.text(language, f"feedback.match.{each}") for each in MATCHES},
    )


async def _save(visit: Visit, form: Form) -> Outcome:
    rubric = read_grid(form, visit.words)
    async with visit.unit() as unit:
        await grades.set_rubric(unit.tx, unit.actor.id, rubric.model_dump_json())
    return Outcome([visit.words("desk.rubric.saved")])


async def _start_from_ready(visit: Visit, form: Form) -> Outcome:
    language = visit.words.language
    return Outcome(typed=grid_fields(ready_rubrics(language).get(form["ready"]) or default_rubric(language)))


async def _read(visit: Visit, form: Form) -> Outcome:
    offered, words = form.file_or_text(), visit.words
    try:
        source = await load_source(visit.pool, offered if isinstance(offered, str) else (offered.name, offered.data))
        understood = await understand_rubric(visit.pool, source, await present_rubric(visit), form.answers)
    except (BadRubric, Unreadable) as problem:
        raise as_said(problem.explain(words)) from None
    if understood.doubt:
        raise form.about(understood.doubt, words)
    return Outcome(understood.explain_notes(words), "warning", grid_fields(understood.rubric))


async def _add_criterion(visit: Visit, form: Form) -> Outcome:
    shape = grid_shape(form.fields)
    row = next((f"c{place}_" for place in range(MOST_CRITERIA) if f"c{place}_" not in shape), None)
    if row is None:
        raise Declined("rubric.faults.too_many", detail=MOST_CRITERIA)
    added = {row + "name": ""}
    for column, band in enumerate(next(iter(shape.values()), [])):
        added |= {f"{row}b{column}_worth": form[band + "worth"], f"{row}b{column}_text": ""}
    return Outcome(typed=form.fields | added, extras={"focus": row + "name"})


async def _add_band(visit: Visit, form: Form) -> Outcome:
    row = form.argument
    band = f"{row}b{min(len(grid_shape(form.fields).get(row, [])), MOST_BANDS - 1)}_"
    return Outcome(typed={band + "text": ""} | form.fields, extras={"focus": band + "worth"})


async def _remove_criterion(visit: Visit, form: Form) -> Outcome:
    return Outcome(typed={name: value for name, value in form.fields.items() if not name.startswith(form.argument)})


ACTIONS: Actions = {
    "save": _save,
    "ready": _start_from_ready,
    "read": _read,
    "add_criterion": _add_criterion,
    "add_band": _add_band,
    "remove": _remove_criterion,
}
