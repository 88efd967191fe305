"""Text from bytes that do not say how they were saved."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Sequence

from bot.media.unreadable import Unreadable

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LEGACY = ("cp1252", "gb18030", "cp932", "euc_jp", "cp950", "mac_roman", "cp850")
"""What Windows, and Excel on a Mac, save in. The earlier one wins a tie."""

_SAMPLE = 20_000
_CONVINCING = 0.6
_FOREIGN = re.compile("[^\x00-\x7f]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_USUAL_LETTERS = "àâäáãåçéèêëíìîïñóòôöõøúùûüÿœæß"
_USUAL_SIGNS = "‘’“”«»–—…\xa0°€£•·×÷²³½§¿¡©±−\xad"
_WIDE_SIGNS = "\u3000、。，．：；？！（）「」『』《》【】・ー々“”‘’—…～％０１２３４５６７８９"


def decode(data: bytes) -> str:
    """With line feeds for line ends. Raises Unreadable for what is not text."""
    text = _decode(data).replace("\ufeff", "").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text, 0, _SAMPLE)) > 2 + min(len(text), _SAMPLE) / 100:
        raise Unreadable("unsupported")
    return unicodedata.normalize("NFC", re.sub("\r\r\n|\r\n?", "\n", _CONTROL.sub("", text)))


def likeliest(data: bytes, candidates: Sequence[str] = LEGACY) -> tuple[str, float]:
    """The encoding under which the bytes read most like ordinary writing, and how much so, from 0 to 1."""
    return max(((name, _plausibility(data, name)) for name in candidates), key=lambda pair: pair[1])


def _decode(data: bytes) -> str:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return data.decode(name, "replace")
    sample = data[:_SAMPLE].rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 and min(even, odd) * 4 < max(even, odd):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    text = data.decode("utf-8", "replace")
    faults = text.count("\ufffd") - data.count("\ufffd".encode())
    if not faults:
        return text
    if faults * 8 < len(_FOREIGN.findall(text, 0, _SAMPLE)):
        # UTF-8 with a few bytes pasted in from Windows.
        escaped = data.decode("utf-8", "surrogateescape")
        return re.sub("[\udc80-\udcff]", lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "ignore"), escaped)
    name, plausibility = likeliest(data, (*LEGACY, "utf-16-le", "utf-16-be"))
    if plausibility < _CONVINCING and (faults > 20 or not plausibility):
        from charset_normalizer import from_bytes

        if guess := from_bytes(data).best():
            return str(guess)
        raise Unreadable("unsupported" if b"\x00" in sample else "encoding")
    return data.decode(name, "replace")


def _plausibility(data: bytes, name: str) -> float:
    first = re.search(b"[\x80-\xff]", data)
    start = max(0, first.start() - 10) if first and not name.startswith("utf") else 0
    try:
        text = " " + codecs.getincrementaldecoder(name)().decode(data[start : start + _SAMPLE], len(data) < 500) + " "
    except UnicodeError:
        return 0
    judge = _JUDGES.get(name, _western)
    scores = [judge(text[found.start() - 1 : found.end() + 1]) for found in _FOREIGN.finditer(text)]
    return sum(scores) / len(scores) if scores else 0


def _western(around: str) -> float:
    before, character, after = list(around)
    crowded = not (before.isascii() or after.isascii())
    if character in _USUAL_SIGNS:
        inside_word = before.isalpha() and after.isalpha() and character not in "’–—…\xa0·\xad×"
        return 0.3 if crowded or inside_word else 1
    if character.lower() not in _USUAL_LETTERS or crowded or (character.isupper() and before.islower()):
        return 0.1
    return 1 if character in "àÀ" or any(side.isascii() and side.isalpha() for side in (before, after)) else 0.4


def _eastern(*everyday: tuple[str, bytes, bytes]) -> Callable[[str], float]:
    """Judges by the blocks in which national standards keep their everyday characters."""

    def judge(around: str) -> float:
        before, character, after = list(around)
        usual = character in _WIDE_SIGNS or any(
            len(coded := character.encode(name, "ignore")) == 2 and first <= coded <= last
            for name, first, last in everyday
        )
        beside_latin = any(side.isascii() and side.isalpha() for side in (before, after))
        return (1 if usual else 0.2) * (0.7 if beside_latin else 1)

    return judge


_HANZI = ("gb2312", b"\xb0\xa1", b"\xd7\xf9")
_KANA = ("cp932", b"\x82\x9f", b"\x83\x96")
_KANJI = ("cp932", b"\x88\x9f", b"\x98\x72")
_JUDGES = {
    "gb18030": _eastern(_HANZI),
    "cp932": _eastern(_KANA, _KANJI),
    "euc_jp": _eastern(_KANA, _KANJI),
    "cp950": _eastern(("cp950", b"\xa4\x40", b"\xc6\x7e")),
    "utf-16-le": _eastern(_HANZI, _KANA, _KANJI),
    "utf-16-be": _eastern(_HANZI, _KANA, _KANJI),
}
