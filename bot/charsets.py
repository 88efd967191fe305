"""The encoding of bytes that do not say how they were saved."""

from collections.abc import Sequence

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp1251"),
)
"""What Windows and Excel save in, for our languages. Each one added makes a short file likelier to be misread."""


def encoding_of(data: bytes, candidates: Sequence[str] = ENCODINGS) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=candidates, prefer_superset=True, max_bytes=max(len(data), 1))
    # What is plain ASCII so far may go on as UTF-8, and chardet takes text that opens with `BM` for a picture.
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])
