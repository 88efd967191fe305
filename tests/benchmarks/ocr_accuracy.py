"""How OCR reads synthetic photos of typed pages: `python -m tests.benchmarks.ocr_accuracy [--list]`."""

import re
import resource
import sys
import time
from difflib import SequenceMatcher

from agents.grading.ocr.engine import read_typed_page
from tests.agents.grading.languages.planted import ESSAYS, read_planted
from tests.fakes.photos import ENGLISH, photograph, typed_page

CONDITIONS = {
    "scan": {},
    "tilted, shadowed": {"tilt": 4, "shadow": 0.55, "blur": 0.8},
    "sideways": {"turn": 90, "tilt": -2},
    "upside down": {"turn": 180},
    "soft": {"blur": 2.2},
    "blurred": {"blur": 3.5},
}


def plain(text):
    return re.sub(r"\s*\n\s*", "\n", text.strip().replace("’", "'"))


if __name__ == "__main__":
    texts = {"en": ENGLISH}
    for language in ("fr", "zh", "ja"):
        texts[language] = read_planted((ESSAYS / f"practice-{language}.txt").read_text("utf-8").split("\n---")[0])[0]
    for language, text in texts.items():
        for name, condition in CONDITIONS.items():
            photo, started = photograph(typed_page(text), **condition), time.process_time()
            page = read_typed_page(photo)
            outcome = "left to the teacher"
            if page:
                typed, read = plain(text), plain(page.text)
                edits = SequenceMatcher(None, typed, read, autojunk=False).get_opcodes()
                wrong = [(typed[a:b], read[c:d]) for kind, a, b, c, d in edits if kind != "equal"]
                outcome = f"{sum(max(map(len, pair)) for pair in wrong)} of {len(typed)} characters differ"
                outcome += f" {wrong[:12]}" if "--list" in sys.argv else ""
            print(f"{language}, {name}: {outcome}, in {time.process_time() - started:.1f} CPU s", flush=True)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
