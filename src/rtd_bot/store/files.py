"""One value in one TinyDB file. TinyDB's own storage rewrites a file in place, so a write cut short would ruin it."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import Storage, TinyDB

from rtd_bot.disk import patiently, write_whole
from rtd_bot.errors import BotError

T = TypeVar("T")
Tables = dict[str, dict[str, Any]]

FORMAT = 1


class Damaged(BotError):
    """A file of the store cannot be read. The message lacks the way back, which depends on the file."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} {fault}.")
        self.fault = fault


class _Stored(msgspec.Struct):
    format: int
    checksum: int = 0
    value: msgspec.Raw = msgspec.Raw(b"null")


class AtomicStorage(Storage):
    """Keeps each document's value as JSON text, which is checked and decoded straight into its type."""

    def __init__(self, path: Path, *, replace: Callable[[bytes], None] | None = None) -> None:
        """With a way to `replace` the file, the database starts empty."""
        self._path, self._replace = path, replace

    def read(self) -> Tables | None:
        if self._replace:
            return None
        tables = msgspec.json.decode(read(self._path), type=dict[str, dict[str, _Stored]])
        return {name: {id: msgspec.structs.asdict(row) for id, row in rows.items()} for name, rows in tables.items()}

    def write(self, data: Tables) -> None:
        assert self._replace
        self._replace(msgspec.json.encode(data))


def read(path: Path) -> bytes:
    try:
        return patiently(path.read_bytes)
    except FileNotFoundError as error:
        raise Damaged(path, "is missing") from error
    except OSError as error:
        raise BotError(f"Cannot read {path}: {error.strerror}. Mend that and try again.") from error


def encode(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # Half of a surrogate pair, as JSON from a server may hold, has no UTF-8.
        import json

        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def save(path: Path, data: bytes, scratch: Path, *, durable: bool = True) -> None:
    replace = partial(write_whole, path, scratch=scratch, durable=durable)
    with TinyDB(path, storage=AtomicStorage, replace=replace) as database:
        database.insert({"format": FORMAT, "checksum": zlib.crc32(data), "value": msgspec.Raw(data)})


def load(path: Path) -> bytes:
    """Opens the database afresh, since a handle that is kept serves stale rows after another process writes."""
    try:
        with TinyDB(path, storage=AtomicStorage) as database:
            rows = database.all()
    except (msgspec.MsgspecError, ValueError) as error:
        raise Damaged(path, f"is damaged ({error}), and was left as it is") from error
    for row in rows:
        check_format(row["format"], path)
    if len(rows) != 1 or zlib.crc32(data := bytes(rows[0]["value"])) != rows[0]["checksum"]:
        raise Damaged(path, "is damaged (its checksum is wrong), and was left as it is")
    return data


def decode(data: bytes, kind: type[T], path: Path) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.MsgspecError, ValueError) as error:
        raise Damaged(path, f"is damaged ({error}), and was left as it is") from error


def check_format(version: int, path: Path) -> None:
    if version > FORMAT:
        raise BotError(f"{path} has format {version}, and this rtd-bot reads up to format {FORMAT}. Upgrade rtd-bot.")
