"""A live Matrix room."""

import contextlib
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.markup.document import Document
from rtd_bot.markup.post import Post
from rtd_bot.venues.base import Busy, Delivery, Letter, NotSent, Progress, Thread, TooLong, Venue, Window
from rtd_bot.venues.matrix import letters
from rtd_bot.venues.matrix.account import not_sent
from rtd_bot.venues.matrix.address import room_address, room_key
from rtd_bot.venues.matrix.connection import Refusal
from rtd_bot.venues.matrix.events import GAME, MARKER, MESSAGE, REACTION, Event, Json, text_at
from rtd_bot.venues.matrix.history import History, Memory, Reader, landmarks, recall, within
from rtd_bot.venues.matrix.joining import enter, follow, resolve
from rtd_bot.venues.matrix.ledger import Game
from rtd_bot.venues.matrix.service import Service, Session
from rtd_bot.venues.matrix.timeline import Timeline

T = TypeVar("T")

_JUST_NOW = 2
"""Seconds for which a sync that brought news is as good as asking again."""


class MatrixRoom(Venue):
    """The public methods are called from the referee's thread, and all others run on the account's loop."""

    kind = "matrix"
    markup = "markdown"
    can_send = True
    settle = 2

    def __init__(self, source: str, progress: Progress | None = None) -> None:
        self.source = source
        self._name = self._given = source
        self._address = room_address(source)
        self._progress = progress
        self._largest = letters.LARGEST
        self._service: Service | None = None
        self._session: Session | None = None
        self._wake: Callable[[], None] | None = None
        self._named: list[str] = []
        self._rooms: tuple[str, ...] = ()
        self._reader = Reader("")
        self._lost: set[str] = set()
        """Known posts that the server no longer shows, and that are not looked for again."""
        self._woken = False
        self._in_doubt = False

    def identify(self) -> tuple[str, ...]:
        return tuple(map(room_key, self._run(self._identify)))

    def read(self, window: Window) -> Thread:
        return self._run(lambda service: self._read(self._open(service), service, window))

    def fits(self, document: Document) -> bool:
        return letters.size_of(document) <= self._largest

    def send(self, letter: Letter) -> Delivery:
        self._run(lambda service: self._send(service, letter))
        return "sent"

    def subscribe(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        # If it cannot listen yet, the next read says why, and tries again.
        with contextlib.suppress(BotError):
            self._run(self._listen)

    def close(self) -> None:
        if self._service:
            self._service.run(self._close())
            self._service.release()
            self._service = None

    def _run(self, job: Callable[[Service], Coroutine[Any, Any, T]]) -> T:
        service = self._service = self._service or Service.acquire()

        async def on_the_loop() -> T:
            return await job(service)

        return service.run(on_the_loop())

    # The account

    def _open(self, service: Service) -> Session:
        if not self._session:
            self._session = service.session()
            self._session.account.listeners.append(self._hear)
            self._session.chats.unread_games.add(self)
            self._reader = Reader(self._session.account.user)
        if self._wake:
            self._session.account.listen()
        return self._session

    async def _listen(self, service: Service) -> None:
        self._open(service)

    async def _close(self) -> None:
        if self._session:
            self._session.account.listeners.remove(self._hear)
            self._session.chats.unread_games.discard(self)
            for room_id in self._rooms:
                self._session.account.room(room_id).followed = False
        self._session = self._wake = None

    def _hear(self, news: set[str] | None) -> None:
        if self._wake and (news is None or any(map(self._concerns, news))):
            self._woken = True
            self._wake()

    def _concerns(self, room_id: str) -> bool:
        assert self._session
        account, ledger = self._session.account, self._session.ledger
        room = account.room(self._rooms[-1] if self._rooms else self._address.name)
        if room_id in (*self._rooms, room.id, room.successor):
            return True
        chat, invitation = ledger.chats.get(room_id), account.invitations.get(room_id)
        user = chat.user if chat else invitation.sender if invitation else ""
        game = ledger.games.get(self._rooms[0]) if self._rooms else None
        return user in room.members or bool(game and user in game.gms)

    async def _identify(self, service: Service) -> list[str]:
        if not self._named:
            self._address = await resolve(service.connection, self._address)
            self._named = await enter(service.connection, self._address, self._given)
            self.source = str(self._address)
        return self._named

    async def _find_rooms(self, session: Session, service: Service, known: Sequence[str]) -> list[Timeline]:
        account = session.account
        ids = list(self._rooms or known)
        # The operator may have named a newer room than the game knows, or an alias may have moved to one.
        if not self._rooms and (not ids or self._address.name not in ids):
            named = await self._identify(service)
            ids += [room_id for room_id in reversed(named) if room_id not in ids]
            if not account.room(ids[-1]).joined:
                await account.catch_up()
        if ids[-1] in session.ledger.chats or self._is_direct(account.room(ids[-1]), session):
            raise BotError(f"{self._given} is a direct chat with the bot, not a game. Make a room for the game.")
        game = session.ledger.games.get(ids[0], Game())
        self._rooms, self._name = tuple(ids), game.title or self._name
        hosts = {*game.gms, *session.door.allowed, *account.room(ids[-1]).founders}
        invitation = account.invitations.get(ids[-1])
        if invitation and not game.rooms:
            hosts.add(invitation.sender)
        rooms = await follow(account, ids, hosts, self._name)
        self._rooms, self._name = tuple(room.id for room in rooms), rooms[-1].title
        return rooms

    @staticmethod
    def _is_direct(room: Timeline, session: Session) -> bool:
        own = room.members.get(session.account.user)
        flagged = own is not None and own.before.get("is_direct") is True
        return flagged and len(room.people()) <= 2 and not session.ledger.is_game(room.id)

    # Reading

    async def _read(self, session: Session, service: Service, window: Window) -> Thread:
        account, memory = session.account, recall(window)
        just_heard = self._woken and time.monotonic() - account.synced < _JUST_NOW
        await account.refresh(surely=self._in_doubt or not self._wake or (window.deep and not just_heard))
        self._in_doubt = False
        rooms = await self._find_rooms(session, service, memory.rooms)
        founders = next((room.founders for room in rooms if room.founders), ())
        game = self._register(session, window, window.gms or founders)
        await session.tend()

        events, history = await self._history(session, rooms, window, memory)
        if await account.await_keys([post.id for post in history.sealed]):
            events, history = await self._history(session, rooms, window, memory)
        self._woken = False
        whispers = self._whispers(game, memory.heard)
        session.ledger.save()
        heard = whispers[-1].id if whispers else memory.heard
        return Thread(
            title=self._name,
            posts=history.posts,
            whole=history.whole,
            founders=founders,
            own=account.user,
            memory=str(structs.replace(history.memory, rooms=self._rooms, heard=heard)),
            gap=self._gap(history, events, rooms[-1], account.user),
            blind=history.blind,
            whispers=whispers,
        )

    def _register(self, session: Session, window: Window, gms: tuple[str, ...]) -> Game:
        ledger = session.ledger
        game = ledger.games.setdefault(self._rooms[0], Game())
        game.title, game.rooms, game.gms = self._name, self._rooms, gms
        session.chats.unread_games.discard(self)
        if window.memory:
            ledger.arrivals[:] = [room_id for room_id in ledger.arrivals if room_id not in self._rooms]
        return game

    async def _history(
        self, session: Session, rooms: Sequence[Timeline], window: Window, memory: Memory
    ) -> tuple[Sequence[Event], History]:
        account, marks = session.account, landmarks(window, memory)
        for room in rooms:
            room.followed = True
        self._lost &= marks
        await account.reach(rooms, marks - self._lost, self._progress)
        for room in rooms:
            account.decrypt(room)
        events = within([event for room in rooms for event in room.events.values()], marks, memory.newest)
        self._lost = marks.difference(event.id for event in events)
        if marks - self._lost:
            for room in rooms:
                if events[0].id in room.events:
                    room.forget_before(events[0].id)
                    break
                room.forget()
        members = {user: event for room in rooms for user, event in room.members.items()}
        names = {user: text_at(event.content, "displayname") for user, event in members.items()}
        return events, self._reader.read(events, names, window.known, memory)

    @staticmethod
    def _whispers(game: Game, heard: str) -> tuple[Post, ...]:
        ids = [post.id for post in game.whispers]
        stored = ids.index(heard) + 1 if heard in ids else 0
        game.whispers = [post for post in game.whispers[stored:] if post.author_id in game.gms]
        return tuple(game.whispers)

    @staticmethod
    def _gap(history: History, events: Sequence[Event], room: Timeline, own: str) -> str:
        if history.sealed:
            return f"{history.unreadable()} cannot be decrypted yet. If that lasts, delete it and send it again."
        if room.visibility in ("joined", "invited") and any(event.puts_out(own) for event in events):
            return "The room hides what was said while the bot was out of it. Post any action from that time again."
        return ""

    # Sending

    async def _send(self, service: Service, letter: Letter) -> None:
        try:
            session = self._open(service)
            room, content = await self._prepare(session, service, letter)
        except Busy:
            raise
        except BotError as error:
            raise not_sent(error) from error
        if content is None:
            return
        try:
            await session.account.post(room, REACTION if letter.reaction else MESSAGE, content, letter.marker)
        except TooLong:
            self._largest = min(self._largest, letters.size_of(letter.document) * 3 // 4)
            raise
        except NotSent as error:
            refusal = error.__cause__
            if not isinstance(refusal, Refusal) or not refusal.is_final:
                raise
            if letter.reaction:
                # A receipt that the room will not take must not stand in the way of a result.
                session.account.say_once(f"The bot cannot react to messages in {room.title}, so it gives no receipts.")
            elif refusal.status == 403:
                why = f"The bot may not post in {room.title}. Give {session.account.user} permission to send messages."
                raise NotSent(why, error.wait) from refusal
            else:
                raise
        except BotError:
            self._in_doubt = True
            raise

    async def _prepare(self, session: Session, service: Service, letter: Letter) -> tuple[Timeline, Json | None]:
        """Where the letter goes, and its content. None if it is there already."""
        account, chats = session.account, session.chats
        chat_id = chats.chat_holding(letter.reply_to)
        private = bool(letter.whisper_to or chat_id)
        # Whether a room is encrypted, and who is in a direct chat, must not be old news.
        await account.refresh(surely=self._in_doubt or not self._wake or (private and not letter.reaction))
        room = (await self._find_rooms(session, service, ()))[-1]
        if private:
            user = letter.whisper_to or session.ledger.chats[chat_id].user
            await session.tend()
            chat = session.ledger.chats.get(chat_id)
            if not chat or chat.user != user or not chats.is_private(chat_id):
                if letter.reaction:
                    return room, None
                chat_id = await chats.chat_with(user, encrypted=room.encrypted)
                letter = structs.replace(letter, reply_to="")
            room, chat = account.room(chat_id), session.ledger.chats[chat_id]
            if not chats.is_private(chat_id):
                raise BotError(f"The bot could not open a direct chat with {user}. They can start one with the bot.")
            if letter.reaction:
                return room, letters.reaction(letter)
            if letter.marker in chat.markers:
                return room, None
            letter = structs.replace(letter, document=chats.labelled(chat, self._rooms[0], letter.document))
            return room, letters.message(letter) | {GAME: self._rooms[0]}
        answered = room.events.get(letter.reply_to)
        if any(letter.reply_to in account.room(earlier).events for earlier in self._rooms[:-1]):
            letter = structs.replace(letter, reply_to="")  # That post stayed behind in an upgrade.
        if letter.reaction:
            return room, letters.reaction(letter) if letter.reply_to else None
        own = (event for event in room.events.values() if event.sender == account.user)
        if any(event.content.get(MARKER) == letter.marker for event in own):
            return room, None
        return room, letters.message(letter, answered.target if answered and answered.relation == "m.thread" else "")
