"""Morae. Kana count themselves; kanji are read by MeCab with IPADIC, helped by a list of poets' words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from agents.verse.dictionaries import installed_file
from agents.verse.scripts import HAN, KANA

_RUBY = re.compile(rf"([{HAN}]+)[(《]([{KANA}]+)[)》]")
_PIECE = re.compile(rf"[{HAN}ヶ]+|[{KANA}ゝゞヽヾ]+|[^\W_{HAN}{KANA}]+")
_KANJI = re.compile(f"[{HAN}ヶ]")
_INFLECTION = re.compile("[ひふへゆ]|[るくぐつづぶむ][るれ]|[きくしむ](?![たて])|は[ばずむで]|ら[るれ]")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ"))}
_NODE = r"%m\t{reading}\t%f[0]\t%f[1]\t%f[2]\t%pw\t%phl\t%phr\n"
_PATHS = 40
# In MeCab's cost units: how much less likely than the best reading another may be, and still be offered.
_MARGIN = 3000
_POETIC_COST = 2000
_OKURIGANA = [*"るくすむうつぶぐいか", "しい", *(vowel + "る" for vowel in "えけげれめちきでせねびてり")]


@dataclass(frozen=True)
class Reading:
    kana: str
    cost: int

    @property
    def morae(self) -> int:
        return count_morae(self.kana)


@dataclass(frozen=True)
class _Token:
    text: str
    kana: str
    kind: tuple[str, ...]


def count_morae(kana: str) -> int:
    """きょ is one mora; っ, ん and ー are one each."""
    return len(re.sub("(?<=.)[ゃゅょぁぃぅぇぉゎ]", "", kana))


def read_line(line: str) -> tuple[list[Reading], list[str]]:
    """The likeliest reading for each possible count, best first; or no readings and the words that have none."""
    pieces = _PIECE.findall(_RUBY.sub(r"\2", line))
    if foreign := [piece for piece in pieces if not re.match(f"[{HAN}{KANA}ゝゞヽヾ]", piece)]:
        return [], foreign
    text = "".join(pieces)
    if not _KANJI.search(text):
        return [Reading(text.translate(_HIRAGANA), 0)], []
    spans = _spans(text)
    best: list[dict[int, Reading]] = [{0: Reading("", 0)}, *({} for _ in text)]
    for start in range(len(text)):
        for end, kana, cost in spans[start]:
            for so_far in best[start].values():
                reading = Reading(so_far.kana + kana, _joint_cost(so_far.cost, cost))
                if reading.morae not in best[end] or reading.cost < best[end][reading.morae].cost:
                    best[end][reading.morae] = reading
    if not best[-1]:
        stuck = max(index for index, readings in enumerate(best) if readings)
        return [], re.findall(f"[{HAN}ヶ]+|.", text[stuck:])[:1]
    readings = sorted(best[-1].values(), key=lambda reading: reading.cost)
    return [reading for reading in readings if reading.cost <= readings[0].cost + _MARGIN], []


def _joint_cost(first: int, second: int) -> int:
    """Words from one analysis all carry that analysis's cost, so costs overlap more than they add."""
    return max(first, second) + min(first, second) // 4 if min(first, second) > 0 else first + second


def _spans(text: str) -> list[list[tuple[int, str, int]]]:
    """For each position: where a word that starts there ends, its kana, and how unlikely it is."""
    spans: list[list[tuple[int, str, int]]] = [[] for _ in text]
    for cost, tokens in _paths(text):
        start = 0
        for token in tokens:
            if token.kana and _KANJI.search(token.text) and not _overruled(token, text, start):
                spans[start].append((start + len(token.text), token.kana, cost + _oddness(token, text, start)))
            start += len(token.text)
    for start, character in enumerate(text):
        if not _KANJI.match(character):
            spans[start].append((start + 1, character.translate(_HIRAGANA), 0))
            continue
        for end in range(start + 1, min(len(text), start + 5) + 1):
            # A listed word inside a longer run of kanji is probably part of another word.
            inside = _touches_kanji(text, start, end)
            for rank, kana in enumerate(_poets_words().get(text[start:end], ())):
                doubt = 1 + inside if end - start == 1 else int(rank > 0)
                spans[start].append((end, kana, doubt * _POETIC_COST - (not doubt)))
        if _INFLECTION.match(text, start + 1):
            spans[start] += [(start + 1, stem, _POETIC_COST) for stem in _stems(character)]
    return [sorted(set(found)) for found in spans]


def _touches_kanji(text: str, start: int, end: int) -> bool:
    return bool(_KANJI.search(text[max(0, start - 1) : start] + text[end : end + 1]))


def _overruled(token: _Token, text: str, start: int) -> bool:
    """A listed kanji that stands alone has its listed readings only: in verse, 月 is never がつ."""
    if token.text[0] + text[start + 1 : start + 2] in ("出で", "出づ"):
        return True
    listed = len(token.text) == 1 and token.text in _poets_words() and "名詞" in token.kind
    return listed and not _touches_kanji(text, start, start + 1) and token.kana not in _poets_words()[token.text]


def _oddness(token: _Token, text: str, start: int) -> int:
    """IPADIC learnt from newspapers, which hold far more surnames and counters than verse does."""
    alone = not _touches_kanji(text, start, start + len(token.text))
    return _MARGIN * ("人名" in token.kind or (alone and bool({"接尾", "接頭詞"} & set(token.kind))))


@cache
def _tagger() -> Any:
    import fugashi  # type: ignore[import-untyped, unused-ignore]
    import ipadic  # type: ignore[import-untyped, unused-ignore]

    known, unknown = _NODE.format(reading="%f[7]"), r"%m\t\t\t\t\t%pw\t%phl\t%phr\n"
    return fugashi.GenericTagger(rf'{ipadic.MECAB_ARGS} -F "{known}" -U "{unknown}" -E "\t\t\t\t\t0\t0\t0\n"')


@cache
def _link_costs() -> Sequence[int]:
    """MeCab prints wrong link costs for all but the best path, so they come from its matrix: two sizes, then cells."""
    return memoryview(installed_file("ipadic", "dicdir/matrix.bin").read_bytes()).cast("h")


def _paths(text: str) -> Iterator[tuple[int, list[_Token]]]:
    """MeCab's best analyses, each with its cost above the first."""
    tokens: list[_Token] = []
    links, previous, cost, lowest = _link_costs(), 0, 0, None
    for row in _tagger().nbest(text, _PATHS).split("\n"):
        surface, kana, *kind, word_cost, left, right = row.split("\t")
        cost += int(word_cost) + links[2 + previous + links[0] * int(left)]
        previous = int(right)
        if surface:
            tokens.append(_Token(surface, kana.translate(_HIRAGANA), tuple(kind)))
            continue
        lowest = cost if lowest is None else lowest
        yield cost - lowest, tokens
        tokens, cost = [], 0


@cache
def _stems(kanji: str) -> tuple[str, ...]:
    """How the kanji is read in modern verbs and adjectives, which also reads classical ones: 落ちる gives 落つる."""
    stems = []
    for ending in _OKURIGANA:
        token = next(_paths(kanji + ending))[1][0]
        if token.text == kanji + ending and token.kana.endswith(ending):
            stems.append(token.kana.removesuffix(ending))
    return tuple(dict.fromkeys(stems))


@cache
def _poets_words() -> dict[str, list[str]]:
    rows = files(__package__).joinpath("japanese_words.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry.split(":") for row in rows if not row.startswith("#") for entry in row.split())
    return {word: readings.split(",") for word, readings in entries}
