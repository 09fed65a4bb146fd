"""One thing that the bot has to say. Play makes it, the outbox keeps it, and a venue posts it."""

from typing import Literal

from msgspec import Struct

from rtd_bot.markup.document import Document

MessageKind = Literal[
    "result",
    "correction",
    "undo",
    "status",
    "secrets",
    "reminder",
    "note",
    "receipt",
    "announcement",
]


class Message(Struct, frozen=True, kw_only=True, omit_defaults=True):
    marker: str
    """Unique to this message. It is how the bot knows its own post again."""
    document: Document
    kind: MessageKind = "note"
    round: int = 0
    """The last round that had been rolled when it was written. An announcement follows that round's result."""
    revision: int = 0
    """Of a result or a correction: the number of the stored version of the round that it tells."""
    draft: bool = False
    """A result that the GM has yet to paste or publish."""
    private: bool = False
    """The table must not see it."""
    direct_to: str = ""
    """Send it to this account alone, in a direct message."""
    quiet: bool = False
    """An acknowledgement that should notify nobody."""
    mentions: tuple[str, ...] = ()
    """The ids of the accounts to notify."""
    reply_to: str = ""
    """The id of the post that it answers."""
    reaction: str = ""
    """React to `reply_to` with this emoji, in place of a post."""
    receipt_for: str = ""
    """Whose post it acknowledges, by name, if it may be combined with other receipts or dropped. An answer may not."""
    picture: bytes = b""
    """A PNG to send with the document, where the venue can."""
