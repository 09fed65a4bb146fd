"""What the desk has to tell the GM about the last thing that they did."""

from typing import Literal, NamedTuple

from rtd_bot.markup.document import Document


class Message(NamedTuple):
    kind: Literal["done", "note", "problem"]
    text: str = ""
    """A tag in it stands between backticks."""
    document: Document | None = None
