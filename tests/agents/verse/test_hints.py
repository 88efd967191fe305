import pytest

from agents.verse.check import check_verse
from agents.verse.pasted import study_poem

CAT = ["The cat sat on the mat all day", "It did not want to move", "I asked it if it came to play"]


def only_hint(text, form):
    (hint,) = study_poem(text, form, "en").hints
    return hint


@pytest.mark.parametrize(
    ("form", "poem", "marked", "swap"),
    [
        ("haiku", "An old silent pond/A frog jumps into the water/Splash! Silence again", "ter", ("into", "in")),
        ("haiku", "An old pond/A frog jumps into the pond/Splash! Silence again", "_ _", ("", "again")),
        ("haiku", "古池や/蛙が飛び込む/水の音", "む", ("が", "")),
        ("alexandrine", "Demain dès l'aube à l'heure où blanchit le petit jardin", "jardin", None),
        ("wujue", "白日依山尽/黄河入海流/欲穷千里目/更上一层高楼", "楼", None),
        ("wujue", "白日依岭尽/黄河入海流/欲穷千里目/更上一层楼", "岭", ("岭", "山/峰")),
    ],
)
def test_the_faulty_syllable_is_marked_and_a_mend_offered(form, poem, marked, swap):
    hint = only_hint(poem, form)
    assert hint.pieces[1] == marked
    assert swap is None or swap in hint.swaps


@pytest.mark.parametrize(
    ("form", "lines", "last"),
    [
        ("quatrain", [*CAT, "It stared at me instead"], "instead"),
        (
            "quatrain",
            ["Le chat dort sur le toit", "La pluie tombe en silence", "Je vois la rue", "Je pense à demain"],
            "demain",
        ),
        ("wujue", ["白日依山尽", "黄河入海流", "欲穷千里目", "更上一层天"], "天"),
    ],
)
def test_every_suggested_rhyme_mends_the_poem(form, lines, last):
    hint = only_hint("\n".join(lines), form)
    assert (hint.pieces[1], len(hint.rhymes) > 1) == (last, True)
    assert all(check_verse(form, [*lines[:3], lines[3].replace(last, word)]).ok for word in hint.rhymes)


@pytest.mark.parametrize(
    "line", ["Dr. Brown is late", "the US in fog", "Mrs. Lee is here", "the UK in rain", "come and sit with US"]
)
def test_abbreviations_count_as_they_are_said(line):
    assert check_verse("haiku", [line, "a frog jumps into the pond", "and then all is still"]).ok


def test_a_small_word_is_not_spelt_out_to_fill_a_line():
    assert check_verse("haiku", ["tell us in fog", "a frog jumps into the pond", "and then all is still"]).ok is False
    assert check_verse("alexandrine", ["M. Dupont prend le TGV ce matin"]).ok


@pytest.mark.parametrize(
    ("ends", "scheme"),
    [("day play night light", "AABB"), ("day night play light", "ABAB"), ("day night light play", "ABBA"),
     ("day night sea light", "ABCB"), ("day night sea moon", None)],
)  # fmt: skip
def test_a_quatrain_may_keep_any_usual_scheme(ends, scheme):
    check = check_verse("quatrain", [f"and so we came upon the {end}" for end in ends.split()])
    assert ("".join(line.rhyme for line in check.lines) if check.ok else None) == scheme
