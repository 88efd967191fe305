"""Runs RapidOCR on one photo. Call it in a process of its own, as it takes some 850 MB."""

import io
import os
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from agents.grading.ocr.layout import Box, TypedPage, lay_out

_LONGEST_SIDE = 2000
_SURE = 0.98
_LEAST_FOR_A_LINE = 0.88
_SPECK = 3
_THINNEST_LINE = 16
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def read_typed_page(photo: bytes) -> TypedPage | None:
    """Returns None unless every line was read with confidence. Raises ImportError if the extra is broken."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(photo), formats=_FORMATS) as opened:
            opened.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    image = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
    # The detector would blow a thin strip up to an enormous size.
    if min(image.size) * 8 < max(image.size):
        image = ImageOps.pad(image, (max(image.size),) * 2, color="white")
    boxes = _recognise(image)
    if boxes and _confidence(boxes) < _SURE:
        # RapidOCR reads lines that run downwards too, so half a turn covers the two other ways to hold a phone.
        boxes = max(boxes, _recognise(image.rotate(180)), key=_confidence)
    lines = [box for box in boxes if not _is_speck(box)]
    if _confidence(lines) < _SURE or any(box.confidence < _LEAST_FOR_A_LINE for box in lines):
        return None
    # In smaller type, spaces and commas go missing while the confidence stays high.
    if median(min(box.length, box.thickness) for box in lines) < _THINNEST_LINE:
        return None
    return lay_out(lines, image.size)


def check_engine() -> None:
    """Loads the models and runs them once, and raises whatever stops that."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(image).text((40, 180), "Homeroom", fill="black", font_size=48)
    if [box.text for box in _recognise(image)] != ["Homeroom"]:
        raise RuntimeError("it misread a test page")


def _is_speck(box: Box) -> bool:
    small = max(box.length, box.thickness) < _SPECK * min(box.length, box.thickness)
    return small and len(box.text) < _SPECK and box.confidence < _LEAST_FOR_A_LINE


def _confidence(boxes: list[Box]) -> float:
    """Weighs by size and not by characters, since a line that cannot be read yields few."""
    sizes = [max(box.length, box.thickness) for box in boxes]
    return sum(box.confidence * size for box, size in zip(boxes, sizes, strict=True)) / (sum(sizes) or 1)


def _recognise(image: Any) -> list[Box]:
    import numpy as np

    engine = _engine()
    from rapidocr.utils.process_img import get_rotate_crop_image

    pixels = np.ascontiguousarray(np.asarray(image)[:, :, ::-1])
    found = engine(pixels, use_det=True, use_cls=False, use_rec=False)
    if getattr(found, "boxes", None) is None:
        return []
    boxes = []
    # Run as one step, RapidOCR drops a line that it finds and cannot read, and part of a page would pass for all.
    for corners in found.boxes:
        line = engine.recognize_txt([get_rotate_crop_image(pixels, corners.astype("float32"))])
        boxes.append(Box(line.txts[0].strip(), float(line.scores[0]), [(x, y) for x, y in corners.tolist()]))
    return boxes


@cache
def _engine() -> Any:
    # ONNX Runtime reports its use to Microsoft unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # Given the paths of the models in its own wheel, RapidOCR has nothing to download.
    models = Path(rapidocr.__file__).with_name("models")
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
        }
    )
