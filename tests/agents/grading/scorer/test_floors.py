"""Short texts, which are outside what the scorer was fitted on."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.grading.scorer.features import length_features
from agents.grading.scorer.weights import overall, shipped_weights

ORGANISED = (
    "Schools should require uniforms for two reasons. First, uniforms make pupils more equal, because nobody can be"
    " judged by the price of their clothes. For example, my cousin stopped being teased when her school introduced "
    "them. Second, they save time in the morning, so pupils arrive calmer and ready to learn. However, some people "
    "argue that uniforms limit self-expression. This is a fair point, but pupils can still express themselves "
    "through art, sport and ideas. In conclusion, uniforms make school fairer and simpler, and every school should "
    "adopt them."
)
PLAIN = (
    "I think school should start later. Most teenagers go to bed late and wake up tired, so they cannot focus in "
    "their first lesson. My brother often falls asleep on the bus. A later start would give us more rest, and we "
    "would learn more. Some parents worry about getting to work on time, but schools could open the library early. "
    "A small change to the timetable would make everyone happier."
)


async def test_a_short_organised_answer_reaches_level_1_throughout(built_in):
    result = await built_in(ORGANISED, topic="Should schools require uniforms?")
    assert result.total > 0.35 and not result.flags
    assert all(criterion.level >= 1 for criterion in result.criteria)


async def test_a_sound_paragraph_without_signposts_is_above_level_0(built_in):
    result = await built_in(PLAIN, topic="Should school start later?")
    assert all(criterion.level > 0.5 for criterion in result.criteria)
    assert result.total < (await built_in(ORGANISED)).total


@pytest.mark.parametrize(
    "text",
    [
        "Uniforms is bad. I dont like them becuase they are ugly.",
        "I think uniforms are bad and nobody likes them. They are ugly and boring and I do not want to wear one.",
        "First, however, this is bad because, for example, it is. Therefore, in conclusion, this could be bad.",
    ],
)
async def test_two_weak_sentences_stay_low(built_in, text):
    assert (await built_in(text, topic="School uniforms")).total < 0.2


@given(st.fixed_dictionaries({name: st.floats(-3, 3) for name in shipped_weights().features}))
def test_more_words_of_the_same_quality_never_lower_the_total(deviations):
    weights = shipped_weights()
    quality = {name: max(0, row["mean"] + deviations[name] * row["spread"]) for name, row in weights.features.items()}
    totals = [overall(weights.estimate(quality | length_features(words))) for words in range(5, 1000, 15)]
    assert all(0 <= shorter <= longer + 1e-9 <= 1 + 1e-8 for shorter, longer in pairwise(totals))


async def test_advice_does_not_ask_for_what_is_already_there(built_in):
    steps = (await built_in(ORGANISED)).next_steps
    assert not any(step.quote.text.startswith(("First, uniforms", "In conclusion")) for step in steps)
