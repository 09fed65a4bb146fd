"""Results go to standard output, and everything else to standard error. Players' text never drives the terminal."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

from rtd_bot.cli.arguments import Format
from rtd_bot.cli.streams import NotPrinted, write_error, write_output
from rtd_bot.errors import BotError

if TYPE_CHECKING:
    import logging

    from rtd_bot.markup.document import Document
    from rtd_bot.markup.message import Message
    from rtd_bot.markup.spans import Markup
    from rtd_bot.referee.jobs.posting import JobResult
    from rtd_bot.referee.private.batch import Batch
    from rtd_bot.referee.session import GameSession


def tell(*lines: str) -> None:
    """Print to standard error."""
    from rtd_bot.markup.control_chars import harmless

    for line in lines:
        write_error(harmless(line))


def put(text: str) -> None:
    """Print to standard output."""
    from rtd_bot.markup.control_chars import harmless

    write_output(harmless(text))


def put_json(value: object) -> None:
    import json

    # Escaped to ASCII, so that no text of a player's can drive a terminal or break a line.
    write_output(json.dumps(value))


def command_line(command: str, source: str, *more: str) -> str:
    """A command for the user to run next, as they can copy it into a shell."""
    # Bash expands the ! of a Matrix room's id within double quotes, and cmd.exe knows no others.
    quoted = f"'{source}'" if source.startswith("!") else f'"{source}"'
    return f"`{' '.join(('rtd-bot', command, quoted, *more))}`"


def written(document: Document, markup: Format | str = "text", dialect: str = "") -> str:
    from rtd_bot.markup.write import write

    return write(document, cast("Markup", str(markup)), dialect)


class ProgressPrinter:
    """A long read reports once a second at most, and a short one not at all. Warnings always show."""

    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, text: str) -> None:
        from rtd_bot.venues.base import Headway

        if isinstance(text, Headway) and time.monotonic() - self._last < 1:
            return
        self._last = time.monotonic()
        tell(text)


def read_settings(path: Path | None) -> Batch | None:
    from rtd_bot.referee.private.batch import from_settings

    return from_settings(path) if path else None


@contextmanager
def opened(
    source: str, gms: Sequence[str] | None = None, settings: Path | None = None
) -> Iterator[GameSession]:
    from rtd_bot.referee.session import GameSession

    session = GameSession(
        source, gms=gms or (), settings=read_settings(settings), progress=ProgressPrinter()
    )
    try:
        yield session
    finally:
        session.venue.close()


def report(
    session: GameSession, result: JobResult, markup: Format | None = None, *, copy: bool = False
) -> None:
    """Print what came of a job. Then post it, or tell the GM to."""
    try:
        posts = print_result(session, result, markup, copy=copy)
    finally:
        # The players do not wait because the GM's own copy could not be printed.
        if result.queued:
            _post(session, result)
    if posts and not result.queued and not session.venue.capabilities.played_from_start:
        tell(
            f"Paste the text for the players into the {session.venue.noun}, unless it is there already."
        )


def print_result(
    session: GameSession, result: JobResult, markup: Format | None, *, copy: bool
) -> list[str]:
    """Print a job's notes and messages, and return the public posts."""
    tell(*result.notes)
    posts = show_messages(session, result.messages, markup)
    if copy and posts:
        copy_each(posts)
    return posts


def _post(session: GameSession, result: JobResult) -> None:
    from rtd_bot.referee.jobs import posting

    log_to_console()
    posting.deliver(session, tell)
    if any(message.draft for message in result.messages):
        publish = command_line("publish", session.venue.source, "--post")
        tell(f"This is a draft, and is held for your narration. {publish} posts it.")


def show_messages(
    session: GameSession, messages: Sequence[Message], markup: Format | None = None
) -> list[str]:
    """Print public messages as the posts that they make, and return those. Secrets go to standard error."""
    from rtd_bot.referee.jobs.posting import as_posts

    chosen: Markup | None = markup.value if markup else None
    public = [message for message in messages if not message.private]
    posts = [post for message in public for post in as_posts(session, message, chosen)]
    try:
        if posts:
            put("\n\n".join(posts))
    except NotPrinted as error:
        advice = "The game is stored, so give no command again: `rtd-bot show SOURCE` prints the round as it stands."
        raise BotError(f"{error} {advice}") from error
    for message in messages:
        if message.private:
            show = put if message.kind == "status" else tell
            show(f"\n{written(message.document)}")
    return posts


def copy_each(posts: Sequence[str]) -> None:
    """Put posts on the clipboard: one at a time if somebody is at the keyboard to paste them."""
    import pyperclip

    try:
        if len(posts) == 1 or not sys.stdin.isatty():
            pyperclip.copy("\n\n".join(posts))
            tell("It is on the clipboard.")
            return
        for number, post in enumerate(posts, 1):
            pyperclip.copy(post)
            copied = f"Post {number} of {len(posts)} is on the clipboard."
            if number == len(posts):
                tell(copied)
            else:
                tell(f"{copied} Paste it, and then press Enter.")
                sys.stdin.readline()
    except pyperclip.PyperclipException:
        tell(
            "There is no clipboard to copy to; on Linux, install xclip or wl-clipboard. The text is printed above."
        )


def log_to_console() -> None:
    import logging

    class ConsoleHandler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(self.format(record))

    log_to(ConsoleHandler())


def log_to(handler: logging.Handler) -> logging.Logger:
    import logging

    log = logging.getLogger("rtd_bot")
    log.handlers = [handler]
    log.propagate = False
    log.setLevel(logging.INFO)
    return log
