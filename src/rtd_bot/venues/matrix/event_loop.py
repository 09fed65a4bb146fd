"""The one thread and event loop behind every Matrix venue of a process, and the lock that keeps other processes out."""

import asyncio
import atexit
import contextlib
import threading
from collections.abc import Coroutine
from concurrent.futures import Future
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from filelock import FileLock, Timeout

from rtd_bot import disk
from rtd_bot.errors import BotError
from rtd_bot.venues.base import Busy
from rtd_bot.venues.matrix.account_state import AccountState
from rtd_bot.venues.matrix.connection import Connection
from rtd_bot.venues.matrix.credentials import Files, MatrixLogin
from rtd_bot.venues.matrix.direct_messages import DirectChats
from rtd_bot.venues.matrix.membership import Membership
from rtd_bot.venues.matrix.sync import Account

T = TypeVar("T")


def lock_account(files: Files) -> FileLock:
    """Two processes on one device would each take the other's encryption keys."""
    disk.make_folder(files.root)
    lock = FileLock(files.lock, mode=0o600, thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Busy(
            "Another rtd-bot, most likely `watch`, is using the Matrix account. Stop it first: one `watch` serves "
            "all rooms."
        ).advising(
            "Beside it, `rtd-bot status` shows how a watched game's posts were read."
        ) from None
    except OSError as error:
        raise BotError(f"Cannot lock {files.lock}: {error.strerror}.") from error
    return lock


class OnlineAccount:
    """The account with its state, rooms and direct chats, for as long as this process holds the lock."""

    def __init__(self, connection: Connection, files: Files) -> None:
        self._lock = lock_account(files)
        try:
            self.state = AccountState(files.account_state(connection.login))
            self.account = Account(connection, files)
        except BaseException:
            self._lock.release()
            raise
        self.membership = Membership(self.account, self.state)
        self.chats = DirectChats(self.account, self.state)
        self._handling_news = asyncio.Lock()

    async def handle_news(self) -> None:
        """Answer invitations and sort direct messages. With nothing new, it makes no request and writes nothing."""
        async with self._handling_news:
            await self.membership.update()
            await self.chats.route_new()
            self.state.save()

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.chats.finish(), 2)
        await self.account.close()
        self._lock.release()


class Service:
    """The event loop and its connection. The venues of one data folder share one."""

    _running: ClassVar[dict[Path, Self]] = {}
    _guard: ClassVar = threading.Lock()

    @classmethod
    def acquire(cls) -> Self:
        """The service of the present data folder. Each call is to be matched by a `release`."""
        files = Files()
        with cls._guard:
            if files.root not in cls._running:
                cls._running[files.root] = cls(files, files.required_login())
            service = cls._running[files.root]
            service._users += 1
            return service

    def __init__(self, files: Files, login: MatrixLogin) -> None:
        self.files = files
        self._users = 0
        self._online: OnlineAccount | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="matrix", daemon=True)
        self._thread.start()
        self.connection = self.run(self._connect(login))
        atexit.register(self._stop)

    async def _connect(self, login: MatrixLogin) -> Connection:
        return Connection(login)

    def start(self, job: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(job, self._loop)

    def run(self, job: Coroutine[Any, Any, T]) -> T:
        future = self.start(job)
        try:
            return future.result()
        finally:
            future.cancel()  # Where the wait was interrupted.

    def online(self) -> OnlineAccount:
        """Call it on the loop. Raises `Busy` while another process has the account."""
        if not self._online:
            self.connection.login = self.files.required_login()
            self._online = OnlineAccount(self.connection, self.files)
        return self._online

    def release(self) -> None:
        with self._guard:
            self._users -= 1
            if not self._users:
                self._stop()

    def _stop(self) -> None:
        if self._running.get(self.files.root) is not self:
            return
        del self._running[self.files.root]
        atexit.unregister(self._stop)
        self.run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _close(self) -> None:
        if self._online:
            await self._online.close()
        await self.connection.close()
