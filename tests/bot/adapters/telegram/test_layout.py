import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from bot.adapters.telegram.layout import entities, layout
from bot.messages import Paragraph, Reply, Span, bold, button, link, paragraph, quote, row
from tests.fakes.telegram_rules import check_text, covered, pinged

STYLES = ["plain", "bold", "italic", "code", "preformatted", "quote", "link"]
URLS = [None, "https://example.org/a", "tg://user?id=1", "not a link"]
BITS = ["word ", "\n\n", "\n", "😀", "👩‍👩‍👧", "诗。", "@", "pupil_1", " @everyone ", "*_`<b>", "é", " "]
texts = st.builds(
    lambda bits, times: "".join(bits) * times,
    st.lists(st.sampled_from(BITS) | st.text(max_size=3), max_size=6),
    st.sampled_from([1, 1, 1, 20, 300]),
)
spans = st.builds(Span, text=texts, style=st.sampled_from(STYLES), url=st.sampled_from(URLS))
replies = st.lists(st.lists(spans, max_size=5).map(lambda some: Paragraph(tuple(some))), max_size=4)


def solid(text):
    return "".join(text.split())


@given(replies)
def test_every_part_is_valid_pings_nobody_and_nothing_is_lost(paragraphs):
    parts = layout(Reply(tuple(paragraphs)))
    for part in parts:
        check_text(part.text, entities(part.spans), 4096)
        assert not pinged(part.text, entities(part.spans))
    written = "".join(span.text for block in paragraphs for span in block.spans)
    assert solid("".join(part.text for part in parts)) == solid(written)


@given(st.lists(spans, max_size=8))
def test_bold_covers_exactly_the_bold_text(some):
    some = [span.model_copy(update={"text": span.text.replace("@", "")}) for span in some]
    shown = [
        covered(part.text, entity)
        for part in layout(Reply((Paragraph(tuple(some)),)))
        for entity in entities(part.spans)
        if entity["type"] == "bold"
    ]
    assert solid("".join(shown)) == solid("".join(span.text for span in some if span.style == "bold"))


@given(st.lists(st.integers(1, 30), min_size=1, max_size=30))
def test_keyboards_fit_and_keep_every_button(widths):
    rows = [row(*(button("x", "b", number, at) for at in range(width))) for number, width in enumerate(widths)]
    parts = layout(Reply((paragraph("Choose"), *rows)))
    assert all(sum(map(len, part.buttons)) <= 100 and max(map(len, part.buttons)) <= 8 for part in parts)
    assert [key for part in parts for keys in part.buttons for key in keys] == [k for r in rows for k in r.buttons]


def test_many_short_styles_are_split_at_the_cap_of_entities():
    parts = layout(Reply(tuple(paragraph(bold(str(number)), " ok") for number in range(250))))
    assert [len(entities(part.spans)) for part in parts] == [100, 100, 50]


def test_a_mention_is_code_even_across_styles():
    block = paragraph("😀 ", bold("hi @ann"), "_b, ", link("x", "tg://user?id=1"), quote(" @bob").spans, " a@b.org")
    text = "".join(span.text for span in block.spans)
    assert [(entity["type"], covered(text, entity)) for entity in entities(block.spans)] == [
        ("bold", "hi "),
        ("code", "@ann"),
        ("code", "_b"),
        ("blockquote", " @bob"),
        ("code", "@bob"),
    ]


def test_the_layout_loads_no_platform_library():
    probe = "import sys, bot.adapters.telegram.layout; sys.exit(bool({'telegram', 'aiohttp'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
