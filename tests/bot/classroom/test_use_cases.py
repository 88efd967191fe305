"""The rules hold for any door, since each use-case checks them itself."""

import time

import pytest

from agents.grading.rubric import Criterion, Rubric, Scale, default_rubric
from bot.classroom import (
    enrolment,
    erasure,
    gradebook,
    hand_in,
    identity,
    own_work,
    release,
    review,
    roles,
    roster_import,
    rosters,
    safeguarding,
    school_classes,
    setting,
    uploads,
)
from bot.classroom.refusals import NeedsConsent, NotYours, OutOfDate, WhichPupil
from bot.classroom.typed_marks import read_mark
from bot.errors import Declined
from storage import classes, people
from storage.class_records import AttachedFile, HandedIn, KeptFile
from tests.fakes.classwork import NAMES, essay

ADA, BRUNO = NAMES[:2]
DAY = 86400


@pytest.fixture
async def marked(office):
    """Ada has handed in, and has 18/20 approved. Returns the assignment's id and her line."""
    ada, assignment_id = await office.join(ADA), await office.assign()
    await office.hand_in(ADA, assignment_id)
    await office.mark(assignment_id, ada.id, 0.9)
    return assignment_id, ada


@pytest.fixture
async def on_paper(office):
    """Bruno has no account, and an uploaded essay with 18/20 approved."""
    await office.list_pupils(BRUNO)
    (bruno,), assignment_id = await classes.roster(office.db, 1), await office.assign()
    await office.upload(bruno.id, assignment_id)
    await office.mark(assignment_id, bruno.id, 0.9)
    return assignment_id, bruno


@pytest.mark.parametrize(
    ("intruder", "role"), [(ADA, None), ("Rival", "teacher"), ("Owner", "owner"), ("Grey", "member")]
)
async def test_only_a_classs_own_teachers_can_use_a_teachers_use_case(office, marked, intruder, role):
    person = await office.person(intruder, role)
    attempts = [
        (school_classes.renew_join_code, 1),
        (school_classes.set_zone, 1, "Asia/Tokyo"),
        (school_classes.set_usual_average, 1, 0.6),
        (school_classes.bind_class, 1, "telegram", "{}", "AAAA-AAAA"),
        (school_classes.add_co_teacher, 1, person.id),
        (school_classes.hand_over, 1, person.id),
        (school_classes.delete_class, 1),
        (roster_import.import_roster, 1, []),
        (rosters.confirm_account, 1, 2),
        (rosters.unlink, 1),
        (rosters.rename, 1, "Other"),
        (rosters.remove, 1),
        (setting.draft_assignment, 1, "Topic", "en", default_rubric()),
        (setting.set_deadline, 1, time.time() + DAY),
        (setting.extend, 1, 1, time.time() + 9 * DAY),
        (setting.edit, 1),
        (setting.withdraw, 1),
        (uploads.upload, 1, [], []),
        (review.approve, 1, 0),
        (review.approve_unflagged, 1, 99),
        (review.set_score, 1, 2, 0.1, {}),
        (review.set_comment, 1, 2, "Mine"),
        (review.undo, 1, 1),
        (review.keep_version, 1),
        (release.release, 1),
        (release.return_for_redraft, 1, 0),
        (erasure.agree_to_erasure, 1),
    ]
    for use_case, *arguments in attempts:
        with pytest.raises(NotYours):
            await office.do(intruder, use_case, *arguments)
    with pytest.raises(NotYours):
        await office.read(intruder, gradebook.open_gradebook, 1)


async def test_a_claimants_work_waits_and_unlinking_undoes_it(office, on_paper):
    assignment_id, bruno = on_paper
    await office.join("Mallory", BRUNO)
    assert (await office.hand_in("Mallory", assignment_id)).submission.held
    work = (await office.book(assignment_id)).work_of(bruno.id)
    assert (work.total, work.approved, work.others) == (0.9, True, [])
    assert "confirm_account" in await office.notices_for("Grey")
    assert len((await office.do("Grey", rosters.unlink, bruno.id)).set_apart) == 1
    book = await office.book(assignment_id)
    assert (book.work_of(bruno.id).total, book.held, len(book.unmatched)) == (0.9, [], 1)


