"""`homeroom exercise`"""

import argparse
import contextlib
import secrets
import sys
from pathlib import Path

from agents.context import BUILT_IN
from agents.exercise.curriculum.schema import Curriculum
from agents.exercise.curriculum.shipped import SHIPPED, shipped_curriculum
from agents.exercise.generators.schema import TOPIC_NAMES
from agents.exercise.graph import EXERCISE
from agents.exercise.schema import LONGEST_REQUEST, Edit, Exercise, ExerciseRequest, Revision
from agents.language import detect
from agents.model.errors import ModelError
from agents.runner import Order
from bot.cli.streams import print_blocks, print_json, read_bytes, reader_language, write_bytes
from bot.config import Settings
from bot.engines import Engines, open_engines
from bot.errors import Refusal
from bot.locales import Words
from bot.media.curriculum import read_curriculum
from bot.media.typeset.worksheet import Printout, as_pdf
from bot.media.unreadable import Unreadable
from bot.views.exercise import key_blocks, sheet_blocks, standing_blocks


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("request", nargs="+", metavar="REQUEST", help='such as "5 questions on fractions"')
    parser.add_argument("--curriculum", metavar="FILE", help=f"a document to follow, or {' or '.join(SHIPPED)}")
    parser.add_argument("--seed", type=int, metavar="N", help="the same N gives the generators' same sheet")
    parser.add_argument("--pdf", type=Path, metavar="FILE", help="write the sheet here, and its key beside it")
    parser.add_argument("--variants", action="store_true", help="write a version A and a version B")


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    text = " ".join(arguments.request).encode(errors="replace").decode().strip()
    if not text or len(text) > LONGEST_REQUEST:
        raise Refusal(f'the request must have 1 to {LONGEST_REQUEST} characters. Try "5 questions on fractions".')
    # Found out before a model is paid to write it.
    if arguments.pdf and (arguments.pdf.is_dir() or not arguments.pdf.parent.is_dir()):
        raise Refusal(f"cannot write {arguments.pdf}. Give --pdf a file name in a folder that exists.")
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    words = Words(detect(text) or reader_language())
    async with open_engines(settings) as engines:
        curriculum = await _curriculum(engines, arguments.curriculum) if arguments.curriculum is not None else None
        request = ExerciseRequest(text=text, language=words.language, seed=seed, curriculum=curriculum)
        versions = [("A" if arguments.variants else "", await _write(engines, request))]
        _show(*versions[0], words, arguments.json)
        if arguments.variants:
            revision = Revision(sheet=versions[0][1].sheet, edit=Edit(action="variant"))
            versions.append(("B", await _write(engines, request.model_copy(update={"revision": revision}))))
            _show(*versions[1], words, arguments.json)
        if arguments.seed is None and versions[0][1].engine == BUILT_IN:
            print(f"--seed {seed} gives this sheet again.", file=sys.stderr)
        if arguments.pdf:
            await _save(engines, arguments.pdf, Printout(versions, words.language))
            key_path = arguments.pdf.with_stem(f"{arguments.pdf.stem}-key")
            await _save(engines, key_path, Printout(versions, words.language, key=True))
    return 0


async def _curriculum(engines: Engines, name: str) -> Curriculum:
    path = Path(name)
    if name in SHIPPED and not path.exists():
        return shipped_curriculum(name)
    if name != "-" and not path.exists():
        raise Refusal(f"there is no file {name}. Give --curriculum a document, or {' or '.join(SHIPPED)}.")
    try:
        return await read_curriculum(engines.tools.pool, path.name, read_bytes(path))
    except Unreadable as error:
        raise Refusal(f"cannot use the curriculum {error.explain(Words('en'), name)}") from None


async def _write(engines: Engines, request: ExerciseRequest) -> Exercise:
    result = (await engines.runner.run(EXERCISE, request, Order(id=f"cli-{secrets.token_hex(8)}"))).result
    if result.exercise:
        return result.exercise
    topics = "; ".join(names[request.language] for names in TOPIC_NAMES.values())
    if result.model_failure:
        others = "" if request.revision else f", or ask for what the built-in generators cover: {topics}"
        raise Refusal(f"{ModelError(result.model_failure)}. Run `homeroom doctor`{others}.")
    raise Refusal(f"that topic needs a model. Set model.name, or ask for what the built-in generators cover: {topics}.")


def _show(letter: str, exercise: Exercise, words: Words, as_json: bool) -> None:
    standing = standing_blocks(exercise, words)
    if not as_json:
        return print_blocks([*sheet_blocks(exercise, words, letter), *standing, *key_blocks(exercise, words, letter)])
    with contextlib.redirect_stdout(sys.stderr):
        print_blocks(standing)
    sheet, reviews = exercise.sheet, (round_.review for round_ in exercise.rounds)
    return print_json(
        {
            "title": sheet.title,
            "status": exercise.status,
            "questions": [
                {
                    # The format has no other place for what the questions share.
                    "text": f"{sheet.introduction}\n\n{question.text}".strip() if number == 1 else question.text,
                    "answer": question.answer,
                    "kind": question.kind,
                    "check": question.check.status,
                }
                for number, question in enumerate(sheet.questions, start=1)
            ],
            "reviews": [review.model_dump(include={"note", "comment", "changes"}) for review in reviews if review],
            "locale": sheet.locale,
            "engine": exercise.engine,
        }
    )


async def _save(engines: Engines, path: Path, printout: Printout) -> None:
    pdf = await as_pdf(engines.tools.pool, printout)
    if pdf is None:
        raise Refusal(f"could not typeset {path}. The exercise is printed above; ask for a shorter one.")
    write_bytes(path, pdf)
    print(f"Wrote {path}", file=sys.stderr)
