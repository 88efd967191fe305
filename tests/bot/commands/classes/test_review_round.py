"""What one decision does to the rest of a round of marking."""

import pytest

from tests.fakes.classwork import NAMES, essay

ADA, BRUNO, CHLOE = NAMES[:3]


async def test_a_skipped_card_waits_until_the_others_are_done(room):
    await room.hand_in(3)
    await room.teach("/review")
    assert f"{BRUNO} ·" in (await room.press("Skip")).text
    assert f"{CHLOE} ·" in (await room.teach("12")).text
    assert f"{ADA} ·" in (await room.press("Approve")).text


@pytest.mark.parametrize(("mark", "copied", "penalty"), [(0, False, True), (3, True, True), (3, False, False)])
async def test_a_penalty_teaches_nothing_and_goes_without_the_machines_feedback(room, mark, copied, penalty):
    await room.hand_in(3)
    if copied:
        await room.school.say(f"/submit {essay('shared')}", by=BRUNO)
        await room.school.say(f"/submit {essay('shared')}", by=CHLOE)
    for name in (ADA, BRUNO):
        await room.teach(f"/review {name}")
        await room.teach("11")
    await room.teach(f"/review {CHLOE}")
    assert ("as a penalty" in (await room.teach(f"{mark} See me")).text) == penalty
    card = (await room.teach(f"/review {CHLOE}")).text
    assert ("Adapted to 3" in card) != penalty
    assert ("See me\n\n9B ·" in card) == penalty