async def test_held_work_counts_with_its_own_time_once_the_account_is_confirmed(office, on_paper):
    assignment_id, bruno = on_paper
    account = (await office.join("bruno99", BRUNO)).person_id
    sent_at = (await office.hand_in("bruno99", assignment_id)).submission.sent_at
    await office.do("Grey", rosters.confirm_account, bruno.id, account)
    work = (await office.book(assignment_id)).work_of(bruno.id)
    assert (work.submission.sent_at, work.earlier.total, work.standing[1].total) == (sent_at, 0.9, 0.9)


async def test_an_account_with_work_of_its_own_moves_only_on_the_teachers_word(office, on_paper):
    assignment_id, bruno = on_paper
    own = await office.join("Mallory")
    await office.hand_in("Mallory", assignment_id)
    assert (await office.do("Mallory", enrolment.give_name, own.id, BRUNO)).outcome == "claim_waits"
    book = await office.book(assignment_id)
    assert (book.work_of(bruno.id).total, book.work_of(own.id).total) == (0.9, 0.5)
    await office.do("Grey", rosters.reject_account, bruno.id, own.person_id)
    with pytest.raises(NotYours):
        await office.do("Grey", rosters.confirm_account, bruno.id, own.person_id)


async def test_marked_work_stays_at_an_unlinking_unless_the_teacher_takes_it_off(office):
    await office.list_pupils(BRUNO)
    line, assignment_id = await office.join("Mallory", BRUNO), await office.assign()
    await office.hand_in("Mallory", assignment_id)
    await office.mark(assignment_id, line.id, 0.1)
    assert len((await office.do("Grey", rosters.unlink, line.id)).marked) == 1
    await office.do("Grey", rosters.take_off_line, line.id, line.person_id)
    assert [pupil.name for pupil in (await office.book(assignment_id)).missing] == [BRUNO]


async def test_an_unconfirmed_account_can_have_only_what_it_sent_erased(office, on_paper):
    assignment_id, bruno = on_paper
    await office.join("Mallory", BRUNO)
    assert (await office.do("Mallory", erasure.forget)).waiting_for == []
    await office.join("Mallory", BRUNO)
    await office.hand_in("Mallory", assignment_id)
    assert (await office.do("Mallory", erasure.forget)).waiting_for
    assert (await office.book(assignment_id)).roster.account_names == {bruno.id: "Mallory"}
    assert (await office.do("Grey", erasure.agree_to_erasure, bruno.id)).name == BRUNO
    book = await office.book(assignment_id)
    assert (book.work_of(bruno.id).total, book.held, book.roster.account_names) == (0.9, [], {})


@pytest.mark.parametrize("number", ["2.02601E+11", "pending", "1001"])
async def test_a_repeated_id_identifies_nobody(office, number):
    assert (await office.list_pupils((ADA, number), (BRUNO, number))).repeated_ids == [number]
    ada = await office.join(ADA)
    await office.list_pupils(("New Pupil", number), (ADA, number), (BRUNO, number))
    roster = await classes.roster(office.db, 1)
    assert [(each.name, each.person_id) for each in roster] == [
        (ADA, ada.person_id),
        (BRUNO, None),
        ("New Pupil", None),
    ]


@pytest.mark.parametrize(
    ("same", "lines"), [(True, [("Zoe Other", "1001")]), (False, [(ADA, ""), ("Zoe Other", "1001")])]
)
async def test_a_changed_name_is_asked_about(office, same, lines):
    await office.list_pupils((ADA, "1001"))
    ada = await office.join(ADA)
    (question,) = (await office.list_pupils(("Zoe Other", "1001"))).questions
    assert await classes.roster(office.db, 1) == [ada]
    await office.do("Grey", roster_import.settle_match, ada.id, question.listed, same_pupil=same)
    assert [(each.name, each.number) for each in await classes.roster(office.db, 1)] == lines


async def test_namesakes_are_chosen_between_and_told_apart(office):
    await office.list_pupils(("Li Wei", "20261001"), ("Li Wei", "20261002"), ADA)
    with pytest.raises(WhichPupil) as doubt:
        await office.join("Li Wei")
    assert enrolment.namesake_hints(doubt.value.candidates) == ["…001", "…002"]
    code = office.school_class.join_code
    with pytest.raises(NotYours):
        await office.do("Li Wei", enrolment.join, code, "", 3)
    assert (await office.do("Li Wei", enrolment.join, code, "", 2)).pupil.number == "20261002"
    roster = await office.read("Grey", rosters.roster_of, 1)
    assert [roster.named(typed).id for typed in ("li wei (20261001)", "20261002", "ada")] == [1, 2, 3]
    for typed in ("Li Wei", "Adam"):
        with pytest.raises(WhichPupil):
            roster.named(typed)


