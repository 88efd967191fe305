"""A page does not send its reader to a chat command for something that the page does."""

import re
from pathlib import Path

import bot.classroom
from bot.locales import CATALOGUE
from bot.web.page_words import ON_A_PAGE, PageWords

COMMAND = re.compile(r"(?<![\w}/])/[a-z]{2,}", re.ASCII)
# These answer something that is done only in chat, or say how to sign in from there.
ABOUT_CHAT = ("accounts.", "web.", "classes.none_yet", "classes.roster.nobody", "classes.average.how")


def test_a_reworded_phrase_names_no_command_and_needs_no_new_value():
    for phrases in CATALOGUE.phrases.values():
        reworded = {key.removeprefix(ON_A_PAGE): text for key, text in phrases.items() if key.startswith(ON_A_PAGE)}
        assert reworded
        for key, text in reworded.items():
            assert not COMMAND.search(text)
            assert set(re.findall(r"{\w+}", text)) <= set(re.findall(r"{\w+}", str(phrases[key])))


def test_every_refusal_that_names_a_command_is_reworded():
    source = "".join(path.read_text("utf-8") for path in Path(bot.classroom.__file__).parent.glob("*.py"))
    phrases = CATALOGUE.phrases["en"]
    naming = {key for key, text in phrases.items() if COMMAND.search(str(text)) and f'"{key}"' in source}
    assert {key for key in naming if ON_A_PAGE + key not in phrases and not key.startswith(ABOUT_CHAT)} == set()
    assert PageWords("en")("review.bad_comment", count=9) == "A comment is text of at most 9 characters."
