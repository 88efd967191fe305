async def test_a_stranger_is_refused_once_costs_nothing_and_can_be_admitted(open_school, model):
    school = await open_school(model)
    heard = await school.say("What is a noun?", by="Ann")
    assert "private classroom bot" in heard.to("Ann").text
    assert heard.to("owner").buttons == ["Admit Ann"]
    assert await school.say("/poem Paris", by="Ann") == []
    assert model.requests == []
    assert "admitted" in (await school.press("Admit Ann")).to("Ann").text
    assert "Commands" in (await school.say("/help", by="Ann")).text


async def test_an_admitted_group_lets_its_members_in_until_it_is_revoked(open_school):
    school = await open_school()
    await school.say("/admit", group="9B")
    assert "Commands" in (await school.say("/help", by="Ann", group="9B")).text
    assert "Commands" in (await school.say("/help", by="Ann")).text
    assert "private classroom bot" in (await school.say("/help", by="Bob", group="other")).text
    await school.say("/revoke")
    await school.press("Revoke 9B")
    assert "private classroom bot" in (await school.say("/help", by="Ann")).text


async def test_a_revoked_person_stays_out_even_of_an_open_bot(school):
    await school.say("/help", by="Ann")
    await school.say("/revoke Ann")
    heard = await school.say("/help", by="Ann")
    assert "private classroom bot" in heard.text
    assert heard.to("owner") == []


async def test_only_the_owner_admits_and_the_owner_cannot_be_revoked(school):
    assert "Only the bot's owner" in (await school.say("/admit Bob", by="Ann")).text
    assert "can't be revoked" in (await school.say("/revoke owner")).text
