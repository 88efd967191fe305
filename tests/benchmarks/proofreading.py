"""How the French, Chinese and Japanese proofreading does: `python -m tests.benchmarks.proofreading [FOLDER] [--list]`.

With no folder, it reports how many planted slips are found. FOLDER holds correct prose as `fr/*.txt`, `zh/*.txt` and
`ja/*.txt`, with an empty line between paragraphs; every slip found in it counts as a false alarm.
"""

import argparse
from pathlib import Path

from agents.grading.languages import proofread
from agents.grading.manuscript import Manuscript, count_words
from tests.agents.grading.languages.planted import ESSAYS, read_planted

PARAGRAPHS_IN_AN_ESSAY = 5


def false_alarms(path, listing):
    language, paragraphs = path.parent.name, path.read_text("utf-8").split("\n\n")
    words = alarms = 0
    for first in range(0, len(paragraphs), PARAGRAPHS_IN_AN_ESSAY):
        text = "\n\n".join(paragraphs[first : first + PARAGRAPHS_IN_AN_ESSAY])
        words += count_words(text)
        for slip in proofread(Manuscript.of(text), language, "en").corrections:
            alarms += 1
            if listing:
                reach = 28 if language == "fr" else 9
                before, after = text[: slip.quote.start][-reach:], text[slip.quote.end :][: reach // 2 + 2]
                print(f"  {slip.pattern} {before}[{slip.quote.text}→{slip.replacement}]{after}".replace("\n", "¶"))
    print(f"{language} {path.stem}: {alarms} in {words:,} words, or {500 * alarms / words:.2f} in 500")


def recall(path, listing):
    language = path.stem[-2:]
    planted = found = offered = right = extra = words = 0
    for essay in path.read_text("utf-8").split("\n---\n"):
        text, slips = read_planted(essay)
        corrections = proofread(Manuscript.of(text), language, "en").corrections
        words += count_words(text)
        for slip in slips:
            hit = next((each for each in corrections if slip.touches(each.quote)), None)
            planted, found = planted + 1, found + bool(hit)
            if hit and hit.replacement is not None:
                offered, right = offered + 1, right + slip.is_mended_by(hit, text)
            if listing and not (hit and (hit.replacement is None or slip.is_mended_by(hit, text))):
                context = text[max(0, slip.start - 14) : slip.end + 10].replace("\n", "¶")
                print(f"  {f'wrong ({hit.replacement})' if hit else 'missed'}: {context} → {slip.right}")
        for other in (each for each in corrections if not any(slip.touches(each.quote) for slip in slips)):
            extra += 1
            if listing:
                print(f"  not planted: {other.pattern} {text[max(0, other.quote.start - 14) : other.quote.end + 10]}")
    print(f"{path.stem}: found {found}/{planted}; corrections right {right}/{offered}; {extra} others in {words} words")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--list", action="store_true")
    parser.add_argument("--only", default="", help="a language, or part of a file's name")
    arguments = parser.parse_args()
    for path in sorted(arguments.folder.glob("*/*.txt") if arguments.folder else ESSAYS.glob("*.txt")):
        if arguments.only in f"{path.parent.name}/{path.stem}":
            (false_alarms if arguments.folder else recall)(path, arguments.list)
