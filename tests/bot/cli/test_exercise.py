import json
from pathlib import Path

import pypdf
import pytest

from agents.maths.checks import check_answer
from tests.fakes.drafts import scanned_pdf

AS_TYPED = "Rédige moi un exercice de 5 ou 6 questions sur la partie Nombres et calculs"


def test_json_pdf_and_seed(homeroom):
    first = homeroom("exercise", AS_TYPED, "--seed", 7, "--pdf", "sheet.pdf", "--json")
    row = json.loads(first.stdout)
    assert list(row) == ["title", "status", "questions", "reviews", "locale", "engine", "left_out"]
    assert (row["status"], row["locale"], row["engine"]) == ("approved", "fr", "built-in")
    assert [list(review) for review in row["reviews"]] == [["note", "comment", "changes"]]
    assert len(row["questions"]) in (5, 6)
    for question in row["questions"]:
        assert list(question) == ["text", "answer", "kind", "check", "skill", "points", "figure"]
        assert check_answer(question["answer"], question["answer"], question["kind"], "fr").correct
    assert "Réponse" not in pypdf.PdfReader("sheet.pdf").pages[0].extract_text()
    assert "Réponse" in pypdf.PdfReader("sheet-key.pdf").pages[0].extract_text()
    a, b = homeroom("exercise", AS_TYPED, "--seed", 7, "--variants", "--json").stdout.splitlines()
    assert json.loads(a) == row != json.loads(b)


def test_word_and_moodle_files_have_their_keys_beside_them(homeroom):
    request = "4 questions on prime factors and the order of operations, out of 10, with a proof"
    done = homeroom("exercise", request, "--docx", "test.docx", "--moodle", "test.xml", "--json")
    row = json.loads(done.stdout)
    assert sum(question["points"] for question in row["questions"]) == 10
    assert "proof" in row["left_out"][0] and "Moodle" in row["left_out"][1] and done.stderr.startswith("⚠")
    assert sorted(path.name for path in Path().glob("test*")) == [
        "test-key.docx",
        "test-key.xml",
        "test.docx",
        "test.xml",
    ]


def test_a_shipped_outline_is_cited(homeroom):
    assert "Géométrie › Vecteurs" in homeroom("exercise", "vecteurs", "--curriculum", "fr-seconde-2026").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["the Tudors"], "Vectors and lines"),
        (["fractions", "--curriculum", "scan.pdf"], "scanned"),
        (["fractions", "--curriculum", "missing.pdf"], "england-ks4"),
        (["fractions", "--pdf", "missing/sheet.pdf"], "folder that exists"),
        (["fractions", "--docx", "sheet", "--moodle", "sheet"], "of its own"),
    ],
)
def test_a_refusal_is_one_line_with_the_cause(homeroom, arguments, cause):
    Path("scan.pdf").write_bytes(scanned_pdf())
    done = homeroom("exercise", *arguments, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
