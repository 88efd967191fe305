"""How many different poems the composer finds for one day: `python -m tests.benchmarks.verse_variety [--show N]`."""

import argparse

from agents.language import LANGUAGES
from agents.verse.composer.compose import composable_forms, compose
from agents.verse.schema import Scene

SEEDS = 1000
SCENES = {
    "clear winter day": Scene(season="winter", sky="clear", temperature=6, wind=10, time="day"),
    "summer storm at night": Scene(season="summer", sky="storm", temperature=22, wind=35, time="night"),
    "autumn, no weather": Scene(season="autumn"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N poems of each kind, to read")
    shown = parser.parse_args().show
    for name, scene in SCENES.items():
        for language in LANGUAGES:
            for form in composable_forms(language):
                poems = list(
                    dict.fromkeys(" / ".join(compose(scene, form, language, seed).lines) for seed in range(SEEDS))
                )
                print(f"{name}, {language} {form}: {len(poems)} different in {SEEDS} seeds", *poems[:shown], sep="\n  ")
