"""Rich Text Format. The usual library keeps deleted and hidden text, which must not be marked."""

import codecs
import re
from dataclasses import dataclass, replace

from bot.media.documents.package import SMALLEST_POINTS
from bot.media.documents.schema import Document, EmbeddedPicture, Grid, Passage, table_passages
from bot.media.unreadable import Unreadable

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)|[\r\n]+|\\", re.DOTALL
)
_LEFT_OUT = re.compile(
    "fonttbl|colortbl|stylesheet|info|pict|object|(?:header|footer)[lrf]?|footnote|annotation|atnid|atnauthor|fldinst"
    "|listtable|listoverridetable|revtbl|nonshppict|xe|tc"
)
_SIGNS = {
    **{"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
    **{"~": "\xa0", "_": "-", "\\": "\\", "{": "{", "}": "}"},
}
_BREAKS = ("par", "line", "sect", "page", "\n", "\r")
_SHADING = ("cb", "chcbpat", "cbpat", "highlight")
_CHARSETS = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 177: 1255, 178: 1256, 204: 1251}
_CHARSETS |= {163: 1258, 186: 1257, 222: 874, 238: 1250}
_DEEPEST = 200
_PAGE_AREA = 11_906 * 16_838  # A4, in twentieths of a point


@dataclass
class _Group:
    left_out: bool = False
    hidden: bool = False
    deleted: bool = False
    struck: bool = False
    tiny: bool = False
    white: bool = False
    shaded: bool = False
    font: int = 0
    stand_ins: int = 1
    """How many characters follow each Unicode one, for older readers."""


def read_rtf(data: bytes) -> Document:
    return _RichTextReader(data).read()


def _is_white(colour: bytes) -> bool:
    return len(re.findall(rb"\\(?:red|green|blue)2[45]\d", colour)) == 3


def _pictures(data: bytes) -> list[EmbeddedPicture]:
    pictures = []
    for found in re.finditer(rb"(?<!nonshppict\{)\\pict\b", data):
        header = data[found.end() : found.end() + 3000]
        sizes = {name: int(size) for name, size in re.findall(rb"\\pic([wh]goal|scale[xy])(\d{1,6})", header)[::-1]}
        scale = sizes.get(b"scalex", 100) * sizes.get(b"scaley", 100) / 10_000
        pictures.append(EmbeddedPicture(sizes.get(b"wgoal", 0) * sizes.get(b"hgoal", 0) * scale / _PAGE_AREA or None))
    return pictures


def _whole_characters(pieces: list[str]) -> str:
    """Joins the two halves in which RTF writes an emoji."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _codec(page: int) -> str:
    try:
        return codecs.lookup("mac_roman" if page == 10000 else f"cp{page}").name
    except LookupError:
        return "cp1252"


class _RichTextReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._groups = [_Group()]
        self._code_page = 1252
        self._font_pages: dict[int, int] = {}
        colours = re.search(rb"\\colortbl([^}]*)", data)
        entries = enumerate(colours[1].split(b";") if colours else ())
        self._whites = {number for number, entry in entries if _is_white(entry)}
        page = re.search(rb"\\background.{0,600}?fillColor\}\s*\{\\sv (\d{1,9})", data, re.DOTALL)
        self._dark_page = page is not None and min(int(page[1]).to_bytes(4, "little")[:3]) < 240
        self._struck: list[str] = []
        self._bytes = bytearray()
        self._pieces: list[str] = []
        self._to_skip = self._heading = 0
        self._in_table = self._table_open = False
        self._row: list[str] = []
        self._passages: list[Passage] = []
        self._tables: list[Grid] = []

    def read(self) -> Document:
        position = self._data.index(b"{")
        while token := _TOKEN.match(self._data, position):
            position = token.end()
            word, number, coded, symbol, brace, text = token.groups()
            if coded or text:
                raw = bytes.fromhex(coded.decode()) if coded else text
                if self._shows(raw.isspace()):
                    self._bytes += raw[self._to_skip :]
                self._to_skip = max(0, self._to_skip - len(raw))
            elif symbol and symbol in b"\\{}" and self._bytes and self._shows():
                self._bytes += symbol  # it may be the second byte of a Japanese character
            elif word == b"bin":
                position += max(0, int(number or 0))
            elif word or symbol:
                self._flush()
                self._obey((word or symbol).decode("latin-1"), int(number or 1))
            elif brace:
                self._flush()
                self._to_skip = 0
                if brace == b"{":
                    self._groups.append(replace(self._groups[-1]))
                    if len(self._groups) > _DEEPEST:
                        raise Unreadable("too_complex")
                    continue
                self._groups.pop()
                if len(self._groups) == 1:
                    self._end_paragraph()
                    return Document(
                        self._passages,
                        self._tables,
                        pictures=_pictures(self._data),
                        struck=_whole_characters(self._struck),
                        has_links=b'HYPERLINK "http' in self._data,
                    )
        raise Unreadable("cut_off")

    def _shows(self, blank: bool = False) -> bool:
        group = self._groups[-1]
        faint = group.tiny or (group.white and not (group.shaded or self._in_table or self._dark_page))
        return not (group.left_out or group.hidden or group.deleted or (faint and not blank))

    def _write(self, text: str) -> None:
        (self._struck if self._groups[-1].struck else self._pieces).append(text)

    def _flush(self) -> None:
        if self._bytes:
            page = self._font_pages.get(self._groups[-1].font, self._code_page)
            self._write(self._bytes.decode(_codec(page), "replace"))
            self._bytes.clear()

    def _obey(self, word: str, number: int) -> None:
        group = self._groups[-1]
        match word:
            case "ansicpg":
                self._code_page = number
            case "f" | "deff":
                group.font = number
            case "fcharset" if number in _CHARSETS:
                self._font_pages[group.font] = _CHARSETS[number]
            case "uc":
                group.stand_ins = max(0, number)
            case "u":
                self._write(chr(number % 65536) if self._shows() else "")
                self._to_skip = group.stand_ins
            case "v":
                group.hidden = bool(number)
            case "deleted":
                group.deleted = bool(number)
            case "strike" | "striked":
                group.struck = bool(number)
            case "fs":
                group.tiny = 0 < number < 2 * SMALLEST_POINTS
            case "cf":
                group.white = number in self._whites
            case "plain":
                group.hidden = group.deleted = group.struck = group.tiny = group.white = False
            case _ if word in _SHADING:
                group.shaded = bool(number) and number not in self._whites
            case _ if word == "*" or _LEFT_OUT.fullmatch(word):
                group.left_out = True
            case _ if not group.left_out:
                self._lay_out(word, number)

    def _lay_out(self, word: str, number: int) -> None:
        if word == "pard":
            self._in_table, self._heading = False, 0
        elif word == "intbl":
            self._in_table = True
        elif word == "outlinelevel":
            self._heading = number + 1 if 0 <= number < 9 else 0
        elif word == "cell":
            self._row.append(self._take().strip())
        elif word == "row":
            if not self._table_open:
                self._tables.append([])
            self._tables[-1].append(self._row)
            self._passages += table_passages([self._row], len(self._tables) - 1)
            self._row, self._table_open = [], True
        elif word in _SIGNS and self._shows():
            self._write(_SIGNS[word])
        elif word in _BREAKS and self._shows(blank=True):
            if self._in_table:
                self._pieces.append("\n")
            else:
                self._end_paragraph()

    def _take(self) -> str:
        text, self._pieces = _whole_characters(self._pieces), []
        return text

    def _end_paragraph(self) -> None:
        self._passages += [Passage(line, self._heading) for line in self._take().split("\n")]
        self._table_open = False
