"""homeroom mlflow log"""

import argparse
import re
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

from agents.grading.rubric import Rubric, default_rubric
from agents.isolation.pool import IsolationPool
from agents.language import LANGUAGES
from bot.adapters.terminal.console import printable
from bot.cli.streams import print_json, read_bytes, reader_language
from bot.config import Settings
from bot.engines import needing_extra
from bot.errors import Refusal
from bot.locales import Words
from bot.media.rubrics import BadRubric, read_rubric_file
from bot.media.unreadable import Unreadable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", default="homeroom-grader", help="in the registry (default: %(default)s)")
    parser.add_argument("--rubric", type=Path, metavar="FILE", help="plain lines, a table or TOML")
    parser.add_argument("--language", choices=LANGUAGES, help="of the feedback (default: the system's)")


async def run(arguments: argparse.Namespace, settings: Settings) -> int:
    if not re.fullmatch(r"\w[\w.-]{0,199}", arguments.name):
        raise Refusal("--name cannot be part of a model's address. Use letters, digits, dots, hyphens and underscores.")
    words = Words(arguments.language or reader_language())
    with needing_extra("mlflow", "`homeroom mlflow log`"):
        from bot.tracking.configuration import GraderConfiguration
        from bot.tracking.evaluations import prepare
        from bot.tracking.registry import register

        configuration = GraderConfiguration(
            rubric=await _rubric(arguments.rubric, words) if arguments.rubric else None,
            language=words.language,
            early_exit=settings.grading.early_exit,
            model=settings.model,
        )
        experiment_id = await prepare(settings.mlflow)
        # MLflow prints advice for a model's author, and repeats what is said below.
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            registered = register(settings.mlflow, experiment_id, arguments.name, configuration)
    if arguments.json:
        print_json({"name": registered.name, "version": registered.version, "uri": registered.uri})
    else:
        print(f"Registered {registered.uri}. With MLFLOW_TRACKING_URI={settings.mlflow.tracking_uri}", end="")
        print(" and MLFLOW_REGISTRY_URI set," if settings.mlflow.registry_uri else ",", "serve it with:")
        print(f"mlflow models serve -m {registered.uri} --env-manager local --port 5001")
    return 0


async def _rubric(path: Path, words: Words) -> Rubric:
    pool = IsolationPool()
    try:
        understood = await read_rubric_file(pool, path.name, read_bytes(path), default_rubric(words.language))
    except (BadRubric, Unreadable) as problem:
        raise Refusal(words("documents.named", name=path, reason=problem.explain(words))) from None
    finally:
        await pool.close()
    for note in understood.explain_notes(words):
        print(printable(note), file=sys.stderr)
    return understood.rubric
