"""Morae. Kana count themselves; kanji are read by Sudachi, helped by a list of poets' words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from agents.japanese_tokens import JapaneseToken, look_up, to_hiragana, tokenize
from agents.verse.scripts import HAN, KANA

_RUBY = re.compile(rf"([{HAN}]+)[(《]([{KANA}]+)[)》]")
_PIECE = re.compile(rf"[{HAN}ヶ]+|[{KANA}ゝゞヽヾ]+|[^\W_{HAN}{KANA}]+")
_KANJI = re.compile(f"[{HAN}ヶ]")
_INFLECTION = re.compile("[ひふへゆ]|[るくぐつづぶむ][るれ]|[きくしむ](?![たて])|は[ばずむで]|ら[るれ]")
_LONGEST_WORD = 6
# A reading's cost says how unlikely it is. One that costs this much more than the best is still offered.
_MARGIN = 3000
_POETIC_COST = 2000
_ALTERNATIVE_COST = 2500
_LAST_RESORT_COST = 5000
_OKURIGANA = [*"るくすむうつぶぐいか", "しい", *(vowel + "る" for vowel in "えけげれめちきでせねびてり")]


@dataclass(frozen=True)
class KanaReading:
    kana: str
    cost: int

    @property
    def morae(self) -> int:
        return count_morae(self.kana)


def count_morae(kana: str) -> int:
    """きょ is one mora; っ, ん and ー are one each."""
    return len(re.sub("(?<=.)[ゃゅょぁぃぅぇぉゎ]", "", kana))


def read_line(line: str) -> tuple[list[KanaReading], list[str]]:
    """The likeliest reading for each possible count, best first; or no readings and the words that have none."""
    pieces = _PIECE.findall(_RUBY.sub(r"\2", line))
    if foreign := [piece for piece in pieces if not re.match(f"[{HAN}{KANA}ゝゞヽヾ]", piece)]:
        return [], foreign
    text = "".join(pieces)
    if not _KANJI.search(text):
        return [KanaReading(to_hiragana(text), 0)], []
    spans = _spans(text)
    best: list[dict[int, KanaReading]] = [{0: KanaReading("", 0)}, *({} for _ in text)]
    for start in range(len(text)):
        for end, kana, cost in spans[start]:
            for so_far in best[start].values():
                reading = KanaReading(so_far.kana + kana, _joint_cost(so_far.cost, cost))
                if reading.morae not in best[end] or reading.cost < best[end][reading.morae].cost:
                    best[end][reading.morae] = reading
    if not best[-1]:
        stuck = max(index for index, readings in enumerate(best) if readings)
        return [], re.findall(f"[{HAN}ヶ]+|.", text[stuck:])[:1]
    readings = sorted(best[-1].values(), key=lambda reading: reading.cost)
    return [reading for reading in readings if reading.cost <= readings[0].cost + _MARGIN], []


def _joint_cost(first: int, second: int) -> int:
    """One unusual reading makes its neighbours' likelier, so costs overlap more than they add."""
    return max(first, second) + min(first, second) // 4 if min(first, second) > 0 else first + second


def _spans(text: str) -> list[list[tuple[int, str, int]]]:
    """For each position: where a word that starts there ends, its kana, and how unlikely it is."""
    spans: list[list[tuple[int, str, int]]] = [[] for _ in text]
    for token, cost in _dictionary_words(text):
        if token.kana and _KANJI.search(token.text) and not _overruled(token, text):
            spans[token.start].append((token.end, token.kana, cost + _oddness(token, text)))
    side_by_side = _listed_pairs(text)
    for start, character in enumerate(text):
        if not _KANJI.match(character):
            spans[start].append((start + 1, to_hiragana(character), 0))
            continue
        for end in range(start + 1, min(len(text), start + 5) + 1):
            # A listed word inside a longer run of kanji is probably part of another word.
            inside = _touches_kanji(text, start, end) and start not in side_by_side
            for rank, kana in enumerate(_poets_words().get(text[start:end], ())):
                doubt = 1 + inside if end - start == 1 else int(rank > 0)
                spans[start].append((end, kana, doubt * _POETIC_COST - (not doubt)))
        if _INFLECTION.match(text, start + 1):
            spans[start] += [(start + 1, stem, _POETIC_COST) for stem in _stems(character)]
    return [sorted(set(found)) for found in spans]


