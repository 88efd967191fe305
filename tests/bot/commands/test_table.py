import re
import string
from collections import Counter
from pathlib import Path

import pytest

import bot
from agents.language import LANGUAGES
from bot.commands import table
from bot.locales import CATALOGUE, Words


def fields(phrase):
    text = phrase["other"] if isinstance(phrase, dict) else phrase
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("kind", ["commands", "buttons", "listeners", "links", "tasks"])
def test_no_two_families_share_a_name(kind):
    names = Counter(getattr(item, "name", item) for family in table.FAMILIES for item in getattr(family, kind))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_fits_both_platforms_menus(language):
    assert len(table.COMMANDS) <= 100
    for command in table.COMMANDS.values():
        assert re.fullmatch("[a-z_]{1,32}", command.name)
        assert command.name not in ("as", "in", "attach", "press")
        assert 3 <= len(table.description(command, Words(language))) <= 100
        if command.takes_text:
            assert 1 <= len(table.argument_hint(command, Words(language))) <= 100


@pytest.mark.parametrize("language", ["fr", "zh", "ja"])
def test_every_phrase_is_translated_with_the_same_values(language):
    english, translated = CATALOGUE.phrases["en"], CATALOGUE.phrases[language]
    assert translated.keys() == english.keys()
    assert [key for key in english if fields(english[key]) != fields(translated[key])] == []


def test_every_phrase_that_the_code_names_exists():
    use = re.compile(r"""(?:\bwords|\.say|\.stage|\bDeclined)\(\s*"([a-z_]+\.[\w.]*\w)\"""")
    named = {key for path in Path(bot.__file__).parent.rglob("*.py") for key in use.findall(path.read_text("utf-8"))}
    assert len(named) > 30
    assert named - CATALOGUE.phrases["en"].keys() == set()


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("/Grade@homeroom_bot  one\n\ntwo ", ("grade", "one\n\ntwo")),
        ("／poem北京", ("poem", "北京")),
        ("/help", ("help", "")),
        ("/usr/bin is a folder", None),
        ("1/2", None),
    ],
)
def test_commands_are_told_from_text(text, parts):
    assert table.split_command(text) == parts
