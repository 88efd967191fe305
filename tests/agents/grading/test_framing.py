"""Only the essay is marked."""

import pytest

from agents.grading.screening import screen

TOPIC = "Should phones be allowed in school?"
WORKS = 'Nakamura, K. (2019). Phones. Journal of Psychology, 41(2), 112-130.\n"Smartphone." www.example.org/a.'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Amira Okafor\nMs. Lee\nEnglish 9\n12 January 2027\n\nPhones in School\n\n", ""),
        ("Name: Amira Okafor\nClass: 9B\nDate: 12/01/2027\n\n", "\n\nWord count: 201"),
        ("Amira Okafor, 9B\n\n", "\n\n(201 words)"),
        ("John Smith\nPeriod 3\nJanuary 12, 2027\n\n", ""),
        ("By Amira Okafor\n\n", ""),
        (f"{TOPIC} Give reasons and examples to support your opinion.\n\n", ""),
        (f"Question: {TOPIC}\n\n", ""),
        (f"{TOPIC}\n\n", ""),
        (f"Phones in School\n\n{TOPIC} Write about 300 words.\n\n", ""),
        ("", f"\n\nWorks Cited\n\n{WORKS}"),
        ("", f"\n\nREFERENCES:\n{WORKS}"),
        ("", "\n\nSources\n- BBC Bitesize\n- Wikipedia, the article on smartphones"),
        ("", f"\n\n{WORKS}"),
    ],
)
async def test_what_stands_around_an_essay_does_not_move_its_mark(built_in, sample, before, after):
    essay = sample("reference").strip()
    plain, framed = await built_in(essay, topic=TOPIC), await built_in(before + essay + after, topic=TOPIC)
    assert (framed.total, framed.flags, framed.corrections) == (plain.total, [], [])


async def test_the_title_under_a_name_block_is_found_and_earns_nothing(built_in, sample):
    result = await built_in(f"Amira Okafor\nMs. Lee\n\nPhones in School\n\n{sample('reference')}")
    assert result.title == "Phones in School"
    assert result.total == pytest.approx((await built_in(sample("reference"))).total, abs=0.001)


async def test_a_topic_line_under_a_name_is_the_topic(built_in, sample):
    result = await built_in(
        f"Name: Amira\nTopic: Explain how volcanoes form and why they erupt.\n\n{sample('reference')}"
    )
    assert (result.relevance_basis, result.flags) == ("topic", ["off_topic"])


@pytest.mark.parametrize(
    "opening",
    [
        "Dear Senator Lee,\n\n",
        "Mobile Phones\n\n",
        f"{TOPIC} ",
        "In 2019, my school banned phones in Year 9 lessons.\n\n",
    ],
)
def test_a_greeting_a_title_and_an_opening_sentence_stay(sample, opening):
    assert screen(opening + sample("reference"), TOPIC).set_aside == []


def test_prose_cannot_hide_under_a_heading_for_sources(sample):
    hidden = "and this is the rest of what i think about it becuase it is a thing that we all have to do in the end"
    assert hidden in screen(f"{sample('reference')}\nSources\n\nAnd so {hidden}", TOPIC).essay.text


async def test_full_width_marks_cost_nothing_and_get_one_note(built_in, sample):
    text = sample("reference").replace(", ", "，").replace(". ", "。")
    plain, wide = await built_in(sample("reference"), topic=TOPIC), await built_in(text, topic=TOPIC)
    assert wide.total == pytest.approx(plain.total, abs=0.002)
    assert [(each.quote.text, each.pattern) for each in wide.corrections] == [("phones，", "wide_marks")]


async def test_a_sound_essay_gets_a_school_mark_and_padding_or_misspelling_lowers_it(built_in, sample):
    topic = f"{TOPIC} Write 300 words."
    sound, padded, misspelt = [
        await built_in(sample(name), topic=topic) for name in ("sound", "sound-padded", "sound-misspelt")
    ]
    assert 13 <= 20 * sound.total <= 16
    assert padded.total <= sound.total and padded.next_steps[0].quote.text.startswith("Volcanic archipelagos")
    assert [aside.text for aside in padded.set_aside] == [sample("sound-padded")[len(sample("sound")) :].strip()]
    assert 20 * (sound.total - misspelt.total) >= 4


async def test_an_example_in_new_words_is_not_padding(built_in, sample):
    example = (
        "Think of a marriage. If the husband and the wife never listen to each other, they will soon be strangers in"
        " one house. It is the same for a coach and a team that will not pass the ball. They lose, and ask why."
    )
    text = sample("sound").replace("Secondly,", f"{example}\n\nSecondly,")
    assert (await built_in(text, topic=TOPIC)).set_aside == []


def test_a_name_block_is_found_above_an_essay_that_starts_in_lower_case(sample):
    essay = sample("sound-misspelt")
    assert screen(f"Amira Okafor\n12 January 2027\n\n{essay}").essay.text == screen(essay).essay.text
