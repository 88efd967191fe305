"""A template and JSON data in, a PDF or PNG pictures out. Call these in the isolation pool, with `PRELOAD`.

A template reads `json(bytes(sys.inputs.data))` and never calls `eval`, so nothing in the data can run.
"""

import json
import tempfile
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import typst

PRELOAD = ("typst",)

Template = Path | tuple[Path, ...]
"""Several files are read as one, since a template cannot import another."""

_CJK_FAMILIES = {"ja": "Noto Sans CJK JP", "ko": "Noto Sans CJK KR"}


class TypesetError(Exception):
    """Typst gave up. Its own message is left out, because it can quote the data."""


def font_families(language: str) -> list[str]:
    """For a template's `text(font: …)`. Chinese and Japanese draw some of the same characters differently."""
    return ["Libertinus Serif", _CJK_FAMILIES.get(language, "Noto Sans CJK SC"), "New Computer Modern Math"]


def compile_pdf(template: Template, data: Mapping[str, object]) -> bytes:
    return _compile(template, data, "pdf", None)[0]


def compile_svg(template: Template, data: Mapping[str, object]) -> bytes:
    return _compile(template, data, "svg", None)[0]


def compile_pictures(template: Template, data: Mapping[str, object], pixels_per_inch: float) -> list[bytes]:
    """One PNG for each page."""
    return _compile(template, data, "png", pixels_per_inch)


def _compile(
    template: Template, data: Mapping[str, object], kind: Literal["pdf", "png", "svg"], ppi: float | None
) -> list[bytes]:
    import typst

    inputs = {"data": json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()}
    source = b"\n".join(path.read_bytes() for path in (template if isinstance(template, tuple) else (template,)))
    with tempfile.TemporaryDirectory() as empty:
        compiler = typst.Compiler(
            source, empty, _fonts(), sys_inputs=inputs, package_path=empty, package_cache_path=empty
        )
        try:
            output = compiler.compile(format=kind, ppi=ppi)
        except typst.TypstError:
            raise TypesetError from None
    assert output is not None
    return output if isinstance(output, list) else [output]


@cache
def _fonts() -> "typst.Fonts":
    """Typst's own, the packaged CJK font, and the machine's for any other script."""
    import typst

    package = find_spec("noto_cjk_sans_otc")
    return typst.Fonts(font_paths=list(package.submodule_search_locations or ()) if package else [])
