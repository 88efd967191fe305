"""What words are about, as vectors, from the table that comes with wordllama.

The table is read straight from the installed files: importing the package would load a model hub's client.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from agents.grading.scorer.lexicon import installed_file

Vector = NDArray[np.float64]


def meaning(words: Iterable[str]) -> Vector:
    """A unit vector for some lower-case words, or zeros for none."""
    total = _table()[[piece for word in words for piece in _pieces(word)]].sum(axis=0, dtype=np.float64)
    unit: Vector = total / (np.linalg.norm(total) or 1)
    return unit


def weighted_meaning(weights: Mapping[str, float]) -> Vector:
    total = np.array(list(weights.values())) @ _each(weights)
    unit: Vector = total / (np.linalg.norm(total) or 1)
    return unit


def directions(words: Iterable[str]) -> Vector:
    """A row for each word: its unit vector."""
    rows = _each(words)
    units: Vector = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)
    return units


def _each(words: Iterable[str]) -> Vector:
    return np.array([_table()[_pieces(word)].sum(axis=0, dtype=np.float64) for word in words])


@cache
def _table() -> NDArray[np.float16]:
    path = installed_file("wordllama", "weights/l2_supercat_256.safetensors")
    with path.open("rb") as file:
        size = int.from_bytes(file.read(8), "little")
        shape = json.loads(file.read(size))["embedding.weight"]["shape"]
    return np.asarray(np.memmap(path, dtype="<f2", mode="r", offset=8 + size, shape=tuple(shape)))


@cache
def _vocabulary() -> dict[str, int]:
    path = installed_file("wordllama", "tokenizers/l2_supercat_tokenizer_config.json")
    return dict(json.loads(path.read_text(encoding="utf-8"))["model"]["vocab"])


@lru_cache(maxsize=50_000)
def _pieces(word: str) -> list[int]:
    """Byte-pair encoding: join the neighbours that make the commonest piece, until none can be joined."""
    vocabulary = _vocabulary()
    pieces = list(f"▁{word[:40]}")
    while joins := [(vocabulary[a + b], at) for at, (a, b) in enumerate(pairwise(pieces)) if a + b in vocabulary]:
        at = min(joins)[1]
        pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
    return [vocabulary[piece] for piece in pieces if piece in vocabulary]