async def test_a_new_version_keeps_the_earlier_mark_in_view_and_the_teacher_can_go_back_to_it(office, marked):
    assignment_id, ada = marked
    await office.hand_in(ADA, assignment_id, essay("again"))
    book = await office.book(assignment_id)
    work = book.work_of(ada.id)
    assert (work.total, work.earlier.total, book.approvable_in_bulk, book.to_release) == (0.5, 0.9, [], [])
    assert await office.notices_for("Grey") == ["new_version"]
    await office.do("Grey", review.keep_version, work.earlier.submission.id)
    assert [each.total for each in (await office.book(assignment_id)).to_release] == [0.9]


async def test_the_same_text_again_changes_nothing_even_after_the_deadline(office, marked):
    assignment_id, ada = marked
    before = (await office.book(assignment_id)).work_of(ada.id)
    receipt = await office.hand_in(ADA, assignment_id, essay(ADA) + "\n", sent_at=time.time() + 6 * DAY)
    assert (receipt.unchanged, receipt.late) == (True, False)
    assert (await office.book(assignment_id)).work_of(ada.id) == before


async def test_pages_added_after_a_mark_make_a_new_version(office):
    ada, assignment_id = await office.join(ADA), await office.assign()
    page = HandedIn("page", "", "picture", [KeptFile("page.png", "image/png", b"1")])
    first = (await office.do(ADA, hand_in.hand_in, page, time.time())).submission
    await office.mark(assignment_id, ada.id, 0.7)
    _, pages = await office.do(ADA, hand_in.add_pages, first.id, page, time.time())
    work = (await office.book(assignment_id)).work_of(ada.id)
    assert (pages, work.total, work.earlier.submission.id) == (2, None, first.id)


async def test_a_stale_decision_is_refused_and_undoing_keeps_the_history(office, marked):
    assignment_id, ada = marked
    seen = (await office.book(assignment_id)).work_of(ada.id)
    await office.do("Grey", review.undo, seen.submission.id, seen.marks[0].id)
    with pytest.raises(OutOfDate):
        await office.do("Grey", review.set_comment, seen.submission.id, seen.revision, "Stale")
    work = (await office.book(assignment_id)).work_of(ada.id)
    assert (work.state, work.total, [mark.author_name for mark in work.history]) == ("draft", 0.5, ["Grey", "Grey"])
    mark_id = await office.mark(assignment_id, ada.id, 0.8)
    await office.do("Grey", release.release, assignment_id)
    with pytest.raises(Declined, match="too_late_to_undo"):
        await office.do("Grey", review.undo, seen.submission.id, mark_id)


async def test_a_redraft_reopens_the_work_and_is_not_late(office, marked):
    assignment_id, ada = marked
    await office.do("Grey", release.release, assignment_id)
    with pytest.raises(Declined, match="nothing_open"):
        await office.hand_in(ADA, assignment_id, essay("again"))
    work = (await office.book(assignment_id)).work_of(ada.id)
    await office.do("Grey", release.return_for_redraft, work.submission.id, work.stamp)
    assert not (await office.hand_in(ADA, assignment_id, essay("again"), sent_at=time.time() + 40 * DAY)).late
    await office.mark(assignment_id, ada.id, 0.95)
    await office.do("Grey", release.release, assignment_id)
    assert [each.mark.total for each in await office.read(ADA, own_work.released_marks)] == [0.95, 0.9]
    assert not (await office.read(ADA, own_work.duty_of, assignment_id)).is_open(time.time())


