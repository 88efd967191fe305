"""Reads typed pages with RapidOCR, which the optional `ocr` extra installs."""

from importlib.util import find_spec

ENGINE = "ocr"
"""The `engine` of a transcription that it made."""

INSTALL_COMMAND = "pip install '.[ocr]'"


def is_installed() -> bool:
    return all(find_spec(package) for package in ("rapidocr", "onnxruntime"))
