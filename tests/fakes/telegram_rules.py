"""What the Bot API accepts: the published specification where this machine has it, and the documented limits."""

import json
import re
import struct
from functools import cache

from tests.shared_data import SHARED_DATA

_SCALARS = {"Integer": (int,), "Float": (int, float), "Boolean": (bool,), "String": (str,)}
_TEXT_FIELDS = {"text", "caption", "callback_query_id", "file_id", "action", "language_code"}


class Rejected(Exception):
    """An error as Telegram words it."""

    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.description, self.parameters = status, description, parameters


class Violation(Rejected):
    """A call that a correct bot never makes. It also fails the test."""

    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


class Upload:
    def __init__(self, name, data):
        self.name, self.data = name, data


@cache
def specification():
    path = SHARED_DATA / "telegram" / "bot-api.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def covered(text, entity):
    """Raises UnicodeDecodeError for an entity that ends inside a character."""
    start = 2 * entity["offset"]
    return text.encode("utf-16-le")[start : start + 2 * entity["length"]].decode("utf-16-le")


def decode(name, value):
    """A form holds strings, and everything else as JSON."""
    if not isinstance(value, str):
        return Upload(value.filename, value.file.read())
    try:
        return value if name in _TEXT_FIELDS else json.loads(value)
    except ValueError:
        return value


def check_call(method, fields):
    if spec := specification():
        if method not in spec["methods"]:
            raise Violation(f"there is no method {method}")
        if fault := _fault_in(fields, spec["methods"][method]):
            raise Violation(f"{method}: {fault}")
    if method in ("sendMessage", "editMessageText"):
        check_text(fields.get("text", ""), fields.get("entities", []), 4096)
    if "caption" in fields:
        check_text(fields["caption"], fields.get("caption_entities", []), 1024)
    if method == "answerCallbackQuery" and units(fields.get("text", "")) > 200:
        raise Violation("MESSAGE_TOO_LONG")
    if method == "setMyCommands":
        _check_commands(fields["commands"])
    _check_keyboard(fields.get("reply_markup", {}).get("inline_keyboard", []))


def check_text(text, entities, longest):
    if not text.strip():
        raise Violation("message text is empty")
    if units(text) > longest:
        raise Violation("message is too long")
    if len(entities) > 100:
        raise Violation("ENTITIES_TOO_LONG")
    for entity in entities:
        if entity["offset"] < 0 or entity["length"] < 1 or entity["offset"] + entity["length"] > units(text):
            raise Violation("can't parse entities: an entity lies outside the text")
        try:
            covered(text, entity)
        except UnicodeDecodeError:
            raise Violation("can't parse entities: an entity ends in the middle of a UTF-16 symbol") from None
    for code in (entity for entity in entities if entity["type"] in ("code", "pre")):
        if any(other is not code and other["type"] != "blockquote" and _overlap(code, other) for other in entities):
            raise Violation("can't parse entities: code cannot be styled")


def check_photo(data):
    if len(data) > 10 * 1024 * 1024:
        raise Rejected(400, "Bad Request: file is too big for a photo")
    if data.startswith(b"\x89PNG"):
        width, height = struct.unpack(">II", data[16:24])
        if width + height > 10_000 or max(width, height) > 20 * min(width, height):
            raise Rejected(400, "Bad Request: PHOTO_INVALID_DIMENSIONS")
    elif not data.startswith(b"\xff\xd8"):
        raise Rejected(400, "Bad Request: IMAGE_PROCESS_FAILED")


def pinged(text, entities):
    """Whom a message notifies: every @name outside code, and every link to a user."""
    code = [entity for entity in entities if entity["type"] in ("code", "pre")]
    names = [
        found[0]
        for found in re.finditer(r"(?<!\w)@[A-Za-z0-9_]{3,32}", text)
        if not any(_overlap(entity, {"offset": units(text[: found.start()]), "length": 1}) for entity in code)
    ]
    return names + [entity["url"] for entity in entities if entity.get("url", "").startswith("tg:")]


def _overlap(one, other):
    return one["offset"] < other["offset"] + other["length"] and other["offset"] < one["offset"] + one["length"]


def _check_keyboard(rows):
    if any(not 1 <= len(row) <= 8 for row in rows) or sum(map(len, rows)) > 100:
        raise Violation("reply markup is too long")
    for key in (key for row in rows for key in row):
        if not key["text"].strip() or not 1 <= len(key.get("callback_data", "-").encode()) <= 64:
            raise Violation("BUTTON_DATA_INVALID")


def _check_commands(commands):
    if len(commands) > 100:
        raise Violation("BOT_COMMANDS_TOO_MUCH")
    for entry in commands:
        if not re.fullmatch("[a-z0-9_]{1,32}", entry["command"]) or not 1 <= len(entry["description"]) <= 256:
            raise Violation(f"BOT_COMMAND_INVALID: {entry['command']}")


def _fault_in(fields, definition):
    known = {field["name"]: field for field in definition.get("fields", [])}
    for name in {*fields, *(name for name, field in known.items() if field["required"])}:
        if name not in known or name not in fields:
            return f"{name} is {'missing' if name in known else 'unknown'}"
        if not any(_is_a(fields[name], kind) for kind in known[name]["types"]):
            return f"{name} is not a valid {' or '.join(known[name]['types'])}"
    return None


def _is_a(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(_is_a(item, kind.removeprefix("Array of ")) for item in value)
    if kind in _SCALARS:
        return type(value) in _SCALARS[kind]
    if kind == "InputFile":
        return isinstance(value, Upload)
    definition = specification()["types"][kind]
    if subtypes := definition.get("subtypes"):
        return any(_is_a(value, subtype) for subtype in subtypes)
    return isinstance(value, dict) and not _fault_in(value, definition)
