"""From the stored results of a class to its drafts."""

import random
from statistics import fmean

import pytest

from agents.grading.calibration import calibrate
from agents.grading.drafts import Expectations, Script, draft_class, read_average, spanning, words_asked_in
from agents.grading.rubric import Criterion, Rubric, Scale
from agents.grading.schema import Calibration, GradeResult
from agents.grading.school_scale import words_for_level

TOPIC = "Should phones be allowed in school?"
VOLCANO = (
    "Volcanoes form where the plates of the Earth pull apart or collide. Hot magma rises through the crust and gathers"
    " in a chamber. When the pressure of the gas is too great, the volcano erupts, and lava and ash pour down it."
)
OLD_RESULT = {
    "version": 1,
    "status": "graded",
    "total": 0.4,
    "criteria": [
        {"key": key, "name": key, "weight": 0.5, "aspect": key, "score": 0.4, "raw_score": 0.4, "estimated": True}
        for key in ("grammar", "depth")
    ],
    "next_steps": [{"criterion": "depth", "text": "Go further."}],
    "set_aside": [{"text": "Again.", "start": 0, "end": 6}],
    "words": 300,
    "engine": "built-in",
    "evidence": {"features": {"length": 5.77, "accuracy": 0, "vocabulary": -0.2, "word_choice": 0}, "raw_total": 0.4},
}
AGREEMENT = {"kappa": 0.5, "mean_error": 0.1}
OLD_CALIBRATION = Calibration(
    engine="built-in",
    marks=9,
    intercept=0.35,
    weights={"total": 1},
    means={"total": 0.4},
    agreement=AGREEMENT,
    agreement_before=AGREEMENT,
)


@pytest.fixture(scope="module")
def stored():
    """Each essay is read once for all these tests."""
    return {}


@pytest.fixture
def marked(built_in, stored):
    async def scripts(texts, topic=TOPIC, rubric=None):
        for text in texts:
            if (text, topic, rubric) not in stored:
                stored[text, topic, rubric] = await built_in(text, topic=topic, rubric=rubric)
        return [Script(str(number), stored[text, topic, rubric], text) for number, text in enumerate(texts)]

    return scripts


@pytest.fixture
def classwork(sample, essay):
    """Six essays on phones, of different lengths, that share no passage."""
    sound, reference = sample("sound").split("\n\n"), sample("reference").split("\n\n")
    parts = (sound[:3], sound[3:], reference[:2], reference[2:], essay.split("\n\n")[:2], essay.split("\n\n")[2:])
    return ["\n\n".join(part) for part in parts]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ({"words": 80}, (80, "asked")),
        ({"topic": f"{TOPIC} Write 200-300 words."}, (250, "asked")),
        ({"level": "Year 5"}, (150, "level")),
        ({}, (300, "level")),
    ],
)
async def test_length_counts_against_what_was_asked_or_else_the_level(marked, classwork, said, expected):
    (draft,) = draft_class(await marked(classwork[:1]), Expectations(**said))
    assert (draft.evidence.expected_words, draft.evidence.length_basis) == expected


async def test_a_class_of_short_answers_is_marked_by_its_own_length(marked, classwork):
    scripts = await marked(classwork)
    drafts = draft_class(scripts, Expectations(TOPIC))
    assert {draft.evidence.length_basis for draft in drafts} == {"class"}
    assert fmean(each.total for each in drafts) > max(0.6, fmean(each.result.total for each in scripts) + 0.15)
    assert all(draft.flags == [] for draft in drafts)


@pytest.mark.parametrize("average", [0.45, 0.8])
async def test_a_class_is_centred_on_the_teachers_average_and_keeps_its_order(marked, classwork, average):
    scripts = await marked(classwork)
    plain, centred = (draft_class(scripts, Expectations(TOPIC, average=each)) for each in (None, average))
    assert fmean(draft.total for draft in centred) == pytest.approx(average, abs=0.01)
    assert spanning(plain, 6) == spanning(centred, 6) == sorted(range(6), key=lambda at: -centred[at].total)
    assert all(d.total == pytest.approx(sum(c.weight * c.score for c in d.criteria), abs=1e-4) for d in centred)


async def test_one_essay_is_moved_by_an_average_but_not_pinned_to_it(marked, classwork):
    scripts = await marked(classwork[:1])
    assert draft_class(scripts, Expectations(average=0.5))[0].total == pytest.approx(
        scripts[0].result.total - 0.1, abs=1e-3
    )


async def test_three_marks_that_span_the_class_calibrate_it(marked, classwork, warm_pool):
    scripts = await marked(classwork)
    drafts = draft_class(scripts, Expectations(TOPIC))
    best, _, worst = chosen = spanning(drafts)
    assert (drafts[best].total, drafts[worst].total) == (max(d.total for d in drafts), min(d.total for d in drafts))
    calibration = await calibrate([(drafts[at], drafts[at].total - 0.25) for at in chosen], warm_pool)
    adapted = draft_class(scripts, Expectations(TOPIC, calibration=calibration, average=0.9))
    assert [each.total for each in adapted] == pytest.approx([each.total - 0.25 for each in drafts], abs=0.001)


async def test_the_criteria_that_can_be_judged_are_still_calibrated(marked, classwork, warm_pool):
    rubric = Rubric(criteria=[Criterion(key=name, name=name) for name in ("Thesis", "Lexical resource", "Humour")])
    scripts = await marked(classwork[:3], rubric=rubric)
    calibration = await calibrate([(each, 0.2) for each in draft_class(scripts, Expectations())], warm_pool)
    draft = draft_class(scripts, Expectations(calibration=calibration))[0]
    assert (draft.total, draft.calibrated_on, draft.criteria[2].unassessed) == (None, 3, "needs_model")
    assert draft.criteria[0].score < 0.4 < draft.criteria[0].raw_score


