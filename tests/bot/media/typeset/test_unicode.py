import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.media.typeset.unicode import to_unicode


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"A pen costs $5. Find $\frac{1}{2} \times 3$.", "A pen costs $5. Find 1/2 × 3."),
        (r"$x^2-9 \le 10^{-3}$", "x² − 9 ≤ 10⁻³"),
        (r"$\frac{x+1}{2x}$, $\frac{2}{3}x$, $2\frac{1}{3}$", "(x + 1)/(2x), (2/3)x, 2 1/3"),
        (r"$\frac{1}{2} \div \frac{3}{4}$", "1/2 ÷ (3/4)"),
        (r"$\frac{\frac{1}{2}}{3}$", "(1/2)/3"),
        (r"$3\sqrt{3}$, $\sqrt{x+1}$, $\sqrt{2}x$, $\sqrt[3]{8}$", "3√3, √(x + 1), (√2)x, ∛8"),
        (r"$]-\infty;-1{,}5[ \cup \left[2\,;\,3\right[$", "]−∞ ; −1,5[ ∪ [2 ; 3["),
        (r"$u_{n+1}=2^{q}$", "uₙ₊₁ = 2^q"),
        (r"$\begin{cases}x+y=3\\x-y=1\end{cases}$", "{ x + y = 3 ; x − y = 1 }"),
        (r"$\overrightarrow{AB}\begin{pmatrix}1\\-2\end{pmatrix}$", "vec(AB)(1 ; −2)"),
        (r"$x \in \mathbb{R}$, $90^\circ$", "x ∈ ℝ, 90°"),
        (r"$\unknown{x} \le 2$", r"\unknown{x} ≤ 2"),
        ("**Bold** 2*3*4\n- one\n\n|a|b|\n|---|---|\n|-|+|", "Bold 2*3*4\n• one\n\na | b\n- | +"),
        ("```python\nif x:\n    y = $1$\n```", "if x:\n    y = $1$"),
    ],
)
def test_reads_as_it_would_be_typed(markdown, text):
    assert to_unicode(markdown) == text


@given(st.text(alphabet=st.characters(categories=["L", "N"]), min_size=1))
def test_plain_words_are_untouched(words):
    assert to_unicode(words) == words


@pytest.mark.parametrize(
    "unit", ["$", "$5 ", r"\(", r"\[", "$$x", "*a ", "|", "$((((x))))$", r"\begin{a}", "|a|b|\nx\n", "`"]
)
def test_long_messages_stay_quick(unit):
    started = time.process_time()
    to_unicode(unit * (8000 // len(unit)))
    assert time.process_time() - started < 0.25


def test_deep_nesting_is_text():
    for formula in ("(" * 900 + "x" + ")" * 900, r"\frac{1}{" * 12 + "x" + "}" * 12, "x^{" * 400):
        assert "x" in to_unicode(f"${formula}$")
