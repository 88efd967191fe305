"""Finds the data files of dictionary packages without importing their code."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path


def installed_file(package: str, name: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"The dictionary package {package} is missing: reinstall Homeroom.", name=package)
    return Path(spec.origin).parent / name


def is_headword(package: str, word: str) -> bool:
    """Whether the package defines the word. Slow the first time, so ask only about words found nowhere else."""
    return f"\n{word}\n" in _headwords(package)


@cache
def _headwords(package: str) -> str:
    # One string takes a tenth of the memory that a set of half a million words would.
    with gzip.open(installed_file(package, "data/glosses.txt.gz"), "rt", encoding="utf-8") as rows:
        return "".join("\n" + row.partition("\t")[0] for row in rows) + "\n"
