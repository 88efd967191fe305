"""Draws contact sheets of the figures, to be looked at, and times each figure.

Usage: python -m tests.benchmarks.figure_sheets FOLDER [SKILL_OR_MODULE...]
"""

import io
import statistics
import sys
import time
from pathlib import Path

from PIL import Image, ImageDraw

from agents.exercise.generators.catalogue import generate_parts
from agents.exercise.generators.registry import REGISTERED
from agents.exercise.generators.schema import DIFFICULTIES
from agents.language import LANGUAGES
from bot.media.typeset.figure import figure_png
from tests.agents.exercise.figures.samples import SAMPLES, read_figure

COLUMNS, ROWS, WIDTH, HEIGHT = 5, 5, 300, 245


def figures(names):
    if not names or "samples" in names:
        yield from ((each["kind"], read_figure(each), LANGUAGES[n % 4]) for n, each in enumerate(SAMPLES))
    for place, (skill, (_, write)) in enumerate(REGISTERED.items()):
        if not names or {skill, write.__module__.split(".")[-1]} & names:
            for difficulty in DIFFICULTIES:
                language = LANGUAGES[(place + difficulty) % 4]
                for part in generate_parts(skill, difficulty, language, place):
                    for figure in filter(None, (part.figure, part.solution_figure)):
                        yield f"{skill} {difficulty}", figure, language


def main(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    sheets, times = [], []
    for count, (name, figure, language) in enumerate(figures(names)):
        row, column = divmod(count % (COLUMNS * ROWS), COLUMNS)
        if row == column == 0:
            sheets.append(Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT), "white"))
        start = time.process_time()
        png = figure_png(figure, language, 170)
        times.append(time.process_time() - start)
        picture = Image.open(io.BytesIO(png)).reduce(2)
        picture.thumbnail((WIDTH, HEIGHT - 14))
        sheets[-1].paste(picture, (column * WIDTH, row * HEIGHT + 14))
        ImageDraw.Draw(sheets[-1]).text((column * WIDTH + 4, row * HEIGHT + 2), name, fill="grey")
    for number, sheet in enumerate(sheets, start=1):
        sheet.save(folder / f"{number}.png")
    print(f"{len(times)} figures on {len(sheets)} sheets, median CPU {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), set(sys.argv[2:]))
