"""Loading the built-in scorer's dictionaries ahead of the first essay. Importing this module loads nothing."""

import gc
from importlib import import_module
from threading import Thread


def warm_up() -> None:
    """Runs in the reading pool. Harper builds its dictionary outside Python's lock, so the rest loads meanwhile."""
    from agents.grading.scorer.linter import LINTER

    building = Thread(target=LINTER.prepare)
    building.start()
    gc.disable()  # nothing that loads is garbage, and looking for some would take a tenth of the time
    try:
        from agents.grading import screening
        from agents.grading.scorer import lexicon, reading

        for module in (*screening.PRELOAD, *reading.PRELOAD):
            import_module(module)
        lexicon.pair_lines()
        lexicon.word_shares()
        lexicon.everyday_words()
    finally:
        gc.freeze()
        gc.enable()
        building.join()
