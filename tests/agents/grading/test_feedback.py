"""What a pupil is told, about one essay and from one draft to the next."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.grading.drafts import Expectations, Script, draft_class
from agents.grading.letter import feedback_text, with_text
from agents.grading.redrafts import compare_drafts, recurring_slips
from agents.grading.schema import GradeResult
from agents.grading.scorer.proofreading import proofread
from agents.grading.screening import screen

TOPIC = "Should phones be allowed in school?"
CARELESS = (
    "I think phones should be banned in school. Pupils dont listen when they have them. They cant work and they wont"
    " stop. My freind plays games on his phone all day. Teachers get angry about it. It isnt fair on the rest of us."
)


def changes(text):
    return {text[each.start : each.end]: each.replacement for each in proofread(text)}


async def test_weak_and_strong_essays_read_differently_and_every_remark_is_on_a_passage(built_in, sample):
    weak, strong = await built_in(CARELESS, topic=TOPIC), await built_in(sample("sound"), topic=TOPIC)
    for result, text in ((weak, CARELESS), (strong, sample("sound"))):
        assert result.strengths and 2 <= len(result.next_steps) <= 3
        assert all(each.quote.text in text for each in (*result.strengths, *result.next_steps))
    assert {step.kind for step in weak.next_steps}.isdisjoint(step.kind for step in strong.next_steps)
    assert weak.strengths[0].kind != strong.strengths[0].kind


async def test_slips_are_grouped_under_their_rule_and_counted_as_they_are_shown(built_in):
    result = await built_in(CARELESS, topic=TOPIC)
    (step,) = [each for each in result.next_steps if each.kind == "slips.apostrophe"]
    assert step.text.startswith("Apostrophes, 4 slips, such as cant → can't") and "letters are left out" in step.text
    assert result.criterion("grammar").comment.startswith(f"{len(result.corrections)} slips were found")
    assert "freind → friend" in feedback_text(result)


async def test_instructions_in_the_task_bring_no_charge_of_drifting(built_in, sample):
    plain = await built_in(sample("sound"), topic=TOPIC)
    result = await built_in(sample("sound"), topic=f"{TOPIC} Use the attached sources, and cite your evidence.")
    assert (result.flags, result.criterion("relevance")) == ([], plain.criterion("relevance"))


@pytest.mark.parametrize("phrase", ["In conclusion", "To wrap everything up", "To sum it all up", "On balance"])
async def test_a_conclusion_is_found_however_long_its_paragraph(built_in, sample, phrase):
    opening, _, *rest = sample("sound").split("\n\n")
    result = await built_in(f"{opening}\n\n{phrase}, phones distract us. {' '.join(rest[:3])}", topic=TOPIC)
    assert f"“{phrase}” signals your conclusion" in result.criterion("structure").comment
    assert "conclude" not in {step.kind for step in result.possible_steps}


def test_a_word_is_offered_only_when_it_is_sure():
    found = changes("We shud go bc ppl risk their lifes. Drive safetly and  do the excrises in the gife shop.")
    assert found.keys() == {"shud", "bc", "ppl", "lifes", "safetly", "excrises", "gife"}
    assert [found[word] for word in ("shud", "bc", "ppl", "lifes")] == ["should", "because", "people", "lives"]
    assert found["safetly"] in ("safely", None) and found["excrises"] in ("exercises", None)
    assert found["gife"] in ("gift", None)


def test_sound_english_gets_no_corrections():
    text = "Xxxx and I got an A, e.g. in maths. We organise selfies... and it helps you grow. See www.bbc.co.uk."
    assert changes(text) == {}


async def test_a_story_is_not_asked_for_an_argument(built_in):
    story = (
        "Last winter I went to the hospital with my mother. We waited for three hours, and I was so bored. A nurse came"
        " and told us to wait a little longer. I counted the tiles on the floor. At last the doctor called my name."
    )
    kinds = {step.kind for step in (await built_in(story, topic="Write a story about patience.")).possible_steps}
    assert {"show_feeling", "add_speech"} <= kinds and kinds.isdisjoint({"give_example", "other_side", "conclude"})


async def test_french_gets_slips_and_advice_but_no_mark(built_in, sample):
    result = await built_in(sample("slips-fr"), language="fr")
    assert (result.status, result.total) == ("needs_teacher", None)
    assert result.strengths and result.next_steps and "les roman" in {each.quote.text for each in result.corrections}


async def test_earlier_work_decides_what_is_stressed_and_praised(built_in):
    first = await built_in(CARELESS, topic=TOPIC)
    mended = await built_in(CARELESS.replace("nt ", "n't "), topic=TOPIC)
    again, better = (draft_class([Script("", each, earlier=[first])], Expectations())[0] for each in (first, mended))
    assert any(step.text.endswith("in your last piece too.") for step in again.next_steps)
    assert better.strengths[-1].text.startswith("Apostrophes: your last piece had 4")
    assert [(each.key, each.essays) for each in recurring_slips([first, first, mended])] == [("spelling", 3)]


async def test_a_redraft_shows_what_changed_and_which_flagged_passages_were_touched(built_in):
    text = CARELESS.replace("cant", "can't").replace("about it.", "about it. Our lessons start late evry day.")
    before, after = await built_in(CARELESS, topic=TOPIC), await built_in(text, topic=TOPIC)
    revision = compare_drafts(CARELESS, before, text, after)
    assert [(each.kind, each.after) for each in revision.changes] == [
        ("reworded", "can't"),
        ("added", "Our lessons start late evry day."),
    ]
    slips = (revision.slips_mended, revision.slips_left, revision.slips_new)
    assert [[each.quote.text for each in some] for some in slips] == [
        ["cant"],
        ["dont", "wont", "freind", "isnt"],
        ["evry"],
    ]
    assert {each.step.kind: each.touched for each in revision.flagged}["slips.apostrophe"]
    unchanged = compare_drafts(CARELESS, before, CARELESS.replace(". ", ".  "), before)
    assert not unchanged.changes and not any(each.touched for each in unchanged.flagged)


@settings(max_examples=50)
@given(*[st.lists(st.sampled_from(["a", "phone", "it's", ".", "\n", "好", "学"])).map(" ".join)] * 2)
def test_every_change_is_in_its_drafts(before, after):
    result = GradeResult(status="refused", criteria=[], words=0, engine="built-in")
    for change in compare_drafts(before, result, after, result).changes:
        assert change.before in before and after[change.start : change.end] == change.after


async def test_quotations_can_be_unmasked(built_in):
    text = CARELESS.replace("They cant", "Will cant")
    result = with_text(await built_in(text.replace("Will", "Xxxx"), topic=TOPIC), text)
    assert "Will cant" in feedback_text(result) and "Xxxx" not in feedback_text(result)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("je pense ke lé telefone son pa bien a lecole pask on ecoute pa le prof et apré on a des mauvaize note", "fr"),
        ("Creo que los móviles no deben estar en la clase, porque la atención de los alumnos es un problema.", None),
        ("Penso che il telefono a scuola sia un problema, perché la lezione è dura e le ragazze ne parlano.", None),
        ("Ik vind dat de telefoon op school niet moet, want je kunt de les niet volgen als je speelt.", None),
    ],
)
def test_only_french_is_proofread_as_french(text, language):
    assert screen(text).written_in == language
