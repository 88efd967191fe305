"""One essay, one poem and one exercise, against the plain way of doing each."""

import json
import os
import re
import time
from dataclasses import replace
from statistics import median

from aiohttp import web

from agents.model.tokens import estimate_tokens
from tests.benchmarks import writing
from tests.benchmarks.figures import Figure, capped, sooner, within
from tests.benchmarks.rig import open_rig
from tests.fakes.classwork import TOPIC

_REPEATS = 5
_LOOP_CALLS = 7
_FULL_CURRICULUM, _SHORT_CURRICULUM = 55_000, 8_000
_EXCERPT = re.compile(r"(?s)(?<=<curriculum-.{12}>\n).*(?=\n</curriculum-)")


async def essay():
    async with open_rig() as rig, rig.serving():
        asked, pupils = rig.model.requests, rig.people(1 + _REPEATS)
        first, *later = [await _attach_essay(rig, pupil) for pupil in pupils]
        assert len(asked) == 4 * len(pupils)
        prompts, report = [each.text for each in asked], pupils[-1].replies[0].text

        await _attach_essay(rig, pupils[-1])
        calls_again = len(asked) - len(prompts)
        marks = [re.findall(r"[\d.]+/\d+", text)[:1] for text in (report, pupils[-1].replies[-1].text)]
        assert marks[0] and marks[0] == marks[1], marks
        pasted = await rig.ask(pupils[0], writing.grade_command(0), writing.REMARK)

        async with rig.stock_client() as client:
            await client.chat.completions.create(**asked[0].body)
            began = time.monotonic()
            for each in asked[:4]:
                await client.chat.completions.create(**each.body)
            in_sequence = time.monotonic() - began
    return [
        sooner("A file, to its report", median(later), in_sequence, 3),
        sooner("A long paste, which waits for more pieces", pasted, in_sequence),
        sooner("The first after a start", first, in_sequence),
        _shared("Prompt prefix shared by its four criteria", prompts[:4], "</essay-"),
        _shared("Prompt prefix shared by a class", prompts, "</topic-"),
        capped("Model calls when it is sent again", calls_again, "", 0),
    ]


async def _attach_essay(rig, pupil):
    rig.telegram.unread.pop(pupil.id, None)
    began = time.monotonic()
    pupil.attach("essay.txt", writing.essay(pupil.id), f"/grade {TOPIC}")
    return (await rig.heard(pupil, writing.REMARK)).at - began


def _shared(what, prompts, through):
    prefix = os.path.commonprefix(prompts)  # noqa: RUF071
    target = f"through the {through.strip('</-')}"
    return Figure(what, f"{len(prefix) / max(map(len, prompts)):.0%}", target=target, met=through in prefix)


async def poem():
    figures = []
    async with open_rig() as rig, rig.serving():
        rig.weather.current["weather_code"] = 0  # The scripted poem is a sunny one.
        baseline = await _tool_loop(rig)
        for what, text, calls in [
            ("A request that code can read", "我在上海，请给我写一首七言绝句", 1),
            ("One that the model must route", "今天的上海真美，能替我把它留住吗？", 2),
        ]:
            rig.model.requests.clear()
            first, *later = [await rig.ask(pupil, text, writing.QUATRAIN[0]) for pupil in rig.people(1 + _REPEATS)]
            assert len(rig.model.requests) == calls * (1 + _REPEATS)
            figures.append(sooner(what, median(later), baseline, 3))
            if calls == 1:
                figures.append(sooner("The first after a start", first, baseline))
    return figures


async def _tool_loop(rig):
    """The model calls a tool six times and then writes. The tools themselves take no time."""

    def call_a_tool(asked):
        call = {"id": "call", "type": "function", "function": {"name": "look_up", "arguments": "{}"}}
        message = {"role": "assistant", "content": "", "tool_calls": [call]}
        return web.json_response({"choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}]})

    messages = [{"role": "user", "content": "A poem about the weather in Shanghai, please."}]
    request = {"model": "scripted", "tools": [{"type": "function", "function": {"name": "look_up"}}]}
    async with rig.stock_client() as client:
        await client.chat.completions.create(messages=messages, **request)
        rig.model.script(*[call_a_tool] * (_LOOP_CALLS - 1))
        began = time.monotonic()
        while True:
            message = (await client.chat.completions.create(messages=messages, **request)).choices[0].message
            if not message.tool_calls:
                return time.monotonic() - began
            messages += [message, {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "done"}]


async def exercise():
    full, short = await _prompt_tokens(_FULL_CURRICULUM), await _prompt_tokens(_SHORT_CURRICULUM)
    return [
        within("Prompt tokens, with a full programme", *full["prompts"], "", 0.25),
        replace(within("With a short curriculum", *short["prompts"], "", 0.25), target="", met=None),
        within("… the curriculum's share of them", *short["curriculum"], "", 0.25),
    ]


async def _prompt_tokens(characters):
    """Ours and the baseline's, of whole prompts and of the curriculum in them."""
    whole = writing.curriculum(characters)
    async with open_rig() as rig:
        (rig.folder / "curriculum.md").write_text(whole, encoding="utf-8")
        async with rig.homeroom("exercise", "5 questions on number", "--curriculum", "curriculum.md", "--json") as run:
            assert json.loads((await run.child.communicate())[0])["status"] == "approved", run.log
        prompts = [each.text for each in rig.model.requests]
    sent = sum(map(estimate_tokens, prompts))
    excerpts = sum(estimate_tokens(_EXCERPT.search(prompt)[0]) for prompt in prompts)
    unabridged = estimate_tokens(whole) * len(prompts)
    return {"prompts": (sent, sent - excerpts + unabridged), "curriculum": (excerpts, unabridged)}
