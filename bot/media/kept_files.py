"""Where the terminal's copies of files go: a folder a person, so that they can be erased with the person."""

import hashlib
import re
from pathlib import Path


def terminal_folder(data_dir: Path, user: str) -> Path:
    return data_dir / "terminal" / hashlib.sha256(user.encode()).hexdigest()[:8]


def safe_name(name: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", name).strip(".-")[-60:] or "file"
