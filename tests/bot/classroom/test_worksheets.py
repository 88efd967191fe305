import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.exercise.graph import write_exercise
from agents.exercise.schema import ExerciseRequest
from bot.classroom.worksheet_answers import add_answers, opens_with_a_number, read_answers
from bot.classroom.worksheets import mark_worksheet, pupil_exercise
from bot.locales import Words
from bot.views.worksheet_work import receipt_blocks, solution_blocks
from tests.fakes.sheets import asked, exercise_of, small_test


def shown(blocks):
    return "\n".join("".join(span.text for span in block.spans) for block in blocks)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Ada\n1. 2.5\nQ2: -3", {1: "2.5", 2: "-3"}),
        ("1.5\n2.5\n3", {1: "1.5", 2: "2.5", 3: "3"}),
        ("（2）x=1\n第1题 4\n③ 7", {1: "4", 2: "x=1", 3: "7"}),
        ("1) 2x = 4\nx = 2", {1: "2x = 4\nx = 2"}),
        ("1) 5 2) (x + 3) (x - 3) 3) [1, 4)", {1: "5", 2: "(x + 3) (x - 3)", 3: "[1, 4)"}),
        ("1: 5, 2: 7", {1: "5", 2: "7"}),
        ("1) 3 : 2 : 1", {1: "3 : 2 : 1"}),
        ("2:3\n5\n1:4", {1: "2:3", 2: "5", 3: "1:4"}),
        ("1:8\n2:3", {1: "8", 2: "3"}),
        ("just one line", {}),
    ],
)
def test_answers_are_found_by_their_numbers(text, answers):
    assert read_answers(text, 3).by_number == answers


@pytest.mark.parametrize(
    ("message", "answers"),
    [
        ("1) 5 2) idk\n3 £240\nq4 80", {1: "5", 2: "idk", 3: "£240", 4: "80"}),
        ("1 x=3\n2 -4\n3 1/2", {1: "x=3", 2: "-4", 3: "1/2"}),
        ("sorry 2 is -1", {2: "-1"}),
        ("pardon, la 3 c'est x = 4", {3: "x = 4"}),
        ("oops 2) 7", {2: "7"}),
        ("1) 2x + 1 = 5\n2 x = 4", {1: "2x + 1 = 5\n2 x = 4"}),
        ("1) 5/2\n2 1/2", {1: "5/2\n2 1/2"}),
        ("1) 50 × 50\n2 500", {1: "50 × 50\n2 500"}),
        ("1 1/2\n2 3/4", {}),
        ("2 is my favourite number", {}),
    ],
)
def test_a_loosely_typed_number_counts_unless_it_may_be_part_of_an_answer(message, answers):
    read = add_answers("", message, 4)
    assert read.by_number == answers == read_answers(read.text, 4).by_number
    assert opens_with_a_number(message) == bool(answers)


def test_later_messages_add_up_and_the_receipt_shows_what_was_read():
    first = add_answers("", "1) 12", 4)
    assert "No answer yet: 2, 3, 4" in shown(receipt_blocks(first, Words("en")))
    second = add_answers(first.text, "2) 5\n1) 13\n9) 6", 4)
    receipt = shown(receipt_blocks(second, Words("en")))
    assert "1. 13 (changed)\n2. 5" in receipt and "9) 6" in receipt
    assert add_answers(second.text, "7\n8", 4).by_number == {1: "13", 2: "5", 3: "7", 4: "8"}


@given(
    st.lists(st.lists(st.sampled_from([*"123x.:)(? \n\t", "1) ", "2. ", "Q3 "]), max_size=9).map("".join), max_size=3)
)
def test_what_is_stored_reads_back_as_it_was_shown(messages):
    stored = ""
    for message in messages:
        answers = add_answers(stored, message, 3)
        stored = answers.text
        assert read_answers(stored, 3).by_number == answers.by_number


async def test_marks_follow_points_methods_and_misconceptions(make_context):
    pool, sheet = make_context().tools.pool, small_test().sheet
    text = "1) 19/4\n2) a\n3) 10.5\n4) 42"
    result = await mark_worksheet(pool, sheet, text)
    assert [each.comment for each in result.criteria] == ["right", "wrong", "wrong", "followed"]
    assert result.total == 0.6
    named = {remark.criterion: remark.text for remark in result.next_steps}
    assert named == {"2": "The middle term is missing.", "3": "The two sides were added."}
    worked = shown(solution_blocks(sheet, text, {each.key: each.score for each in result.criteria}, Words("en")))
    assert "You wrote: 10.5" in worked and "AB = 6 cm" in worked and "Work out" not in worked

    assert (await mark_worksheet(pool, sheet, "3) 750 cm\n4) 42")).total == 0.3
    assert (await mark_worksheet(pool, sheet, "maybe 19/4\n2) B")).status == "needs_teacher"
    copied = exercise_of(asked(r"Find $(5, 11] \cap [-9, 8)$.", "(5, 8)", "interval")).sheet
    assert (await mark_worksheet(pool, copied, "1) (5, 11] ∩ [−9, 8)")).total == 0


async def test_each_pupil_has_their_own_numbers_under_the_same_conditions(make_context):
    request = ExerciseRequest(text="8 questions on equations including 2 multiple choice, no fractions, out of 20")
    exercise = (await write_exercise(request, make_context())).exercise
    ada, again, bob = (pupil_exercise(exercise, seed).sheet for seed in ("7/1", "7/1", "7/2"))
    assert ada == again and [q.text for q in ada.questions] != [q.text for q in bob.questions]
    for own, model in zip(ada.questions, exercise.sheet.questions, strict=True):
        assert (own.skill, own.points, bool(own.choices)) == (model.skill, model.points, bool(model.choices))
        assert own.text != model.text and "frac" not in own.text + own.shown_answer
