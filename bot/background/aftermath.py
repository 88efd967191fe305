"""What is done outside the database once a unit has been committed."""

from pathlib import Path

from bot.classroom.unit import Consequences
from bot.media.kept_files import erase_files_of
from bot.ports import Assessment, Tracker
from storage import personal_data
from storage.database import Database


async def finish_erasure(db: Database, data_dir: Path, consequences: Consequences) -> None:
    for account in consequences.erased_accounts:
        if account.platform == "terminal":
            erase_files_of(data_dir, account.platform_id)
    if consequences.erased:
        consequences.still_on_disk = not await personal_data.finish_erasure(db)


async def report_marks(tracker: Tracker | None, consequences: Consequences) -> None:
    if tracker:
        for run_id, total in consequences.teacher_marks:
            tracker.assess(Assessment(run_id, "teacher_mark", total))
