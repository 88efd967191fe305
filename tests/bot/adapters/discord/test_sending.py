import itertools

import pytest

from bot.errors import Declined
from bot.messages import Address, Chat, File, Part, Span, bold, button, paragraph, row
from bot.ports import SendError, TryLater, Unreachable
from tests.fakes.discord_school import discord_school

HELLO = Part(spans=(Span(text="hello"),))


def saying(*texts):
    def answer(call):
        for text in texts:
            call.reply(paragraph(text), private=text.startswith("mark"))

    return answer


def in_class(school):
    return Address(platform="discord", user=None, chat=Chat(id=str(school.channel.id), kind="group"))


def address_of(message, private):
    return Address(
        platform="discord", user=message.sender.id, chat=message.chat, private=private, handle=message.handle
    )


async def test_each_reply_has_its_own_visibility_whatever_was_deferred(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        orders = [
            order for size in (1, 2, 4) for order in itertools.permutations(["mark1", "mark2", "all1", "all2"], size)
        ]
        for command, order in itertools.product(["probe", "secret"], orders[::3]):
            probe.answer = saying(*order)
            heard = await ann.slash(command, text="x")
            assert [posted.text for posted in heard.to(ann) if posted.text[:3] in "mar all"] == [
                text for text in order if "mark" in text
            ]
            assert [posted.text for posted in heard.public if posted.text[:3] in "mar all"] == [
                text for text in order if "all" in text
            ]
            assert not any(posted.message.flags.loading for posted in heard)


@pytest.mark.parametrize("first", ["nothing", "progress", "reply"])
async def test_a_new_process_neither_exposes_a_mark_nor_overwrites_a_reply(tmp_path, probe, first, monkeypatch):
    monkeypatch.setattr("bot.runtime.handling.PROGRESS_AFTER_SECONDS", 0.01 if first == "progress" else 60)
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.may_finish.clear()
        await ann.slash("probe", wait=False)
        await probe.started.wait()
        if first == "progress":
            await school.until(lambda: "Reading" in school.posted().text)
        if first == "reply":
            await school.adapter.send(address_of(probe.messages[0], private=False), HELLO, "key")
        monkeypatch.setattr("bot.runtime.handling.PROGRESS_AFTER_SECONDS", 60)
        probe.answer = saying("mark")
        await school.restart()
        probe.may_finish.set()
        await school.heard()
        assert school.posted().public.text == ("hello" if first == "reply" else "I've answered in private.")
        assert [(posted.text, posted.ephemeral) for posted in school.posted().to(ann)] == [("mark", True)]


async def test_a_mark_goes_by_dm_when_a_moderator_deleted_the_placeholder(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.answer = saying("mark")
        probe.may_finish.clear()
        [placeholder] = await ann.slash("probe", wait=False)
        school.env.backend.delete_message(school.channel.id, placeholder.message.id)
        probe.may_finish.set()
        assert [(posted.text, posted.only_for) for posted in await school.heard()] == [("mark", ann.id)]


async def test_slow_work_is_acknowledged_at_once_and_shows_its_stage(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.may_finish.clear()
        [placeholder] = await ann.slash("secret", text="essay", wait=False)
        assert placeholder.ephemeral
        await school.until(lambda: school.posted().text == "⏳ Reading")
        await school.person("bob").mention("hello", wait=False)
        await school.until(lambda: school.requests("POST", f"/channels/{school.channel.id}/typing"))
        school.pass_time(20)
        probe.may_finish.set()
        [answer] = (await school.heard()).to(ann)
        assert (answer.text, answer.message.id) == ("done", placeholder.message.id)


async def test_a_result_that_outlives_the_token_is_an_ordinary_message(tmp_path, probe, monkeypatch):
    monkeypatch.setattr("bot.adapters.discord.adapter.SWEEP_SECONDS", 0.02)
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.answer = saying("mark", "all")
        probe.may_finish.clear()
        await ann.slash("secret", text="batch", wait=False)
        school.pass_time(14.5 * 60)
        await school.until(lambda: "will come as a new message" in school.news().text)
        school.pass_time(5.5 * 60)
        probe.may_finish.set()
        heard = await school.heard()
        assert heard.public.text == "all"
        assert [(posted.text, posted.ephemeral) for posted in heard.to(ann)] == [("mark", False)]


async def test_a_token_that_discord_refuses_early_is_given_up(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        school.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
        heard = await ann.slash("secret", text="essay")
        assert [posted.only_for for posted in heard if posted.text == "done"] == [ann.id]


@pytest.mark.parametrize("code", [50007, 50278])
async def test_a_mark_for_closed_dms_waits_and_never_reaches_the_channel(tmp_path, probe, code):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        ann.close_dms(code)
        probe.answer = saying("mark")
        [notice] = await ann.mention("/secret essay")
        assert "Allow direct messages" in notice.text and "mark" not in notice.text
        ann.open_dms()
        assert "mark" in (await ann.dm("/cancel")).to(ann).text
        assert "mark" not in school.posted().public.text


async def test_an_ephemeral_reply_can_be_kept_in_dms(tmp_path, probe):
    blocks = (paragraph(bold("14/20"), " *")), File(name="marks.csv", data=b"14"), row(button("More", "secret"))
    probe.answer = lambda call: call.reply(*blocks)
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        text, file = await ann.slash("secret", text="essay")
        await school.restart(down_for=3600)
        ann.close_dms()
        assert "Allow direct messages" in (await ann.press("Keep in my DMs")).to(ann).text
        ann.open_dms()
        heard = [*await ann.press("Keep", on=[text]), *await ann.press("Keep", on=[file])]
        first, second = [posted for posted in heard if not posted.ephemeral]
        assert (first.only_for, first.message.content, first.buttons) == (ann.id, text.message.content, [])
        assert (second.files, [button.label for button in second.buttons]) == ({"marks.csv": b"14"}, ["More"])
        assert len(probe.messages) == 1


async def test_nobody_is_pinged_and_no_link_is_previewed(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann, role = school.person("ann"), school.guild.create_role("pupils", mentionable=True)
        text = f"@everyone @here <@{ann.id}> <@&{role.id}> https://example.org/"
        probe.answer = saying(text, text, f"mark {text}")
        heard = [*await ann.slash("probe"), *await ann.mention("hello"), *await ann.dm("hello")]
        assert sum(posted.text.endswith(text) for posted in heard) == 9
        assert all(posted.message.flags.suppress_embeds and not posted.pings for posted in heard)
        written = [sent.json for sent in school.env.http_requests if "content" in (sent.json or {})]
        assert all(body["allowed_mentions"] == {"parse": []} for body in written)


async def test_buttons_work_after_a_restart_whatever_their_ids_and_labels(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        buttons = button("Same", "probe", 1), button("Twin", "probe", 1), button("Long " * 30, "secret", "x" * 57)
        probe.answer = lambda call: call.reply(paragraph("Choose"), row(*buttons))
        await ann.slash("probe")
        await school.restart(down_for=86400)
        probe.answer = lambda call: call.reply(paragraph(call.message.button))
        assert (await ann.press("Twin")).public.text == "probe:1"
        assert (await ann.press("Long")).to(ann).text == "secret:" + "x" * 57
        assert school.posted()[0].text == "Choose"


async def test_a_button_on_an_ephemeral_message_is_answered_in_private(tmp_path, probe):
    probe.answer = lambda call: call.reply(paragraph("mark"), row(button("Details", "probe")))
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        await ann.slash("secret", text="essay")
        assert (await ann.press("Details")).to(ann).text == "mark"
        assert not school.posted().public


async def test_toasts_and_refusals_are_ephemeral_and_leave_nothing_behind(tmp_path, probe):
    def decline(call):
        raise Declined("core.old_button")

    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.answer = lambda call: call.reply(paragraph("Poem"), row(button("👍", "probe")))
        await ann.slash("probe")
        probe.answer = decline
        heard = [*await ann.press("👍"), *await ann.slash("probe")]
        assert [(posted.ephemeral, posted.buttons) for posted in heard] == [(True, [])] * 2
        assert school.posted().public.text == "Poem"


async def test_a_placeholder_that_gets_no_reply_is_cleared(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        probe.answer = lambda call: call.reply(paragraph("Poem"), row(button("Quiet", "probe")))
        await ann.slash("probe")
        probe.answer = saying()
        await ann.slash("probe")
        await ann.press("Quiet")
        probe.may_finish.clear()
        await ann.slash("probe", wait=False)
        await ann.slash("cancel")
        assert [posted.text for posted in school.posted()] == ["Poem", "Cancelled."]


async def test_a_long_reply_arrives_whole_and_in_order(tmp_path, probe):
    blocks = [
        paragraph(bold(f"Point {number} 🎓"), " " + "Some *starred* words 👩‍🏫. " * 12 + "End.") for number in range(28)
    ]
    whole = "\n\n".join("".join(span.text for span in block.spans) for block in blocks)
    probe.answer = lambda call: call.reply(*blocks)
    async with discord_school(tmp_path) as school:
        ann = school.person("ann")
        assert len(whole) > 9000
        assert (await ann.slash("probe")).public.text == whole
        assert (await ann.slash("secret", text="x")).to(ann).text == whole
        assert (await ann.mention("hello")).public.text == whole


async def test_a_repeated_send_has_the_same_nonce(tmp_path):
    async with discord_school(tmp_path) as school:
        for key in ("a-long-installation-name-1", "a-long-installation-name-1", "a-long-installation-name-2"):
            await school.adapter.send(in_class(school), HELLO, key)
        first, again, other = (sent.json for sent in school.requests("POST", "/messages"))
        assert first["nonce"] == again["nonce"] != other["nonce"]
        assert first["enforce_nonce"] and len(first["nonce"]) <= 25


async def test_a_bot_that_may_not_read_history_still_answers(tmp_path, probe):
    async with discord_school(tmp_path) as school:
        school.env.inject_error("POST", "/channels/*/messages", status=400, code=160002)
        assert (await school.person("ann").mention("hello")).text == "done"


async def test_refusals_become_send_errors(tmp_path):
    async with discord_school(tmp_path) as school:
        for status, code, kind, words in [
            (503, 0, TryLater, "unreachable"),
            (429, 0, TryLater, "wait"),
            (401, 0, TryLater, "unreachable"),
            (400, 40004, TryLater, "wait"),
            (403, 50001, Unreachable, "cannot see"),
            (404, 10003, Unreachable, "gone"),
            (403, 50013, SendError, "Send Messages"),
            (413, 0, SendError, "upload limit"),
            (400, 50035, SendError, "code 50035"),
        ]:
            school.env.inject_error("POST", "/channels/*", status=status, code=code, message="somebody's essay")
            with pytest.raises(SendError, match=words) as raised:
                await school.adapter.send(in_class(school), HELLO, "key")
            assert raised.type is kind and "essay" not in str(raised.value)
        with pytest.raises(SendError, match=r"11\.0 MiB is over Discord's upload limit of 10 MiB"):
            await school.adapter.send(in_class(school), Part(files=(File(name="a", data=bytes(11 << 20)),)), "key")
