"""The annotated copy: one web page with no script and nothing to fetch, which fits a phone and prints."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from pathlib import PurePosixPath

from agents.grading.letter import pattern_line
from agents.grading.rubric import Rubric
from agents.grading.schema import Correction, CriterionResult, GradeResult
from agents.grading.slips import slip_patterns
from bot.locales import Words
from bot.media.kept_files import safe_name
from bot.messages import File
from bot.views.grading import cautions, criterion_mark, gaps, headline, notice
from bot.views.grading_changes import shared_title

_OVERRULED = 0.25
_PLAINLY_NOT_ESSAY = ("heading", "question", "references")
_STYLE = """
body{font:17px/1.6 system-ui,sans-serif;color:#1d2330;background:#fff;max-width:42em;margin:auto;padding:1em;
overflow-wrap:anywhere}
h1{font-size:1.5em;margin:0}h2{font-size:1.1em;margin:1.6em 0 .4em}small{color:#5a6272}
article+article{break-before:page;border-top:2px solid #ccd;margin-top:2em;padding-top:1em}
.essay{font-family:Georgia,serif;white-space:pre-wrap}
.strength{background:#d9f2dd}.step{background:#fff0bf}.aside{color:#6b7280}
del{color:#b3261e}ins{color:#0b6b2c;font-weight:600;text-decoration:none;margin-left:.2em}
u{text-decoration:underline wavy #b3261e}.shared{background:#e7defa}.comment{white-space:pre-wrap}li{margin:.3em 0}
sup{font:600 .7em system-ui,sans-serif}
.note{font-size:.88em;margin:.4em 0;padding:.4em .7em;border-radius:.4em;break-inside:avoid}
.bar{height:.45em;background:#e3e6ee;border-radius:1em}.bar div{height:100%;background:#3558c9;border-radius:1em}
.criterion p{margin:.3em 0 1em}*{print-color-adjust:exact;-webkit-print-color-adjust:exact}
"""


@dataclass(frozen=True)
class Copy:
    name: str
    topic: str
    text: str
    result: GradeResult
    rubric: Rubric
    mark: float | None = None
    scores: Mapping[str, float | None] | None = None
    comment: str = ""
    """The teacher's mark, scores and comment take the place of the machine's."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The classmates' names, by script id, for the teacher's copy. Only with them are shared passages shown."""


@dataclass(frozen=True)
class _Note:
    start: int
    end: int
    kind: str
    text: str


def annotated_copies(copies: Sequence[Copy], words: Words) -> File:
    title = words("grading.copy.title")
    page = (
        f'<!doctype html>\n<html lang="{words.language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{escape(title)}</title><style>{_STYLE}</style>\n"
        + "\n".join(_article(copy, words) for copy in copies)
        + "</html>\n"
    )
    source = PurePosixPath(copies[0].name).stem[:30] if len(copies) == 1 else ""
    name = safe_name(f"{source} {words('grading.copy.file')}")
    return File(name=f"{name}.html", data=page.encode("utf-8", "replace"), media_type="text/html")


def _tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} class="{style}">{escape(text)}</{name}>' if style else f"<{name}>{escape(text)}</{name}>"


def _article(copy: Copy, words: Words) -> str:
    result, decided = copy.result, copy.mark is not None
    topic = copy.topic and words("grading.basis.topic", topic=copy.topic)
    facts = " · ".join(filter(None, [copy.name, words("grading.report.words", count=result.words), topic]))
    title = headline(result, copy.rubric, words)
    if copy.mark is not None:
        title = words("grading.report.mark", mark=copy.rubric.scale.show(copy.mark, words.language))
    parts = [_tag("h1", title), _tag("small", facts)]
    if not decided:
        parts += [_tag("p", caution) for caution in cautions(result, words)]
    if copy.comment:
        parts.append(_tag("p", copy.comment, "comment"))
    key = [_tag("span", words(f"grading.copy.{kind}"), kind) for kind in ("strength", "step")]
    key.append(_tag("del", words("grading.copy.slip")) + _tag("ins", words("grading.copy.correction")))
    key.append(_tag("u", words("grading.copy.unsure")))
    parts += [_tag("h2", words("grading.copy.title")), f"<small>{' · '.join(key)}</small>", *_essay(copy, words)]
    if patterns := slip_patterns(result.corrections):
        listed = "".join(_tag("li", pattern_line(pattern, words.language)) for pattern in patterns)
        parts += [_tag("h2", words("grading.copy.patterns")), f"<ul>{listed}</ul>"]
    if criteria := "\n".join(filter(None, (_criterion(each, copy, words) for each in result.criteria))):
        parts += [_tag("h2", words("grading.copy.criteria")), criteria]
    footer = words("grading.copy.decided") if decided else notice(result, words)
    return "<article>" + "\n".join([*parts, _tag("small", footer)]) + "</article>"


def _criterion(criterion: CriterionResult, copy: Copy, words: Words) -> str:
    score = criterion.score if copy.scores is None else copy.scores.get(criterion.key)
    comment = criterion.comment
    overruled = score is not None and criterion.score is not None and abs(score - criterion.score) >= _OVERRULED
    # The machine's words are dropped where the teacher disagreed, or has done what they leave to her.
    if overruled or (criterion.unassessed and (copy.mark is not None or score is not None) and not criterion.quotes):
        comment = ""
    if score is None and (not comment or comment in gaps(copy.result)):
        return ""
    bar = "" if score is None else f'<div class="bar"><div style="width:{score:.0%}"></div></div>'
    mark = "" if score is None else " · " + criterion_mark(copy.rubric, criterion.key, score, words)
    return f'<div class="criterion">{_tag("b", criterion.name + mark)}{bar}{_tag("p", comment)}</div>'


def _essay(copy: Copy, words: Words) -> list[str]:
    """Each paragraph, followed by the notes on it."""
    result = copy.result
    remarks = [*(("strength", each) for each in result.strengths), *(("step", each) for each in result.next_steps)]
    notes = [_Note(each.quote.start, each.quote.end, kind, each.text) for kind, each in remarks if each.quote]
    for each in result.set_aside:
        why = words("grading.copy.unrelated" if each.reason == "unrelated" else "grading.copy.aside")
        explained = each.reason in _PLAINLY_NOT_ESSAY or any(note.start == each.start for note in notes)
        notes.append(_Note(each.start, each.end, "aside", "" if explained else why))
    for shared in result.shared if copy.names else ():
        *others, last = shared.passages
        notes += [_Note(each.start, each.end, "shared", "") for each in others]
        notes.append(_Note(last.start, last.end, "shared", shared_title(shared, copy.names, words)))
    numbered = dict(enumerate(sorted((note for note in notes if note.text), key=lambda note: note.end), start=1))
    parts = []
    for found in re.finditer(r"\S.*", copy.text):
        start, end = found.span()
        marked_up = _marked_up(copy.text, start, end, notes, numbered, result.corrections)
        parts.append(f'<p class="essay" dir="auto">{marked_up}</p>')
        parts += [
            _tag("p", f"{number}. {note.text}", "note" if note.kind == "aside" else f"note {note.kind}")
            for number, note in numbered.items()
            if start < note.end <= end
        ]
    return parts + [_tag("p", each.text, f"note {kind}") for kind, each in remarks if not each.quote]


def _marked_up(
    text: str,
    start: int,
    end: int,
    notes: Sequence[_Note],
    numbered: Mapping[int, _Note],
    corrections: Sequence[Correction],
) -> str:
    """Cut at every edge of a note or correction, so that overlapping ones still nest."""
    slips = [each for each in corrections if each.quote.start < end and start < each.quote.end]
    edges = {edge for note in notes for edge in (note.start, note.end)}
    edges |= {edge for each in slips for edge in (each.quote.start, each.quote.end)}
    html = ""
    for left, right in pairwise(sorted({start, end} | {edge for edge in edges if start < edge < end})):
        piece = escape(text[left:right])
        if slip := next((each for each in slips if each.quote.start <= left < each.quote.end), None):
            element = "u" if slip.replacement is None else "del"
            piece = f"<{element}>{piece}</{element}>"
            if slip.replacement and right == slip.quote.end:
                piece += _tag("ins", slip.replacement)
        kinds = " ".join(sorted({note.kind for note in notes if note.start <= left < note.end}))
        html += f'<span class="{kinds}">{piece}</span>' if kinds else piece
        if numbers := [str(number) for number, note in numbered.items() if note.end == right]:
            html += _tag("sup", ",".join(numbers))
    return html