async def test_copies_are_flagged_with_their_passages(marked, classwork):
    texts = [*classwork, classwork[0], classwork[0], f"{classwork[2]}\n\nThat is all that I have to say about phones."]
    drafts = draft_class(await marked(texts), Expectations(TOPIC))
    assert [sorted(each.similar_to) for each in drafts] == [
        ["6", "7"],
        [],
        ["8"],
        [],
        [],
        [],
        ["0", "7"],
        ["0", "6"],
        ["2"],
    ]
    assert drafts[8].doubtful and drafts[8].flags == ["similar"]
    assert [each.text for each in drafts[8].shared[0].passages] == [classwork[2].rstrip(".")]


async def test_a_shared_question_and_list_of_sources_make_no_copies(marked, classwork):
    topic = f"{TOPIC} Think of lessons, of break times and of the journey home, and of what parents and teachers want."
    works = "\n\nSources\n" + "\n".join(
        f"Lee, A. (201{n}). Phones in class {n}. Journal of Schools, {n}." for n in range(6)
    )
    scripts = await marked([f"{topic}\n\n{text}{works}" for text in classwork[:2]], topic)
    assert [each.flags for each in draft_class(scripts, Expectations(topic))] == [[], []]


async def test_a_passage_from_the_sources_is_shown_unless_it_is_quoted(marked, classwork):
    source = classwork[1].split("\n\n")[0]
    scripts = await marked([f"{classwork[2]} {source}", f'{classwork[4]} One writer says: "{source}"'])
    lifted, quoted = draft_class(scripts, Expectations(TOPIC, sources=[f"An article. {source} The end."]))
    assert (lifted.flags, lifted.similar_to, quoted.flags) == (["from_source"], [], [])
    assert lifted.shared[0].passages[0].text == source.rstrip(".")


def test_chinese_copies_are_found_by_their_characters():
    draw = random.Random(0)
    first, second = ("".join(chr(0x4E00 + draw.randrange(800)) for _ in range(300)) for _ in range(2))
    result = GradeResult(status="needs_teacher", criteria=[], words=300, engine="built-in")
    scripts = [
        Script(name, result, text) for name, text in zip("abc", (first, second, first[:150] + "好" * 9), strict=True)
    ]
    assert [each.similar_to for each in draft_class(scripts, Expectations())] == [["c"], [], ["a"]]


async def test_a_stray_is_told_from_its_classmates_when_the_topic_is_vague(marked, classwork):
    scripts = await marked([*classwork, VOLCANO], "Modern society")
    assert scripts[-1].result.flags == []
    *honest, stray = draft_class(scripts, Expectations("Modern society"))
    assert (stray.flags, stray.next_steps[0].kind) == (["off_topic"], "answer_first")
    assert stray.criterion("relevance").score <= 0.1 and not any(each.flags for each in honest)


async def test_classmates_vouch_for_an_essay_that_avoids_the_topics_words(marked, classwork):
    texts = [*(f"{text} Gadgets, gadgets!" for text in classwork[1:]), classwork[0]]
    scripts = await marked(texts, "Gadgets")
    assert scripts[-1].result.flags == ["off_topic"]
    draft = draft_class(scripts, Expectations("Gadgets"))[-1]
    assert draft.flags == [] and draft.criterion("relevance").score > 0.3


async def test_a_class_that_is_all_off_topic_stays_flagged(marked, classwork):
    topic = "Explain how volcanoes form and why they erupt."
    assert all(each.flags == ["off_topic"] for each in draft_class(await marked(classwork, topic), Expectations(topic)))


async def test_results_and_calibrations_of_the_first_release_still_work(marked, classwork, warm_pool):
    old = Script("old", GradeResult.model_validate(OLD_RESULT))
    (redrafted,) = draft_class([old], Expectations())
    assert redrafted.total == pytest.approx(0.6, abs=0.03) and redrafted.next_steps == old.result.next_steps
    (new,) = await marked(classwork[:1])
    kept, moved = draft_class([old, new], Expectations(calibration=OLD_CALIBRATION))
    assert (kept.total, kept.calibrated_on) == (0.75, 9)
    assert moved.total == pytest.approx(new.result.total + 0.15, abs=0.001)
    assert (await calibrate([(old.result, 0.5), (old.result, 0.6), (new.result, 0.3)], warm_pool)).marks == 3


@pytest.mark.parametrize(
    ("topic", "words"),
    [
        ("A 1,000-word essay", 1000),
        ("Rédigez 250 à 300 mots", 275),
        ("不少于８００字", 800),
        ("The year 1984 in words", None),
    ],
)
def test_the_length_is_read_from_the_task(topic, words):
    assert words_asked_in(topic) == words


def test_levels_are_read_as_each_country_names_them():
    levels = ("Year 9", "8th grade", "3ème", "初二", "CM2", "Grade 12", "the top set")
    assert list(map(words_for_level, levels)) == [350, 350, 350, 250, 150, 450, 300]


def test_an_average_is_read_as_teachers_write_it():
    assert {read_average(typed, Scale()) for typed in ("0.6", "0,6", "12/20", "12", "60%", "60/100")} == {0.6}
    assert {read_average(typed, Scale()) for typed in ("0", "1", "25", "20/20", "good")} == {None}
