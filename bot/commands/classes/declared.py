"""The commands, buttons, listeners and tasks of the teacher's week."""

from bot.classroom.access import Access
from bot.commands.classes import (
    announcing,
    collecting,
    handing_in,
    insight,
    marking,
    overview,
    photos,
    release,
    results,
    review,
    roster,
    setting,
    setup,
)
from bot.commands.family import Action, Command, Family, Handler
from bot.messages import Incoming


def _for_teachers(**handlers: Handler) -> list[Action]:
    return [Action(name, handler, "teacher", private=True) for name, handler in handlers.items()]


def _for_pupils(**handlers: Handler) -> list[Action]:
    return [Action(name, handler, private=True) for name, handler in handlers.items()]


def _questions(access: Access, **handlers: Handler) -> list[Action]:
    return [Action(name, handler, access, private=True, brief=True) for name, handler in handlers.items()]


def _has_files(message: Incoming) -> bool:
    return bool(message.files)


def _is_a_list(message: Incoming) -> bool:
    return bool(message.files) or "\n" in message.text


def _teachers(name: str, handler: Handler, takes_files: bool = False, long_text: bool = False) -> Command:
    return Command(
        name, handler, "teacher", private=True, takes_text=True, takes_files=takes_files, long_text=long_text
    )


FAMILIES = [
    Family(
        "classes",
        commands=[
            Command("join", roster.join, "anyone", takes_text=True),
            _teachers("class", setup.open_class),
            _teachers("roster", roster.roster, takes_files=True),
            Command("bind", setup.bind, "teacher", takes_text=True, takes_code=True),
            _teachers("timezone", setup.timezone),
            Command("teacher", setup.teacher, "owner", takes_text=True, keeps_place=True),
        ],
        buttons=[
            Action("teacher_dismiss", setup.dismiss_teacher, "owner"),
            *_for_teachers(
                class_choose=setup.choose,
                class_switch=setup.switch,
                class_code=setup.renew_code,
                class_delete=setup.delete,
                pupil_remove=roster.remove,
                pupil_confirm=release.confirm_pupil,
            ),
        ],
        listeners=[
            *_questions("member", pupil_name=roster.give_name),
            Action("roster_list", roster.roster, "teacher", private=True, brief=True, accepts=_is_a_list),
        ],
        links=[Action("join", roster.join, "anyone")],
    ),
    Family(
        "assignments",
        commands=[
            Command("assignments", handing_in.list_assignments, private=True),
            Command(
                "submit",
                handing_in.submit,
                private=True,
                takes_text=True,
                takes_files=True,
                long_text=True,
                cancellable=False,
            ),
            _teachers("assign", setting.assign, long_text=True),
            _teachers("extend", setting.extend),
            _teachers("missing", overview.missing),
            _teachers("collect", collecting.collect, takes_files=True),
        ],
        buttons=[
            *_for_pupils(
                work_for=handing_in.choose_assignment,
                work_show=handing_in.show_assignment,
                work_essay=handing_in.hand_in_essay,
                work_read=photos.read_pages,
                work_confirm=photos.confirm,
            ),
            *_for_teachers(
                work_publish=setting.publish,
                work_deadline=setting.ask_deadline,
                work_discard=setting.discard,
                work_withdraw=setting.withdraw,
                work_reuse=setting.reuse,
                work_open=overview.missing,
                work_collect=collecting.collect,
                work_match=collecting.resume,
                work_owner=collecting.press_owner,
            ),
        ],
        listeners=[
            *_questions("member", work_submit=handing_in.submit),
            Action("work_pages", handing_in.add_pages, private=True, brief=True, accepts=_has_files),
            *_questions(
                "teacher",
                work_topic=setting.assign,
                work_deadline=setting.give_deadline,
                work_files=collecting.give_files,
                work_owner=collecting.give_owner,
            ),
        ],
        tasks={
            "work_mark": marking.mark,
            "work_remind": setting.remind,
            "work_announced": announcing.check_announcement,
        },
    ),
    Family(
        "review",
        commands=[
            Command("results", results.results, private=True),
            _teachers("review", review.find),
            _teachers("release", release.release),
            _teachers("progress", insight.show_progress),
            _teachers("export", insight.export),
        ],
        buttons=[
            *_for_pupils(result=results.results, second_look=results.ask_second_look),
            Action("mark_read", review.read, "teacher", private=True, keeps_place=True),
            Action("mark_changes", review.changes, "teacher", private=True, keeps_place=True),
            *_for_teachers(
                work_review=review.review,
                mark_open=review.open_card,
                mark_skip=review.skip,
                mark_score=review.ask_score,
                mark_comment=review.ask_comment,
                mark_approve=review.approve,
                mark_approve_all=review.approve_all,
                work_remark=review.mark_again,
                work_release=release.release,
                work_send=release.send,
                work_export=insight.export,
                work_moodle=insight.export_moodle,
                work_print=insight.print_feedback,
                work_term=insight.export_term,
            ),
        ],
        listeners=[
            *_questions("member", second_look=results.give_reason),
            *_questions("teacher", mark_score=review.give_score, mark_comment=review.give_comment),
        ],
        tasks={"work_report": release.report},
    ),
]
