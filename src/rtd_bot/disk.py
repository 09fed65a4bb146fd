"""The user's data folder, and writes that happen whole or not at all."""

import contextlib
import os
import time
from pathlib import Path

from rtd_bot.errors import BotError


def home() -> Path:
    """The folder that holds games and logins."""
    if chosen := os.environ.get("RTD_BOT_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("rtd-bot", appauthor=False)


def make_folder(path: Path) -> Path:
    """Create a folder, and any missing parent, that only its owner can enter."""
    try:
        for folder in reversed([path, *path.parents]):
            if not folder.is_dir():
                folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise BotError(f"Cannot create {path}: {error.strerror}. Set RTD_BOT_HOME to a folder you can use.") from error
    return path


def read_whole(path: Path, limit: int = 100_000_000) -> bytes:
    """A file that a user named."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1) if path.stat().st_size > limit or not path.is_file() else file.read()
    except FileNotFoundError as error:
        raise BotError(f"There is no file {path}. Check the name and the folder that you are in.") from error
    except OSError as error:
        raise BotError(f"Cannot read {path}: {error.strerror}. Name a file that you can open.") from error
    if len(data) > limit:
        raise BotError(f"{path} is larger than {limit // 1_000_000} MB. Check that it is the file that you meant.")
    return data


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves all of the old content or all of the new. Only its owner can read it."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    except OSError as error:
        with contextlib.suppress(OSError):
            temporary.unlink()
        raise BotError(f"Cannot write {path}: {error.strerror}. The file is as it was; mend that and retry.") from error
    _sync_folder(path.parent)


def _replace(source: Path, target: Path) -> None:
    # Windows refuses the rename for as long as a reader or a virus scanner has the target open.
    for pause in (0.05, 0.2, 1.0):
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    # Makes the rename survive a power cut. Windows cannot open a folder, and journals the rename itself.
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
