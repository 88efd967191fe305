"""With workers, the model is theirs, and the bot's own settings may name none."""

import re
from unittest import mock

from bot.background import metering
from tests.fakes.classwork import NAMES, TOPIC, essay


async def test_names_are_hidden_from_a_model_that_only_the_workers_have(school, monkeypatch):
    runner, texts = school.app.services.runner, []

    async def record(job, request, order, run=runner.run):
        texts.append(request.text)
        return await run(job, request, order)

    def may_reach_model(metered, role, real=metering.MeteredRunner.may_reach_model):
        with mock.patch.object(metering, "remote_of", lambda runner: runner):
            return real(metered, role)

    monkeypatch.setattr(runner, "run", record)
    monkeypatch.setattr("bot.background.metering.MeteredRunner.may_reach_model", may_reach_model)
    code = re.search(r"/join (\S+)", (await school.say("/class 9B")).text)[1]
    await school.say(f"/join {code}", by=NAMES[0])
    await school.say(f"/assign {TOPIC} due in 5 days")
    await school.press("Set it")
    await school.say(f"/submit {essay(1)}\n\nBy {NAMES[0]}", by=NAMES[0])
    (text,) = texts
    assert text.startswith(essay(1)[:40]) and "Okafor" not in text
