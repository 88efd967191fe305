"""Which weights are installed, without the libraries that using them would load."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def weights_version() -> str:
    text = Path(__file__).with_name("weights.toml").read_text(encoding="utf-8")
    return hashlib.sha256(text.encode()).hexdigest()[:8]
