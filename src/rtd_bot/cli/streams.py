"""The standard streams, any of which may be closed, full or gone."""

import io
import os
import sys
import threading
from contextlib import suppress
from typing import Literal, TextIO

from rtd_bot.errors import BotError

_discarding = threading.Lock()


class NotPrinted(BotError):
    """Standard output would not take the text."""


def prepare() -> None:
    """Make the streams safe to write to.

    Python gives None for a closed stream. `print` would then drop a result, or mix the GM's secrets into it.
    """
    if sys.stdin is None:
        sys.stdin = _null_device(os.O_RDONLY, "r")
    if sys.stdout is None:
        sys.stdout = _null_device(os.O_RDONLY, "w")  # Every write fails, as it should.
    if sys.stderr is None:
        sys.stderr = _null_device(os.O_WRONLY, "w")
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a redirected stream in a code page that lacks most of what players type.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def write_output(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        _discard_unwritten(sys.stdout)
        raise NotPrinted(f"Cannot write to standard output: {error.strerror}.") from error


def write_error(line: str) -> None:
    """There is nowhere to report a failure of this stream, and it is no reason to stop the job."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        _discard_unwritten(sys.stderr)


def finish() -> None:
    """Flush both streams. Python would retry unwritten text as it exits, and print a traceback."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _discard_unwritten(stream)


def _discard_unwritten(stream: TextIO) -> None:
    """Empty the stream's buffer into the null device. The stream stays as it was, since a full disk may be cleared."""
    with suppress(OSError), _discarding, _null_device(os.O_WRONLY, "w") as null:
        descriptor = stream.fileno()
        original = os.dup(descriptor)
        try:
            os.dup2(null.fileno(), descriptor)
            stream.flush()
        finally:
            os.dup2(original, descriptor)
            os.close(original)


def _null_device(flags: int, mode: Literal["r", "w"]) -> TextIO:
    return os.fdopen(os.open(os.devnull, flags), mode, encoding="utf-8")
