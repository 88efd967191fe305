import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bot
from bot.adapters.discord.layout import layout
from bot.adapters.discord.markup import length, render
from bot.messages import Reply, Span, bold, button, code, italic, link, paragraph, preformatted, quote, row
from tests.fakes.discord_markdown import shown, styled

LOOKS_LIKE_MARKUP = [
    "# Heading",
    "### Heading",
    "-# small print",
    "- item",
    "  * item",
    "+ item",
    "7. item",
    "> quoted",
    ">>> quoted",
    "[your mark](https://example.org/x)",
    "||spoiler||",
    "~~struck~~ __under__ _slanted_",
    "2*3*4 and 2**3**4",
    "@everyone @here <@123> <@&123> <#123> </grade:123>",
    "<t:1700000000:R>",
    ":smile: <:party:123>",
    "`code` and ```py\nblock\n```",
    "\\frac{1}{2} \\* \\",
    "https://example.org/a_b_c*d*",
]
STYLES = ["plain", "bold", "italic", "code", "preformatted", "quote", "link"]

fragments = st.sampled_from([*LOOKS_LIKE_MARKUP, *"*_`~|\\<>[]()#-.:@ \n1a", "``", "\n\n", "everyone", "👩‍🏫", "é中"])
texts = st.lists(fragments | st.text(st.characters(exclude_categories=["C"]), max_size=3), max_size=6).map("".join)
spans = st.builds(Span, text=texts, style=st.sampled_from(STYLES), url=st.just("https://example.org/a_(b)"))


def inked(spans):
    return [(character, span.style) for span in spans for character in span.text if not character.isspace()]


def read_back(markdown):
    """Web addresses become links to themselves, which is no change of style."""
    return [
        (character, "+".join(style for style in styles if style != "address") or "plain")
        for character, styles in styled(markdown)
        if not character.isspace()
    ]


@pytest.mark.parametrize("text", LOOKS_LIKE_MARKUP)
@pytest.mark.parametrize("style", STYLES)
def test_text_stays_text(text, style):
    span = Span(text=f"{text}\n{text}", style=style, url="https://example.org/")
    assert shown(render([span])) == span.text
    assert read_back(render([span])) == inked([span])


@pytest.mark.parametrize("text", LOOKS_LIKE_MARKUP)
def test_the_reader_would_notice_unescaped_text(text):
    assert read_back(text) != inked([Span(text=text)])


@settings(max_examples=400)
@given(st.lists(spans, max_size=5))
def test_every_character_reads_back_in_its_own_style(spans):
    assert read_back(render(spans)) == inked(spans)


@given(st.lists(spans.filter(lambda span: span.style != "quote"), max_size=5))
def test_white_space_is_kept(spans):
    assert shown(render(spans)) == "".join(span.text for span in spans)


@settings(max_examples=30)
@given(st.lists(st.tuples(spans, st.integers(1, 120)), max_size=4))
def test_every_part_fits_and_nothing_is_lost(repeated):
    spans = [span.model_copy(update={"text": span.text * times}) for span, times in repeated]
    messages = [render(part.spans) for part in layout(Reply((paragraph(spans),)))]
    assert all(message.strip() and length(message) <= 2000 for message in messages)
    assert [pair for message in messages for pair in read_back(message)] == inked(spans)


def test_ordinary_text_is_left_readable():
    spans = paragraph(bold("Mark: 14/20 "), italic("well done"), " (3 - 1 = 2). See ", code("x^2")).spans
    assert render(spans) == "**Mark: 14/20** *well done* (3 - 1 = 2). See `x^2`"
    assert render(quote("one\n\ntwo").spans) == "> one\n> \n> two"
    assert render(preformatted("py\n a  b").spans) == "```\npy\n a  b\n```"


def test_links():
    assert render([link("Open-Meteo", "https://open-meteo.com/")]) == "[Open-Meteo](<https://open-meteo.com/>)"
    assert render([Span(text="See https://example.org/a_b.")]) == "See <https://example.org/a_b>."
    assert render([link("here", "javascript:alert(1)"), link(" there", "https://example.org/" + "a" * 3000)]) == (
        "here there"
    )


def test_a_long_reply_splits_at_paragraphs():
    blocks = [paragraph(bold(f"Point {number} 🎓"), " " + "Some *starred* words 👩‍🏫. " * 12) for number in range(30)]
    parts = layout(Reply(tuple(blocks)))
    assert len(parts) > 4
    assert all(re.match(r"\*\*Point \d+ 🎓\*\*", render(part.spans)) for part in parts)


def test_buttons_keep_within_five_rows_of_five():
    buttons = [button(str(number), "pick", number) for number in range(33)]
    parts = layout(Reply((paragraph("Choose"), row(*buttons))))
    assert [[len(buttons) for buttons in part.buttons] for part in parts] == [[5, 5, 5, 5, 5], [5, 3]]
    assert [pressed for part in parts for buttons in part.buttons for pressed in buttons] == buttons


def test_layout_needs_no_discord_library():
    program = "import sys, bot.adapters.discord.layout; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=Path(bot.__file__).parent.parent).returncode == 0
