"""Logins, each in a file that only its owner can read. Cookies have a file apart: saving them cannot undo a login."""

import hashlib
import re
from pathlib import Path

import msgspec
from msgspec import Struct

from rtd_bot import disk
from rtd_bot.errors import BotError
from rtd_bot.venues.forum.address import host, split


class ForumLogin(Struct, frozen=True, kw_only=True, omit_defaults=True):
    board: str
    engine: str
    """The engine's label."""
    user: str
    password: str
    """On Discourse and NodeBB, the API key."""
    key_header: str = ""
    """The header in which the board took the key."""
    id: str = ""
    refused: str = ""
    """What the board said when it refused the password, which is then never sent again."""
    moderated: bool = False
    """Its last reply was held for approval, out of its own sight."""

    def __repr__(self) -> str:
        return f"ForumLogin({self.user!r} at {self.board})"


class Cookie(Struct, frozen=True, array_like=True):
    name: str
    value: str
    domain: str
    path: str
    secure: bool
    expires: int | None


def _prefix(url: str) -> str:
    return "forum-" + re.sub(r"[^a-z0-9.-]", "_", host(url))[:80]


def _path(board: str, suffix: str) -> Path:
    folder = hashlib.sha256(split(board).path.encode(errors="replace")).hexdigest()[:8]
    return disk.home() / "logins" / f"{_prefix(board)}-{folder}.{suffix}"


def find_login(url: str) -> ForumLogin | None:
    """The login for the board that an address is on."""
    logins = [
        _load(path) for path in (disk.home() / "logins").glob(f"{_prefix(url)}-{'?' * 8}.json")
    ]
    path = split(url).path + "/"
    here = [
        login
        for login in logins
        if host(login.board) == host(url) and path.startswith(split(login.board).path)
    ]
    return max(here, key=lambda login: len(login.board), default=None)


def _load(path: Path) -> ForumLogin:
    try:
        return msgspec.json.decode(path.read_bytes(), type=ForumLogin)
    except (OSError, msgspec.MsgspecError):
        raise BotError(f"Cannot read the login in {path}. Delete that file.").advising(
            "Then run `rtd-bot login` again.", "log in"
        ) from None


def save_login(login: ForumLogin) -> Path:
    return _save(_path(login.board, "json"), login)


def load_cookies(board: str) -> list[Cookie]:
    try:
        return msgspec.json.decode(_path(board, "cookies").read_bytes(), type=list[Cookie])
    except (OSError, msgspec.MsgspecError):
        return []


def save_cookies(board: str, cookies: list[Cookie]) -> None:
    _save(_path(board, "cookies"), cookies)


def _save(path: Path, content: object) -> Path:
    disk.make_folder(path.parent)
    disk.write_whole(path, msgspec.json.encode(content))
    return path
