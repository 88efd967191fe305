import time

import pytest

from bot.messages import Location

LONG = "A sentence of an essay. " * 90


async def test_a_private_message(inbox, telegram):
    person = telegram.person("Zoé", language="fr")
    sent = person.send("/grade un\ndeux", date=1_700_000_000)
    (message,) = await inbox.take()
    assert (message.text, message.sent_at, message.addressed) == ("/grade un\ndeux", 1_700_000_000, True)
    assert (message.sender.name, message.sender.language, message.chat.kind) == ("Zoé", "fr", "private")
    assert message.message_id == str(sent["message_id"])
    assert str(person.id) not in message.key


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("/help@homeroom_bot grade", "/help grade"),
        ("/help@HomeRoom_Bot\ngrade", "/help\ngrade"),
        ("/help@homeroom_bot北京", "/help北京"),
        ("/help", "/help"),
        ("@homeroom_bot /help", "/help"),
        ("@homeroom_bot, what is a sonnet?", "what is a sonnet?"),
        ("😀 tell me @homeroom_bot about @ann", "😀 tell me about @ann"),
        ("请@homeroom_bot写诗", "请写诗"),
        ("@homeroom_bot", "/help"),
        ("/help@other_bot", None),
        ("/help@homeroom_bot2", None),
        ("/roll", None),
        ("@homeroom_bot_fan hello", None),
        ("write to me@homeroom_bot", None),
        ("see you at lunch", None),
    ],
)
async def test_in_a_group_only_what_is_addressed_is_stored(inbox, ann, room, typed, read):
    ann.send(typed, to=room)
    assert [message.text for message in await inbox.take()] == ([read] if read else [])


async def test_a_mention_by_name(inbox, telegram, ann, room):
    ann.send(
        "😀 Homeroom hi", to=room, entities=[{"type": "text_mention", "offset": 3, "length": 8, "user": telegram.me}]
    )
    assert [message.text.split() for message in await inbox.take()] == [["😀", "hi"]]


async def test_a_topics_opening_is_not_a_reply_even_when_the_bot_opened_it(inbox, ann, room):
    topic = room.topic("Essays")
    ann.send("chatter", to=room, thread=topic)
    ann.send("/help", to=room, thread=topic)
    (message,) = await inbox.take()
    assert (message.chat.thread, message.quoted) == (str(topic), None)


async def test_a_reply_brings_the_original_and_its_file_but_no_thread(inbox, telegram, ann, room):
    original = telegram.person("Bob").attach("essay.txt", "My essay", "here", to=room)
    ann.attach("rubric.txt", "The rubric", "/help@homeroom_bot", to=room, reply_to=original)
    (message,) = await inbox.take()
    assert (message.text, message.chat.thread) == ("/help", None)
    assert (message.quoted.text, message.quoted.sender.name, message.quoted.from_bot) == ("here", "Bob", False)
    assert [(file.name, file.data) for file in message.all_files] == [
        ("rubric.txt", b"The rubric"),
        ("essay.txt", b"My essay"),
    ]


async def test_a_reply_to_the_bot_is_addressed(inbox, telegram, ann, room):
    ann.send("shorter", to=room, reply_to=room.compose(text="A poem", **{"from": telegram.me}))
    (message,) = await inbox.take()
    assert message.addressed and message.quoted.from_bot


async def test_a_quotation_from_another_chat(inbox, ann):
    ann.send("/help", external_reply={"origin": {"type": "hidden_user"}}, quote={"text": "words", "position": 0})
    assert (await inbox.take())[0].quoted.text == "words"


async def test_a_pastes_sequel_in_a_group_is_passed_on_and_nothing_else(inbox, telegram, ann, room):
    ann.send("/help@homeroom_bot " + LONG, to=room)
    telegram.person("Bob").send("unrelated", to=room)
    ann.send(LONG[:1500], to=room)
    ann.send("The end.", to=room)
    ann.send("and now chatter", to=room)
    flags = [(message.addressed, message.continues) for message in await inbox.take()]
    assert flags == [(True, True), (False, True), (False, False)]


