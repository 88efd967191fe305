"""Real Chromium, which can reach only loopback."""

import shutil
from contextlib import asynccontextmanager

import pytest

from tests.fakes.web import link_secret

PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
_ARGUMENTS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu", "--renderer-process-limit=2"]


@asynccontextmanager
async def chromium():
    from playwright.async_api import async_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        try:
            yield browser
        finally:
            await browser.close()


async def new_page(browser, url, viewport=LAPTOP, **options):
    """Any error in the page's scripts, and anything that its content policy blocks, is added to `page.errors`."""
    context = await browser.new_context(base_url=url, viewport=viewport, **options)
    context.set_default_timeout(60_000)
    page = await context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and page.errors.append(message.text))
    return page


async def signed_in_page(browser, school, name, then="", viewport=LAPTOP, **options):
    page = await new_page(browser, school.app.services.web_url, viewport, **options)
    await page.goto(f"/sign-in#link={await link_secret(school, name)}&then={then}")
    async with page.expect_navigation():
        await page.click("#by-link button")
    return page


async def accessibility_faults(page):
    from axe_playwright_python.async_playwright import Axe

    found = (await Axe().run(page)).response["violations"]
    return [(each["id"], [node["target"] for node in each["nodes"]][:3]) for each in found]
