"""Compression and encryption of everything that passes through Temporal.

It is done at the two ends rather than in a payload codec, so the workflow carries bytes that it cannot read.
"""

import hmac
import os
import zlib
from typing import TypeVar

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from pydantic import BaseModel

from agents.runner import TooLarge
from bot.errors import Refusal
from bot.remote.settings import TemporalSettings

Shape = TypeVar("Shape", bound=BaseModel)

MOST_BYTES = 2_000_000
"""Temporal refuses a payload of 2 MiB."""
SHORTEST_KEY = 32
_FORMAT = b"\x01"
_NONCE_BYTES = 12


class Oversized(TooLarge, Refusal):
    def __init__(self) -> None:
        super().__init__("a job is over Temporal's limit of 2 MB, even compressed. Run it without temporal.address.")


class BrokenSeal(Refusal):
    def __init__(self) -> None:
        super().__init__("a job cannot be decrypted. Give the bot and every worker the same temporal.key.")


class Seal:
    def __init__(self, settings: TemporalSettings) -> None:
        key = settings.key.get_secret_value() if settings.key else ""
        if len(key) < SHORTEST_KEY:
            fault = f"is shorter than {SHORTEST_KEY} characters" if key else "is not set"
            raise Refusal(
                f"temporal.key {fault}, and jobs hold pupils' writing. Make one with `openssl rand -hex 32`,"
                " and give it to the bot and every worker as HOMEROOM_TEMPORAL__KEY."
            )
        derived = HKDF(SHA256(), 68, salt=None, info=b"homeroom jobs").derive(key.encode())
        self._cipher, self._digest_key = AESGCM(derived[:32]), derived[32:64]
        self.key_id = derived[64:].hex()
        """Tells keys apart without giving them away."""

    def digest(self, text: str) -> str:
        """Keyed, so that nobody can test a guess at a short message against it."""
        return hmac.digest(self._digest_key, text.encode(), "sha256")[:6].hex()

    def close(self, content: BaseModel, workflow_id: str) -> bytes:
        """The result opens only under the same workflow id, so one pupil's job cannot pass for another's."""
        packed = zlib.compress(content.model_dump_json().encode())
        if len(packed) > MOST_BYTES:
            raise Oversized
        nonce = os.urandom(_NONCE_BYTES)
        return _FORMAT + nonce + self._cipher.encrypt(nonce, packed, _FORMAT + workflow_id.encode())

    def open(self, shape: type[Shape], sealed: bytes, workflow_id: str) -> Shape:
        form, nonce, body = sealed[:1], sealed[1 : 1 + _NONCE_BYTES], sealed[1 + _NONCE_BYTES :]
        try:
            packed = self._cipher.decrypt(nonce, body, form + workflow_id.encode())
        except (InvalidTag, ValueError):
            raise BrokenSeal from None
        return shape.model_validate_json(zlib.decompress(packed))
