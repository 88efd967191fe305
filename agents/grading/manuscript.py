"""An essay with the accidents of its file taken out, and the way back to the text as it was sent."""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from agents.grading.schema import Quote

Span = tuple[int, int]

CJK = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{CJK}]|@?[^\W_{CJK}]+(?:['’-][^\W_{CJK}]+)*")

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
_CLOSED = re.compile(r"""[.!?:。！？…]["'”’»)」』\s]*$""")
_SENTENCE_END = re.compile(r"""(?<![.!?])[.!?]++(?: ?»|["')\]])*+(?= |$|[A-Z][a-z ])|[。！？]++["」』）]*+|\n""")
_ABBREVIATION = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Mme|vs|cf|e\.g|i\.e|[ap]\.m)|\b[A-HJ-Z])\Z")
_NOT_A_TITLE = re.compile(
    r"^(?:dear|hello|hi|hey|to whom|good (?:morning|afternoon)|mrs?\b|senator|ch[eè]re?s?|bonjour|madame|monsieur"
    r"|name|nom|class|classe|date|period|by|intro(?:duction)?|essay$|rédaction$)\b|^(?:亲爱的|尊敬的|拝啓|姓名|名前)"
    r"|[.,:;。，：、]\"?$|\d[/.-]\d|, \d{4}|@|_|\b(?:the|an|of|to|in|and|that|what|de|la|le|et)$",
    re.IGNORECASE,
)
_TITLE_LABEL = re.compile(r"^(?:title|titre|题目|标题|題名|タイトル) ?[:：] ?", re.IGNORECASE)
_WIDEST_WRAP = 160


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
        width = _wrap_width(original)
        characters: list[str] = []
        sources: list[Span] = []
        for piece in _PIECE.finditer(original):
            if piece.lastgroup == "space":
                plain = _gap(original, piece, width) if characters else ""
                if plain and characters[-1] in " \n":
                    continue
            elif piece.lastgroup == "accented":
                plain = unicodedata.normalize("NFC", piece[0])
            else:
                plain = "" if piece.lastgroup else _PLAIN.get(piece[0], piece[0])
            characters += plain
            sources += [piece.span()] * len(plain)
        return cls._joined(original, characters, sources)

    def without(self, spans: Iterable[Span]) -> "Manuscript":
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

    def quote(self, start: int, end: int) -> Quote:
        """A span of `text`, in the pupil's own characters."""
        start, end = self.starts[start], self.ends[end - 1]
        return Quote(text=self.original[start:end], start=start, end=end)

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


def _wrap_width(text: str) -> int | None:
    """The column at which the lines were wrapped, if they were."""
    lines = [line.rstrip() for line in _LINE_BREAK.split(text) if line.strip()]
    width = max(map(len, lines), default=0)
    cut_short = sum(len(line) > 0.7 * width and not _CLOSED.search(line[-8:]) for line in lines[:-1])
    return width if 20 <= width <= _WIDEST_WRAP and cut_short >= max(1, len(lines) / 3) else None


def _gap(text: str, space: re.Match[str], width: int | None) -> str:
    """What a run of white space stands for: nothing, a space or the end of a paragraph."""
    before = text[max(0, space.start() - _WIDEST_WRAP) : space.start()]
    after = text[space.end() : space.end() + 40]
    if not after or (before[-1:] in "-–—" and before[-2:-1].strip() and after[0].isalpha()):
        return ""  # lines are wrapped after hyphens too
    *breaks, indent = _LINE_BREAK.split(space[0])
    if not breaks:
        return " "
    unspaced = bool(_UNSPACED.match(before[-1]) and _UNSPACED.match(after))
    line = _LINE_BREAK.split(before)[-1]
    closed = bool(_CLOSED.search(line[-8:]))
    next_word = 1 if unspaced else len(after.split()[0])
    full = width is not None and len(line) + 1 + next_word > (0.95 if closed else 0.75) * width
    if (full and len(breaks) == 1 and not (indent and closed)) or (after[0].islower() and not closed):
        return "" if unspaced else " "
    return "\n"
