"""English syllables and rhymes, from the CMU Pronouncing Dictionary."""

import gzip
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from agents.verse.counting import LICENCE, Word
from agents.verse.dictionaries import installed_file, is_headword
from agents.verse.rhyme import Rhyme

Phones = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*|&")
# Poets' words that the dictionary lacks or reads as something else.
_POETIC = {
    "o'er": "AO1 R", "e'er": "EH1 R", "ne'er": "N EH1 R", "e'en": "IY1 N", "ta'en": "T EY1 N", "ere": "EH1 R",
    "th": "DH", "t": "T", "twas": "T W AH1 Z", "twere": "T W ER1", "twixt": "T W IH1 K S T", "neath": "N IY1 TH",
    "doth": "D AH1 TH", "dost": "D AH1 S T", "hast": "HH AE1 S T", "saith": "S EH1 TH", "wert": "W ER1 T",
    "nought": "N AO1 T", "spake": "S P EY1 K", "whoso": "HH UW1 S OW0", "faery": "F EH1 R IY0", "&": "AH0 N D",
    "withal": "W IH0 DH AO1 L", "jove": "JH OW1 V", "smote": "S M OW1 T",
    "spring": "S P R IH1 NG", "fine": "F AY1 N",
    "haiku": "HH AY1 K UW0", "cicada": "S IH0 K EY1 D AH0", "petrichor": "P EH1 T R IH0 K AO2 R",
}  # fmt: skip
# What each may stand for. The dictionary reads most of them as a name, or letter by letter.
_ABBREVIATIONS = {
    "dr": "doctor drive", "mr": "mister", "mrs": "missus", "st": "street", "mt": "mount", "prof": "professor",
    "rd": "road", "ave": "avenue", "jr": "junior", "sr": "senior", "capt": "captain", "sgt": "sergeant",
    "rev": "reverend", "gov": "governor", "gen": "general", "lt": "lieutenant", "vs": "versus", "dept": "department",
    "km": "kilometers", "kg": "kilograms", "cm": "centimeters", "ft": "feet", "lb": "pound", "oz": "ounces",
    "min": "minutes", "hr": "hour", "hrs": "hours", "jan": "january", "feb": "february", "apr": "april",
    "aug": "august", "sept": "september", "oct": "october", "nov": "november", "dec": "december", "mon": "monday",
    "tue": "tuesday", "tues": "tuesday", "thurs": "thursday", "fri": "friday",
}  # fmt: skip
_LONGEST_INITIALS = 5
_SPELLINGS = (
    ("our", "or"), ("re$", "er"), ("is(e|ing)", r"iz\1"), ("ll", "l"), ("ae|oe", "e"), ("ence$", "ense"),
    ("'d$", "ed"), ("lful", "llful"), ("(?<=[^s])st$", "ssed"),
    ("'n", "en"), ("'r", "er"), ("in$", "ing"), ("^o'er", "over"), ("e'er$", "ever"),
)  # fmt: skip
_SUFFIXES = {
    "ing": "IH0 NG", "eth": "IH0 TH", "est": "IH0 S T", "'st": "S T", "st": "S T", "er": "ER0", "ly": "L IY0",
    "ness": "N AH0 S", "less": "L AH0 S", "ful": "F AH0 L", "ment": "M AH0 N T", "like": "L AY2 K", "ish": "IH0 SH",
    "en": "AH0 N", "y": "IY0", "ward": "W ER0 D", "able": "AH0 B AH0 L", "'ll": "L", "'t": "T", "ous": "AH0 S",
}  # fmt: skip
_PREFIXES = {"un": "AH0 N", "re": "R IY0", "dis": "D IH0 S", "mis": "M IH0 S", "be": "B IH0", "en": "EH0 N", "a": "AH0",
             "up": "AH1 P", "im": "IH0 M", "in": "IH0 N"}  # fmt: skip
