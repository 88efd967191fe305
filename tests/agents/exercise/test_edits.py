import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.exercise.edits import read_edit


@pytest.mark.parametrize(
    ("message", "action", "questions"),
    [
        ("Make question 3 harder", "harder", [3]),
        ("can you make Q2 and 4 a bit easier?", "easier", [2, 4]),
        ("question 3 is too hard", "easier", [3]),
        ("Make the last question harder", "harder", [6]),
        ("make the 2nd question simpler", "easier", [2]),
        ("Make questions 1 to 3 more difficult", "harder", [1, 2, 3]),
        ("make it harder please", "harder", []),
        ("Replace question two", "replace", [2]),
        ("Change question 2 to use decimals", "other", [2]),
        ("remove question 5", "remove", [5]),
        ("Remove the brackets from question 5", "other", [5]),
        ("Rends la question 3 plus difficile", "harder", [3]),
        ("La troisième question est trop facile", "harder", [3]),
        ("rends la question n°4 moins dure", "easier", [4]),
        ("Supprime la dernière question", "remove", [6]),
        ("Plus facile stp", "easier", []),
        ("把第3题改难一点", "harder", [3]),
        ("第三题太难了", "easier", [3]),
        ("删掉第2题", "remove", [2]),
        ("再难一点", "harder", []),
        ("問３をもっと難しくして", "harder", [3]),
        ("3問目を簡単にしてください", "easier", [3]),
        ("第2問を削除して", "remove", [2]),
    ],
)
def test_edits(message, action, questions):
    edit = read_edit(message, 6)
    assert (edit.action, edit.questions) == (action, questions)


@pytest.mark.parametrize("message", ["Add 2 more questions", "ajoute deux questions", "再加两道题", "2問追加して"])
def test_adding(message):
    edit = read_edit(message, 6)
    assert (edit.action, edit.added) == ("add", 2)


@pytest.mark.parametrize(
    "message",
    [
        "Why is question 3 harder?",
        "Explain question 3",
        "How do I make question 2 work",
        "Make 5 harder questions on fractions",
        "Fais 6 questions 3ème plus difficiles",
        "因数分解の問題5問を難しく",
        "第3题怎么做",
        "Life gets harder",
        "make it shorter",
    ],
)
def test_other_messages_are_left_alone(message):
    assert read_edit(message, 6) is None


WORDS = ["make", "question", "999", "and", "last", "harder", "add", "an", *"q30-第题問十两加٣²"]


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_message_is_read_without_error(words):
    for text in (" ".join(words), "".join(words)):
        edit = read_edit(text, 6)
        assert edit is None or edit.words == text