def _listed_pairs(text: str) -> set[int]:
    """Finds two listed kanji that make no listed word. They may be two words, as verse drops its particles: 身世."""
    listed = _poets_words()
    pairs = (run for run in re.finditer(f"[{HAN}]+", text) if len(run[0]) == 2 and run[0] not in listed)
    return {index for pair in pairs if all(kanji in listed for kanji in pair[0]) for index in range(*pair.span())}


def _touches_kanji(text: str, start: int, end: int) -> bool:
    return bool(_KANJI.search(text[max(0, start - 1) : start] + text[end : end + 1]))


def _dictionary_words(text: str) -> Iterator[tuple[JapaneseToken, int]]:
    """Yields the words of the likeliest analysis, which cost nothing, then every other entry found in the line."""
    likeliest = tokenize(text)
    yield from ((token, _MARGIN if _is_cut_from_ending(token, text) else 0) for token in likeliest)
    # Where Sudachi has read a word of several characters, its single kanji are no better guide.
    sure = [token for token in likeliest if token.kana and len(token.text) > 1 and not _oddness(token, text)]
    inside = {position for token in sure for position in range(token.start + 1, token.end)}
    for start in range(len(text)):
        for end in range(start + 1, min(len(text), start + _LONGEST_WORD) + 1):
            for entry in look_up(text[start:end]):
                unlikely = start in inside or end in inside or _is_rare(entry)
                yield replace(entry, start=start), _LAST_RESORT_COST if unlikely else _ALTERNATIVE_COST


def _is_cut_from_ending(token: JapaneseToken, text: str) -> bool:
    """Whether a kanji was taken for a noun, though the kana after it make it a classical verb or adjective: 短き."""
    ending = text[token.end : token.end + 1]
    if len(token.text) > 1 or token.conjugation or not re.match("(?![のにはをがともやかぞへでなださ])[ぁ-ゖ]", ending):
        return False
    return any(entry.conjugation for entry in look_up(token.text + ending))


def _is_rare(entry: JapaneseToken) -> bool:
    """Nearly every kanji has a name, a lone reading or an odd spelling of each length, which would pass any line."""
    if entry.conjugation:
        return entry.lemma != entry.standard and not entry.conjugation.startswith("文語")
    return len(entry.text) == 1 or "固有名詞" in entry.kind


def _overruled(token: JapaneseToken, text: str) -> bool:
    """A listed kanji that stands alone has its listed readings only: in verse, 月 is never がつ."""
    if len(token.text) == 1 and token.conjugation and len(token.kana) > 1:
        return True  # Old books print 思 for 思え, but a poet who means the ending writes it.
    if "出" in token.text and text.startswith(("出で", "出づ"), token.start + token.text.index("出")):
        return True
    listed = len(token.text) == 1 and token.text in _poets_words() and not token.conjugation
    alone = not _touches_kanji(text, token.start, token.end)
    return listed and alone and token.kana not in _poets_words()[token.text]


def _oddness(token: JapaneseToken, text: str) -> int:
    """The dictionary was made from prose, which holds far more surnames and counters than verse does."""
    alone = not _touches_kanji(text, token.start, token.end)
    return _MARGIN if "人名" in token.kind or (alone and token.kind[0] in ("接尾辞", "接頭辞")) else 0


@cache
def _stems(kanji: str) -> tuple[str, ...]:
    """How the kanji is read in modern verbs and adjectives, which also reads classical ones: 落ちる gives 落つる."""
    stems = []
    for ending in _OKURIGANA:
        token = tokenize(kanji + ending)[0]
        if token.text == token.standard == kanji + ending and token.kana.endswith(ending):
            stems.append(token.kana.removesuffix(ending))
    return tuple(dict.fromkeys(stems))


@cache
def _poets_words() -> dict[str, list[str]]:
    rows = files(__package__).joinpath("japanese_words.txt").read_text(encoding="utf-8").splitlines()
    entries = (entry.split(":") for row in rows if not row.startswith("#") for entry in row.split())
    return {word: readings.split(",") for word, readings in entries}
