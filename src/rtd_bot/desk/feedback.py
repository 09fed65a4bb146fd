"""What the desk tells the GM about the last thing that they did."""

import threading
from collections.abc import Mapping
from typing import Literal, NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.markup.document import Document


class Feedback(NamedTuple):
    kind: Literal["done", "note", "stale", "problem"]
    """`stale` says that a form did nothing, since its page was out of date."""
    text: str = ""
    """A tag in it stands between backticks."""
    document: Document | None = None


class PendingFeedback:
    """Feedback that waits for the next page. Each game has its own, and so has the start page."""

    def __init__(self) -> None:
        self._waiting: list[Feedback] = []
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, *feedback: Feedback) -> None:
        with self._lock:
            self._waiting += feedback

    def take(self) -> list[Feedback]:
        with self._lock:
            taken, self._waiting = self._waiting, []
        return taken


class WrongFields(BotError):
    """Values that a form cannot take. The page shows each reason beside the field of that name."""

    def __init__(self, reasons: Mapping[str, str]) -> None:
        super().__init__(" ".join(reasons.values()))
        self.reasons = reasons
