import re

import pytest

from bot.classroom import sign_in
from bot.errors import Declined
from bot.web import throttle
from storage import people
from tests.fakes.web import ON_A_FREE_PORT, link_secret, visitor


@pytest.fixture
async def site(open_school):
    school = await open_school(web=ON_A_FREE_PORT)
    await school.say("/class 9B")
    await school.say("/roster Ada Okafor\nBruno Novak")
    return school


async def slip(school, pupil_id=1):
    async with school.app.services.units.open((await people.find(school.db, "terminal", "owner")).id) as unit:
        return (await sign_in.issue_slip(unit, pupil_id)).code


async def lands_on(browser):
    return (await browser.get("/", allow_redirects=False)).headers["Location"]


async def test_no_port_is_opened_unless_it_is_asked_for(school):
    assert (school.app.services.web_url, "isn't served" in (await school.say("/desk")).text) == (None, True)


async def test_a_link_signs_in_once_and_only_from_the_sites_own_page(site):
    link = {"link": await link_secret(site, "owner"), "then": "//elsewhere.example"}
    async with visitor(site) as browser, visitor(site) as thief:
        for origin in ("http://elsewhere.example", "null", ""):
            assert (await browser.post("/sign-in", data=link, headers={"Origin": origin})).status == 403
        signed_in = await browser.post("/sign-in", data=link, allow_redirects=False)
        assert signed_in.headers["Location"] == "/elsewhere.example" and "HttpOnly" in signed_in.headers["Set-Cookie"]
        assert (await thief.post("/sign-in", data=link)).status == 400
        assert (await lands_on(browser), await lands_on(thief)) == ("/desk", "/sign-in")
        await browser.post("/sign-out")
        assert await lands_on(browser) == "/sign-in"
    assert link["link"].encode() not in site.settings.database_path.read_bytes()


async def test_a_slip_works_however_it_is_typed_until_it_is_reissued(site):
    code = await slip(site)
    async with visitor(site) as browser:
        await browser.post("/sign-in", data={"code": code.lower().replace("-", " ")}, allow_redirects=False)
        assert await lands_on(browser) == "/work"
        await slip(site)
        assert await lands_on(browser) == "/sign-in"
        assert (await browser.post("/sign-in", data={"code": code})).status == 400


async def test_a_slip_never_opens_a_chat_account(site):
    await site.say(re.search(r"/join \S+", (await site.say("/class")).text)[0], by="Ada Okafor")
    with pytest.raises(Declined, match="has_account"):
        await slip(site)


async def test_guessing_shuts_out_one_class_but_neither_another_nor_a_teacher(site, monkeypatch):
    monkeypatch.setattr(throttle, "FAILURES_FOR_A_CLASS", 2)
    code = await slip(site)
    async with visitor(site) as browser:
        guesses = [await browser.post("/sign-in", data={"code": "2-AAAA-AAAA-AAAA"}) for _ in range(3)]
        assert [each.status for each in guesses] == [400, 400, 429]
        assert (await browser.post("/sign-in", data={"code": code}, allow_redirects=False)).status == 303
    async with visitor(site, "owner") as teacher:
        assert await lands_on(teacher) == "/desk"


async def test_health_needs_no_sign_in_and_every_answer_has_the_content_policy(site):
    async with visitor(site) as browser:
        pages = [await browser.get(path) for path in ("/healthz", "/sign-in", "/static/site.css", "/nowhere")]
        assert [page.status for page in pages] == [200, 200, 200, 404] and pages[0].data == b""
        assert all("default-src 'self'" in page.headers["Content-Security-Policy"] for page in pages)
        assert "Se connecter" in (await browser.get("/sign-in", headers={"Accept-Language": "de, fr;q=0.8"})).text
