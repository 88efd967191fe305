"""Moodle XML, for the questions that Moodle can mark rightly. Call it in the isolation pool.

Only numerical and multiple-choice questions are written. Moodle's short answer treats `*` as a wildcard, so that
`2*3` accepts `2+3`, and its numerical type cannot read `7/4`.
"""

import base64
import html
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from agents.exercise.choices import with_choices
from agents.exercise.figures.description import describe
from agents.exercise.notation.commands import SYMBOLS
from agents.exercise.notation.latex import FormulaError, parse_formula
from agents.exercise.notation.markdown import Line, MarkdownBlock, MarkdownPiece, parse_markdown
from agents.exercise.schema import CHOICE_LETTERS, Sheet, SheetQuestion
from agents.maths.schema import Locale
from agents.maths.units import split_unit
from bot.locales import Words
from bot.media.typeset.compiler import compile_svg
from bot.media.typeset.figure import FIGURE_TEMPLATE, figure_data
from bot.media.typeset.printout import NOT_XML, Printout
from bot.media.typeset.unicode import formula_to_unicode, to_unicode

_NOT_IN_MATHJAX = re.compile(r"\\(?:[RNZQCD]|euro|pounds|permil|degree|coloneqq|llbracket|rrbracket)(?![a-zA-Z])")
_ANY_NUMBER_WILL_DO = ("equivalent", "decimal", "reduced", "expanded", "set")
_SIGNS = ("<", "=", ">")
_FIGURE_FILE = "figure.svg"


@dataclass(frozen=True)
class MoodleQuiz:
    xml: bytes
    exported: int
    left_out: list[int]
    made_multiple_choice: list[int]

    def shortfalls(self, words: Words) -> list[str]:
        named = {"left_out": self.left_out, "as_choices": self.made_multiple_choice}
        return [
            words(f"exercise.moodle.{phrase}", numbers=", ".join(map(str, numbers)))
            for phrase, numbers in named.items()
            if numbers
        ]


def moodle_quiz(printout: Printout) -> MoodleQuiz:
    """Each version is a category. A key holds every question with its solution, as descriptions that are not marked."""
    quiz, exported, left_out, converted = Element("quiz"), 0, set(), set()
    for letter, exercise in printout.versions:
        sheet = exercise.sheet
        name = " · ".join(filter(None, (to_unicode(sheet.title), printout.badge(letter))))
        category = SubElement(quiz, "question", type="category")
        _text(category, "category", "$course$/top/" + name.replace("/", "//"))
        for number, question in enumerate(sheet.questions, start=1):
            item = _Item(sheet, number, name, printout.words)
            element = item.solution() if printout.key else item.marked()
            if element is None:
                left_out.add(number)
                continue
            if element.get("type") == "multichoice" and not question.choices and question.kind != "choice":
                converted.add(number)
            quiz.append(element)
            exported += 1
    indent(quiz)
    xml = NOT_XML.sub("", tostring(quiz, encoding="unicode"))
    data = f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'.encode()
    return MoodleQuiz(data, exported, sorted(left_out), sorted(converted))


