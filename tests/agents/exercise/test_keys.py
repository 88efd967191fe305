"""Model-written questions in the style of real worksheets, each with its right key and most with a wrong one."""

import json
from pathlib import Path

import pytest

from agents.exercise.keys import check_key
from agents.exercise.model_engine import Draft
from agents.exercise.schema import SheetQuestion
from agents.maths.schema import Task

ROWS = [json.loads(line) for line in Path(__file__).with_name("worksheets.jsonl").read_text("utf-8").splitlines()]


def status(row, **changes):
    question = SheetQuestion(
        **{"kind": "equivalent"} | row | {"check": {"status": "unchecked", "reason": ""}} | changes
    )
    return check_key(question, "Practice", row.get("introduction", ""), row.get("locale", "en")).check.status


@pytest.mark.parametrize("row", ROWS, ids=range(len(ROWS)))
def test_a_right_key_is_never_failed_and_a_wrong_one_is(row):
    assert status(row) == row["check"] != "failed"
    assert status(row, task=Task(), kind="equivalent") != "failed"
    if row["wrong"]:
        assert status(row, answer=row["wrong"]) == "failed"


@pytest.mark.parametrize(
    ("text", "answer", "operation", "formulas"),
    [
        ("Expand: (a) $3(x+2)$ (b) $(x+1)(x-1)$", "(a) 3x+6 (b) x^2+1", "none", []),
        ("Solve $2x=8$.\n\nA. $2$\nB. $4$\nC. $16$", "C", "none", []),
        ("Solve $x^2=9$ and explain your method.", "3", "solve", ["x^2=9"]),
        ("Solve $2x=4$ and explain your method.", "3", "evaluate", ["3"]),
        ("Solve $2x=4$ and explain your method.", "3", "solve", ["2x=6"]),
        ("Let $f(x)=x^2$. Find $f(3)$ and explain why.", "6", "evaluate", [r"2\times3"]),
        ("Increase $80$ by $15\\%$.", "95", "evaluate", ["95"]),
        ("Increase $80$ by $15\\%$.", "95", "evaluate", ["90+5"]),
        ("Two friends share 7 euros. What does each get?", "4", "word_problem", ["7/2"]),
    ],
)
def test_no_allowance_lets_a_wrong_key_through(text, answer, operation, formulas):
    assert status({"text": text, "answer": answer, "task": Task(operation=operation, formulas=formulas)}) == "failed"


@pytest.mark.parametrize(
    "loose",
    [
        {"task": None, "kind": None, "hint": None, "solution": None},
        {"task": "factorise", "kind": "expression"},
        {"task": {"operation": "factorize", "formulas": "x^2-9", "given": None}},
        {"task": {"operation": "guess", "formulas": [9], "given": 3}},
    ],
)
def test_a_loosely_filled_draft_is_still_checked(loose):
    fields = {"title": "T", "sources": None, "questions": [{"text": "Factorise $x^2-9$.", "answer": "?"} | loose]}
    row = dict(Draft.model_validate(fields).questions[0])
    assert [status(row, answer=answer) for answer in ("(x-3)(x+3)", "(x-3)^2")] == ["passed", "failed"]


def test_english_coordinates_are_not_set_as_a_decimal():
    question = SheetQuestion(text="Where do they meet?", answer=r"\{(2,5)\}", kind="set")
    assert check_key(question, "", "", "en").shown_answer == r"$\{(2, 5)\}$"
