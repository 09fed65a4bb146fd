"""A thread on a live forum."""

import contextlib
import time
from collections.abc import Iterator
from functools import cached_property

from rtd_bot.capabilities import FORUM
from rtd_bot.markup.document import Document
from rtd_bot.markup.message import Message
from rtd_bot.venues.base import NotSent, Progress, SendStatus, Thread, Venue, Window
from rtd_bot.venues.forum.address import ThreadAddress, joined, split
from rtd_bot.venues.forum.engines.base import Engine
from rtd_bot.venues.forum.http.site_cache import cached_facts
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.read.fetch import Board
from rtd_bot.venues.forum.read.live_thread import ThreadReader
from rtd_bot.venues.forum.write.credentials import find_login
from rtd_bot.venues.forum.write.length import written


class LiveForum(Venue):
    capabilities = FORUM
    noun = "thread"
    first_retry = 120
    longest_retry = 900
    poll = 120
    settle = 30

    def __init__(self, url: str, options: Options, progress: Progress = lambda _: None) -> None:
        self.options, self.progress = options, progress
        # A session id, or a password before the host, must not be stored with the game or shown.
        parts = split(url.strip())
        self.source = (
            joined(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), "") or url
        )

    @cached_property
    def _reader(self) -> ThreadReader:
        return ThreadReader(Board(self.source, self.options), self.progress)

    @contextlib.contextmanager
    def _job(self) -> Iterator[ThreadReader]:
        """One read or send, during which the bot may log in once."""
        self._reader.board.begin()
        try:
            yield self._reader
        finally:
            self._reader.board.end()
            if engine := self._reader.engine:
                self.markup, self.dialect = engine.markup, engine.dialect

    @property
    def can_send(self) -> bool:  # type: ignore[override]
        return find_login(self.source) is not None

    def identify(self) -> tuple[str, ...]:
        with self._job() as reader:
            return reader.identify()

    def read(self, window: Window) -> Thread:
        with self._job() as reader:
            return reader.read(window)

    def freshen(self, post_id: str) -> Thread:
        with self._job() as reader:
            return reader.freshen(post_id)

    def fits(self, document: Document) -> bool:
        engine, address = self._engine_and_address()
        return written(document, engine)[1] <= self._limit(engine, address)

    def _engine_and_address(self) -> tuple[Engine, ThreadAddress]:
        if not self._reader.engine:
            self.identify()
        assert self._reader.engine
        return self._reader.engine, self._reader.address

    def _limit(self, engine: Engine, address: ThreadAddress) -> int:
        limit = self.options.max_length or engine.max_length
        learned = cached_facts(address.board)
        return min(limit, learned.max_length) if time.time() < learned.max_length_until else limit

    def send(self, message: Message) -> SendStatus:
        from rtd_bot.venues.forum.write.reply import Reply

        if message.direct_to or message.reaction:
            raise NotSent(
                "On a forum the bot only posts in the thread, where everybody can read it."
            )
        with self._job() as reader:
            if not reader.board.member:
                raise NotSent(f"The bot has no login for {self.source}.").advising(
                    "Run `rtd-bot login`, or paste the result.", "log in"
                )
            return Reply(reader, reader.board.member, message).send()

    def close(self) -> None:
        if "_reader" in vars(self):
            self._reader.board.web.close()
