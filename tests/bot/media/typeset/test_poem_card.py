import io

import pytest
from PIL import Image

from bot.media.typeset.poem_card import PoemCard, card_picture


async def picture(make_context, language, lines, title="A"):
    card = PoemCard(title, lines, language, captions=["Paris"], credit="Homeroom", sky=None, is_night=False)
    return Image.open(io.BytesIO(await card_picture(make_context().tools.pool, card)))


def ink(image):
    """The box around the dark lettering above the captions."""
    return image.convert("L").crop((0, 0, 1080, 1120)).point(lambda shade: 255 if shade < 70 else 0).getbbox()


@pytest.mark.parametrize(
    ("language", "line", "down"), [("zh", "白日依山尽", True), ("ja", "ピアノの音", True), ("en", "rain", False)]
)
async def test_chinese_and_japanese_run_down_the_card(make_context, language, line, down):
    left, top, right, bottom = ink(await picture(make_context, language, [line]))
    assert (bottom - top > right - left) == down


@pytest.mark.parametrize(("language", "word"), [("en", '#read("x") $a$ '), ("zh", "很长的诗，Lyon ")])
async def test_any_poem_stays_text_and_stays_inside_the_card(make_context, language, word):
    image = await picture(make_context, language, [word * 6] * 12, title=word * 4)
    left, top, right, bottom = ink(image)
    assert (image.size, left > 60, top > 60, right < 1020, bottom < 1110) == ((1080, 1350), True, True, True, True)
