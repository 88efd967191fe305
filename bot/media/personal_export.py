"""A person's data as one JSON file, with the files that they sent in ZIPs beside it."""

import io
import json
import zipfile
from typing import Any

from bot.media.kept_files import safe_name
from bot.messages import File

# Discord takes 10 MiB an upload.
_LARGEST_ZIP = 9 * 1024 * 1024


def pack(record: dict[str, Any]) -> list[File]:
    originals: dict[str, bytes] = {}

    def readable(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {key: readable(item, str(value.get("name", ""))) for key, item in value.items()}
        if isinstance(value, list):
            return [readable(item) for item in value]
        if isinstance(value, bytes):
            originals[path := f"{len(originals) + 1}-{safe_name(name)}"] = value
            return path
        if isinstance(value, str) and value.startswith('{"version"'):
            try:
                return json.loads(value)
            except (ValueError, RecursionError):
                return value
        return value

    text = json.dumps(readable(record), ensure_ascii=False, indent=1).encode(errors="replace")
    if len(text) > _LARGEST_ZIP:
        return _zips({"my-data.json": text} | originals)
    return [File(name="my-data.json", data=text, media_type="application/json"), *_zips(originals)]


def _zips(contents: dict[str, bytes]) -> list[File]:
    buffers: list[io.BytesIO] = []
    for name, data in contents.items():
        if not buffers or len(buffers[-1].getbuffer()) + len(data) > _LARGEST_ZIP:
            buffers.append(io.BytesIO())
        with zipfile.ZipFile(buffers[-1], "a", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(name, data)
    return [
        File(name=f"my-files-{number}.zip", data=buffer.getvalue(), media_type="application/zip")
        for number, buffer in enumerate(buffers, start=1)
    ]
