import random
import re
from typing import get_args

import pytest

from agents.language import LANGUAGES
from agents.verse.check import check_verse
from agents.verse.composer.bank import phrases, rules
from agents.verse.composer.compose import composable_forms, compose
from agents.verse.composer.conditions import conditions
from agents.verse.forms import CHINESE_SHAPES
from agents.verse.schema import Scene, Season
from agents.verse.themes import themes
from agents.verse.wording import theme_name
from tests.benchmarks.verse_variety import KINDS, SCENES, in_a_row, random_scene, repeats

DECEMBER = Scene(place="Shanghai", season="winter", sky="clear", temperature=6, wind=10, time="day")

SNOW = "雪|snow|flake|neige|flocon"
NIGHT_SKY = "月[色光あ]|の月|星|清辉|moon|\\bstar(s|light)|lune|étoil"
SUN = "阳|晴[光晖日]|丽日|日ざし|[朝夕]日|太陽|\\bsun|soleil"
RAIN = r"雨|傘|伞|しぐ[れる]|\brain|drizzle|puddle|\bwet\b|gutters?\b|umbrella|two drops|"
RAIN += "pluie|pleut|crachin|flaque|mouillé|gouttes"
WEATHER = "|".join(
    [
        SNOW,
        NIGHT_SKY,
        SUN,
        RAIN,
        "[晴云雲雾霧风風雷霜寒冷凉暖暑热]|cloud|fog|mist|\\bwind\\b|breeze|thunder|warm|cold|heat",
        "nuage|brume|brouillard|\\bvent\\b|orage|froid|chaleur",
    ]
)


def everything_sayable(scene, language):
    """Every phrase that any plan could choose, and every title."""
    true = conditions(scene) | {"usual", "longer", "shorter", "unthemed"}
    plans = [plan for form in composable_forms(language) for plan in wordings(language, form, true)]
    used = {rule for plan in plans for rule in re.findall(r"\w+", plan)} - {"else", "dash"}
    return "\n".join(wording for rule in {*used, "title"} for wording in wordings(language, rule, true)).lower()


