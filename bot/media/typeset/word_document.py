"""Worksheets and their keys as DOCX files, with equations that can be edited. Call it in the isolation pool."""

import io

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from agents.exercise.figures.description import describe
from agents.exercise.figures.schema import Figure
from agents.exercise.notation.latex import FormulaError, parse_formula
from agents.exercise.notation.markdown import Line, MarkdownBlock, parse_markdown
from agents.exercise.schema import Exercise, Sheet, SheetQuestion
from bot.media.typeset.figure import figure_png
from bot.media.typeset.office_maths import equation
from bot.media.typeset.printout import (
    NOT_XML,
    Printout,
    conditions,
    points_in_words,
    problem_heading,
    sources,
    usual_mistakes,
    verdict,
    writing_lines,
)
from bot.media.typeset.unicode import formula_to_unicode, to_unicode

_INK, _GREY, _RED = RGBColor(0x1F, 0x4E, 0x79), RGBColor(0x5F, 0x5F, 0x5F), RGBColor(0xB3, 0x26, 0x1E)
_INDENT, _TEXT_WIDTH = Mm(8), Mm(170)
_PIXELS_PER_INCH = 300
_PROOFING = {"en": "en-GB", "fr": "fr-FR", "zh": "zh-CN", "ja": "ja-JP"}
_EAST_ASIAN_FONTS = {"ja": "Yu Mincho"}


def word_document(printout: Printout) -> bytes:
    writer = _Writer(printout)
    for place, (letter, exercise) in enumerate(printout.versions):
        writer.sheet(letter, exercise, on_new_page=place > 0)
    output = io.BytesIO()
    writer.document.save(output)
    return output.getvalue()


