import subprocess
import sys

from storage import backup
from storage.database import open_database

_DIE_BEFORE_THE_END = """
import os, pathlib, sys
from storage import backup
backup.verify = lambda path: os._exit(9)
backup.back_up(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]))
"""


async def test_a_backup_removes_what_a_killed_one_left_and_nothing_else(tmp_path, monkeypatch, pytestconfig):
    live, folder = tmp_path / "live.db", tmp_path / "copies"
    folder.mkdir()
    async with open_database(live):
        pass
    command = [sys.executable, "-c", _DIE_BEFORE_THE_END, live, folder / "monday.db"]
    assert subprocess.run(command, cwd=pytestconfig.rootpath).returncode == 9  # noqa: ASYNC221
    assert list(folder.iterdir())
    for name in (".homeroom-20260101-120000.db.k3_x9a0q", ".homeroom.db.original"):
        (folder / name).touch()

    verify = backup.verify

    def back_up_meanwhile(partial):
        monkeypatch.setattr(backup, "verify", verify)
        backup.back_up(live, folder / "wednesday.db")

    monkeypatch.setattr(backup, "verify", back_up_meanwhile)
    backup.back_up(live, folder / "tuesday.db")
    assert {path.name for path in folder.iterdir()} == {"tuesday.db", "wednesday.db", ".homeroom.db.original"}
    backup.verify(folder / "tuesday.db")
