import random
import re
from typing import get_args

import pytest

from agents.language import LANGUAGES
from agents.verse.check import check_verse
from agents.verse.composer.bank import phrases, rules
from agents.verse.composer.compose import composable_forms, compose
from agents.verse.composer.conditions import conditions
from agents.verse.schema import Scene, Season, Sky, TimeOfDay

KINDS = [(form, language) for language in LANGUAGES for form in composable_forms(language)]
DECEMBER = Scene(place="Shanghai", season="winter", sky="clear", temperature=6, wind=10, time="day")

SNOW = "雪|snow|flake|neige|flocon"
NIGHT_SKY = "月[色光あ]|の月|星|清辉|moon|\\bstar(s|light)|lune|étoil"
SUN = "阳|晴[光晖日]|丽日|日ざし|[朝夕]日|太陽|\\bsun|soleil"
RAIN = "雨|傘|伞|\\brain|drizzle|puddle|pluie|pleut|crachin|flaque"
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


def random_scene(chance):
    return Scene(
        season=chance.choice([None, *get_args(Season)]),
        sky=chance.choice([None, *get_args(Sky)]),
        temperature=chance.choice([None, -15, 2, 12, 20, 26, 38]),
        wind=chance.choice([None, 0, 15, 50]),
        time=chance.choice([None, *get_args(TimeOfDay)]),
    )


def everything_sayable(scene, language):
    """Every phrase that any plan could choose, and every title."""
    true = conditions(scene) | {"usual", "longer", "shorter", "bare_nouns"}
    plans = [plan for form in composable_forms(language) for plan in phrases(language, form, true)]
    steps = {step for plan in plans for step in plan.split() if not step.startswith("+")}
    return "\n".join(phrase for step in {*steps, "title"} for phrase in phrases(language, step, true)).lower()


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_every_scene_gets_a_poem_that_passes_with_no_advice(form, language):
    chance = random.Random(0)
    for seed in range(30):
        poem = compose(random_scene(chance), form, language, seed)
        check = check_verse(form, poem.lines)
        assert (check.ok, check.advice, check.language) == (True, [], language), poem.lines
        assert not re.search(r"[(){}|/]|  ", poem.title + "".join(poem.lines))
        assert check.rhyme_systems == (["pingshui", "modern"] if form.endswith("jue") else [])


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
        (Scene(sky="clear"), f"{SUN}|{NIGHT_SKY}"),
        (Scene(season="autumn", sky="rain", time="day"), f"{SUN}|{NIGHT_SKY}|{SNOW}"),
        (
            Scene(season="tropical", sky="overcast"),
            "[春夏秋冬]|spring|summer|autumn|winter|printemps|été|automne|hiver",
        ),
    ],
)
def test_the_bank_cannot_say_what_the_scene_does_not_support(scene, never, language):
    assert re.findall(f".*(?:{never}).*", everything_sayable(scene, language)) == []


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_rain_is_in_every_poem_of_a_rainy_day(form, language):
    scene = Scene(season="autumn", sky="rain", temperature=12, time="day")
    for seed in range(20):
        assert re.search(RAIN, " ".join(compose(scene, form, language, seed).lines).lower())


@pytest.mark.parametrize(("form", "language"), KINDS)
def test_one_day_gives_hundreds_of_poems(form, language):
    poems = set()
    for seed in range(500):
        poems.add(tuple(compose(DECEMBER, form, language, seed).lines))
        if len(poems) == 200:
            break
    assert len(poems) == 200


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
    possible = {"any", "shorter", "usual", "longer", "doubled", "measured", "bare_nouns"}
    possible = possible.union(*(conditions(random_scene(chance)) for _ in range(500)))
    assert {
        name for rule in rules(language).values() for needs in rule for name in re.findall(r"\w+", needs)
    } <= possible


def test_a_form_beyond_the_composer_is_refused():
    with pytest.raises(ValueError, match="haiku, free"):
        compose(DECEMBER, "sonnet", "en", 0)


def test_a_japanese_haiku_is_cut_once():
    scene = Scene(season="autumn", sky="rain", temperature=5, time="day")
    for seed in range(100):
        lines = compose(scene, "haiku", "ja", seed).lines
        assert sum(line.endswith(("や", "かな", "けり")) for line in lines) <= 1, lines


def test_free_verse_never_passes_over_a_heat_wave_or_a_season_out_of_step():
    scene = Scene(season="winter", sky="clear", temperature=33, wind=15, time="day")
    for seed in range(20):
        poem = " ".join(compose(scene, "free", "en", seed).lines)
        assert ("heat" in poem, "winter" in poem) == (True, True), poem


def test_a_scene_whose_few_phrases_share_a_word_still_gets_its_poem():
    scene = Scene(season="winter", temperature=12, time="day")
    assert len(compose(scene, "free", "fr", 0, "longer").lines) >= 10