_SPELT_VOWEL = re.compile("(?<![cstg])i(?=[aou])|y(?=[aeio][a-z])|[aeiouy]+")
_HISSING = {"S", "Z", "SH", "ZH", "CH", "JH"}
_VOICELESS = {"P", "T", "K", "F", "TH", "S", "SH", "CH"}
# A weak vowel that speech drops (fire, every, poem, radiant), and one that only verse drops (heaven, spirit).
_SPOKEN_SLUR = re.compile(
    r"(?:AY|AW|OY)[12] (?:ER0|AH0 L)|[12] (?:[A-Z]+ )+(?:ER0|[AI]H0 [RLN]) [A-Z]+0|(?:IY|UW)[12] AH0 L"
)
_VERSE_SLUR = re.compile(
    r"\d [A-Z]+0|1 [VZ] [AI]H0 [NL]|1 R [AI]H0 T|[12] (?:[A-Z]+ )+[A-Z]+0 (?:[A-Z]+ ){1,2}[A-Z]+[02]"
)
_DRAWN_OUT = re.compile(r"(?:AY|AW|OY)[12] [RL]\b")
# Small words as they sound when they lean on the one before, which makes "took it" a rhyme for "bucket".
_LEANING = {"it": "AH T", "her": "AH R", "or": "AH R", "him": "AH M", "them": "AH M", "em": "AH M", "us": "AH S",
            "he": "IY", "me": "M IY", "you": "Y AH", "is": "AH Z", "in": "AH N"}  # fmt: skip
_CLOSE_VOWELS = ({"AH", "AA", "AO", "OW", "UW", "UH"}, {"IY", "IH", "EH", "EY"}, {"AE", "AA", "EY"}, {"AY", "IH"},
                 {"AY", "OY"}, {"AW", "OW"}, {"AH", "IH", "EH"})  # fmt: skip


@cache
def _dictionary() -> dict[str, str]:
    entries: dict[str, str] = {}
    with installed_file("denckring_en_data", "data/cmudict.dict").open(encoding="utf-8") as rows:
        for row in rows:
            word, _, phones = row.partition("#")[0].strip().partition(" ")
            word = word.partition("(")[0]
            entries[word] = f"{entries[word]}|{phones}" if word in entries else phones
    return entries | _POETIC


@cache
def _common_words() -> frozenset[str]:
    with gzip.open(installed_file("denckring_en_data", "data/graded_words.txt.gz"), "rt", encoding="utf-8") as rows:
        return frozenset(row.split()[0] for row in rows) | {"a", "i", "s", "t"}


def is_common(word: str) -> bool:
    """The pronouncing dictionary is full of names, French ones too, so it cannot tell English from French."""
    return word in _common_words()


def words_of(line: str) -> list[str]:
    return _WORD.findall(line)


def line_ending(line: str) -> str:
    """The last word, with the one before it if it may lean on that."""
    words = words_of(line)
    return " ".join(words[-2:] if words and words[-1].lower() in _LEANING else words[-1:])


@lru_cache(maxsize=4096)
def pronounce(word: str, depth: int = 2) -> tuple[Phones, ...]:
    """From the dictionary, or from a dictionary word and regular affixes. Only real words are sounded out."""
    word = "".join(letter for letter in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(letter))
    if word in _dictionary():
        return tuple(tuple(phones.split()) for phones in _dictionary()[word].split("|"))
    if not depth or len(word) > 30:
        return ()
    for inner in range(depth):
        if found := next(filter(None, _derivations(word, inner)), None):
            return found
    defined = (depth > 1 and is_headword("denckring_en_data", form) for form in (word, word.removesuffix("s")))
    return _sounded_out(word) if is_common(word) or any(defined) else ()


