"""The bot's Matrix login, and where its files lie. A data folder has one account at a time."""

import hashlib
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from rtd_bot import disk
from rtd_bot.errors import BotError
from rtd_bot.venues.matrix.events import Json

T = TypeVar("T")


class MatrixLogin(Struct, frozen=True):
    user: str
    homeserver: str
    device: str = ""
    token: str = ""
    allow: tuple[str, ...] = ()
    """The accounts that may invite the bot to a new game."""

    def __repr__(self) -> str:
        return f"MatrixLogin({self.user}, {self.device})"


class Files:
    """The Matrix files of the present data folder."""

    def __init__(self) -> None:
        self.root = disk.home().absolute() / "matrix"
        self.login = self.root / "login.json"
        self.lock = self.root / "account.lock"

    def keys(self, login: MatrixLogin) -> Path:
        """The device's encryption keys."""
        return self._account(login) / f"keys-{_file_name(login.device)}.db"

    def withheld(self, login: MatrixLogin) -> Path:
        """Which keys the device was refused, and why."""
        return self._account(login) / f"withheld-{_file_name(login.device)}.json"

    def identity(self, login: MatrixLogin) -> Path:
        """The account's cross-signing keys, which outlive a device."""
        return self._account(login) / "identity.json"

    def account_state(self, login: MatrixLogin) -> Path:
        return self._account(login) / "ledger.json"

    def _account(self, login: MatrixLogin) -> Path:
        return self.root / _file_name(login.user)

    def stored_login(self) -> MatrixLogin | None:
        return load(self.login, MatrixLogin, "Run rtd-bot login again.")

    def required_login(self) -> MatrixLogin:
        if login := self.stored_login():
            return login
        raise BotError("The bot has no Matrix account yet.").advising(
            "Make one for it, then run: rtd-bot login @name:server", "log in to matrix"
        )


def password_proof(user: str, password: str) -> Json:
    """A password as the server takes it, at a login and before a reset."""
    identifier = {"type": "m.id.user", "user": user}
    return {"type": "m.login.password", "identifier": identifier, "password": password}


def load(path: Path, kind: type[T], remedy: str) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BotError(f"Cannot read {path}: {error.strerror}.") from error
    except msgspec.DecodeError:
        raise BotError(f"{path} is damaged. Move it away.").advising(
            remedy, "log in to matrix"
        ) from None


def save(path: Path, value: object) -> None:
    disk.make_folder(path.parent)
    disk.write_whole(path, msgspec.json.encode(value))


def _file_name(name: str) -> str:
    # Ids hold characters that Windows does not allow in a file name.
    return hashlib.sha256(name.encode()).hexdigest()[:12]
