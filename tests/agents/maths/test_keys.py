import pytest

from agents.maths.checks import answer_latex, check_answer, verify_key
from agents.maths.schema import Task

# text, kind, locale, the right key, wrong keys
PLAIN = [
    (
        r"Calculer $\frac{2}{3}+\frac{1}{4}$.",
        "lowest_terms",
        "fr",
        r"\frac{11}{12}",
        [r"\frac{3}{7}", "0,92", r"\frac{22}{24}"],
    ),
    ("Calculer 3/4 + 1/2", "equivalent", "fr", "5/4", ["4/6", "3/4+1/2"]),
    ("**1.** Calculer $A = 2{,}5 \\times 4 - 3$ (2 points)", "equivalent", "fr", "A=7", ["2,5", "sept"]),
    ("Évaluer $2x^2-1$ pour $x=-3$.", "equivalent", "fr", "17", ["-19", "35"]),
    ("Work out $7 - 2 \\times 3 = ?$", "equivalent", "en", "1", ["15"]),
    ("Développer et réduire $(2x-3)^2$.", "reduced", "fr", "4x^2-12x+9", ["4x^2-9", "(2x-3)^2", "4x^2-6x-6x+9"]),
    ("Soit $f(x)=(x+1)(x-2)$. Développer $f(x)$.", "equivalent", "fr", "x^2-x-2", ["x^2-2", "(x-2)(x+1)"]),
    ("Factorise fully \\(2x^2-18\\).", "factored", "en", "2(x-3)(x+3)", ["2(x^2-9)", "2(x-3)^2", "2x^2-18"]),
    ("À l'aide d'une identité remarquable, factoriser $$x^2-9$$", "equivalent", "fr", "(x-3)(x+3)", ["x^2-9"]),
    (r"Simplifier $\sqrt{75}$.", "equivalent", "fr", r"5\sqrt{3}", [r"3\sqrt{5}", r"\sqrt{75}"]),
    (r"Simplify $\frac{x^2-1}{x+1}$.", "equivalent", "en", "x-1", ["x+1", r"\frac{x^2-1}{x+1}"]),
    ("Donner la forme canonique de $2x^2-4x+5$.", "completed_square", "fr", "2(x-1)^2+3", ["2(x-1)^2+4"]),
    ("Écrire $0{,}0042$ en notation scientifique.", "scientific", "fr", r"4,2\times10^{-3}", [r"42\times10^{-4}"]),
    (r"Résoudre dans $\mathbb{R}$ l'équation $x^2=9$.", "set", "fr", r"\{-3;3\}", ["3", r"\{3\}", r"\emptyset"]),
    ("Solve $3x+1=7$ for $x$.", "equivalent", "en", "x=2", ["x=3", "-2", "999"]),
    ("Solve $x^2+1=0$.", "set", "en", r"\emptyset", [r"\{-1,1\}"]),
    ("Résoudre $x(x-2)=0$.", "set", "fr", "x=0 ou x=2", ["2"]),
    (r"Résoudre $\frac{x^2-1}{x-1}=2$.", "set", "fr", r"\emptyset", ["1"]),
    (r"Résoudre l'inéquation $-2x+1 \leq 5$.", "interval", "fr", r"[-2;+\infty[", [r"]-\infty;-2]", r"]-2;+\infty["]),
    ("Solve $(x-1)(x+2)>0$.", "interval", "en", "x<-2 or x>1", ["(-2,1)"]),
    (r"Résoudre le système $\begin{cases}x+y=5\\x-y=1\end{cases}$", "tuple", "fr", "(3;2)", ["(2;3)"]),
    ("Solve the simultaneous equations $y=2x$ and $x+y=6$.", "tuple", "en", "x=2, y=4", ["x=4, y=2"]),
    (r"Comparer $\frac{2}{3}$ et $\frac{3}{4}$.", "choice", "fr", r"\frac34>\frac23", [">", r"\frac23>\frac34", "2/3"]),
    ("Soit $f(x)=x^2-3x$. Calculer $f(-2)$.", "equivalent", "fr", "10", ["-2", "2"]),
    (r"Soit $f : x \mapsto 2x-1$. Calculer l'image de 3 par $f$.", "equivalent", "fr", "5", ["2"]),
    ("Soit $f(x)=2x-1$. Déterminer l'antécédent de $3$ par $f$.", "set", "fr", "2", ["5"]),
    ("Let $f(x)=2x-1$. Solve $f(x)=7$.", "set", "en", "4", ["13"]),
    ("Soit $f(x)=x^3-2x$. Calculer $f'(x)$.", "equivalent", "fr", "3x^2-2", ["x^3-2x", "3x^2"]),
    (
        r"Soit $A(1;2)$ et $B(4;6)$. Calculer les coordonnées de $\overrightarrow{BA}$.",
        "tuple",
        "fr",
        "(-3;-4)",
        ["(3;4)"],
    ),
    ("Soit $A(1;2)$, $B(4;6)$ et $C(0;0)$. Calculer $AB$.", "equivalent", "fr", "5", ["25"]),
    ("Find the midpoint of $A(1,2)$ and $B(4,6)$.", "tuple", "en", "(2.5,4)", ["(1.5,2)"]),
    ("Find the equation of the line through $A(0,1)$ and $B(2,5)$.", "equation", "en", "y=2x+1", ["y=2x-1"]),
    ("Find the median of 7, 1, 4, 10.", "equivalent", "en", "5.5", ["2.5", "4"]),
    ("Calculer la moyenne de la série.\n\n|Note|8|12|\n|-|-|-|\n|Effectif|1|3|", "equivalent", "fr", "11", ["10"]),
    ("Calculer le PGCD de $84$ et $36$.", "equivalent", "fr", "12", ["6"]),
    (r"Calculer $\frac{2}{3}$, arrondi au centième.", "decimal", "fr", "0,67", ["0,66", "0,7"]),
    (
        r"Écrire $\sqrt{72}$ sous la forme $a\sqrt{b}$, où $b$ est entier.",
        "reduced",
        "fr",
        r"6\sqrt2",
        [r"3\sqrt8", "6"],
    ),
    ("Write $x^2+4x+1$ in the form $(x+a)^2+b$.", "equivalent", "en", "(x+2)^2-3", ["(x+2)^2-2", "x^2+4x+1"]),
    ("Find $x$ if $2x+1=7$.", "equivalent", "en", "3", ["4", "2x=6"]),
    (r"$3 \times 4 = ?$", "equivalent", "en", "12", ["11"]),
    ("Write $0.75$ as a fraction.", "equivalent", "en", "3/4", ["3/5", "0.75"]),
    ("解方程 $2x+1=5$。", "set", "en", "2", ["3"]),
    ("$x^2-4$ を因数分解しなさい。", "factored", "en", "(x-2)(x+2)", ["(x-2)^2"]),
]


