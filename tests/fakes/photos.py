"""Pages of type, as a phone would photograph them."""

import io
import re
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

ENGLISH = """Should school start later?
I beleive that school should start at nine. Most teenagers cannot fall asleep before eleven, so an early bell \
leaves them tired, and a tired class learns very little in its first lesson.
Some parents worry about getting to work on time. However, a breakfast club would solve that problem, and it is \
definately cheaper than a year of wasted mornings."""


def font(size):
    folder = find_spec("noto_cjk_sans_otc").submodule_search_locations[0]
    return ImageFont.truetype(Path(folder, "NotoSansCJK-Regular.ttc"), size)


def typed_page(text, size=(1240, 1754), letters=26):
    page, face, top = Image.new("RGB", size, "white"), font(letters), 90
    draw = ImageDraw.Draw(page)
    for paragraph in filter(None, map(str.strip, text.split("\n"))):
        line = ""
        for word in re.findall(r"[\u3040-\u9fff][、。，」]?|[^ \u3040-\u9fff]+(?: [?!:;])? ?| ", paragraph):
            if draw.textlength(line + word, face) > size[0] - 200:
                draw.text((100, top), line, "black", face)
                line, top = "", top + letters * 1.6
            line += word
        draw.text((100, top), line, "black", face)
        top += letters * 2.8
    return page


def photograph(page, turn=0, tilt=0, blur=0, shadow=0):
    page = page.rotate(turn + tilt, Image.BICUBIC, expand=True, fillcolor=(120, 100, 80))
    pixels = np.asarray(page.filter(ImageFilter.GaussianBlur(blur)), float)
    pixels *= np.linspace(1, 1 - shadow, page.width)[None, :, None]
    pixels += np.random.default_rng(0).normal(0, 4, pixels.shape[:2])[..., None]
    output = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype("uint8")).save(output, "JPEG", quality=75)
    return output.getvalue()
