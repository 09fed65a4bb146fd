"""Tells what kind of venue a SOURCE names. Each kind is imported only when it is needed."""

from pathlib import Path

from rtd_bot.errors import BotError
from rtd_bot.venues.base import Progress, Thread, Venue
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.matrix.address import is_room, looks_like_export

_HEAD = 8192


def is_live(source: str) -> bool:
    return is_room(source) or source.strip().lower().startswith(("http://", "https://"))


def open_venue(source: str, options: Options, progress: Progress) -> Venue:
    if is_room(source):
        from rtd_bot.venues.matrix.venue import MatrixRoom

        return MatrixRoom(source, progress)
    if is_live(source):
        from rtd_bot.venues.forum.live import LiveForum

        return LiveForum(source.strip(), options, progress)
    from rtd_bot.venues.forum.saved import SavedPages, looks_like_page

    path = path_of(source)
    head = b"" if path.is_dir() else _head(path, source)
    if looks_like_export(head):
        from rtd_bot.venues.matrix.export import MatrixExport

        return MatrixExport(path)
    if path.is_dir() or looks_like_page(head):
        return SavedPages(path, options, progress)
    from rtd_bot.venues.transcript import Transcript

    return Transcript(path)


def path_of(source: str) -> Path:
    if source.lower().startswith("file://"):
        # What a browser's address bar shows for a saved page.
        from urllib.parse import urlsplit
        from urllib.request import url2pathname

        return Path(url2pathname(urlsplit(source).path))
    return Path(source).expanduser()


def account_named(name: str, thread: Thread) -> str:
    """The account that `--gm` names, by its id or else by the name on its posts."""
    if any(post.author_id == name for post in thread.posts) or (
        name.startswith("@") and ":" in name
    ):
        return name
    found = sorted(
        {post.author_id for post in thread.posts if post.author.casefold() == name.casefold()}
    )
    if len(found) != 1:
        how_many = f"several accounts ({', '.join(found)})" if found else "nobody"
        raise BotError(
            f"The GM is given as {name}, which names {how_many} in these posts."
        ).advising("`rtd-bot read` shows each author and their id, for --gm.", "name the gm")
    return found[0]


def _head(path: Path, source: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEAD)
    except FileNotFoundError as error:
        advice = "A SOURCE is a transcript, saved pages, a thread's address from https:// on, or a Matrix room."
        raise BotError(f"There is no file or folder {source}.").advising(
            advice, "name a source"
        ) from error
    except (OSError, ValueError) as error:
        raise BotError(
            f"Cannot read {source}: {getattr(error, 'strerror', error)}. Name a file that opens."
        ) from error
