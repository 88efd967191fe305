"""A teacher marks from the keyboard, in real Chromium."""

import pytest

from tests.bot.web.test_marking import open_class
from tests.fakes.browser import PHONE, accessibility_faults, chromium, signed_in_page
from tests.fakes.classwork import NAMES, TOPIC, essay
from tests.fakes.web import ON_A_FREE_PORT

pytestmark = pytest.mark.browser


async def press_to_move_on(page, key):
    async with page.expect_navigation():
        await page.keyboard.press(key)


async def test_marking_from_the_keyboard_loses_nothing(open_school):
    school = await open_school(web=ON_A_FREE_PORT)
    await open_class(school, TOPIC, NAMES[:3])
    for name in NAMES[:3]:
        await school.say(f"/submit 🙂 Evryone has a phone. It dont help. {essay(name)}", by=name)
    async with chromium() as browser:
        page = await signed_in_page(browser, school, "owner", "marking/1")
        await page.keyboard.type("15c")
        await page.keyboard.type("Good use of evidence")
        for key in ("Escape", "ArrowRight", "ArrowRight", "n"):
            await page.keyboard.press(key)
        await page.keyboard.type("Say why.")
        await page.keyboard.press("Escape")
        assert await page.inner_text("#text mark.own >> nth=0") == "It "
        await page.wait_for_selector("#status:text-is('Saved')")
        assert await accessibility_faults(page) == []
        await page.keyboard.press("p")
        await page.wait_for_selector("#preview[open] >> text=Say why.")
        await page.keyboard.press("Escape")
        await press_to_move_on(page, "Enter")

        # Her own mark and a banked comment take three actions, and typing outlasts a lost connection.
        await page.context.set_offline(True)
        await page.keyboard.type("12f")
        await page.wait_for_selector("#status >> text=No connection")
        await page.route("**/save", lambda route: route.abort())
        await page.context.set_offline(False)
        await page.reload()
        assert (await page.input_value("#mark"), await page.input_value("#remark")) == ("12", "Good use of evidence")
        await page.unroute("**/save")
        await press_to_move_on(page, "Enter")

        await page.set_viewport_size(PHONE)
        await page.emulate_media(color_scheme="dark")
        assert await accessibility_faults(page) == []
        await press_to_move_on(page, "Enter")
        await press_to_move_on(page, "u")
        await press_to_move_on(page, "a")
        assert "Everything that is in is approved" in await page.inner_text("h1")
        assert page.errors == []
    await school.say("/release")
    heard = await school.press("Send the marks")
    assert "15/20" in heard.text and "“It dont help.”\nSay why." in heard.text and "12/20" in heard.text
