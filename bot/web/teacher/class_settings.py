"""A class's settings, its teachers, and deleting it."""

from functools import cache
from typing import get_args
from zoneinfo import available_timezones

from aiohttp import web

from agents.grading.drafts import read_average
from agents.grading.rubric import Scale
from bot.classroom import erasure, school_classes
from bot.classroom.marking import own_rubric
from bot.classroom.ownership import own_class, teachers_of
from bot.errors import Declined
from bot.web.teacher.forms import Actions, Form, Outcome, teacher_page, whole_number
from bot.web.visit import Visit, redirect
from storage.class_records import Switch


@cache
def _zones() -> set[str]:
    return {zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")} | {"UTC"}


async def show(visit: Visit, outcome: Outcome) -> web.Response:
    school_class = await own_class(visit.db, visit.person, visit.number("class"))
    teachers = await teachers_of(visit.db, school_class)
    has_lead = any(each.id == school_class.teacher_id for each in teachers)
    usual = school_class.usual_average
    return teacher_page(
        visit,
        "settings",
        outcome,
        school_class=school_class,
        zones=sorted(_zones() | {school_class.zone}),
        average=f"{visit.words.number(100 * usual, 2)}%" if usual else "",
        teachers=teachers,
        colleagues=await school_classes.colleagues(visit.db, visit.person, school_class.id),
        leads=school_class.teacher_id == visit.person.id or (not has_lead and visit.person.role == "owner"),
    )


async def _save(visit: Visit, form: Form) -> Outcome:
    class_id, rubric = visit.number("class"), await own_rubric(visit.db, visit.person.id)
    average = read_average(form["average"][:40], rubric.scale if rubric else Scale())
    if form["average"] and average is None:
        raise Declined("desk.settings.bad_average")
    async with visit.unit() as unit:
        if form["zone"] != (await school_classes.set_usual_average(unit, class_id, average)).zone:
            await school_classes.set_zone(unit, class_id, form["zone"])
        for switch in get_args(Switch):
            await school_classes.set_switch(unit, class_id, switch, on=bool(form[switch]))
    return Outcome([visit.words("desk.saved")])


async def _renew_code(visit: Visit, form: Form) -> Outcome:
    async with visit.unit() as unit:
        renewed = await school_classes.renew_join_code(unit, visit.number("class"))
    return Outcome([visit.words("desk.settings.renewed", code=renewed.join_code)])


async def _share(visit: Visit, form: Form) -> Outcome:
    async with visit.unit() as unit:
        school_class = await own_class(unit.tx, unit.actor, visit.number("class"))
        person = await school_classes.add_co_teacher(unit, school_class.id, form.number("colleague"))
    return Outcome([visit.words("classes.staff.shared", name=person.name, class_name=school_class.name)])


async def _unshare(visit: Visit, form: Form) -> Outcome | web.Response:
    async with visit.unit() as unit:
        school_class = await own_class(unit.tx, unit.actor, visit.number("class"))
        person = await school_classes.remove_co_teacher(unit, school_class.id, whole_number(form.argument))
    if person.id == visit.person.id:
        return redirect("/desk")
    return Outcome([visit.words("classes.staff.unshared", name=person.name, class_name=school_class.name)])


async def _hand_over(visit: Visit, form: Form) -> web.Response:
    school_class = await school_classes.led_class(visit.db, visit.person, visit.number("class"))
    person_id = whole_number(form.argument)
    name = next((each.name for each in await teachers_of(visit.db, school_class) if each.id == person_id), None)
    if name is None:
        raise Declined("desk.gone")
    label = visit.words("classes.staff.hand_over", name=name)
    form.confirm(visit.words("classes.staff.hand_over_to", name=school_class.name), label)
    async with visit.unit() as unit:
        await school_classes.hand_over(unit, school_class.id, person_id)
    # An owner who stood in for a dismissed teacher no longer has the class.
    return redirect(visit.request.path if school_class.teacher_id == visit.person.id else "/desk")


async def _delete(visit: Visit, form: Form) -> web.Response:
    school_class = await school_classes.led_class(visit.db, visit.person, visit.number("class"))
    warning = visit.words("desk.settings.delete_warning", name=school_class.name)
    form.confirm(warning, visit.words("classes.delete_sure"))
    await erasure.begin_deleting_class(visit.db, visit.person, school_class.id)
    async with visit.unit() as unit:
        await school_classes.delete_class(unit, school_class.id)
    return redirect("/desk")


ACTIONS: Actions = {
    "save": _save,
    "renew_code": _renew_code,
    "share": _share,
    "unshare": _unshare,
    "hand_over": _hand_over,
    "delete": _delete,
}
