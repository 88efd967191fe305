"""The LaTeX commands that a formula may use. Anything else is shown as text."""


def _table(entries: str) -> dict[str, str]:
    words = entries.split()
    return dict(zip(words[::2], words[1::2], strict=True))


SYMBOLS = _table(r"""
    alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ
    mu μ nu ν xi ξ pi π rho ρ varrho ϱ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω
    times × div ÷ cdot ⋅ pm ± mp ∓ ast ∗ star ⋆ circ ∘ bullet • oplus ⊕ otimes ⊗ cup ∪ cap ∩ setminus ∖ backslash ∖
    smallsetminus ∖ land ∧ wedge ∧ lor ∨ vee ∨ neg ¬ lnot ¬
    lt < gt > le ≤ leq ≤ ge ≥ geq ≥ leqslant ⩽ geqslant ⩾ leqq ≦ geqq ≧ ne ≠ neq ≠ approx ≈ simeq ≃ sim ∼ backsim ∽
    cong ≅ equiv ≡ propto ∝ ll ≪ gg ≫ nleq ≰ ngeq ≱ fallingdotseq ≒ coloneqq ≔
    in ∈ notin ∉ ni ∋ subset ⊂ subseteq ⊆ subsetneq ⊊ nsubseteq ⊈ supset ⊃ supseteq ⊇
    perp ⟂ bot ⊥ parallel ∥ nparallel ∦ mid ∣ nmid ∤
    to → rightarrow → longrightarrow ⟶ leftarrow ← gets ← longleftarrow ⟵ leftrightarrow ↔ mapsto ↦ longmapsto ⟼
    Rightarrow ⇒ Longrightarrow ⟹ implies ⟹ Leftarrow ⇐ Leftrightarrow ⇔ Longleftrightarrow ⟺ iff ⟺
    uparrow ↑ downarrow ↓ nearrow ↗ searrow ↘ rightleftharpoons ⇌
    infty ∞ emptyset ∅ varnothing ∅ forall ∀ exists ∃ nexists ∄ partial ∂ nabla ∇ ell ℓ hbar ℏ prime ′ complement ∁
    angle ∠ measuredangle ∡ triangle △ square □ Box □ odot ⊙ degree ° therefore ∴ because ∵ checkmark ✓
    dots … ldots … dotsc … cdots ⋯ dotsb ⋯ vdots ⋮ ddots ⋱ colon : sum ∑ prod ∏ int ∫ iint ∬ oint ∮ bigcup ⋃ bigcap ⋂
    lbrace { rbrace } lbrack [ rbrack ] langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ llbracket ⟦ rrbracket ⟧
    vert | lvert | rvert | Vert ‖ lVert ‖ rVert ‖ | ‖ { { } } % % $ $ & & # # _ _ euro € pounds £ yen ¥ permil ‰
    R ℝ N ℕ Z ℤ Q ℚ C ℂ D 𝔻
""")
TYPED = _table("- − * ∗ ' ′")
NEGATED = _table("= ≠ ∈ ∉ ⊂ ⊄ ⊆ ⊈ ≡ ≢ < ≮ > ≯ ≤ ≰ ≥ ≱ ∣ ∤ ∥ ∦ ⇒ ⇏")
RELATIONS = frozenset("=<>≤≥⩽⩾≦≧≠≈≃∼∽≅≡≢∝≪≫≮≯≰≱≒≔∈∉∋⊂⊄⊆⊊⊈⊃⊇⟂∥∦∣∤→⟶←⟵↔↦⟼⇒⇏⟹⇐⇔⟺⇌")
OPERATORS = frozenset("+−×÷⋅±∓∗∘⊕⊗∪∩∖∧∨")

FUNCTIONS = frozenset(
    {"sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "ln", "log", "lg"}
    | {"exp", "lim", "min", "max", "sup", "inf", "det", "gcd", "lcm", "deg", "dim", "arg", "mod", "bmod", "Pr"}
)
SPACES = {",": "thin", ":": "thin", ">": "thin", "thinspace": "thin", ";": "word", " ": "word", "\n": "word"} | {
    "enspace": "word",
    "quad": "wide",
    "qquad": "wide",
}
FRACTIONS = _table("frac fraction dfrac fraction tfrac fraction cfrac fraction binom binomial dbinom binomial")
ACCENTS = _table("""
    vec arrow overrightarrow arrow hat hat widehat hat bar bar overline bar tilde tilde widetilde tilde
    dot dot ddot ddot underline underline cancel cancel boxed box overbrace overbrace underbrace underbrace
""")
STYLES = _table("""
    mathbb double mathcal script mathscr script mathbf bold boldsymbol bold bm bold mathrm upright mathsf upright
    mathit italic
""")
TEXTS = frozenset({"text", "textrm", "textnormal", "textbf", "textit", "textsf", "texttt", "mbox"})
IGNORED = frozenset(
    {"!", "displaystyle", "textstyle", "limits", "nolimits", "nonumber", "notag", "hline", "middle", "allowbreak"}
    | {size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}
)
DELIMITERS = frozenset("()[]{}|‖⟨⟩⌊⌋⌈⌉⟦⟧")
ENVIRONMENTS = {
    # name: (layout, opening, closing)
    "cases": ("left", "{", ""),
    "dcases": ("left", "{", ""),
    "array": ("left", "", ""),
    "aligned": ("aligned", "", ""),
    "align": ("aligned", "", ""),
    "split": ("aligned", "", ""),
    "gathered": ("centre", "", ""),
    "equation": ("centre", "", ""),
    "matrix": ("centre", "", ""),
    "smallmatrix": ("centre", "", ""),
    "pmatrix": ("centre", "(", ")"),
    "bmatrix": ("centre", "[", "]"),
    "vmatrix": ("centre", "|", "|"),
}
