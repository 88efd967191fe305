"""Puts back together what a platform delivered in pieces: split pastes, albums and edits."""

from collections.abc import Sequence

from bot.commands.table import split_command
from bot.messages import Incoming

PASTE_WAIT_SECONDS = 1.5
ALBUM_WAIT_SECONDS = 2.5
_PASTE_SPREAD_SECONDS = 5
_FULL_PIECE = 4096
_SENTENCE_ENDS = tuple('.!?…:"”»)。！？」')


def patience(last: Incoming) -> float:
    """Return how long another piece may take to follow this one."""
    if last.edited:
        return 0
    return ALBUM_WAIT_SECONDS if last.album else PASTE_WAIT_SECONDS if last.continues else 0


def follows(last: Incoming, candidate: Incoming) -> bool:
    if candidate.edited or candidate.button:
        return False
    if last.album:
        return candidate.album == last.album
    return (
        bool(candidate.text)
        and not (candidate.files or split_command(candidate.text))
        and candidate.sent_at - last.sent_at <= _PASTE_SPREAD_SECONDS
    )


def apply_edit(pieces: Sequence[Incoming], edit: Incoming) -> list[Incoming] | None:
    """Return None when the edit is to some other message."""
    if all(piece.message_id != edit.message_id for piece in pieces):
        return None
    change = {"text": edit.text, "addressed": edit.addressed}
    return [piece.model_copy(update=change) if piece.message_id == edit.message_id else piece for piece in pieces]


def join(pieces: Sequence[Incoming]) -> Incoming:
    if len(pieces) == 1:
        return pieces[0]
    # An album's command may sit in any caption.
    ordered = sorted(pieces, key=lambda piece: (not split_command(piece.text), not piece.text))
    text = previous = ordered[0].text
    for piece in ordered[1:]:
        if piece.text:
            text += ("\n" if piece.album else _seam(previous, piece.text)) + piece.text
            previous = piece.text
    return ordered[0].model_copy(
        update={
            "text": text,
            "files": tuple(file for piece in pieces for file in piece.files),
            "addressed": any(piece.addressed for piece in pieces),
            "sent_at": pieces[0].sent_at,
        }
    )


def _seam(before: str, after: str) -> str:
    """Return the white space that Telegram trimmed where it cut a paste."""
    if before[-1].isspace() or after[0].isspace():
        return ""
    if before.endswith(_SENTENCE_ENDS):
        return "\n\n"
    cut_anywhere = len(before.encode("utf-16-le")) // 2 >= _FULL_PIECE
    return "" if cut_anywhere or "\u3000" <= before[-1] <= "\u9fff" else " "
