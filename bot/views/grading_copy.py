"""The annotated copy: one web page with no script and nothing to fetch, which fits a phone and prints."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from pathlib import PurePosixPath

from agents.grading.rubric import Rubric
from agents.grading.schema import CriterionResult, GradeResult
from bot.locales import Words
from bot.media.kept_files import safe_name
from bot.messages import File
from bot.views.grading import cautions, headline, level, notice

_STYLE = """
body{font:17px/1.6 system-ui,sans-serif;color:#1d2330;background:#fff;max-width:42em;margin:auto;padding:1em;
overflow-wrap:anywhere}
h1{font-size:1.5em;margin:0}h2{font-size:1.1em;margin:1.6em 0 .4em}small{color:#5a6272}
article+article{break-before:page;border-top:2px solid #ccd;margin-top:2em;padding-top:1em}
.essay{font-family:Georgia,serif;white-space:pre-wrap}
.strength{background:#d9f2dd}.step{background:#fff0bf}.aside{color:#5a6272;text-decoration:line-through dotted}
del{color:#b3261e}ins{color:#0b6b2c;font-weight:600;text-decoration:none;margin-left:.2em}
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
    result = copy.result
    topic = copy.topic and words("grading.basis.topic", topic=copy.topic)
    facts = " · ".join(filter(None, [copy.name, words("grading.report.words", count=result.words), topic]))
    parts = [_tag("h1", headline(result, copy.rubric, words)), _tag("small", facts)]
    parts += [_tag("p", caution) for caution in cautions(result, words)]
    key = [_tag("span", words(f"grading.copy.{kind}"), kind) for kind in ("strength", "step")]
    key.append(_tag("del", words("grading.copy.slip")) + _tag("ins", words("grading.copy.correction")))
    parts += [_tag("h2", words("grading.copy.title")), f"<small>{' · '.join(key)}</small>"]
    parts += _essay(copy.text, result, words)
    parts += [_tag("h2", words("grading.copy.criteria")), *(_criterion(each, words) for each in result.criteria)]
    return "<article>" + "\n".join([*parts, _tag("small", notice(result, words))]) + "</article>"


def _criterion(criterion: CriterionResult, words: Words) -> str:
    bar = "" if criterion.score is None else f'<div class="bar"><div style="width:{criterion.score:.0%}"></div></div>'
    title = _tag("b", f"{criterion.name} · {level(criterion, words)}")
    return f'<div class="criterion">{title}{bar}{_tag("p", criterion.comment)}</div>'


def _essay(text: str, result: GradeResult, words: Words) -> list[str]:
    """Each paragraph, followed by the notes on it."""
    remarks = [*(("strength", each) for each in result.strengths), *(("step", each) for each in result.next_steps)]
    notes = [_Note(each.quote.start, each.quote.end, kind, each.text) for kind, each in remarks if each.quote]
    notes += [_Note(each.start, each.end, "aside", words("grading.copy.aside")) for each in result.set_aside]
    notes.sort(key=lambda note: note.end)
    parts = []
    for found in re.finditer(r"\S.*", text):
        start, end = found.span()
        parts.append(f'<p class="essay" dir="auto">{_marked_up(text, start, end, notes, result)}</p>')
        parts += [
            _tag("p", f"{number}. {note.text}", "note" if note.kind == "aside" else f"note {note.kind}")
            for number, note in enumerate(notes, start=1)
            if start < note.end <= end
        ]
    return parts + [_tag("p", each.text, f"note {kind}") for kind, each in remarks if not each.quote]


def _marked_up(text: str, start: int, end: int, notes: Sequence[_Note], result: GradeResult) -> str:
    """Cut at every edge of a note or correction, so that overlapping ones still nest."""
    slips = [each for each in result.corrections if each.quote.start < end and start < each.quote.end]
    edges = {edge for note in notes for edge in (note.start, note.end)}
    edges |= {edge for each in slips for edge in (each.quote.start, each.quote.end)}
    html = ""
    for left, right in pairwise(sorted({start, end} | {edge for edge in edges if start < edge < end})):
        piece = escape(text[left:right])
        if slip := next((each for each in slips if each.quote.start <= left < each.quote.end), None):
            piece = f"<del>{piece}</del>" + (_tag("ins", slip.replacement or "") if right == slip.quote.end else "")
        kinds = " ".join(sorted({note.kind for note in notes if note.start <= left < note.end}))
        html += f'<span class="{kinds}">{piece}</span>' if kinds else piece
        if numbers := [str(number) for number, note in enumerate(notes, start=1) if note.end == right]:
            html += _tag("sup", ",".join(numbers))
    return html
