import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.grading.manuscript import Manuscript, count_words
from agents.grading.quotations import Finder
from agents.grading.screening import screen


@given(st.text() | st.text("ab .-\n\r\t“é\u0301\u200b#*中。"))
def test_any_text_is_screened_and_leads_back_to_its_source(text):
    essay = screen(text).essay
    sources = list(zip(essay.starts, essay.ends, strict=True))
    assert len(sources) == len(essay.text) and sources == sorted(sources)
    assert all(essay.quote(*span).text in text for span in essay.sentences)


@pytest.mark.parametrize("width", [50, 72, 100])
def test_wrapped_lines_are_joined_and_paragraphs_kept(essay, width):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in essay.split("\n\n"))
    assert Manuscript.of(wrapped).text == essay.replace("\n\n", "\n")


def test_wrapped_chinese_gains_no_spaces():
    text = "我认为学校应该禁止使用手机，因为手机会影响学习，也会让同学之间的交流变少。" * 3
    assert Manuscript.of(textwrap.fill(text, 30)).text == text
    assert count_words("我爱 school life") == 4


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("# Phones at School", "Phones at School"),
        ("Title: No phones.", "No phones."),
        ("Should we ban phones?", "Should we ban phones?"),
        ("我的家乡", "我的家乡"),
        ("Dear Senator", ""),
        ("Name: Ana Silva", ""),
        ("12/03/2026", ""),
        ("Phones are bad.", ""),
    ],
)
def test_titles(essay, line, title):
    assert Manuscript.of(f"{line}\n{essay}").title == title


@pytest.mark.parametrize(
    ("quotation", "found"),
    [
        ("It's a cat", "It’s a\r\ncat"),
        ('"it is NOT a dog."', "it is not a dog"),
        ("It's a cat ... a dog", "It’s a\r\ncat; it is not a dog"),
        ("影响学习", "影响学习"),
        ("it is a dog", None),
        ("og", None),
        ("...", None),
        ("a ... a", None),
    ],
)
def test_quotations(quotation, found):
    quote = Finder(Manuscript.of("It’s a\r\ncat; it is not a dog. 手机会影响学习。")).find(quotation)
    assert (quote and quote.text) == found


def test_a_refrain_is_kept_but_padding_is_not(essay):
    refrain = "We all deserve a quiet place to learn."
    assert screen(f"{refrain} {essay} {refrain}").set_aside == []
    sentences = essay.replace("\n\n", " ").removesuffix(".").split(". ")
    padded = screen(f"{essay} {'. '.join(reversed(sentences))}.")
    assert (padded.flags, padded.essay.text) == (["repeated_text"], Manuscript.of(essay).text)
