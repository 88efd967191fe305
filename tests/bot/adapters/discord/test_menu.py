import re

import pytest
from simcord.components import validate_modal

from agents.language import LANGUAGES
from bot.adapters.discord import menu
from bot.commands.table import COMMANDS
from bot.locales import CATALOGUE, Words
from tests.fakes.discord_school import discord_school


def wordings(declared, field):
    return [declared[field], *declared.get(f"{field}_localizations", {}).values()]


def test_the_whole_table_is_within_discords_limits():
    slash = [declared for declared in menu.declarations() if declared["type"] == 1]
    assert [declared["name"] for declared in slash] == list(COMMANDS) and len(slash) <= 100
    for declared in slash:
        command = COMMANDS[declared["name"]]
        assert [option["type"] for option in declared["options"]] == [3] * command.takes_text + [
            11
        ] * 3 * command.takes_files
        for item in (declared, *declared["options"]):
            assert all(re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower() for name in wordings(item, "name"))
            assert all(1 <= len(description) <= 100 for description in wordings(item, "description"))
            assert item["description_localizations"].keys() == {"fr", "ja", "zh-CN", "zh-TW"}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_forms_and_phrases_hold_in_every_language(language, probe):
    for command in COMMANDS.values():
        if command.long_text:
            form = validate_modal(menu.form(command, Words(language)).to_dict())
            assert len(form["components"]) == 3 + command.takes_files
            assert all(len(box["label"]) <= 45 and len(box.get("description", "")) <= 100 for box in form["components"])
    assert {key for key in CATALOGUE.phrases["en"] if key.startswith("discord.")} <= CATALOGUE.phrases[language].keys()


async def test_every_command_is_offered_in_servers_and_dms_after_one_request(tmp_path):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        assert set(ann.user.available_commands()) == set(ann.member.available_commands(school.channel)) == set(COMMANDS)
        assert len(school.requests("PUT", "/commands")) == 1
