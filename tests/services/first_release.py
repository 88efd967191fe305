"""Version 0.1.0, from this repository's history, with the libraries that it needs and today's Homeroom does not.

`python -m tests.services.first_release` puts them into a cache folder.
"""

import importlib.metadata
import io
import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from packaging.requirements import Requirement

COMMIT = "b866666"
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "homeroom-services" / "0.1.0"
SOURCE, LIBRARIES = FOLDER / "source", FOLDER / "libraries"


def install():
    archive = subprocess.run(["git", "archive", "--format=zip", COMMIT], stdout=subprocess.PIPE, check=True).stdout
    zipfile.ZipFile(io.BytesIO(archive)).extractall(SOURCE)
    needed = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    path = [*sys.path, str(LIBRARIES)]
    if missing := [
        each for each in needed if not any(importlib.metadata.distributions(name=Requirement(each).name, path=path))
    ]:
        pip = [sys.executable, "-m", "pip", "install", "-q", "-c", SOURCE / "constraints.txt", "--target", LIBRARIES]
        subprocess.run([*pip, *missing], check=True)


if __name__ == "__main__":
    install()
