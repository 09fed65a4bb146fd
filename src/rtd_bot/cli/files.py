"""The files that commands write for the user."""

from pathlib import Path

from rtd_bot.errors import BotError


def write_new(path: Path, data: bytes, *, replace: bool = False) -> None:
    from rtd_bot.disk import write_whole

    if path.exists() and not replace:
        raise BotError(
            f"{path} is already there, and was left as it is. Move it, or name another with --output."
        )
    write_whole(path, data)


def file_name(title: str, ending: str) -> Path:
    """A name made from a game's title, which every system takes."""
    words = "".join(letter if letter.isalnum() else " " for letter in title.lower()).split()
    stem = "-".join(words)[:50].strip("-") or "game"
    return Path(stem + ending)
