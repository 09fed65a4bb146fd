"""The operator's kind of error. A player's mistake is never an exception: it is a notice."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

WayOut = Literal[
    "go on anyway",
    "move the game",
    "name the gm",
    "name a source",
    "see the guess",
    "guess anew",
    "log in",
    "log in to read",
    "log in to matrix",
    "name the homeserver",
    "use the recovery key",
    "paste",
    "say whether it arrived",
]


class Advice(NamedTuple):
    """What to do about an error. A front with no commands or flags goes by `way_out`, and has its own words."""

    words: str = ""
    """For the command line."""
    way_out: WayOut | None = None


class BotError(Exception):
    """Something stopped the job. The message is one line that names the cause and says what to do."""

    advice = Advice()
    """The end of the message, if that names a command, a flag or a settings file."""

    def advising(self, words: str, way_out: WayOut | None = None) -> Self:
        self.advice = Advice(words, way_out)
        return self

    @property
    def cause(self) -> str:
        """The message without its advice."""
        return super().__str__() if self.advice.words else str(self)

    def __str__(self) -> str:
        return " ".join(filter(None, (super().__str__(), self.advice.words)))


class ListedErrors(BotError):
    """Several things are wrong with one file or message. Each has a line of its own."""

    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__("\n".join(" ".join(line.split()) for line in lines))


def changed_transcript(line: int, change: str) -> BotError:
    """The venue notices this in old posts, and play in those of the last round."""
    return BotError(
        f"The post at line {line} {change} after its round was played. Put it back as it was, and add "
        "[gm override …] or [gm undo] at the end to change a round; a copy under a new name starts afresh."
    )
