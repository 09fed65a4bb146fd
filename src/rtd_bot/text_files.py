"""The text of a file that a person saved, in whatever encoding their editor chose."""

import re
from contextlib import suppress
from pathlib import Path

from rtd_bot.disk import read_whole
from rtd_bot.errors import BotError

# With every encoding that it knows on offer, the detector takes a few accents for an old Mac's or a mainframe's.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "koi8-r"),
    *("cp932", "euc-jp", "cp949", "gb18030", "big5"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(path: Path) -> str:
    """A file that a user named."""
    return decode(read_whole(path), str(path))


def decode(data: bytes, name: str) -> str:
    """`name` is what an error calls the file."""
    return checked_text(data.decode(_encoding_of(data), errors="replace"), name)


def _encoding_of(data: bytes) -> str:
    # Most files need no guess, and the detector's models stay in memory for as long as `watch` runs.
    if b"\0" not in data:  # UTF-16 can pass for UTF-8 but for its zeros.
        with suppress(UnicodeDecodeError):
            data.decode("utf-8")
            return "utf-8-sig"

    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data) + 1
    )
    return found["encoding"] or "utf-8"


def checked_text(text: str, name: str) -> str:
    """The text with `\\n` for every kind of line end. An empty or binary file is refused."""
    start = text[:8192]
    if len(_CONTROLS.findall(start)) > len(start) // 50:
        raise BotError(
            f"{name} is not a text file. Save it as plain text, in UTF-8 if you are asked."
        )
    if not text.strip():
        raise BotError(f"{name} is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