@pytest.mark.parametrize(("text", "kind", "locale", "right", "wrong"), PLAIN)
def test_plain_wording_is_checked_from_the_text_whatever_the_task(text, kind, locale, right, wrong):
    check = verify_key(text, right, kind, locale)
    assert check.status == "passed", check.reason
    for key in wrong:
        for task in (None, Task(operation="evaluate", formulas=[key]), Task(operation="word_problem", formulas=[key])):
            assert verify_key(text, key, kind, locale, task).status == "failed", key


@pytest.mark.parametrize(
    ("text", "key", "operation", "formulas"),
    [
        ("Calculer le double de $3+4$.", "7", "evaluate", ["3+4"]),
        ("Un carré a pour côté $3+4$. Calculer son aire.", "7", "evaluate", ["3+4"]),
        ("Calculer $3+4$. Ajouter un au résultat.", "7", "evaluate", ["3+4"]),
        ("Calculer $3+4$ puis $5+6$.", "7", "evaluate", ["3+4"]),
        ("Calculer $2(3+4)$.", "7", "evaluate", ["3+4"]),
        ("Find the positive solution of $x^2=9$.", r"\{-3,3\}", "solve", ["x^2=9"]),
        (r"Résoudre dans $\mathbb{N}$ l'équation $x^2=9$.", r"\{-3;3\}", "solve", ["x^2=9"]),
        ("Résoudre $x^2=9$ sur $[0;5]$.", r"\{-3;3\}", "solve", ["x^2=9"]),
        ("Tom has 3 bags of 4 apples. How many apples has he?", "7", "word_problem", ["3+4"]),
        ("Soit $A=2+3$ et $B=A+1$. Calculer $A$.", "6", "evaluate", ["2+3+1"]),
        ("Soit $f(x)=2x$. Calculer $g(3)$.", "6", "image", ["f(x)=2x"]),
        ("Soit $A(1;2)$ et $B(4;6)$. Calculer la distance $OB$.", "5", "distance", ["A(1;2)", "B(4;6)"]),
        ("Zoé obtient 4, 8 et 9, puis un 15. Calculer la moyenne.", "7", "mean", ["4", "8", "9"]),
    ],
)
def test_a_wrong_key_does_not_pass_on_a_task_that_agrees_with_it(text, key, operation, formulas):
    assert verify_key(text, key, "equivalent", "fr", Task(operation=operation, formulas=formulas)).status != "passed"


