import io
import zipfile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.media.typeset.printout import Printout
from bot.media.typeset.word_document import word_document
from tests.bot.media.typeset.test_worksheet import PIECES
from tests.fakes.sheets import asked, exercise_of, small_test


def written(*exercises, key=False):
    letters = "AB" if len(exercises) > 1 else [""]
    return io.BytesIO(word_document(Printout(list(zip(letters, exercises, strict=True)), "en", key)))


def xml_of(file):
    return zipfile.ZipFile(file).read("word/document.xml").decode()


def text_of(file):
    return "\n".join(paragraph.text for paragraph in docx.Document(file).paragraphs)


def test_equations_are_native_and_the_figure_has_its_description():
    file = written(small_test())
    xml = xml_of(file)
    assert all(f"<m:{name}>" in xml for name in ("f", "rad", "sSup", "d")) and "\\" not in xml and "$" not in xml
    (picture,) = docx.Document(file).inline_shapes
    assert 60 < picture.width.mm < 100 and "AB = 6 cm" in xml
    assert "Total: 10 marks" in text_of(file) and "Answer:" not in text_of(file)


def test_the_key_is_apart_and_each_version_starts_a_page():
    assert "Squaring is not doubling." in text_of(written(small_test(), key=True))
    both = docx.Document(written(small_test(), small_test())).paragraphs
    assert sum(bool(paragraph.paragraph_format.page_break_before) for paragraph in both) == 1


@pytest.mark.parametrize(("formula", "sign"), [("]1;2]", "]"), ("3+4=", "="), ("<", "&lt;"), (r"5\,\%", "%")])
def test_what_libreoffice_would_show_as_an_error_is_text(formula, sign):
    runs = xml_of(written(exercise_of(asked(f"So ${formula}$", "1")))).split("<m:r>")
    assert all("<m:nor/>" in run for run in runs if f">{sign}</m:t>" in run) and any(f">{sign}<" in run for run in runs)


def test_markup_in_a_question_stays_text():
    assert "</w:t><b> & co" in text_of(written(exercise_of(asked("</w:t><b> & co\x07", "1"), title="<a>\x00")))


@settings(max_examples=8)
@given(
    st.lists(
        st.lists(st.sampled_from([*PIECES, " ", "\n", "<", "```\n"]), max_size=9).map("".join), min_size=10, max_size=10
    )
)
def test_any_text_gives_a_document(texts):
    questions = [asked(form.format(text), "1") for text in texts for form in ("{}", "$${}$$")]
    assert f"{len(questions)}." in text_of(written(exercise_of(*questions)))