async def test_a_new_rubric_redrafts_undecided_work_and_leaves_decided_marks_as_they_were(office, marked):
    assignment_id, _ = marked
    await office.join(BRUNO)
    await office.hand_in(BRUNO, assignment_id)
    await office.do("Grey", release.release, assignment_id)
    rubric = Rubric(criteria=[Criterion(key="voice", name="Voice", weight=1)], scale=Scale(maximum=100))
    source = AttachedFile(KeptFile("source.txt", "text/plain", b"Words"), "Words")
    edit = await office.do("Grey", setting.edit, assignment_id, topic="A new wording", rubric=rubric, files=[source])
    assert (edit.redrafted, edit.kept) == (1, 1)
    assert [work.state for work in (await office.book(assignment_id)).works] == ["released", "being_marked"]
    (released,) = await office.read(ADA, own_work.released_marks)
    assert released.homework.rubric.scale.show(released.mark.total) == "18/20"
    assert "work_edited" in await office.notices_for(BRUNO)


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("内容 16", None),
        ("内容16分; AO5 12", 28 / 44),
        ("ao5: 24/24, 内容 14½", 38.5 / 44),
        ("2 6; 1 5", 0.25),
        ("33", 0.75),
    ],
)
async def test_scores_are_typed_in_the_rubrics_own_points(office, marked, typed, total):
    criteria = [
        Criterion(key="a", name="内容", weight=20, points=20),
        Criterion(key="b", name="AO5", weight=24, points=24),
    ]
    rubric = Rubric(criteria=criteria, scale=Scale(maximum=44))
    await office.join(BRUNO)
    await office.hand_in(BRUNO, marked[0])
    await office.do("Grey", setting.edit, marked[0], rubric=rubric)
    work = (await office.book(marked[0])).works[1]
    assert read_mark(typed, work)[0] == pytest.approx(total, abs=1e-5)
    assert read_mark("内容 21", work) is None


async def test_a_co_teacher_marks_under_her_own_name_and_cannot_give_the_class_away(office, marked):
    assignment_id, ada = marked
    blue = await office.person("Blue", "teacher")
    await office.do("Grey", school_classes.add_co_teacher, 1, blue.id)
    await office.mark(assignment_id, ada.id, 0.7, by="Blue")
    assert [mark.author_name for mark in (await office.book(assignment_id)).work_of(ada.id).marks][1:3] == [
        "Grey",
        "Blue",
    ]
    for use_case, *arguments in ((school_classes.delete_class, 1), (school_classes.hand_over, 1, blue.id)):
        with pytest.raises(Declined, match="lead_only"):
            await office.do("Blue", use_case, *arguments)
    assert await office.do(ADA, safeguarding.report_message, "I want to kill myself and I have told nobody.")
    assert (await office.notices_for("Blue"))[-1] == (await office.notices_for("Grey"))[-1] == "danger_in_message"
    await office.do("Grey", school_classes.hand_over, 1, blue.id)
    await office.do("Blue", school_classes.remove_co_teacher, 1, (await office.person("Grey")).id)
    with pytest.raises(NotYours):
        await office.book(assignment_id)


async def test_a_released_mark_is_withdrawn_from_an_account_that_is_unlinked_or_revoked(office, marked):
    assignment_id, ada = marked
    await office.person("Owner", "owner")
    await office.do("Grey", release.release, assignment_id)
    assert "mark_released" in await office.notices_for(ADA)
    await office.do("Owner", roles.revoke, ada.person_id)
    assert (await office.notices_for(ADA), await office.read(ADA, own_work.released_marks)) == ([], [])


async def test_a_link_code_works_once_for_ten_minutes_and_warns_whoever_has_something_to_lose(office, marked):
    code = await office.do("Mallory", identity.issue_link_code)
    with pytest.raises(NeedsConsent):
        await office.do("Grey", identity.link_accounts, code)
    code = await office.do(ADA, identity.issue_link_code)
    with pytest.raises(Declined, match="same_class"):
        await office.do("Grey", identity.link_accounts, code, sure=True)
    async with office.units.open((await office.person("late")).id) as unit:
        unit.now += identity.LINK_CODE_SECONDS + 1
        with pytest.raises(Declined, match="wrong_code"):
            await identity.link_accounts(unit, code)
    ada = await office.do("ada on discord", identity.link_accounts, code.lower())
    assert (ada.name, len(await office.read("ada on discord", own_work.duties_of))) == (ADA, 1)
    with pytest.raises(Declined, match="wrong_code"):
        await office.do("Mallory", identity.link_accounts, code)
    first, second = await people.accounts_of(office.db, ada.id)
    await office.do(ADA, identity.remove_account, second.id)
    assert await office.read("ada on discord", own_work.duties_of) == []
    with pytest.raises(Declined, match="last_one"):
        await office.do(ADA, identity.remove_account, first.id)


async def test_linking_keeps_the_higher_role_and_both_peoples_classes(office):
    code = await office.do("grey on discord", identity.issue_link_code)
    grey = await office.do("Grey", identity.link_accounts, code, sure=True)
    assert (grey.role, (await school_classes.chosen_class(office.db, grey)).name) == ("teacher", "9B")
    assert await office.db.all("PRAGMA foreign_key_check") == []
