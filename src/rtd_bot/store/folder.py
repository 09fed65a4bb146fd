"""A game's folder. Revisions are written first, and then one rename of the head commits everything."""

import contextlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from rtd_bot.disk import make_folder
from rtd_bot.errors import BotError
from rtd_bot.play.replay import Shelf
from rtd_bot.play.table import Revision
from rtd_bot.store import files, locks
from rtd_bot.store.files import Damaged
from rtd_bot.store.head import Head


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.head_file = path / "game.json"
        self.backup_file = path / "last-round.json"

    def load(self) -> Head | None:
        """The game as last committed, or None if it never was."""
        data = self._head_data()
        return None if data is None else self._decode_head(data)

    def get(self, number: int) -> Revision:
        path = self.revision_file(number)
        try:
            return files.decode(files.load(path), Revision, path)
        except Damaged as error:
            raise BotError(
                f"{error} It is the record of one round: put back a copy of it, or import an export of the game. "
                "New rounds can be played without it."
            ) from error

    def revision_file(self, number: int) -> Path:
        return self.path / "rounds" / f"{number:06}.json"

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        """Commits when the block ends without an exception. No network I/O belongs inside."""
        with locks.held(make_folder(self.path) / "game.lock"):
            data = self._head_data()
            transaction = Transaction(self, None if data is None else self._decode_head(data))
            yield transaction
            self._commit(transaction, data)

    def sending(self, wait: float = 0) -> AbstractContextManager[bool]:
        """Only one process sends a game's letters at a time."""
        return locks.if_free(self.path / "send.lock", wait)

    def watching(self, wait: float = 0) -> AbstractContextManager[bool]:
        return locks.if_free(make_folder(self.path) / "watch.lock", wait)

    def is_watched_now(self) -> bool:
        with self.watching() as free:
            return not free

    def _commit(self, transaction: "Transaction", before: bytes | None) -> None:
        head, added = transaction.head, transaction.history.added
        if head is None:
            return
        for revision in added:
            head.revisions += 1
            make_folder(self.revision_file(head.revisions).parent)
            files.save(self.revision_file(head.revisions), files.encode(revision))
        data = files.encode(head)
        if data != before:
            files.save(self.head_file, data)
        if added or before is None:
            # The game is committed, and a spare copy that could not be made does not undo that.
            with contextlib.suppress(BotError):
                files.save(self.backup_file, data)
            self._sweep()

    def _sweep(self) -> None:
        """Remove what an interrupted write left behind."""
        with contextlib.suppress(OSError):
            for leftover in self.path.glob(".*.tmp"):
                leftover.unlink()

    def _head_data(self) -> bytes | None:
        # In this order, since a first commit writes the head and then the spare copy.
        if not self.backup_file.exists() and not self.head_file.exists():
            return None
        with self._way_back():
            return files.load(self.head_file)

    def _decode_head(self, data: bytes) -> Head:
        with self._way_back():
            return files.decode(data, Head, self.head_file)

    @contextmanager
    def _way_back(self) -> Iterator[None]:
        try:
            yield
        except Damaged as error:
            raise BotError(
                f"{error} To go back to the last good round, move it away and copy {self.backup_file.name}, in the "
                f"same folder, to {self.head_file.name}. Then give any later private commands again."
            ) from error


class Transaction:
    def __init__(self, folder: Folder, head: Head | None) -> None:
        self.head = head
        self.history = Shelf(folder, head.revisions if head else 0)