def _sounded_out(word: str) -> tuple[Phones, ...]:
    """A rare word ends like the common one that shares most of its ending, with a syllable for each further vowel."""
    size = next((size for size in range(min(len(word), 6), 1, -1) if word[-size:] in _by_ending()), 0)
    if not size or not re.search("[aeiouy]", word[-size:-1]):
        return ()
    model = _by_ending()[word[-size:]]
    phones = pronounce(model)[0]
    vowels = [index for index, phone in enumerate(phones) if phone[-1].isdigit()]
    count = max(1, len(vowels) + len(_SPELT_VOWEL.findall(word)) - len(_SPELT_VOWEL.findall(model)))
    ending = [re.sub(r"\d", "2", phone) for phone in phones[vowels[-1] :]]
    return ((*("AH1", "T") * (count - 1), *ending),)


@cache
def _by_ending() -> dict[str, str]:
    known = sorted(_common_words() & _dictionary().keys(), key=lambda word: (-len(word), word))
    return {word[-size:]: word for word in known for size in range(2, 7) if re.search("[aeiouy]", word)}


def _derivations(word: str, depth: int) -> Iterator[tuple[Phones, ...]]:
    for old, new in _SPELLINGS:
        if (respelt := re.sub(old, new, word)) != word:
            yield pronounce(respelt, depth)
    for suffix in ("'s", "s", "es", "ed", *_SUFFIXES):
        stem = word.removesuffix(suffix)
        if stem != word and len(stem) > 2 - (suffix in ("eth", "'st")):
            stems = [stem + "e"] if suffix[0] in "aeiouy'" else []
            for spelt in (*stems, stem, re.sub(r"(.)\1$", r"\1", stem), re.sub("i$", "y", stem)):
                if depth or is_common(spelt) or suffix in ("'s", "s") or len(spelt) > 5:
                    yield tuple((*phones, *_ending(suffix, phones[-1]).split()) for phones in pronounce(spelt, depth))
    for prefix, sound in _PREFIXES.items():
        if word.startswith(prefix) and len(rest := word.removeprefix(prefix)) > 3 and (depth or is_common(rest)):
            yield tuple((*sound.split(), *phones) for phones in pronounce(rest, depth))
    for cut in range(len(word) - 3, 2, -1):
        if is_common(word[:cut]) and is_common(word[cut:]):
            yield tuple(head + tail for head, tail in product(pronounce(word[:cut], 0), pronounce(word[cut:], 0)))


def _ending(suffix: str, last: str) -> str:
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    if suffix == "ed":
        return "IH0 D" if last in {"T", "D"} else "T" if last in _VOICELESS else "D"
    return "IH0 Z" if last in _HISSING else "S" if last in _VOICELESS else "Z"


def read_line(line: str) -> list[Word]:
    texts = words_of(line)
    words = [_read_word(text, following) for text, following in zip(texts, [*texts[1:], ""], strict=False)]
    return [Word(word.text, word.counts | _spelt_out(word.text, line)) for word in words]


def _spelt_out(text: str, line: str) -> dict[int, int]:
    """The further counts of an abbreviation, and of capitals that may be said letter by letter, as in "the US"."""
    meanings = _ABBREVIATIONS.get(text.lower(), "").split()
    counts = [sum(phone[-1].isdigit() for phone in pronounce(meaning)[0]) for meaning in meanings]
    initials = text.removesuffix("'s").removesuffix("s")
    if re.fullmatch(f"[A-Z]{{2,{_LONGEST_INITIALS}}}", initials) and not line.isupper():
        counts.append(len(initials) + 2 * initials.count("W"))
    elif text.lower() in ("am", "pm") and re.search(rf"(?<!\bI)(?<!\bi) {text}\b", line):
        counts.append(2)
    return dict.fromkeys(counts, 0)


