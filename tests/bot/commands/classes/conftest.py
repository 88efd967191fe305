import re

import pytest

from tests.fakes.classwork import NAMES, TOPIC, essay, marker


class Classroom:
    """A closed bot with a teacher, Grey, who has a class, 9B."""

    def __init__(self, school):
        self.school = school

    async def open(self):
        await self.school.say("/teacher Grey")
        self.code = re.search(r"/join (\S+)", (await self.teach("/class 9B")).text)[1]
        return self

    async def teach(self, text, **where):
        return await self.school.say(text, by="Grey", **where)

    async def press(self, label):
        return await self.school.press(label, by="Grey")

    async def join(self, count):
        for name in NAMES[:count]:
            await self.school.say(f"/join {self.code}", by=name)
        return NAMES[:count]

    async def assign(self, text=f"{TOPIC} due in 5 days"):
        await self.teach(f"/assign {text}")
        return await self.press("Set it")

    async def hand_in(self, count):
        names = await self.join(count)
        await self.assign()
        for name in names:
            await self.school.say(f"/submit {essay(name)}", by=name)
        return names

    async def release(self):
        await self.teach("/release")
        return await self.press("Send the marks")


@pytest.fixture
async def room(open_school, model):
    model.respond = marker()
    return await Classroom(await open_school(model)).open()
