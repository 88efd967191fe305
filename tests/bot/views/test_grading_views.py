import pytest

from agents.grading.redrafts import compare_drafts, recurring_slips
from agents.grading.rubric import Criterion, Rubric, Scale
from agents.grading.schema import Correction, CriterionResult, Evidence, GradeResult, Quote, Remark, SharedPassages
from agents.language import LANGUAGES
from bot.locales import Words
from bot.views.grading import report
from bot.views.grading_changes import recurring_view, revision_view, shared_view
from bot.views.grading_copy import Copy, annotated_copies
from bot.views.rubric import rubric_echo

TEXT = "We dont <b>like</b> excrises. Phones distract us."
RUBRIC = Rubric(
    criteria=[Criterion(key="Thesis", name="Thesis", weight=24), Criterion(key="Wit", name="Wit", weight=16)],
    scale=Scale(maximum=40),
)


def quote(words):
    return Quote(text=words, start=TEXT.index(words), end=TEXT.index(words) + len(words))


RESULT = GradeResult(
    status="needs_teacher",
    criteria=[
        CriterionResult(key="Thesis", name="Thesis", weight=0.6, score=0.75, comment="A firm claim."),
        CriterionResult(key="Wit", name="Wit", weight=0.4, unassessed="needs_model", comment="Left for the teacher."),
    ],
    next_steps=[Remark(criterion="Thesis", text="Give a reason.", quote=quote("Phones distract us."))],
    corrections=[
        Correction(quote=quote("dont"), replacement="don't", kind="punctuation", note="Apostrophes", rule="A rule."),
        Correction(quote=quote("excrises"), replacement=None, kind="spelling", note="Spelling"),
    ],
    flags=["similar"],
    shared=[SharedPassages(other="7", passages=[quote("Phones distract us")], share=0.4)],
    words=7,
    engine="built-in",
    evidence=Evidence(raw_total=0.75),
)


def text_of(blocks):
    return "\n".join("".join(span.text for span in block.spans) for block in blocks)


def page(**options):
    return annotated_copies([Copy("essay", "", TEXT, RESULT, RUBRIC, **options)], Words("en")).data.decode()


def test_a_report_is_in_the_rubrics_points_and_names_what_is_left():
    text = text_of(report(RESULT, RUBRIC, Words("en")))
    assert "the teacher marks Wit" in text and "Thesis 18/24" in text and "dont → don't. A rule." in text
    assert "⚠" not in text


def test_a_copy_marks_slips_with_and_without_a_suggestion_and_escapes_the_essay():
    assert "<del>dont</del><ins>don&#x27;t</ins> &lt;b&gt;like&lt;/b&gt; <u>excrises</u>" in page()


def test_only_the_teachers_copy_shows_shared_passages():
    assert "40% of this essay is shared with Ben" in page(names={"7": "Ben"})
    assert "shared with" not in page() and 'class="shared' not in page()


def test_a_released_copy_has_the_teachers_mark_in_place_of_the_machines():
    released = page(mark=0.5, scores={"Thesis": 0.25, "Wit": 0.875}, comment="See me.")
    assert all(words in released for words in ("Mark: 20/40", "Thesis · 6/24", "Wit · 14/16", "See me."))
    assert "A firm claim." not in released and "Left for the teacher" not in released


@pytest.mark.parametrize("language", LANGUAGES)
def test_redrafts_shared_passages_and_matches_are_told_in_every_language(language):
    words = Words(language)
    revision = compare_drafts(TEXT, RESULT, f"{TEXT} They buzz.", RESULT)
    changes = text_of(revision_view(revision, RUBRIC, words, 0.5))
    assert "20/40" in changes and "✓" in changes and "They buzz." in changes
    assert "dont → don't" in text_of(recurring_view(recurring_slips([RESULT, RESULT]), words))
    assert "Phones distract us" in text_of(shared_view(RESULT, {"7": "Ben"}, words))
    assert "/rubric match Thesis = " in text_of(rubric_echo(RUBRIC, words, with_model=False))