def _read_word(text: str, following: str) -> Word:
    counts: dict[int, int] = {}

    def allow(count: int, cost: int) -> None:
        counts[count] = min(cost, counts.get(count, cost))

    word = text.lower()
    for rank, phones in enumerate(pronounce(word)):
        sound = " ".join(phones)
        count = sum(phone[-1].isdigit() for phone in phones) + word.endswith("èd")
        if rank and len(word) <= 3 and count > min(counts) and word != "our":
            continue  # "us" read as U.S.
        allow(count, min(rank, 1))
        if _SPOKEN_SLUR.search(sound) and count > 1:
            allow(count - 1, 0 if "'" in word[1:-2] else 2)
        if _VERSE_SLUR.search(sound) or (count > 1 and re.search("(?:est|ever)$", word)):
            allow(count - 1, 0 if "'" in word[1:-2] else LICENCE)
        if _DRAWN_OUT.search(sound) or (word.endswith("ed") and not re.search("0 D$", sound)):
            allow(count + 1, LICENCE)
        if re.search("[aeiou]", following[:1].lower()) and (word in {"the", "to"} or sound.endswith(("IY0", "OW0"))):
            allow(count - 1, LICENCE)
    return Word(text, counts)


def rhyme(word: str, other: str) -> Rhyme:
    """`near` covers what poets have long let pass: love and prove, eye and eternity, a stray plural."""
    pairs = list(product(_rhyme_parts(word), _rhyme_parts(other)))
    if not pairs:
        return "unknown"
    if any(first == second for first, second in pairs):
        return "full"
    word, other = word.split()[-1], other.split()[-1]
    same_spelling = _spelt_ending(word) == _spelt_ending(other)
    for first, second in pairs:
        if len(first) > 2 < len(second) and _without_weak_r(first) == _without_weak_r(second):
            return "near"
        vowels = {first[0], second[0]}
        if _devoiced(first[1:]) == _devoiced(second[1:]) and (
            len(vowels) == 1
            or same_spelling
            or (len(first) > 1 and any(vowels <= close for close in _CLOSE_VOWELS))
            or (vowels == {"AY", "IY"} and _ends_weakly(word if first[0] == "IY" else other))
        ):
            return "near"
        if first[0] == second[0] and len(first) > 1 < len(second) and _blurred(first) == _blurred(second):
            return "near"
    return "none"


def _rhyme_parts(word: str) -> set[Phones]:
    """From the last stressed vowel on, and from a last syllable that the metre may stress (eterniTY)."""
    before, _, word = word.rpartition(" ")
    parts = {(*part, *_LEANING[word.lower()].split()) for part in _rhyme_parts(before)} if before else set()
    for phones in pronounce(word):
        vowels = [index for index, phone in enumerate(phones) if phone[-1].isdigit()]
        stressed = [index for index in vowels if phones[index][-1] != "0"] or vowels
        primary = [index for index in vowels if phones[index][-1] == "1"]
        starts = {*stressed[-1:], *primary[-1:]}
        if primary and len(vowels) - vowels.index(primary[-1]) > 2:
            starts.add(vowels[-1])
        for start in starts:
            sound = " ".join(phones[start:]).replace("IH0", "AH0")
            sound = re.sub(r"\d", "", sound).replace("AY ER", "AY R").replace("AW ER", "AW R").replace("IY R", "IH R")
            parts.add(tuple(re.sub("AO(?! R)", "AA", sound).replace("ER", "AH R").split()))
    return parts


def _ends_weakly(word: str) -> bool:
    return any(phones[-1] in ("IY0", "IY2") or phones[-2:] == ("IY0", "Z") for phones in pronounce(word))


def _spelt_ending(word: str) -> str:
    return "".join(re.findall("[aeiouy]+[^aeiouy]*(?:e[sd]?)?$", word.lower().replace("'", "e"))[:1])


def _without_weak_r(phones: Phones) -> Phones:
    """As in England, where Malta rhymes with alter."""
    return phones[:-1] if phones[-2:] == ("AH", "R") else phones


def _devoiced(phones: Phones) -> Phones:
    return tuple({"Z": "S", "DH": "TH"}.get(phone, phone) for phone in phones)


def _blurred(phones: Phones) -> Phones:
    """Without a plural, and with m as n."""
    return tuple("N" if phone == "M" else phone for phone in (phones[:-1] if phones[-1] in ("S", "Z") else phones))
