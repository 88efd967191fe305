"""Repetition as a reader meets it, and whether every poem passes: `python -m tests.benchmarks.verse_variety`."""

import argparse
import random
import time
from statistics import mean
from typing import get_args

from agents.language import LANGUAGES
from agents.verse.check import check_verse
from agents.verse.composer.compose import composable_forms, compose
from agents.verse.composer.memory import line_key
from agents.verse.schema import Landscape, Scene, Season, Sky, TimeOfDay
from agents.verse.themes import themes

KINDS = [(form, language) for language in LANGUAGES for form in composable_forms(language)]
CITY = {"landscape": ["city", "river"], "latitude": 31}
SCENES = {
    "rain": Scene(**CITY, season="winter", sky="rain", temperature=7, wind=12, time="day"),
    "sun": Scene(**CITY, season="spring", sky="clear", temperature=18, wind=10, time="day"),
    "stars": Scene(**CITY, season="autumn", sky="clear", temperature=12, wind=3, time="night"),
    "cloud": Scene(**CITY, season="autumn", sky="overcast", temperature=14, wind=10, time="morning"),
    "fog": Scene(**CITY, season="spring", sky="fog", temperature=9, wind=2, time="morning"),
    "storm": Scene(**CITY, season="summer", sky="storm", temperature=26, wind=35, time="evening"),
    "snow": Scene(**CITY, season="winter", sky="snow", temperature=-25, wind=10, time="day"),
    "none": Scene(),
}


def random_scene(chance):
    return Scene(
        landscape=chance.sample(get_args(Landscape), chance.randrange(3)),
        latitude=chance.choice([None, 22, 45]),
        season=chance.choice([None, *get_args(Season)]),
        sky=chance.choice([None, *get_args(Sky)]),
        temperature=chance.choice([None, -15, 2, 12, 20, 26, 38]),
        wind=chance.choice([None, 0, 15, 50]),
        time=chance.choice([None, *get_args(TimeOfDay)]),
    )


def in_a_row(scene, form, language, seed, wanted=(), count=12):
    poems = []
    for number in range(count):
        sent = [poem.lines for poem in poems]
        poems.append(compose(scene, form, language, seed * 100 + number, themes=wanted, sent=sent))
    return poems


def repeats(poems):
    """How many of the poems' lines the reader has met before."""
    lines = [line_key(line) for poem in poems for line in poem.lines]
    return len(lines) - len(set(lines))


def poems_before_a_repeat(poems):
    return next((count - 1 for count in range(2, len(poems) + 1) if repeats(poems[:count])), len(poems))


def repetition(runs):
    print("Lines met again in twelve poems (most in any run) | with one theme: mean poems before the first repeat")
    for form, language in KINDS:
        most = {
            name: max(repeats(in_a_row(scene, form, language, seed)) for seed in range(runs))
            for name, scene in SCENES.items()
        }
        themed = [poems_before_a_repeat(in_a_row(SCENES["rain"], form, language, 0, [theme])) for theme in themes()]
        print(language, form, most, f"| {mean(themed):.1f}, fewest {min(themed)}", flush=True)


def checks(seeds):
    for form, language in KINDS:
        chance, started, passed, followed = random.Random(0), time.process_time(), 0, 0
        for seed in range(seeds):
            wanted = chance.sample(sorted(themes()), chance.randrange(3))
            poem = compose(random_scene(chance), form, language, seed, themes=wanted)
            check = check_verse(form, poem.lines)
            passed += bool(check.ok) and not check.advice
            followed += poem.themes == wanted
        cost = (time.process_time() - started) / seeds * 1000
        print(f"{language} {form}: {passed}/{seeds} pass, {followed} follow every theme, {cost:.0f} ms CPU", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="runs of twelve poems for each form and scene")
    parser.add_argument("--seeds", type=int, default=1000, help="poems to check for each form, in random scenes")
    arguments = parser.parse_args()
    if arguments.runs:
        repetition(arguments.runs)
    if arguments.seeds:
        checks(arguments.seeds)
