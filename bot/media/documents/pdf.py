"""The lines that can be seen on the pages of a PDF, with their places.

This reader is our own because a library's plain text keeps what is hidden and loses where paragraphs end.
"""

import ctypes
import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from bot.media.documents.package import SMALLEST_POINTS
from bot.media.documents.paragraphs import PrintedLine, recover_paragraphs
from bot.media.documents.schema import Document, EmbeddedPicture
from bot.media.unreadable import MOST_PAGES, Unreadable

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_MOST_CHARACTERS_A_WORD = 20
_SCAN_SHARE = 0.3
_THICKEST_RULE = 3
_STAMP_CHARACTERS = 120  # what a scanning app, or a typed name, adds to a picture of a page

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class _Lettering:
    size: float
    bold: bool
    white: bool
    invisible: bool
    askew: bool


@dataclass(frozen=True)
class _Glyph:
    text: str
    baseline: float
    left: float
    right: float
    ink: _Lettering


def read_pdf(data: bytes, most_words: int) -> Document:
    _, ended, rest = data.rpartition(b"%%EOF")
    if not ended or b" obj" in rest:
        raise Unreadable("cut_off")
    try:
        with pdfium.PdfDocument(data) as pdf:
            return _read_pages(pdf, most_words)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unreadable("encrypted" if locked else "damaged") from None


def _read_pages(pdf: pdfium.PdfDocument, most_words: int) -> Document:
    if len(pdf) > MOST_PAGES:
        raise Unreadable("too_many_pages")
    pages: list[list[PrintedLine]] = []
    pictures: list[EmbeddedPicture] = []
    scanned: list[int] = []
    struck = ""
    characters = 0
    is_ruled = False
    for number in range(1, len(pdf) + 1):
        page = _PrintedPage(pdf[number - 1])
        characters += page.characters
        if characters > _MOST_CHARACTERS_A_WORD * most_words:
            raise Unreadable("too_many_words", most_words)
        pages.append(list(page.lines(number)))
        text = "".join(line.text for line in pages[-1])
        # Some fonts do not say which letters they draw, and a stylus leaves only strokes.
        unnamed = sum(letter == "\ufffd" or "\ue000" <= letter <= "\uf8ff" for letter in text) * 5 > len(text)
        if len(text) < _STAMP_CHARACTERS and (page.pictured > _SCAN_SHARE or page.is_handwritten):
            scanned.append(number)
        elif unnamed and len(text) > 20:
            scanned.append(number)
            pages[-1] = []
        else:
            pictures += map(EmbeddedPicture, page.illustrations(pages[-1]))
        struck += "".join(page.struck)
        is_ruled = is_ruled or page.is_ruled
        page.close()
    return Document(
        recover_paragraphs(pages),
        pages=len(pages),
        pictures=pictures,
        scanned_pages=scanned,
        struck=struck,
        is_ruled=is_ruled,
    )


def _is_white(colour_of: Callable[..., int], *subject: object) -> bool:
    red, green, blue, opacity = channels = [ctypes.c_uint() for _ in range(4)]
    known = colour_of(*subject, *channels)
    return bool(known) and (min(red.value, green.value, blue.value) >= 240 or opacity.value < 16)