@dataclass(frozen=True)
class _Item:
    sheet: Sheet
    number: int
    sheet_name: str
    words: Words

    @property
    def question(self) -> SheetQuestion:
        return self.sheet.questions[self.number - 1]

    def marked(self) -> Element | None:
        question = self.question
        if question.check.status != "passed":
            return None
        if not question.choices and (number := _plain_number(question.answer, question, self.sheet.locale)):
            return self._numerical(*number)
        if not question.choices and question.answer in _SIGNS:
            return self._multiple_choice([(f"${sign}$", sign == question.answer, "") for sign in _SIGNS])
        if not question.choices:
            question = with_choices(question)
        if question.answer not in CHOICE_LETTERS[: len(question.choices)]:
            return None
        reasons = {each.answer: each.name for each in question.misconceptions}
        options = zip(CHOICE_LETTERS, question.choices, strict=False)
        return self._multiple_choice([(text, at == question.answer, reasons.get(at, "")) for at, text in options])

    def solution(self) -> Element:
        question = self.question
        answer = f"**{self.words('exercise.page.answer')}** {question.shown_answer or question.answer}"
        return self._start("description", "\n\n".join([*question.lettered_choices, answer, question.solution]))

    def _numerical(self, value: str, unit: str) -> Element:
        unit = formula_to_unicode(unit)
        advice = (
            self.words("exercise.moodle.number_in", unit=unit) if unit else self.words("exercise.moodle.number_only")
        )
        element = self._start("numerical", f"*{advice}*")
        answers = {value: (100, "")}
        for mistake in self.question.misconceptions:
            wrong = _plain_number(mistake.answer, self.question, self.sheet.locale)
            if wrong and float(wrong[0]) != float(value):
                answers.setdefault(wrong[0], (0, mistake.name))
        for number, (fraction, feedback) in answers.items():
            answer = SubElement(element, "answer", fraction=str(fraction), format="moodle_auto_format")
            SubElement(answer, "text").text = number
            _text(answer, "feedback", _html(feedback), format="html")
            SubElement(answer, "tolerance").text = "0"
        return element

    def _multiple_choice(self, options: list[tuple[str, bool, str]]) -> Element:
        element = self._start("multichoice", "")
        for name, value in (("single", "true"), ("shuffleanswers", "false"), ("answernumbering", "ABCD")):
            SubElement(element, name).text = value
        for text, is_right, feedback in options:
            answer = SubElement(element, "answer", fraction="100" if is_right else "0", format="html")
            SubElement(answer, "text").text = _html(text)
            _text(answer, "feedback", _html(feedback), format="html")
        return element

    def _start(self, kind: str, closing: str) -> Element:
        """Moodle may show a question alone, so it repeats whatever it shares with the others."""
        sheet, question = self.sheet, self.question
        element = Element("question", type=kind)
        _text(element, "name", f"{self.sheet_name[:200]} {self.number:02}")
        earlier = [sheet.questions[part - 1] for part in sheet.numbers_of_parts(self.number) if part < self.number]
        body = _html(sheet.introduction) + _html(question.context)
        body += "".join(f'<div style="color: #5f5f5f">{_html(part.text)}</div>' for part in earlier)
        body += _html(question.text)
        if figure := sheet.figure_for(self.number):
            description = html.escape(describe(figure, sheet.interface_language))
            body += f'<p><img src="@@PLUGINFILE@@/{_FIGURE_FILE}" alt="{description}"></p>'
        text = _text(element, "questiontext", body + _html(closing), format="html")
        if figure:
            file = SubElement(text, "file", name=_FIGURE_FILE, path="/", encoding="base64")
            picture = compile_svg(FIGURE_TEMPLATE, figure_data(figure, sheet.interface_language))
            file.text = base64.b64encode(picture).decode()
        if kind != "description":
            _text(element, "generalfeedback", _html(question.solution), format="html")
            SubElement(element, "defaultgrade").text = f"{question.points or 1:g}"
        return element


def _plain_number(key: str, question: SheetQuestion, locale: Locale) -> tuple[str, str] | None:
    """The key as Moodle reads numbers, and its unit. None when it is anything else, or when its form matters."""
    key = re.sub(r"^\\?\{(.*?)\\?\}$", r"\1", key.strip()) if question.kind == "set" else key.strip()
    if sign := re.fullmatch(r"(.*?)(?:\\,|\s)*(\\?%|°|\^\{?\\circ\}?)", key):
        number, unit = sign[1], "%" if "%" in sign[2] else "°"
    else:
        number, unit = split_unit(key)
    number = number.replace("{,}", ",").replace(r"\,", "").replace("−", "-").strip()
    number = number.replace(",", ".") if locale == "fr" else number
    if not re.fullmatch(r"-?\d{1,12}(?:\.\d{1,9})?", number):
        return None
    is_whole_fraction = question.kind == "lowest_terms" and "." not in number
    return (number, unit) if question.kind in _ANY_NUMBER_WILL_DO or is_whole_fraction else None


def _text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = text
    return element


def _html(markdown: str) -> str:
    return "".join(map(_block, parse_markdown(markdown)))


def _block(block: MarkdownBlock) -> str:
    if block.kind == "code":
        return "<pre>" + html.escape("\n".join(row[0][0].text for row in block.rows)) + "</pre>"
    if block.kind == "paragraph":
        return "<p>" + "<br>".join(_line(row[0]) for row in block.rows) + "</p>"
    rows = ("<tr>" + "".join(f"<td>{_line(cell)}</td>" for cell in row) + "</tr>" for row in block.rows)
    return f'<table border="1" cellpadding="6">{"".join(rows)}</table>'


def _line(line: Line) -> str:
    return "".join(map(_piece, line))


def _piece(piece: MarkdownPiece) -> str:
    if piece.style not in ("formula", "display"):
        tag = {"bold": "strong", "italic": "em", "code": "code"}.get(piece.style)
        return f"<{tag}>{html.escape(piece.text)}</{tag}>" if tag else html.escape(piece.text)
    try:
        parse_formula(piece.text)  # Only the commands on our allow-list reach MathJax.
    except FormulaError:
        return html.escape(formula_to_unicode(piece.text))
    latex = html.escape(_NOT_IN_MATHJAX.sub(lambda command: SYMBOLS[command[0][1:]], piece.text), quote=False)
    return rf"\[{latex}\]" if piece.style == "display" else rf"\({latex}\)"
