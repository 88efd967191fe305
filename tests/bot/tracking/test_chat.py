import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.media.essays import Writing
from bot.tracking.chat import ChatRequest


def user(content):
    return {"role": "user", "content": content}


@pytest.mark.parametrize(
    ("fields", "topic"),
    [
        ({"input": "An essay."}, ""),
        ({"input": [user([{"type": "input_text", "text": "An essay."}])], "custom_inputs": {"topic": "Cats"}}, "Cats"),
        ({"messages": [user("Sujet : Cats\nAn essay.")]}, "Cats"),
        ({"messages": [{"role": "system", "content": "Topic: Cats"}, user("An essay.")]}, "Cats"),
        ({"messages": [{"role": "system", "content": "You are helpful."}, user("An essay.")]}, ""),
        ({"messages": [user("Topic: Cats\nA draft."), {"role": "assistant"}, user("An essay.")]}, "Cats"),
    ],
)
def test_the_essay_is_the_last_user_message(fields, topic):
    assert ChatRequest.read(fields).writing() == Writing("An essay.", topic)


@pytest.mark.parametrize("name", ["max_tokens", "max_completion_tokens", "max_output_tokens"])
def test_each_name_for_the_token_limit_is_read(name):
    assert ChatRequest.read({"input": "x", "max_output_tokens": None, name: 50}).max_tokens == 50


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "either `input` or `messages`"),
        ({"messages": []}, "no essay"),
        ({"input": "diary", "temperature": 3}, "temperature"),
        ({"input": "diary", "max_tokens": 0}, "max_tokens"),
        ({"input": "diary", "custom_inputs": {"topics": "x"}}, "custom_inputs.topics"),
        ({"input": [user([{"type": "input_image"}])]}, "Only text"),
        ({"input": "diary " * 50_000}, "shorter"),
    ],
)
def test_a_bad_request_is_refused_without_quoting_it(fields, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        ChatRequest.read(fields).writing()
    assert "diary" not in str(refusal.value)


NAMES = st.sampled_from(["input", "messages", "role", "content", "text", "custom_inputs", "topic", "temperature"])
VALUES = st.recursive(
    st.none() | st.floats() | st.text() | st.just("user"), lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner)
)


@given(st.dictionaries(NAMES, VALUES))
def test_any_json_is_read_or_refused(fields):
    try:
        assert isinstance(ChatRequest.read(fields).writing().text, str)
    except Refusal as refusal:
        assert str(refusal)