class _PrintedPage:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._page = page
        self._text = page.get_textpage()
        self._box: Bounds = page.get_bbox()
        self._inks: dict[int | None, _Lettering] = {}
        self.characters: int = self._text.count_chars()
        self.struck: list[str] = []

    def close(self) -> None:
        self._page.close()

    @cached_property
    def _pictures(self) -> list[Bounds]:
        return [picture.get_bounds() for picture in self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]

    @cached_property
    def fills(self) -> list[Bounds]:
        shapes = self._page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_SHADING])
        return [shape.get_bounds() for shape in shapes if not _is_white(raw.FPDFPageObj_GetFillColor, shape)]

    @cached_property
    def _shapes(self) -> list[Bounds]:
        # The bounds of a shape inside a form are not those of the page.
        return [shape.get_bounds() for shape in self._page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1)]

    @property
    def is_ruled(self) -> bool:
        return len({round(left / 10) for left, bottom, _, top in self._shapes if top - bottom > 10}) > 2

    @cached_property
    def _rules(self) -> list[tuple[float, float, float]]:
        """The height, left and right of each level line, from the foot of the page up."""
        level = [box for box in self._shapes if box[3] - box[1] <= _THICKEST_RULE < box[2] - box[0]]
        return sorted(((bottom + top) / 2, left, right) for left, bottom, right, top in level)

    @property
    def is_handwritten(self) -> bool:
        curved = sum(min(right - left, top - bottom) > _THICKEST_RULE for left, bottom, right, top in self.fills)
        notes = range(raw.FPDFPage_GetAnnotCount(self._page))
        return curved > 30 or len(notes) > 30

    @property
    def pictured(self) -> float:
        """The share of the page that pictures cover."""
        return sum(map(self._share, self._pictures))

    def illustrations(self, lines: list[PrintedLine]) -> list[float]:
        """Returns the share of the page that each picture covers. One that lies under the text is only its paper."""

        def is_paper(box: Bounds) -> bool:
            over = sum(box[0] <= line.left <= box[2] and box[1] <= line.baseline <= box[3] for line in lines)
            return over * 2 > len(lines)

        return [self._share(box) for box in self._pictures if not is_paper(box)]

    def _share(self, box: Bounds) -> float:
        part, whole = ((right - left) * (top - bottom) for left, bottom, right, top in (box, self._box))
        return part / max(whole, 1)

    def lines(self, number: int) -> Iterator[PrintedLine]:
        glyphs = list(self._glyphs())
        # Recognised text lies unseen over its scan. Anywhere else, unseen text is no part of the document.
        recognised = any(glyph.ink.invisible for glyph in glyphs) and self.pictured > 0.5
        upright = sum(not glyph.ink.askew for glyph in glyphs) * 2 > len(glyphs)
        line: list[_Glyph] = []
        for glyph in glyphs:
            if (glyph.ink.invisible and not recognised) or (glyph.ink.askew and upright):
                continue
            if glyph.text.isspace() and not line:
                continue
            if line and not glyph.text.isspace():
                reach = 0.7 * max(glyph.ink.size, line[0].ink.size)
                if abs(glyph.baseline - line[0].baseline) > reach:
                    yield from self._unstruck(line, number)
                    line = []
            line.append(glyph)
        if line:
            yield from self._unstruck(line, number)

    def _unstruck(self, line: list[_Glyph], number: int) -> Iterator[PrintedLine]:
        """Yields the line without what is struck through. Ruled lines run past the text, and strike nothing."""
        baseline, size = line[0].baseline, line[0].ink.size
        left, right = min(glyph.left for glyph in line), max(glyph.right for glyph in line)
        low, high = (bisect(self._rules, (baseline + part * size,)) for part in (0.15, 0.55))
        strokes = [rule[1:] for rule in self._rules[low:high] if left - size < rule[1] and rule[2] < right + size]
        kept: list[_Glyph] = []
        crossed: list[str] = []
        for glyph in line:
            if any(start < (glyph.left + glyph.right) / 2 < end for start, end in strokes):
                crossed.append(glyph.text)
            else:
                kept.append(glyph)
        if not any(map(str.isalpha, crossed)):
            kept = line  # The bar of a fraction or a root is no deletion.
        else:
            self.struck += [*crossed, " "]
        if any(not glyph.text.isspace() for glyph in kept):
            yield replace(_printed(kept, number), left=left, right=right)

    def _glyphs(self) -> Iterator[_Glyph]:
        text, x, y, box = self._text.raw, ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        last: _Glyph | None = None
        for index in range(self.characters):
            code = raw.FPDFText_GetUnicode(text, index)
            letter = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code < 0x110000 else "\ufffd"
            if letter.isspace():
                if last and letter not in "\r\n":
                    yield _Glyph(
                        letter if letter in "\xa0\u202f" else " ", last.baseline, last.right, last.right, last.ink
                    )
                continue
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            raw.FPDFText_GetLooseCharBox(text, index, box)
            glyph = _Glyph(letter, y.value, box.left, box.right, self._ink(index))
            if last and glyph.left - last.right > 0.25 * glyph.ink.size and self._follows_break(index):
                yield _Glyph(" ", last.baseline, last.right, last.right, last.ink)
            if last := glyph if self._shows(glyph) else None:
                yield glyph

    def _follows_break(self, index: int) -> bool:
        return bool(raw.FPDFText_GetUnicode(self._text.raw, index - 1) == ord("\n"))

    def _shows(self, glyph: _Glyph) -> bool:
        def over(box: Bounds) -> bool:
            return box[0] <= glyph.right and glyph.left <= box[2] and box[1] <= glyph.baseline + 1 <= box[3]

        # A long line may run off the right edge, and its words are still the writer's.
        on_page = self._box[1] - 1 <= glyph.baseline <= self._box[3] and glyph.right >= self._box[0]
        if glyph.ink.size < SMALLEST_POINTS or not on_page:
            return False
        return not glyph.ink.white or any(map(over, self.fills)) or any(map(over, self._pictures))

    def _ink(self, index: int) -> _Lettering:
        text = self._text.raw
        owner = raw.FPDFText_GetTextObject(text, index)
        key = ctypes.cast(owner, ctypes.c_void_p).value
        if key not in self._inks:
            matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
            raw.FPDFText_GetMatrix(text, index, matrix)
            raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
            self._inks[key] = _Lettering(
                size=round(abs(raw.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d), 1),
                bold=b"bold" in font.value.lower(),
                white=_is_white(raw.FPDFText_GetFillColor, text, index),
                invisible=raw.FPDFTextObj_GetTextRenderMode(owner) == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
                askew=abs(matrix.b) > 0.2 * abs(matrix.a),
            )
        return self._inks[key]


def _printed(glyphs: list[_Glyph], page: int) -> PrintedLine:
    inked = [glyph for glyph in glyphs if not glyph.text.isspace()]
    size = Counter(glyph.ink.size for glyph in inked).most_common(1)[0][0]
    baseline = next(glyph.baseline for glyph in inked if glyph.ink.size == size)
    letters = (
        glyph.text.translate(_RAISED)
        if glyph.baseline > baseline + 0.2 * size > 0 and glyph.ink.size < size
        else glyph.text
        for glyph in glyphs
    )
    text = "".join(letters).strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    left, right = min(glyph.left for glyph in inked), max(glyph.right for glyph in inked)
    return PrintedLine(text, page, left, right, baseline, size, all(glyph.ink.bold for glyph in inked))