async def test_a_sequel_left_over_from_before_a_restart_is_passed_on(inbox, ann, room):
    ann.send("The end.", to=room, date=int(time.time()) - 60)
    ann.send("later chatter", to=room, date=int(time.time()) - 30)
    assert [(message.text, message.addressed) for message in await inbox.take()] == [("The end.", False)]


async def test_anonymous_admins_and_channels_speak_as_their_chat(inbox, telegram, room):
    channel = telegram.group("News", kind="channel")
    room.post("/help")
    channel.post("Trip on Friday")
    channel.post("/help")
    admin, post = await inbox.take()
    assert (admin.sender.id, admin.sender.anonymous) == (str(room.id), True)
    assert (post.sender.name, post.sender.anonymous, post.chat.kind) == ("News", True, "channel")


async def test_bots_forwards_ticks_and_service_messages_are_ignored(inbox, telegram, ann, room):
    other = {"id": 9, "is_bot": True, "first_name": "Other"}
    room.deliver(room.compose(text="/help@homeroom_bot", **{"from": other}))
    room.post("/help", is_automatic_forward=True)
    ann.send(pinned_message=ann.compose(text="x"))
    shared = ann.send(location={"latitude": 48.85, "longitude": 2.35, "live_period": 900})
    telegram.push(edited_message=shared | {"edit_date": int(time.time())})
    assert [message.location for message in await inbox.take()] == [Location(latitude=48.85, longitude=2.35)]


async def test_an_edit_is_dated_when_it_was_made(inbox, ann):
    ann.edit(ann.send("frist", date=1_700_000_000), "first")
    before, after = await inbox.take()
    assert (after.edited, after.text, after.message_id) == (True, "first", before.message_id)
    assert after.sent_at == pytest.approx(time.time(), abs=30)


async def test_a_rich_message_is_flattened(inbox, telegram, ann):
    def words(text):
        return {"type": "paragraph", "text": text}

    blocks = [
        {"type": "heading", "text": "Title", "size": 1},
        words(["x", {"type": "superscript", "text": "2"}, " is ", {"type": "bold", "text": [{"text": "big"}]}]),
        {"type": "divider"},
        {
            "type": "list",
            "items": [{"label": "1.", "blocks": [words("one")]}, {"label": "2.", "blocks": [words("two")]}],
        },
        {"type": "table", "cells": [[{"text": "a"}, {"text": "b"}]]},
        {"type": "details", "summary": "More", "blocks": [{"type": "mathematical_expression", "expression": "1/2"}]},
        {"type": "photo", "photo": [telegram.keep(b"page") | {"width": 9, "height": 9}], "caption": {"text": "Fig."}},
    ]
    ann.send(rich_message={"blocks": blocks})
    (message,) = await inbox.take()
    assert message.text == "Title\n\nx^2 is big\n\n1. one\n2. two\n\na | b\n\nMore\n$1/2$\n\nFig."
    assert [file.data for file in message.files] == [b"page"]


async def test_stickers_recordings_and_contacts_are_passed_on(inbox, telegram, ann):
    ann.send(sticker=telegram.keep(b"webp") | {"emoji": "👍"})
    ann.send(voice=telegram.keep(b"OggS") | {"duration": 2})
    ann.send(contact={"phone_number": "0", "first_name": "Mum"})
    sticker, voice, contact = await inbox.take()
    assert (sticker.text, voice.files[0].media_type, contact.text) == ("👍", "audio/ogg", "/help")


async def test_a_migration_is_reported_from_either_side(inbox, telegram):
    group = telegram.group("7B", kind="group")
    old_id = group.id
    group.migrate()
    assert await inbox.take() == []
    assert inbox.moves == [(str(old_id), str(group.id))] * 2


async def test_a_reaction_is_not_an_edit(inbox, telegram, ann, room):
    command, chatter = ann.send("/help", to=room), ann.send("hello all", to=room)
    photo = ann.photo(b"page", "/grade")
    await inbox.take()
    for message in (command, chatter, photo, command | {"message_id": 999, "date": 1_700_000_000}):
        ann.react(message)
    telegram.push(edited_message=photo | {"message_id": 998})
    assert await inbox.take() == []
    ann.react(ann.edit(command, "/poem"))
    ann.edit(command, "/help")
    ann.edit(chatter, "/start")
    assert [message.text for message in await inbox.take()] == ["/poem", "/help", "/start"]
