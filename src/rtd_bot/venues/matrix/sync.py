"""The bot's account while it is online: one sync, shared by all of its rooms. Everything here runs on one loop."""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any
from uuid import uuid4

from rtd_bot.errors import BotError
from rtd_bot.venues.base import Headway, NotSent, Progress, TooLong
from rtd_bot.venues.matrix.address import Address
from rtd_bot.venues.matrix.connection import Connection, Refusal, Unreachable
from rtd_bot.venues.matrix.credentials import Files
from rtd_bot.venues.matrix.crypto.olm import Encryption
from rtd_bot.venues.matrix.events import (
    ENCRYPTED,
    MEMBER,
    MESSAGE,
    Json,
    RoomEvent,
    list_at,
    object_at,
    read_event,
    text_at,
)
from rtd_bot.venues.matrix.rate_limit import SendAllowance
from rtd_bot.venues.matrix.timeline import Timeline

log = logging.getLogger("rtd_bot")

Listener = Callable[[set[str] | None], None]
"""Hears which rooms have news. None is news for all: the server has gone, or is back."""

_LONG_POLL = 30
_LONGEST_PAUSE = 30
_KEY_PATIENCE = 2
"""Seconds that a read waits for the key to a message."""
_RETRY = 10
_GAMES_TURN = 10
"""Seconds within which a game that is being watched acts on news."""


