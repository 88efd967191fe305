import pytest

from agents.exercise.notation.markdown import formula_faults, parse_markdown


def formulas(markdown):
    lines = (line for block in parse_markdown(markdown) for row in block.rows for line in row)
    return [piece.text for line in lines for piece in line if piece.style in ("formula", "display")]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (r"A pen costs $5. Work out $\frac{1}{2} \times 3$.", [r"\frac{1}{2} \times 3"]),
        ("$2x$ pens cost $5", ["2x"]),
        ("From $5 to $10, or $5-$10, or $5/$6", []),
        ("It costs $5 ($x$ each)", ["x"]),
        ("Pay $5, $x$ times", ["x"]),
        ("Un stylo coûte 5 $, deux coûtent 10 $. Calculer $x$.", ["x"]),
        ("5$ et 6$", []),
        ("$2x^2-8=$ ____ and $3+4 = $…", ["2x^2-8=", "3+4 ="]),
        ("价格是$5，求$x$。", ["x"]),
        (r"\$5 and $\$3 + x$", [r"\$3 + x"]),
        ("$ x + 1 $ and $3abc$", ["x + 1", "3abc"]),
        (r"$2 \text{ apples and pears}$", [r"2 \text{ apples and pears}"]),
        (r"\(a\) \[b\] $$c$$", ["a", "b", "c"]),
        ("`$x$`", []),
        ("|$|x|$|$y$|\n|---|---|", ["|x|", "y"]),
    ],
)
def test_formulas_are_told_from_prices(markdown, expected):
    assert formulas(markdown) == expected


@pytest.mark.parametrize(
    "formula",
    [
        r"\input{notes}",
        r"\frac{1}",
        "{x",
        "x}",
        r"\left(x",
        "x^2^3",
        r"\begin{tikzpicture}x\end{tikzpicture}",
        "{" * 99,
    ],
)
def test_what_will_not_typeset_is_named(formula):
    (fault,) = formula_faults(f"See ${formula}$.")
    assert "will not typeset" in fault


def test_latex_without_dollars_is_a_fault():
    assert formula_faults(r"Calculate \frac{1}{2}.") == [r"`\frac` stands outside a pair of $ signs."]


def test_a_quotation_and_a_lettered_list_lose_their_markers():
    (block,) = parse_markdown("> A source\n- A. France\n- plain")
    assert [row[0][0].text for row in block.rows] == ["A source", "A. France", "• plain"]
