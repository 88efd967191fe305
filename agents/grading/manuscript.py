"""An essay with the accidents of its file taken out, and the way back to the text as it was sent."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from agents.grading.schema import Aside, AsideReason, Quote
from agents.wrapping import is_closed, run_on_offsets

Span = tuple[int, int]

CJK = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{CJK}]|@?[^\W_{CJK}]+(?:['’-][^\W_{CJK}]+)*")
WIDE = re.compile("[\uff01-\uff5e、。]")

_PLAIN = {
    **dict.fromkeys("‘’‚‛ʼ`´\x91\x92", "'"),
    **dict.fromkeys("“”„‟\x93\x94", '"'),
    **dict.fromkeys("‐‑", "-"),
    **{"…": "...", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}
_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff\ud800-\udfff\U000e0000-\U000e007f"
_PIECE = re.compile(
    rf"(?P<space>\s[\s{_INVISIBLE}]*)|(?P<hidden>[{_INVISIBLE}]+|\*\*|(?<![^\n\r])#{{1,6}} +)"
    r"|(?P<accented>.[\u0300-\u036f\u3099\u309a]+)|.",
    re.DOTALL,
)
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_UNSPACED = re.compile(f"[{CJK}\u3001-\u303f\uff00-\uffef]")
_SENTENCE_END = re.compile(r"""(?<![.!?])[.!?]++(?: ?»|["')\]])*+(?= |$|[A-Z][a-z ])|[。！？]++["」』）]*+|\n""")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Mme|vs|cf|e\.g|i\.e|[ap]\.m)|\b[A-HJ-Z])\Z")
_NOT_A_TITLE = re.compile(
    r"^(?:dear|hello|hi|hey|to whom|good (?:morning|afternoon)|mrs?\b|senator|ch[eè]re?s?|bonjour|madame|monsieur"
    r"|name|nom|class|classe|date|period|by|intro(?:duction)?|essay$|rédaction$)\b|^(?:亲爱的|尊敬的|拝啓|姓名|名前)"
    r"|[.,:;。，：、]\"?$|\d[/.-]\d|, \d{4}|@|_|\b(?:the|an|of|to|in|and|that|what|de|la|le|et)$",
    re.IGNORECASE,
)
_TITLE_LABEL = re.compile(r"^(?:title|titre|题目|标题|題名|タイトル) ?[:：] ?", re.IGNORECASE)
_LONGEST_HEAD = 200  # characters


@dataclass(frozen=True)
class Manuscript:
    """`text` has straight quotation marks, single spaces, and one line feed between paragraphs."""

    original: str
    text: str
    starts: Sequence[int]
    ends: Sequence[int]
    """Where each character of `text` stands in `original`."""

    @classmethod
    def _joined(cls, original: str, characters: list[str], sources: list[Span]) -> "Manuscript":
        """Arrays, because a class's worth of tuples would stall the event loop at every garbage collection."""
        text = "".join(characters).rstrip()
        kept = sources[: len(text)]
        return cls(original, text, array("I", [start for start, _ in kept]), array("I", [end for _, end in kept]))

    @classmethod
    def of(cls, original: str) -> "Manuscript":
        run_on = run_on_offsets(original)
        characters: list[str] = []
        sources: list[Span] = []
        for piece in _PIECE.finditer(original):
            if piece.lastgroup == "space":
                plain = _gap(original, piece, run_on) if characters else ""
                if plain and characters[-1] in " \n":
                    continue
            elif piece.lastgroup == "accented":
                plain = unicodedata.normalize("NFC", piece[0])
            else:
                plain = "" if piece.lastgroup else _PLAIN.get(piece[0], piece[0])
            characters += plain
            sources += [piece.span()] * len(plain)
        return cls._joined(original, characters, sources)

    def without(self, spans: Sequence[Span]) -> "Manuscript":
        if not spans:
            return self
        gone = {position for start, end in spans for position in range(start, end)}
        characters: list[str] = []
        sources: list[Span] = []
        for position, character in enumerate(self.text):
            if character in " \n" and (not characters or characters[-1] in " \n"):
                if characters and character == "\n":
                    characters[-1] = "\n"
            elif position not in gone:
                characters.append(character)
                sources.append((self.starts[position], self.ends[position]))
        return self._joined(self.original, characters, sources)

    def narrowed(self) -> "Manuscript":
        """With the full-width marks of a Chinese or Japanese keyboard made English ones, spaces and all."""
        characters: list[str] = []
        sources: list[Span] = []
        for position, character in enumerate(self.text):
            plain = _narrow(self, position) if WIDE.match(character) else character
            if not characters or characters[-1] in " \n":
                plain = plain.lstrip(" ")
            characters += plain
            sources += [(self.starts[position], self.ends[position])] * len(plain)
        return self._joined(self.original, characters, sources)

    def quote(self, start: int, end: int) -> Quote:
        """A span of `text`, in the pupil's own characters."""
        start, end = self.starts[start], self.ends[end - 1]
        return Quote(text=self.original[start:end], start=start, end=end)

    def excerpt(self, span: Span, showing: int = 0, longest: int = 320) -> Quote:
        """A sentence, or as much of a long one as a phone can show, with the place `showing` in it."""
        (start, end), text = span, self.flat
        if showing - start > longest / 2 and end - start > longest:
            lead = min(showing - 40, end - longest + 20)
            start = text.rfind(" ", start, lead) + 1 or max(start, lead)
        if end - start > longest:
            end = max(text.rfind(" ", start, start + longest), start + longest * 3 // 4)
        return self.quote(start, end)

    def position_of(self, offset: int) -> int:
        """Where a character of `original` stands in `text`."""
        return bisect_left(self.starts, offset)

    def aside(self, span: Span, reason: AsideReason) -> Aside:
        return Aside(**self.quote(*span).model_dump(), reason=reason)

    @cached_property
    def flat(self) -> str:
        """`text` as one paragraph. Files disagree about where paragraphs end, so built-in marks go by this."""
        return self.text.replace("\n", " ")

    @cached_property
    def sentences(self) -> list[Span]:
        return list(sentence_spans(self.text))

    @cached_property
    def paragraphs(self) -> list[Span]:
        return [line.span() for line in re.finditer(".+", self.text)]

    @cached_property
    def title(self) -> str:
        """The first line, if it reads as a title and not as a greeting, a name, a date or a sentence."""
        line, _, body = self.text.partition("\n")
        title = _TITLE_LABEL.sub("", line)
        if not body or not any(map(str.isalpha, title)):
            return ""
        if title != line:
            return title
        longest = 30 if _UNSPACED.search(line) else 12
        return "" if count_words(line) > longest or len(line) > len(body) or _NOT_A_TITLE.search(line) else line


def _narrow(manuscript: Manuscript, position: int) -> str:
    """A full-width mark holds its own space, which the plain one needs beside it."""
    text = manuscript.text
    plain = {"、": ",", "。": "."}.get(text[position]) or unicodedata.normalize("NFKC", text[position])
    before, after = text[position - 1 : position], text[position + 1 : position + 2]
    if plain == "(":
        return " ("
    opens_quotation = after in ('"', "'") and text[position + 2 : position + 3].isalnum()
    if opens_quotation:
        typed = manuscript.original[manuscript.starts[position + 1]]
        opens_quotation = typed in "“‘" or (typed == '"' and text.count('"', 0, position) % 2 == 0)
    in_number = before.isdigit() and after.isdigit()
    return plain + " " if plain in ",.;:!?)" and (after.isalnum() or opens_quotation) and not in_number else plain


def count_words(text: str) -> int:
    return sum(1 for _ in WORD.finditer(text))


def sentence_spans(text: str) -> Iterator[Span]:
    start = 0
    for stop in [*_SENTENCE_END.finditer(text), None]:
        if stop and stop[0] == "." and _ABBREVIATION.search(text, max(0, stop.start() - 5), stop.start()):
            continue
        end = stop.end() if stop else len(text)
        sentence = text[start:end]
        if WORD.search(sentence):
            yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        start = end


def _gap(text: str, space: re.Match[str], run_on: set[int]) -> str:
    """Returns what a run of white space stands for: nothing, a space or the end of a paragraph."""
    before = text[max(0, space.start() - 8) : space.start()]
    after = text[space.end() : space.end() + 1]
    if not after or (before[-1:] in "-–—" and before[-2:-1].strip() and after.isalpha()):
        return ""  # Lines are wrapped after hyphens too.
    if not _LINE_BREAK.search(space[0]):
        return " "
    # A pupil may start in lower case, under a name block or a title.
    line = text[text.rfind("\n", 0, space.start()) + 1 : space.start()] if space.start() < _LONGEST_HEAD else ""
    is_head = space[0].count("\n") > 1 and 0 < len(line.split()) <= 8 and not line.lstrip()[0].islower()
    if space.end() in run_on or (after.islower() and not is_closed(before) and not is_head):
        return "" if _UNSPACED.match(before[-1]) and _UNSPACED.match(after) else " "
    return "\n"
