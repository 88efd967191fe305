import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.language import LANGUAGES
from agents.verse import english, french, wording
from agents.verse.check import check_verse
from agents.verse.schema import FORMS, VerseCheck

LIMERICK = [
    "There was an Old Man with a beard,",
    "Who said, “It is just as I feared!",
    "Two Owls and a Hen,",
    "Four Larks and a Wren,",
    "Have all built their nests, which is weird!”",
]
SONNET = [
    "Shall I compare thee to a summer’s day?",
    "Thou art more lovely and more temperate:",
    "Rough winds do shake the darling buds of May,",
    "And summer’s lease hath all too short a date;",
    "Sometime too hot the eye of heaven shines,",
    "And often is his gold complexion dimm'd;",
    "And every fair from fair sometime declines,",
    "By chance or nature’s changing course untrimm'd;",
    "But thy eternal summer shall not fade,",
    "Nor lose possession of that fair thou ow’st;",
    "Nor shall death brag thou wander’st in his shade,",
    "When in eternal lines to time thou grow’st:",
    "So long as men can breathe or eyes can see,",
    "So long lives this, and this gives life to thee.",
]


def codes(findings):
    return [(finding.code, finding.line) for finding in findings]


@pytest.mark.parametrize(
    ("language", "poem"),
    [
        ("en", "An old silent pond / A frog jumps into the pond— / Splash! Silence again."),
        ("fr", "Un vieil étang dort / une grenouille qui plonge / le bruit de l’eau claire"),
        ("ja", "古池や / 蛙飛び込む / 水の音"),
        ("ja", "閑さや / 岩にしみ入る / 蝉の声"),
        ("ja", "とうきょうの / ｺｰﾋｰひとつ / しゅっぱつだ"),
        ("ja", "鱚(きす)釣りの / 小舟ゆれおり / 夏の海"),
        ("zh", "细雨过小桥 / 一把红伞慢慢走 / 春天在身后"),
    ],
)
def test_a_haiku_is_counted_in_its_own_language(language, poem):
    check = check_verse("haiku", poem.split(" / "))
    assert (check.ok, check.language, [line.count for line in check.lines]) == (True, language, [5, 7, 5])


@pytest.mark.parametrize(
    ("poem", "line", "found"),
    [
        ("An old silent pond / A frog jumps into the green pond / Splash! Silence again", 2, 8),
        ("Le vieil étang / une grenouille qui plonge / le bruit de l’eau claire", 1, 4),
        ("秋の風が / 吹いている日に / 散歩する", 1, 6),
    ],
)
def test_a_miscounted_haiku_fails_at_that_line(poem, line, found):
    faults = check_verse("haiku", poem.split(" / ")).faults
    assert [(fault.code, fault.line, fault.found) for fault in faults] == [("length", line, found)]


@pytest.mark.parametrize(
    ("poem", "unread"),
    [
        ("An old zorblix pond / A frog jumps into the pond / Splash! Silence again", "zorblix"),
        ("It is 12 today / A frog jumps into the pond / Splash! Silence again", "12"),
        ("Un vieux zorgluche dort / une grenouille qui plonge / le bruit de l’eau claire", "zorgluche"),
        ("古池や / 龘飛び込む / 水の音", "龘飛"),
        ("古池や / frog飛び込む / 水の音", "frog"),
    ],
)
def test_an_unread_word_leaves_the_check_open(poem, unread):
    check = check_verse("haiku", poem.split(" / "))
    assert (check.status, check.ok, check.unread) == ("unchecked", None, [unread])


def test_a_fault_elsewhere_outweighs_an_unread_word():
    assert check_verse("haiku", ["An old zorblix pond", "A frog", "Splash! Silence again"]).ok is False


def test_only_a_classical_tanka_may_run_over_where_vowels_meet():
    komachi = ["花の色は", "移りにけりな", "いたづらに", "わが身世にふる", "ながめせしまに"]
    assert (check_verse("tanka", komachi).ok, codes(check_verse("tanka", komachi).advice)) == (
        True,
        [("extra_mora", 1)],
    )
    modern = ["空の色は", "今日もきれいで", "うれしくて", "遠回りして", "家まで歩く"]
    assert codes(check_verse("tanka", modern).faults) == [("length", 1)]


def test_a_sonnet_passes_with_its_scheme_lettered():
    check = check_verse("sonnet", SONNET)
    assert check.ok
    assert "".join(line.rhyme for line in check.lines) == "ABABCDCDEFEFGG"


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        (["So long lives this, and this gives life to cats."], ("no_rhyme", 14)),
        (["So long lives this for thee."], ("length", 14)),
        ([], ("line_count", None)),
    ],
)
def test_a_broken_sonnet_has_one_fault(last, fault):
    assert codes(check_verse("sonnet", SONNET[:13] + last).faults) == [fault]