STORY = "Zoé révise pour demain. Factoriser $x^2-25$."


def test_a_task_vouches_for_wording_that_is_not_plain():
    task = Task(operation="factorise", formulas=["x^2 - 25"])
    assert verify_key(STORY, "(x-5)(x+5)", "factored", "fr", task).status == "passed"
    assert verify_key(STORY, "(x-5)(x+5)", "factored", "fr").status == "unchecked"
    assert verify_key(STORY, "(x-5)^2", "factored", "fr").status == "failed"


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (Task(operation="factorise", formulas=["x^2-16"]), "does not show"),
        (Task(operation="expand", formulas=["x^2-25"]), "wording asks for `factorise`"),
        (Task(operation="factorise", formulas=["x^^2"]), "cannot be read"),
        (Task(operation="factorise"), "lacks"),
    ],
)
def test_the_corrector_is_told_what_is_wrong_with_a_task(task, reason):
    check = verify_key(STORY, "(x-5)(x+5)", "factored", "fr", task)
    assert check.status == "failed"
    assert reason in check.reason


def test_the_arithmetic_of_a_word_problem_is_checked():
    text, task = "A pen costs $5. What do 3 pens cost?", Task(operation="word_problem", formulas=[r"3\times5"])
    assert verify_key(text, "15", "equivalent", "en", task).status == "unchecked"
    assert verify_key(text, "18", "equivalent", "en", task).expected == "15"


@pytest.mark.parametrize(
    ("text", "key", "kind"),
    [
        ("En quelle année a eu lieu la prise de la Bastille ?", "1789", "equivalent"),
        ("Que s'est-il passé en 1789 ?", "La Révolution française", "choice"),
        ("Quel traité est signé en 1919 ?", "Le traité de Versailles", "equivalent"),
        ("Quel roi règne de 1643-1715 ?", "Louis XIV", "choice"),
        ("What is 1984?", "A novel by George Orwell", "choice"),
        (r"Démontrer que $\sqrt{2}$ est irrationnel.", "Par l'absurde.", "choice"),
        (r"Quel est le signe de $3-\pi$ ?", "négatif", "choice"),
        (r"Soit $f(x)=\sqrt{x-1}$. Déterminer l'ensemble de définition de $f$.", r"[1;+\infty[", "interval"),
        ("Déterminer une primitive de $f(x)=2x$.", "x^2", "equivalent"),
        (r"Find the limit of $\frac{1}{n}$.", "0", "equivalent"),
        ("Calculer $9^{9^{9^9}}$.", "1", "equivalent"),
    ],
)
def test_what_code_cannot_work_out_is_unchecked(text, key, kind):
    assert verify_key(text, key, kind, "fr").status == "unchecked"


def test_the_wording_tightens_a_loose_kind():
    assert verify_key("Factorise $x^2-1$.", "(x-1)(x+1)", "equivalent", "en").kind == "factored"


def test_a_question_that_divides_by_zero_fails():
    assert verify_key(r"Calculer $\frac{1}{2-2}$.", "0", "equivalent", "fr").status == "failed"


@pytest.mark.parametrize(
    "answer", ["3√2/2", "]-∞;1,5]U]2;+∞[", "S={-1;3}", "2*3^x", "x<=2 ou x>3", "(1/2;-3)", "2x(x-1)²"]
)
def test_a_typeset_answer_reads_back_the_same(answer):
    assert check_answer(answer_latex(answer, "fr"), answer, "equivalent", "fr").correct


def test_prose_is_not_typeset():
    assert answer_latex("Louis XIV", "fr") is None
    assert answer_latex("oui", "fr") is None


@pytest.mark.parametrize("name", ["N", "IN", "$N$", "ℕ", "$ℕ$", r"$\N$", r"$\mathbf{N}$", r"\(\mathbb N\)"])
@pytest.mark.parametrize("task", [None, Task(operation="solve", formulas=["x^2=9"])])
@pytest.mark.parametrize("key", [r"\{-3;3\}", r"\{3\}"])
def test_an_equation_in_another_set_than_the_reals_is_unchecked(name, task, key):
    assert verify_key(f"Résoudre dans {name} l'équation $x^2=9$.", key, "set", "fr", task).status == "unchecked"
