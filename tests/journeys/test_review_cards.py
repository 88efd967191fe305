"""A review card turns in place, so that marking a class does not fill the teacher's chat."""

from tests.fakes.classwork import essay
from tests.fakes.platforms import on_discord, on_telegram, site  # noqa: F401

# ruff: noqa: F811


async def _teacher_with_three_essays(site):
    teacher, pupils = await site.open_class(["Ada", "Bruno", "Chloe"])
    for number, pupil in enumerate(pupils):
        await pupil.command("submit", essay(number))
    return teacher


def _id(heard):
    shown = heard[-1].original
    return shown.wire["message_id"] if hasattr(shown, "wire") else shown.message.id


async def _turn_in_place(teacher, card):
    for label, expected in [("Skip", "Bruno ·"), ("Approve", "Chloe ·"), ("Undo", "Undone: Bruno")]:
        turned = await teacher.press(label, on=card)
        assert len(turned) == 1 and _id(turned) == _id(card)
        assert expected in turned.to(teacher).text and "Approve" in turned.buttons
        card = turned
    return card


async def test_only_the_last_card_turns_in_place_and_a_file_is_never_overwritten(site):
    teacher = await _teacher_with_three_essays(site)
    card = await _turn_in_place(teacher, await teacher.command("review"))
    read = await teacher.press("Read", on=card)
    fresh = await teacher.press("Skip", on=read)
    assert _id(fresh) > _id(read) > _id(card)
    assert _id(await teacher.press("Approve", on=card)) > _id(fresh)


@on_discord
async def test_an_ephemeral_card_turns_in_place_and_stays_private(site):
    teacher = await _teacher_with_three_essays(site)
    card = await _turn_in_place(teacher, await teacher.command("review", in_group=True))
    assert card[0].original.ephemeral and "Answer" in card.buttons


@on_telegram
async def test_a_card_that_telegram_will_not_edit_is_sent_anew(site):
    teacher = await _teacher_with_three_essays(site)
    card = await teacher.command("review")
    site.telegram.fail("editMessageText", 400, "Bad Request: message can't be edited")
    fresh = await teacher.press("Skip")
    assert "Bruno ·" in fresh.text and _id(fresh) > _id(card)
