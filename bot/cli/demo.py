"""homeroom demo"""

import argparse
import asyncio
import json
import math
import sys
import tempfile
from pathlib import Path

from bot.app import App, link_for, running, stop_signal, terminal_owner
from bot.classroom.enrolment import MOST_PUPILS
from bot.config import Settings
from bot.demo.school_class import fill_class
from bot.errors import Refusal
from bot.web.settings import LOOPBACK, WebSettings
from storage import jobs

NEEDS_SETTINGS = False
_LINK_SECONDS = 86400
_POLL_SECONDS = 0.2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pupils", type=int, default=30, metavar="N", help="the size of the class (default: 30)")


async def run(arguments: argparse.Namespace, settings: None) -> int:
    if not 1 <= arguments.pupils <= MOST_PUPILS:
        raise Refusal(f"--pupils must be from 1 to {MOST_PUPILS}.")
    stopping = stop_signal()
    print("Making a class, and drafting its marks…", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory(prefix="homeroom-demo-") as folder:
        own_settings = Settings(data_dir=Path(folder), web=WebSettings(listen=f"{LOOPBACK}:0"))
        async with running(own_settings, [], grace=0) as app:
            services = app.services
            teacher_id = await terminal_owner(services.db)
            pupil_id = await fill_class(services.units, services.runner, teacher_id, arguments.pupils)
            while not stopping.is_set() and await _is_drafting(app):  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
            if not stopping.is_set():
                links = [await link_for(app, person_id, _LINK_SECONDS) for person_id in (teacher_id, pupil_id)]
                _show(services.web_url or "", *links, as_json=arguments.json)
            await stopping.wait()
    return 0


async def _is_drafting(app: App) -> bool:
    return any(job.submission_id for job in await jobs.due_by(app.services.db, math.inf))


def _show(url: str, teacher_link: str, pupil_link: str, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"url": url, "teacher_link": teacher_link, "pupil_link": pupil_link}), flush=True)
        return
    print(f"As the teacher: {teacher_link}\nAs a pupil, in a private window: {pupil_link}")
    print("The pupils are made up, and their essays are model-written. Ctrl-C stops it, and erases it all.", flush=True)
