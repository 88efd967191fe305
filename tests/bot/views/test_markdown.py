import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.markdown import markdown_blocks


def shown(markdown):
    return "\n\n".join("".join(span.text for span in block.spans) for block in markdown_blocks(markdown))


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("Plain.\n\nTwo\nlines.", "Plain.\n\nTwo\nlines."),
        ("## Title\n---\n> quoted *words*", "Title\n\nquoted words"),
        ("- a\n  - b\n- c\n\n3. x\n4. y", "• a\n   • b\n• c\n\n3. x\n4. y"),
        ("[your marks](https://example.org/a_b)", "your marks (https://example.org/a_b)"),
        (
            "<https://example.org> ![map](https://example.org/m.png)",
            "https://example.org map (https://example.org/m.png)",
        ),
        ("[it][1]\n\n[1]: https://example.org", "it (https://example.org)"),
        ("|a|b|\n|-|-|\n|1|2|", "a · b\n1 · 2"),
        (r"So $\frac{x^2}{3} \le 1$ and \(a_1 \times b_1\).", "So x²/3 ≤ 1 and a₁ × b₁."),
        ("It costs $5 and **then** $6, or $5-$10.", "It costs $5 and then $6, or $5-$10."),
        ("2*3*4 and snake_case_name, x < y & z", "2*3*4 and snake_case_name, x < y & z"),
        ("*So* 2*3*4 **Step 1**Add", "So 2*3*4 Step 1Add"),
        ("**重点：**先读题", "重点：先读题"),
        ("one<br>two <b>three</b>", "one\ntwo three"),
        ("```python\nx = a * b  # $1 *or* $2\n```", "x = a * b  # $1 *or* $2"),
        ("42.", "42."),
        ("-", "-"),
    ],
)
def test_no_markup_is_left_and_no_text_is_lost(markdown, text):
    assert shown(markdown) == text


def test_styles():
    (block,) = markdown_blocks("**a *b*** _c_ `d*e`")
    styled = [(span.text, span.style) for span in block.spans if span.text.strip()]
    assert styled == [("a ", "bold"), ("b", "bold"), ("c", "italic"), ("d*e", "code")]


@given(st.lists(st.sampled_from([*"*_`$[]()|>#-\\\n ", "**", "word", "1.", "```", r"\frac"]), max_size=30).map("".join))
def test_any_text_gives_something_to_send_and_hides_no_link(text):
    blocks = markdown_blocks(f"start {text}")
    assert "start" in shown(f"start {text}")
    assert all(span.text and span.url is None for block in blocks for span in block.spans)