class _Writer:
    def __init__(self, printout: Printout) -> None:
        self.document = docx.Document()
        self._printout = printout
        self._words = printout.words
        page = self.document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
        properties = self.document.core_properties
        properties.title = NOT_XML.sub("", to_unicode(printout.versions[0][1].sheet.title))[:200]
        properties.author = properties.comments = ""
        self._define_styles()

    def _define_styles(self) -> None:
        """Named styles let a teacher restyle the whole sheet at once."""
        styles, language = self.document.styles, self._printout.sheet_language
        normal = styles["Normal"]
        normal.font.name, normal.font.size, normal.paragraph_format.space_after = "Cambria", Pt(12), Pt(4)
        normal.element.rPr.rFonts.set(qn("w:eastAsia"), _EAST_ASIAN_FONTS.get(language, "SimSun"))
        if code := _PROOFING.get(language):
            normal.element.rPr.append(parse_xml(f'<w:lang {nsdecls("w")} w:val="{code}" w:eastAsia="{code}"/>'))
        styles["Title"].font.size, styles["Title"].paragraph_format.space_after = Pt(20), Pt(6)
        for name in ("Title", "Heading 2"):
            styles[name].font.color.rgb = _INK
        for name in ("SheetQuestion", "Question text", "Remark", "Writing line", "Program"):
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            style.base_style, style.paragraph_format.left_indent = normal, _INDENT
        question = styles["SheetQuestion"].paragraph_format
        question.first_line_indent, question.space_before = -_INDENT, Pt(14)
        question.tab_stops.add_tab_stop(_INDENT)
        styles["Remark"].font.size, styles["Remark"].font.color.rgb = Pt(10), _GREY
        styles["Program"].font.name, styles["Program"].font.size = "Courier New", Pt(10.5)
        styles["Program"].paragraph_format.space_after = Pt(0)
        ruled = styles["Writing line"]
        ruled.font.color.rgb, ruled.paragraph_format.space_before = _GREY, Pt(9)
        ruled.paragraph_format.tab_stops.add_tab_stop(_TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)

    def sheet(self, letter: str, exercise: Exercise, *, on_new_page: bool) -> None:
        sheet, words, start = exercise.sheet, self._words, len(self.document.paragraphs)
        if not self._printout.key:
            self._name_fields()
        self._write(" · ".join(filter(None, (sheet.title, self._printout.badge(letter)))), "Title")
        self.document.paragraphs[start].paragraph_format.page_break_before = on_new_page
        self._write(conditions(sheet, words), "Normal")
        if exercise.status == "unapproved":
            self.document.add_paragraph().add_run(words("exercise.page.unapproved")).font.color.rgb = _RED
        self._write(sheet.introduction, "Normal")
        for number, question in enumerate(sheet.questions, start=1):
            self._question(sheet, number, question)
        if cited := sources(exercise, words):
            self.document.add_paragraph(NOT_XML.sub("", cited), "Remark").paragraph_format.space_before = Pt(18)

    def _name_fields(self) -> None:
        labels = (self._words(f"exercise.page.{name}") for name in ("name", "class", "date"))
        fields = self.document.add_paragraph(" ".join(f"{label} \t" for label in labels)).paragraph_format
        fields.space_after = Pt(14)
        for position in (Mm(85), Mm(125), _TEXT_WIDTH):
            fields.tab_stops.add_tab_stop(position, WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.DOTS)

    def _question(self, sheet: Sheet, number: int, question: SheetQuestion) -> None:
        start = len(self.document.paragraphs)
        opens_problem = question.part == 1
        if opens_problem:
            self._write(problem_heading(sheet, number, self._words), "Heading 2")
            self._write(question.context, "Normal")
            self._figure(sheet, question.figure)
        first = self.document.add_paragraph(style="SheetQuestion")
        label = first.add_run(f"{number}.\t")
        label.bold, label.font.color.rgb = True, _INK
        self._write(question.text, "Question text", first)
        if points := points_in_words(question.points, self._words):
            first.add_run("  (" + points.replace(" ", "\u00a0") + ")").font.color.rgb = _GREY
        if not opens_problem:
            self._figure(sheet, question.figure)
        for option in question.lettered_choices:
            self._write(option, "Question text")
        for _ in range(0 if self._printout.key else writing_lines(sheet, question)):
            self.document.add_paragraph("\t", "Writing line")
        for paragraph in self.document.paragraphs[start:-1]:
            paragraph.paragraph_format.keep_with_next = True
        if self._printout.key:
            self._key(question)
            self._figure(sheet, question.solution_figure)

    def _key(self, question: SheetQuestion) -> None:
        answer = self.document.add_paragraph(style="Question text")
        answer.add_run(self._words("exercise.page.answer") + " ").bold = True
        self._write(question.shown_answer or question.answer, "Question text", answer)
        self._write(verdict(question, self._words), "Remark")
        self._write(question.solution, "Question text")
        for mistake in usual_mistakes(question):
            self._write(mistake, "Remark")
        if question.further_hint:
            self._write(f"{self._words('exercise.page.hint')} {question.further_hint}", "Remark")

    def _figure(self, sheet: Sheet, figure: Figure | None) -> None:
        if figure is None:
            return
        paragraph = self.document.add_paragraph(style="Question text")
        picture = paragraph.add_run().add_picture(
            io.BytesIO(figure_png(figure, sheet.interface_language, _PIXELS_PER_INCH))
        )
        # Typst's pictures do not record their resolution, so they are read as having 72 pixels to the inch.
        shrink = min(72 / _PIXELS_PER_INCH, (_TEXT_WIDTH - _INDENT) / picture.width)
        picture.width, picture.height = Emu(round(picture.width * shrink)), Emu(round(picture.height * shrink))
        description = NOT_XML.sub("", describe(figure, sheet.interface_language))
        paragraph._p.xpath(".//wp:docPr")[0].set("descr", description)  # The library has no call for alternative text.

    def _write(self, markdown: str, style: str, opened: Paragraph | None = None) -> None:
        """The first line goes into the `opened` paragraph, if there is one."""
        for block in parse_markdown(self._printout.spaced(NOT_XML.sub("", markdown))):
            if block.kind == "table":
                self._table(block)
            elif block.kind == "code":
                for ((piece,),) in block.rows:
                    self.document.add_paragraph(piece.text, "Program")
            else:
                for (line,) in block.rows:
                    _fill(opened or self.document.add_paragraph(style=style), line)
                    opened = None
            opened = None

    def _table(self, block: MarkdownBlock) -> None:
        table = self.document.add_table(len(block.rows), len(block.rows[0]), "Table Grid")
        table.alignment = WD_TABLE_ALIGNMENT.CENTER
        for row, lines in zip(table.rows, block.rows, strict=True):
            for cell, line in zip(row.cells, lines, strict=True):
                cell.paragraphs[0].alignment = WD_ALIGN_PARAGRAPH.CENTER
                cell.paragraphs[0].paragraph_format.keep_with_next = True
                _fill(cell.paragraphs[0], line)


def _fill(paragraph: Paragraph, line: Line) -> None:
    for piece in line:
        if piece.style in ("formula", "display"):
            try:
                paragraph._p.append(parse_xml(equation(parse_formula(piece.text))))
            except FormulaError:
                paragraph.add_run(formula_to_unicode(piece.text))
            continue
        run = paragraph.add_run(piece.text)
        run.bold, run.italic = piece.style == "bold" or None, piece.style == "italic" or None
        if piece.style == "code":
            run.font.name = "Courier New"