def test_a_limerick_needs_its_rhymes_and_its_short_lines():
    assert check_verse("limerick", LIMERICK).ok
    broken = [*LIMERICK[:2], "Two very old Owls and a little red Hen", "Four Larks and a cat", LIMERICK[4]]
    assert codes(check_verse("limerick", broken).faults) == [("length", 3), ("no_rhyme", 4)]


@pytest.mark.parametrize(
    ("word", "other", "rhyme"),
    [
        ("day", "away", "full"),
        ("eternity", "see", "full"),
        ("colour'd", "discoloured", "full"),
        ("love", "prove", "near"),
        ("singing", "walking", "none"),
        ("cat", "dog", "none"),
        ("cat", "zorblat", "unknown"),
    ],
)
def test_english_rhymes(word, other, rhyme):
    assert english.rhyme(word, other) == rhyme


@pytest.mark.parametrize(
    ("word", "other", "rhyme"),
    [("corps", "remords", "full"), ("beau", "mot", "full"), ("mer", "aimer", "near"), ("rose", "rouge", "none")],
)
def test_french_rhymes(word, other, rhyme):
    assert french.rhyme(word, other) == rhyme


@pytest.mark.parametrize(
    "line",
    [
        "Demain, dès l’aube, à l’heure où blanchit la campagne,",
        "Occupent nos esprits et travaillent nos corps,",  # a verb's -ent
        "Vous êtes mon lion superbe et généreux !",  # diérèse
        "Quand le ciel bas et lourd pèse comme un couvercle",  # none in ciel
        "Je le vis, je rougis, je pâlis à sa vue ;",
        "Et la honte, et la haine, et la grande hauteur",  # h aspiré
        "Le sanglier lancé bondit dans le hallier",
    ],
)
def test_alexandrines_are_counted_as_verse(line):
    check = check_verse("alexandrine", [line])
    assert (check.ok, check.lines[0].count) == (True, 12)


def test_an_alexandrine_fails_on_length_and_is_advised_on_caesura_and_rhyme():
    check = check_verse(
        "alexandrine", ["Je ne puis demeurer loin de toi longtemps", "Elle filait pensivement la blanche laine"]
    )
    assert codes(check.faults) == [("length", 1)]
    assert set(codes(check.advice)) == {("blank_verse", 1), ("caesura", 2), ("blank_verse", 2)}


def test_a_french_haiku_may_drop_its_mute_e_with_advice():
    check = check_verse("haiku", ["Une feuille rouge tombe", "sur le banc du vieux jardin", "le soir qui descend"])
    assert codes(check.faults) == [("length", 1)]
    check = check_verse("haiku", ["La feuille rouge qui tombe", "sur le banc du vieux jardin", "le soir qui descend"])
    assert (check.ok, codes(check.advice)) == (True, [("loose_length", 1)])


@pytest.mark.parametrize(
    ("form", "lines", "fault"),
    [
        ("qijue", SONNET[:4], "wrong_language"),
        ("alexandrine", SONNET[:2], "wrong_language"),
        ("haiku", ["Старый пруд", "прыгнула лягушка", "всплеск"], "wrong_language"),
        ("free", ["", " … "], "empty"),
    ],
)
def test_a_poem_that_is_not_there_to_check_fails(form, lines, fault):
    assert codes(check_verse(form, lines).faults) == [(fault, None)]


TEXT = st.text(st.sampled_from("aeéiouyqlnst'’- ,.1山雨花々のきょっー()□") | st.characters(), max_size=24)


@given(st.sampled_from(FORMS), st.lists(TEXT, max_size=14), st.sampled_from(LANGUAGES))
def test_any_text_gets_a_check_that_can_be_worded_and_stored(form, lines, language):
    check = check_verse(form, lines)
    assert (check.status == "failed") == bool(check.faults)
    assert not (check.ok and check.unread)
    assert all(wording.word_faults(check, language) + wording.word_advice(check, language))
    assert VerseCheck.model_validate(check.model_dump()) == check


@pytest.mark.parametrize(
    ("first", "second", "quality"),
    [
        ("a bucket", "to pluck it", "full"),
        ("the tutor", "to toot, or", "full"),
        ("canny", "can he?", "full"),
        ("of Malta", "to falter", "near"),
        ("a bucket", "to see it", "none"),
    ],
)
def test_a_rhyme_may_span_two_words(first, second, quality):
    assert english.rhyme(english.line_ending(first), english.line_ending(second)) == quality


def test_helas_takes_an_elision():
    assert check_verse("alexandrine", ["Quand reverrai-je, hélas, de mon petit village"]).ok