def wordings(language, rule, true):
    return [" / ".join(wording) for phrase in phrases(language, rule, true) for wording in phrase.wordings]


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_every_scene_gets_a_poem_that_passes_with_no_advice(form, language):
    chance = random.Random(0)
    for seed in range(15):
        poem = compose(random_scene(chance), form, language, seed)
        check = check_verse(form, poem.lines)
        assert (check.ok, check.advice, check.language) == (True, [], language), poem.lines
        assert not re.search(r"[(){}|/]|  ", poem.title + "".join(poem.lines))
        assert check.rhyme_systems == (["pingshui", "modern"] if form in CHINESE_SHAPES else [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("scene", "never"),
    [
        *[
            (Scene(season=season, time=time), WEATHER)
            for season in (None, *get_args(Season))
            for time in (None, "night")
        ],
        (DECEMBER, f"春|spring|printemps|[暑热]|warm|chaleur|{SNOW}|{RAIN}|{NIGHT_SKY}"),
        (Scene(season="winter", sky="snow", temperature=25), f"{SNOW}|寒|cold|froid"),
        (Scene(season="summer", sky="clear", time="night"), SUN),
        (Scene(season="winter", sky="clear", temperature=-25), "梅|椿|blossom|流水|清波"),
        (Scene(season="winter", latitude=22, temperature=17), "leafless|bare tree|冬木立|叶尽"),
        (Scene(season="autumn", landscape=["city"]), "平野|远林|野塘|江|海浪|群山|harbor|\\briver"),
        (Scene(sky="clear"), f"{SUN}|{NIGHT_SKY}"),
        (Scene(season="autumn", sky="rain", time="day"), f"{SUN}|{NIGHT_SKY}|{SNOW}"),
        (
            Scene(season="tropical", sky="overcast"),
            "[春夏秋冬]|spring|summer|autumn|winter|printemps|été|automne|hiver",
        ),
    ],
)
def test_the_bank_cannot_say_what_the_scene_does_not_support(scene, never, language):
    assert [line for line in everything_sayable(scene, language).splitlines() if re.search(never, line)] == []


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_rain_is_in_every_poem_of_a_rainy_day(form, language):
    scene = Scene(season="autumn", sky="rain", temperature=12, time="day")
    for seed in range(10):
        assert re.search(RAIN, " ".join(compose(scene, form, language, seed).lines).lower())


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_twelve_poems_in_a_row_share_at_most_two_lines(form, language):
    assert repeats(in_a_row(SCENES["rain"], form, language, seed=0)) <= 2


def test_a_reader_who_has_seen_all_of_a_theme_still_gets_a_poem():
    assert all(poem.check.ok for poem in in_a_row(SCENES["rain"], "qilu", "zh", seed=0, wanted=["grandmother"]))


def test_twelve_quatrains_do_not_all_open_on_the_rain():
    openings = [poem.lines[0] for poem in in_a_row(SCENES["rain"], "qijue", "zh", seed=0)]
    assert 2 <= sum("雨" in line for line in openings) <= 7


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_every_theme_is_followed_and_woven_with_the_weather(form, language):
    for theme in themes():
        poem = compose(SCENES["rain"], form, language, 0, themes=[theme])
        assert (poem.themes, poem.check.ok) == ([theme], True)
        assert re.search(RAIN, " ".join(poem.lines).lower()), poem.lines
        assert theme_name(theme, language) in poem.title


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_a_poem_about_a_dog_has_a_dog_and_no_cat(form, language):
    for seed in range(5):
        text = " ".join(compose(SCENES["sun"], form, language, seed, themes=["dog"]).lines)
        assert re.search("dog|chien|[犬狗]", text) and not re.search("[Mm]y cat|[Mm]on chat|[小花家]猫", text), text


def test_a_haiku_has_room_for_the_latest_theme_and_a_longer_form_for_two():
    assert compose(DECEMBER, "haiku", "en", 0, themes=["home", "moon"]).themes == ["moon"]
    assert compose(DECEMBER, "qijue", "zh", 0, themes=["home", "moon"]).themes == ["home", "moon"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_free_verse_can_be_shorter_or_longer(language):
    for length, heights in {"shorter": {4}, "usual": {6, 8}, "longer": {10, 12}}.items():
        assert {len(compose(DECEMBER, "free", language, seed, length).lines) for seed in range(30)} == heights


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_title_names_the_place_as_it_was_given(language):
    scene = DECEMBER.model_copy(update={"place": "Saint-{Denis} (Réunion|x)"})
    assert scene.place in compose(scene, "free", language, 1).title
    assert compose(scene, "free", language, 1) == compose(scene, "free", language, 1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_condition_in_a_bank_can_be_true(language):
    chance = random.Random(0)
    possible = {"any", "shorter", "usual", "longer", "unthemed", "themed", "twice_themed"}
    possible = possible.union(
        (f"#{theme}" for theme in themes()), *(conditions(random_scene(chance)) for _ in range(500))
    )
    needed = {name for rule in rules(language).values() for needs in rule for name in re.findall(r"[#\w]+", needs)}
    assert needed <= possible


def test_a_form_beyond_the_composer_is_refused():
    with pytest.raises(ValueError, match="haiku, tanka"):
        compose(DECEMBER, "sonnet", "en", 0)


def test_a_japanese_haiku_is_cut_once():
    scene = Scene(season="autumn", sky="rain", temperature=5, time="day")
    for seed in range(40):
        lines = compose(scene, "haiku", "ja", seed).lines
        assert sum(line.endswith(("や", "かな", "けり")) for line in lines) <= 1, lines


def test_free_verse_never_passes_over_a_heat_wave():
    scene = Scene(season="winter", sky="clear", temperature=33, wind=15, time="day")
    for seed in range(10):
        poem = " ".join(compose(scene, "free", "en", seed).lines)
        assert "heat" in poem, poem


def test_a_scene_whose_few_phrases_share_a_word_still_gets_its_poem():
    scene = Scene(season="winter", temperature=12, time="day")
    assert len(compose(scene, "free", "fr", 0, "longer").lines) >= 10
