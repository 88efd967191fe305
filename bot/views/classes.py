"""Classes, rosters and assignments as their teacher and pupils see them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.classroom.gradebook import Gradebook, Task
from bot.classroom.names import same_name
from bot.classroom.ownership import bound_chat
from bot.locales import Words
from bot.messages import Block, Inline, bold, button, code, heading, lines, link, paragraph, quote, row, shorten
from storage.assignments import Assignment
from storage.classes import Class, Pupil
from storage.people import Person


def moment(timestamp: float, group: Class, words: Words) -> str:
    """With the weekday, the month's name and the zone, so that a misread date shows."""
    local = datetime.fromtimestamp(timestamp, ZoneInfo(group.zone))
    return words(
        "classes.moment",
        weekday=words("classes.weekdays").split()[local.weekday()],
        day=local.day,
        month=words("classes.months").split()[local.month - 1],
        year=local.year,
        time=f"{local:%H:%M}",
        zone=group.zone.rpartition("/")[2].replace("_", " "),
    )


def title(assignment: Assignment, length: int = 50) -> str:
    return shorten(assignment.topic, length)


def names(pupils: Sequence[Pupil], words: Words) -> str:
    return words("classes.comma").join(pupil.name for pupil in pupils)


def invitation(group: Class, url: str | None, words: Words) -> Block:
    how: list[Inline] = [words("classes.how_to_join", name=group.name), code(f"/join {group.join_code}")]
    return lines([*how, link(url, url)] if url else how)


def class_card(
    group: Class, roster: Sequence[Pupil], others: Sequence[Class], url: str | None, words: Words
) -> list[Block]:
    chat, joined = bound_chat(group), sum(pupil.person_id is not None for pupil in roster)
    facts = [
        words("classes.headcount", count=len(roster), joined=joined),
        words("classes.zone", zone=group.zone),
        words("classes.bound", chat=chat.title or chat.id) if chat else words("classes.unbound", code=group.bind_code),
    ]
    switches = [
        row(
            button(
                words(f"classes.{switch}.turn_{'off' if on else 'on'}"), "class_switch", group.id, switch, int(not on)
            )
        )
        for switch, on in (("conversation", group.conversation), ("self_grading", group.self_grading))
    ]
    housekeeping = row(
        button(words("classes.new_code"), "class_code", group.id),
        button(words("classes.delete"), "class_delete", group.id),
    )
    choices = [button(shorten(other.name, 20), "class_choose", other.id) for other in others]
    return [
        heading(group.name),
        lines(facts),
        invitation(group, url, words),
        paragraph(words("classes.next_steps")),
        *switches,
        housekeeping,
        *(row(*choices[start : start + 4]) for start in range(0, len(choices), 4)),
    ]


def roster_view(group: Class, roster: Sequence[Pupil], accounts: Mapping[int, str], words: Words) -> list[Block]:
    def entry(pupil: Pupil) -> str:
        account = accounts.get(pupil.id)
        if account is None:
            return f"○ {pupil.name}"
        return f"● {pupil.name}" + ("" if same_name(account, pupil.name) else f" ({account})")

    summary = words("classes.headcount", count=len(roster), joined=len(accounts))
    asked = [erasure_buttons(pupil, words) for pupil in roster if pupil.erasure_asked]
    listing = [lines(map(entry, roster))] if roster else []
    return [lines([bold(group.name), summary]), *listing, paragraph(words("classes.roster.help")), *asked]


def vouch_button(pupil: Pupil, account: Person, words: Words) -> Block:
    label = words("review.release.vouch", account=shorten(account.name, 25), name=shorten(pupil.name, 25))
    return row(button(label, "pupil_confirm", pupil.id, account.id))


def erasure_buttons(pupil: Pupil, words: Words) -> Block:
    name = shorten(pupil.name, 25)
    return row(
        button(words("privacy.agree", name=name), "erasure", pupil.id, 1),
        button(words("privacy.keep", name=name), "erasure", pupil.id, 0),
    )


def _terms(task: Task, due_at: float | None, words: Words) -> list[str]:
    scale = task.rubric.scale
    terms = [words("assignments.due", when=moment(due_at, task.group, words))] if due_at else []
    if scale.letters:
        terms.append(words("assignments.letters", letters=" ".join(band.letter for band in scale.letters)))
    else:
        terms.append(words("assignments.out_of", maximum=words.number(scale.maximum)))
    if task.sheet:
        return [*terms, words("assignments.questions", count=len(task.sheet.questions))]
    criteria = words("classes.comma").join(f"{each.name} {each.weight:.0%}" for each in task.criteria)
    return [*terms, words("assignments.criteria", criteria=criteria)]


def draft_card(task: Task, words: Words) -> list[Block]:
    assignment = task.assignment
    return [
        heading(words("assignments.draft", name=task.group.name)),
        quote(assignment.topic),
        lines(_terms(task, assignment.due_at, words)),
        paragraph(words("assignments.not_sent_yet")),
        row(button(words("assignments.publish"), "work_publish", assignment.id)),
        row(
            button(words("assignments.change_deadline"), "work_deadline", assignment.id),
            button(words("assignments.discard"), "work_discard", assignment.id),
        ),
    ]


def announcement(task: Task, due_at: float | None, words: Words) -> list[Block]:
    how = "assignments.how_to_answer" if task.sheet else "assignments.how_to_submit"
    return [
        heading(words("assignments.new", name=task.group.name)),
        quote(task.assignment.topic),
        lines(_terms(task, due_at, words)),
        paragraph(words(how)),
    ]


def assignment_card(book: Gradebook, unmatched: int, words: Words) -> list[Block]:
    group, assignment = book.task.group, book.task.assignment
    counts = words(
        "assignments.counts",
        handed_in=len(book.works),
        pupils=len(book.roster),
        approved=sum(work.approved for work in book.works),
        released=sum(work.released is not None for work in book.works),
    )
    late = [work.pupil for work in book.works if work.late]
    extended = [
        f"{pupil.name}: {moment(book.due_at(pupil), group, words)}"
        for pupil in book.roster
        if book.due_at(pupil) > (assignment.due_at or 0)
    ]
    lists = [
        paragraph(bold(words(key)), "\n", text)
        for key, text in (
            ("assignments.missing", names(book.missing, words)),
            ("assignments.late", names(late, words)),
            ("assignments.extended", "\n".join(extended)),
        )
        if text
    ]

    def offer(*actions: str) -> Block:
        return row(*(button(words(f"assignments.buttons.{each}"), f"work_{each}", assignment.id) for each in actions))

    return [
        heading(f"{group.name} · {title(assignment)}"),
        lines([_terms(book.task, assignment.due_at, words)[0], counts]),
        *lists,
        *([offer("match")] if unmatched else []),
        offer("review", "release", "export"),
        offer("collect", "reuse"),
        offer("deadline", "withdraw"),
    ]
