"""Prints what the generators make of each request in teacher_requests.txt, and the CPU time of a sheet with figures.

Whether a request was met is for a reader to judge: the sheet is printed with whatever it says was left out.
"""

import statistics
import sys
import time
from pathlib import Path

from agents.exercise.choices import as_questions
from agents.exercise.generators.request import read_request
from agents.exercise.generators.sheet import draw_sheet
from agents.exercise.keys import with_key
from agents.exercise.points import with_conditions
from agents.exercise.schema import Exercise, Review, Round, Sheet
from agents.exercise.shortfalls import find_shortfalls
from agents.exercise.titles import title
from bot.locales import Words
from bot.media.typeset import worksheet
from bot.media.typeset.printout import Printout
from bot.views.exercise import left_out, sheet_blocks

TIMED = "10 questions on geometry with diagrams, Year 10"


def written(text, seed):
    request = read_request(text)
    if request.coverage == "not_covered":
        return None
    questions = [part for drawn in draw_sheet(request, seed) for part in as_questions(drawn)]
    questions += [with_key(own, request.locale) for own in request.own_questions]
    sheet = Sheet(
        title=title(request, questions), language=request.language, locale=request.locale, questions=questions
    )
    sheet = with_conditions(sheet, request)
    rounds = [Round(sheet=sheet, faults=[], review=Review(note=10, comment=""))]
    unmet = find_shortfalls(request, sheet, by_generators=True)
    return Exercise(request=text, rounds=rounds, delivered=0, ending="approved", engine="built-in", left_out=unmet)


def cpu_seconds(seed):
    """Reading, drawing, the phone's pictures and both PDFs, in one process."""
    start = time.process_time()
    exercise = written(TIMED, seed)
    assert sum(question.figure is not None for question in exercise.sheet.questions) == 10
    sheet, key = (worksheet._SheetLayout(Printout([("", exercise)], "en", key)) for key in (False, True))
    worksheet._pictures(sheet), worksheet._pdf(sheet), worksheet._pdf(key)
    return time.process_time() - start


def main():
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("teacher_requests.txt")
    for text in path.read_text(encoding="utf-8").splitlines():
        print(f"\n# {text}")
        if (exercise := written(text, 1)) is None:
            print("Refused.")
            continue
        words = Words(exercise.sheet.interface_language)
        blocks = ("".join(span.text for span in block.spans) for block in sheet_blocks(exercise, words))
        print(*(f"! {sentence}" for sentence in left_out(exercise, words)), *blocks, sep="\n")
    warm = [cpu_seconds(seed) for seed in range(11)][1:]
    print(f"\n{TIMED}: median {statistics.median(warm):.2f} s of CPU, at most {max(warm):.2f} s, over 10 warm sheets")


if __name__ == "__main__":
    main()
