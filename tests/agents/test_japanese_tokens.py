from hypothesis import given, settings
from hypothesis import strategies as st

from agents.japanese_tokens import look_up, tokenize


def test_a_word_has_its_reading_and_its_dictionary_form():
    token = tokenize("雨だ。\nパンを食べた")[-2]
    assert (token.text, token.start, token.kana, token.lemma, token.kind[0]) == ("食べ", 7, "たべ", "食べる", "動詞")


def test_every_reading_of_a_spelling_is_found():
    assert {"よ", "よる"} <= {entry.kana for entry in look_up("夜")}


def test_text_longer_than_the_library_takes_is_read_whole():
    assert tokenize("山と川" * 7000)[-1].end == 21000


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("雨がふる。\n ㍿…ｶﾞ😀ー") | st.characters(), max_size=30))
def test_tokens_cover_the_text(text):
    tokens = tokenize(text)
    assert "".join(token.text for token in tokens) == text
    assert all(text[token.start : token.end] == token.text for token in tokens)
