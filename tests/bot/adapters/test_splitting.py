from hypothesis import given
from hypothesis import strategies as st

from bot.adapters.splitting import split
from bot.messages import File, Paragraph, Reply, Span, bold, button, paragraph, row

FAMILY = "👨‍👩‍👧"
spans = st.builds(Span, text=st.text("ab .\n好😀\u0301"), style=st.sampled_from(["plain", "bold", "code"]))


def parts_of(*blocks, limit=20):
    return split(Reply(blocks), lambda spans: sum(len(span.text) for span in spans) <= limit, most_button_rows=2)


def styled_letters(spans):
    return [(letter, span.style) for span in spans for letter in span.text if not letter.isspace()]


@given(st.lists(st.lists(spans, max_size=6), max_size=6), st.integers(1, 40))
def test_every_part_fits_and_no_letter_or_style_is_lost(paragraphs, limit):
    parts = parts_of(*(Paragraph(tuple(spans)) for spans in paragraphs), limit=limit)
    assert all(0 < len(part.text.strip()) <= len(part.text) <= limit for part in parts)
    sent = styled_letters(span for part in parts for span in part.spans)
    assert sent == styled_letters(span for spans in paragraphs for span in spans)


def test_cuts_fall_at_paragraphs_before_words():
    parts = parts_of(paragraph("one two"), paragraph(bold("three four five six seven")))
    assert [part.text for part in parts] == ["one two", "three four five six", "seven"]


def test_emoji_and_flags_stay_whole():
    assert {part.text for part in parts_of(paragraph(FAMILY * 6), limit=12)} == {FAMILY * 2}
    assert {part.text for part in parts_of(paragraph("🇫🇷" * 6), limit=5)} == {"🇫🇷" * 2}


def test_files_keep_their_place_and_buttons_come_last():
    rows = [row(button(str(number), "go")) for number in range(3)]
    parts = parts_of(paragraph("before"), *rows, File(name="a.pdf"), paragraph("after"))
    assert [(part.text, len(part.files), len(part.buttons)) for part in parts] == [
        ("before", 0, 0),
        ("", 1, 0),
        ("after", 0, 2),
        ("…", 0, 1),
    ]