class Account:
    def __init__(self, connection: Connection, files: Files) -> None:
        self.connection = connection
        self.user = connection.login.user
        self.encryption = Encryption(connection, files)
        self.rooms: dict[str, Timeline] = {}
        self.invitations: dict[str, RoomEvent] = {}
        """By room, the event that invites the bot."""
        self.listeners: list[Listener] = []
        self.trouble: BotError | None = None
        """Why the sync in the background is failing."""
        self.synced = 0.0
        """When the last sync ended, by `time.monotonic`."""
        self.allowance = SendAllowance()
        self._files = files
        self._token = ""
        self._catching_up = asyncio.Lock()
        self._catch_ups_begun = self._catch_ups_done = 0
        self._keys_came = asyncio.Event()
        self._awaited: set[str] = set()
        self._listening = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._said: set[str] = set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.encryption.close()

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def afterwards(self, check: Callable[[], None]) -> None:
        """Call `check` once the games have had their turn. The account cannot know which of them are being watched."""

        async def wait() -> None:
            await asyncio.sleep(_GAMES_TURN)
            check()

        self.spawn(wait())

    def say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            log.warning("%s", line)

    def room(self, room_id: str) -> Timeline:
        if room_id not in self.rooms:
            self.rooms[room_id] = Timeline(room_id)
        return self.rooms[room_id]

    def notify(self, rooms: set[str] | None) -> None:
        for listener in list(self.listeners):
            listener(rooms)

    # Syncing

    def listen(self) -> None:
        """Keep syncing in the background from now on."""
        if not self._listening:
            self._listening = True
            self.spawn(self._listen())

    async def refresh(self, *, surely: bool) -> None:
        """Get up to date. Unless `surely`, it is enough that a sync is running in the background."""
        if self.trouble:
            raise BotError(str(self.trouble))
        if surely or not (self._listening and self._token):
            await self.catch_up()

    async def catch_up(self) -> None:
        """Take in all that has happened up to now."""
        asked = self._catch_ups_begun
        async with self._catching_up:
            # Games that ask together share one, so long as it began after they asked.
            if self._catch_ups_done > asked:
                return
            self._catch_ups_begun += 1
            if not self._token and (why_unsigned := await self.encryption.publish_keys()):
                self.say_once(why_unsigned)
            while not await self._sync(0):
                pass
            self._catch_ups_done = self._catch_ups_begun

    async def _listen(self) -> None:
        try:
            await self._keep_syncing()
        except Exception:
            log.exception("The Matrix sync stopped. The next read starts it again.")
        finally:
            self._listening, self.trouble = False, None

    async def _keep_syncing(self) -> None:
        pause = 1.0
        while True:
            try:
                started, token = time.monotonic(), self._token
                if self.trouble or not token:
                    await self.catch_up()
                else:
                    await self._sync(_LONG_POLL)
                if self.trouble:
                    self.trouble, pause = None, 1.0
                    self.notify(None)
                elif token == self._token and time.monotonic() - started < 1:
                    await asyncio.sleep(
                        1
                    )  # A server that does not hold the request open is not asked in a spin.
            except Exception as error:
                if not isinstance(error, BotError):
                    log.debug("The Matrix sync failed.", exc_info=True)
                    error = BotError(
                        f"The bot cannot follow what the Matrix server sends ({type(error).__name__})."
                    )
                is_new = str(error) != str(self.trouble)
                self.trouble = error
                if is_new:
                    self.notify(None)
                await self._rest(max(pause, getattr(error, "wait", None) or 0))
                pause = min(pause * 2, _LONGEST_PAUSE)

    async def _rest(self, seconds: float) -> None:
        """Wait, but not past a new `rtd-bot login`."""
        for _ in range(round(seconds)):
            await asyncio.sleep(1)
            with contextlib.suppress(BotError):
                login, old = self._files.required_login(), self.connection.login
                if login != old and login.user == self.user:
                    self.connection.login, self._token = login, ""
                    self.encryption.close()
                    self.encryption = Encryption(self.connection, self._files)
                    return

    async def _sync(self, hold: int) -> bool:
        """Sync once, letting the server wait up to `hold` seconds for news. False if there may be more to fetch."""
        since = self._token
        query = {"filter": _sync_filter(unique=not hold), "timeout": str(hold * 1000)}
        if since:
            query["since"] = since
        sync = await self.connection.get("sync", query=query, hold=hold if since else 120)
        if since != self._token:
            return False  # A catch-up and the long poll overlapped, and the other came first.
        if not text_at(sync, "next_batch"):
            raise Unreachable(
                self.connection.login.homeserver, "does not answer as a homeserver does"
            )
        news = self._take(sync, first=not since)
        more = bool(list_at(sync, "to_device", "events"))
        # An empty catch-up keeps the token, so that the long poll that is under way stays good.
        if hold or news or more or not since:
            self._token = sync["next_batch"]
        self.synced = time.monotonic()
        if news:
            self.notify(news)
        await self.encryption.maintain()
        return not more

    def _take(self, sync: Json, *, first: bool) -> set[str]:
        news = self.encryption.take(sync)
        if news:
            self._keys_came.set()
        if first:
            self.invitations.clear()
            for room in self.rooms.values():
                room.joined = False
        for part in ("leave", "join"):
            for room_id, update in object_at(sync, "rooms", part).items():
                if self.room(room_id).take(update, self.user, joined=part == "join"):
                    news.add(room_id)
                self.invitations.pop(room_id, None)
        for room_id, update in object_at(sync, "rooms", "invite").items():
            for event in map(read_event, list_at(update, "invite_state", "events")):
                if event.type == MEMBER and event.state_key == self.user:
                    self.invitations[room_id] = event
                    self.room(room_id).joined = False
                    news.add(room_id)
        return news

    # Rooms

    async def join(self, address: Address) -> None:
        await join(self.connection, address)
        await self.catch_up()

    async def read_back_to(
        self, rooms: Sequence[Timeline], marks: set[str], progress: Progress | None = None
    ) -> list[RoomEvent]:
        """The events of a room and those it replaced, back to all of the landmarks. With none, back to the start."""
        while True:
            events: list[RoomEvent] = []
            missing = set(marks)
            for room in reversed(rooms):
                events[:0] = room.events.values()
                missing.difference_update(room.events)
                if marks and not missing:
                    return events
                if not room.complete:
                    break
            else:
                return events
            if progress and len(events) > 1000:
                progress(Headway(f"Reading {room.title}: {len(events)} messages so far"))
            await room.read_back(self.connection, self._token)

    def decrypt(self, room: Timeline) -> None:
        """Decrypt what can be. It is tried at every read, so a key that comes late is not missed."""
        for event in [
            event
            for event in room.events.values()
            if event.type == ENCRYPTED and event.is_undecrypted
        ]:
            room.events[event.id] = self.encryption.decrypt(room.id, event)

    async def await_keys(self, undecrypted: Sequence[str]) -> bool:
        """Give the keys to these messages a moment, once, since they travel apart. Returns whether it waited."""
        if self._awaited.issuperset(undecrypted):
            return False
        self._awaited.update(undecrypted)
        self._keys_came.clear()
        await self.catch_up()
        if self._listening:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._keys_came.wait(), _KEY_PATIENCE)
        return True

    async def post(self, room: Timeline, kind: str, content: Json, transaction: str) -> None:
        """One attempt. Raises `NotSent` if the event was certainly not stored."""
        try:
            # A reaction holds no words, and an encrypted one would make every phone in the room ring.
            if room.encrypted and kind == MESSAGE:
                kind, content = ENCRYPTED, await self.encryption.encrypt(room, content)
        except BotError as error:
            raise not_sent(error) from error
        try:
            await self.connection.put("rooms", room.id, "send", kind, transaction, body=content)
        except Refusal as refusal:
            if refusal.code == "M_DUPLICATE_ANNOTATION":
                return
            if refusal.status == 413 or refusal.code == "M_TOO_LARGE":
                raise TooLong(f"The message is too long for {room.title}.", 0) from refusal
            if refusal.wait:
                self.allowance.note_refusal(refusal.wait)
            raise not_sent(refusal) from refusal
        self.allowance.note_sent()


def _sync_filter(*, unique: bool) -> str:
    """Synapse answers a request that it has seen before from a cache. A made-up event type makes one `unique`."""
    nothing = {"not_types": ["*"]}
    timeline = {"limit": 30, "not_types": [f"rtd_bot.{uuid4().hex[:12]}"] if unique else []}
    rooms = {"timeline": timeline, "ephemeral": nothing, "account_data": nothing}
    return json.dumps(
        {"presence": nothing, "account_data": nothing, "room": rooms}, separators=(",", ":")
    )


def not_sent(error: BotError) -> NotSent:
    """For an error that came before the server could store the message."""
    wait: float | None = _RETRY
    if isinstance(error, Refusal):
        wait = None if error.is_final else error.wait or _RETRY
    return NotSent(error.cause, wait).advising(*error.advice)


async def join(connection: Connection, address: Address) -> None:
    # `server_name` is what `via` was called before Matrix 1.12.
    await connection.post(
        "join", address.name, body={}, query={"via": address.via, "server_name": address.via}
    )
