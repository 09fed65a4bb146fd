"""Reading a window of a live thread in as few requests as will show all of it."""

import contextlib
import time
from collections.abc import Callable

from msgspec.structs import replace

from rtd_bot.errors import BotError
from rtd_bot.markup.post import GUEST, Post
from rtd_bot.venues.base import Progress, Thread, Window
from rtd_bot.venues.forum.address import ThreadAddress, host, key
from rtd_bot.venues.forum.engines import BY_LABEL, DISCOURSE
from rtd_bot.venues.forum.engines.base import Engine
from rtd_bot.venues.forum.http.site_cache import cache_facts, cached_facts
from rtd_bot.venues.forum.read.fetch import Board
from rtd_bot.venues.forum.read.order import in_order
from rtd_bot.venues.forum.read.page_copies import ids_on
from rtd_bot.venues.forum.read.page_walk import PageWalk
from rtd_bot.venues.forum.read.post_stream import PostStream
from rtd_bot.venues.forum.read.window import (
    ThreadMemory,
    divided,
    first_post,
    oldest_of,
    reaches,
    recall,
    remembered,
    start_of,
)
from rtd_bot.venues.forum.scrape.page import Page
from rtd_bot.venues.forum.scrape.posts import Unreadable

_NEWEST_KEPT = 20
_FRESH = 5
"""Seconds for which the page that identified a thread still serves to read it."""
_HIDDEN_BY_UNAPPROVED = (
    "A post of the bot's awaits approval, and meanwhile the board may hide other posts from the bot. "
    "Ask a moderator to approve it."
)


class ThreadReader:
    def __init__(self, board: Board, progress: Progress) -> None:
        self.board, self.progress = board, progress
        self.engine: Engine | None = None
        self.address = ThreadAddress()
        self.memory = ThreadMemory()
        self.newest: tuple[Post, ...] = ()
        """The last posts that a read has handed over."""
        self.unapproved: frozenset[str] = frozenset()
        self._deleted: set[str] = set()
        """Known posts that two walks in a row have missed."""
        self._opened: tuple[float, Page] | None = None
        self._freshen: Callable[[str], Thread] | None = None
        """It holds on to all the pages of the last read, so it is kept only if that used copies."""

    def identify(self) -> tuple[str, ...]:
        facts = cached_facts(self.board.url)
        if facts.keys and facts.engine in BY_LABEL:
            self.engine, self.address = BY_LABEL[facts.engine], facts.address
            return facts.keys
        page = self._open()
        self._opened = time.monotonic(), page
        return self._note_identity(page)

    def _note_identity(self, page: Page) -> tuple[str, ...]:
        """Gives the thread's keys."""
        keys = tuple(
            each
            for each in page.keys
            if each not in page.content_keys or _claim(each, page.address)
        )
        cache_facts(self.board.url, engine=page.engine.label, address=page.address, keys=keys)
        return keys

    def _open(self) -> Page:
        """The page that the GM's address leads to."""
        page = self._just_opened()
        if not page:
            try:
                page = self.board.page(self.board.url)
            except Unreadable:
                # That address may name a post or a page that has been deleted since.
                if not (own := cached_facts(self.board.url).address.url):
                    raise
                page = self.board.page(own)
        self.engine, self.address = page.engine, page.address
        return page

    def _just_opened(self) -> Page | None:
        opened, self._opened = self._opened, None
        return opened[1] if opened and time.monotonic() - opened[0] < _FRESH else None

    def read(self, window: Window) -> Thread:
        """Read for the game, which then knows of everything up to the newest post."""
        self.memory = recall(window.memory)
        # An idle poll has a request to spare, and so keeps the copy fresh for the others.
        self.board.web.reuses_robots = window.deep
        thread = self.look(window)
        self.newest = thread.posts[-_NEWEST_KEPT:]
        return thread

    def freshen(self, post_id: str) -> Thread:
        """Go on with the last read, until it has no copies from this post on."""
        assert self._freshen
        thread = self._freshen(post_id)
        self.newest = thread.posts[-_NEWEST_KEPT:]
        return thread

    def look(self, window: Window) -> Thread:
        """Read for the venue's own use. `newest` stays as the game last saw it."""
        if not self.engine and cached_facts(self.board.url).engine == DISCOURSE.label:
            self.identify()
        if self.engine and self.engine.name == DISCOURSE.name:
            return self._by_stream(
                self._just_opened() or self.board.topic(self.address).page, window
            )
        page, url = self._start(window)
        if page.engine.name == DISCOURSE.name:
            return self._by_stream(page, window)
        if window.deep and self._is_signed_out(page) and self._log_in(page):
            page = self.board.page(url)
        return self._by_page(page, url, window)

    def _start(self, window: Window) -> tuple[Page, str]:
        """The page to start from, and its address: what was the last page at the last read, if that will do."""
        tail = self.memory.tail if window.known and not self._opened else ""
        if window.copies_will_do:
            tail = cached_facts(self.board.url).tail
        if tail and host(tail) == host(self.address.url or tail):
            try:
                page = self.board.page(tail)
            except Unreadable:
                pass  # Deletions may have done away with that page. If not, the walk will come to it and fail there.
            else:
                self.engine, self.address = page.engine, page.address
                return page, tail
        page = self._open()
        if not cached_facts(self.board.url).keys:
            self._note_identity(page)
        return page, page.name

    def _is_signed_out(self, page: Page) -> bool:
        return bool(
            self.board.member
            and page.engine.forms
            and page.engine.forms.signed_in
            and not page.signed_in
        )

    def _log_in(self, page: Page) -> bool:
        """A member sees its own posts that await approval. A guest can still read the game."""
        try:
            return self.board.log_in(page.address)
        except BotError:
            return False

    def _by_page(self, start: Page, url: str, window: Window) -> Thread:
        walk = PageWalk(
            self.board,
            self.progress,
            self.board.copies(start),
            self.memory.first,
            newest_first=self.memory.newest_first,
            uses_copies=window.copies_will_do,
        )
        wanted = _wanted(window)
        back_to = oldest_of(wanted)
        expected = set(wanted).difference(self.memory.missing)
        pages = walk.pages(start, url, back_to, expected)
        lost = _absent(window, pages)
        if window.deep and len(pages) > 1 and not lost <= self._deleted:
            # A post that is approved in mid-walk pushes another past the walk, where it would pass for deleted.
            self._deleted = lost
            pages = walk.pages(
                self.board.page(walk.tail or url), walk.tail or url, back_to, expected
            )
        if not window.known and walk.hops > 1:
            cache_facts(self.board.url, tail=walk.tail)
        return self._thread_on(pages, walk, window)

    def _thread_on(self, pages: list[Page], walk: PageWalk, window: Window) -> Thread:
        wanted = _wanted(window)
        back_to = oldest_of(wanted)
        missing = _absent(window, pages) & {*wanted, *self.memory.missing}
        walked = replace(
            self.memory,
            first=walk.first,
            newest_first=walk.newest_first,
            missing=tuple(sorted(missing)),
        )
        self.memory = remembered(walked, pages, time.time(), walk.tail)
        self.unapproved = frozenset().union(*(page.unapproved for page in pages))
        own = self._own([post for page in pages for post in page.posts])
        opening, member = first_post(pages), self.board.member
        stray = "" if opening else self.memory.first
        earlier, posts, unread_reason = divided(in_order(pages, own), window.known, stray)
        covered = (
            reaches(pages[0], window.known[0], self.memory.first) if window.known else bool(opening)
        )
        if not covered and not (back_to and reaches(pages[0], back_to, self.memory.first)):
            unread_reason = f"The bot cannot find the pages before {pages[0].name}. Give `previous` under [forum]."
        if pages[-1].engine.miscounts and any(post.id in self.unapproved for post in posts):
            unread_reason = unread_reason or _HIDDEN_BY_UNAPPROVED
        shown = {post.id: post for post in (*earlier, *posts)}
        if window.opening and not opening:
            oldest = [shown[stray]] if stray in shown else _opening_posts(walk, pages[0])
            opening = next(iter(oldest), None)
            earlier = (*(post for post in oldest if post.id not in shown), *earlier)
        # A pinned post stands on every page, and is taken from the first.
        fetched = (ids_on(page) for page in pages if page.name not in walk.copied)
        copied = frozenset(shown).difference(*fetched)

        def freshen(post_id: str) -> Thread:
            return self._thread_on(walk.freshened(pages, post_id), walk, window)

        self._freshen = freshen if copied else None
        return Thread(
            title=pages[0].title,
            posts=posts,
            earlier=earlier,
            whole=covered and not unread_reason,
            founders=(opening.author_id,) if opening else (),
            own=own,
            memory=self.memory.dump(),
            unread_reason=unread_reason,
            may_hide_own_posts=bool(member and member.login.moderated)
            or self._is_signed_out(pages[-1]),
            copied=copied,
            copied_remark=walk.copies.remark(len(copied)) if copied else "",
        )

    def _by_stream(self, topic: Page, window: Window) -> Thread:
        """Discourse has no pages. It lists the ids of all posts, and gives any of them on request."""
        if not topic.stream:
            raise Unreadable(
                f"{topic.name} does not list its posts, as happens past 10,000. Go on in a new topic."
            )
        start = start_of(topic.stream, _wanted(window)) or 0
        stream = PostStream(self.board, self.progress, topic, self.address)
        stream.fetch(topic.stream[start:], copies_will_do=window.copies_will_do)
        return self._thread_in(stream, start, window)

    def _thread_in(self, stream: PostStream, start: int, window: Window) -> Thread:
        def freshen(post_id: str) -> Thread:
            stream.freshen(post_id)
            return self._thread_in(stream, start, window)

        self._freshen = freshen if stream.copied else None
        topic, posts, copied = stream.topic, stream.posts, frozenset(stream.copied)
        opening, member = first_post([topic]), self.board.member
        return Thread(
            title=topic.title,
            posts=tuple(posts[post_id] for post_id in topic.stream[start:] if post_id in posts),
            earlier=tuple(posts[post_id] for post_id in topic.stream[:start] if post_id in posts),
            whole=window.deep or not window.known,
            founders=(opening.author_id,) if opening else (),
            own=self._own(list(posts.values())),
            may_hide_own_posts=bool(member and member.login.moderated),
            copied=copied,
            copied_remark=stream.copies.remark(len(copied)) if copied else "",
        )

    def _own(self, posts: list[Post]) -> str:
        """The bot's id. Some engines tell it only beside the bot's own posts."""
        if not (member := self.board.member):
            return ""
        if not member.login.id:
            user = member.login.user.casefold()
            named = (post.author_id for post in posts if post.author.casefold() == user)
            member.amend(
                id=next((account for account in named if not account.startswith(GUEST)), "")
            )
        return member.login.id


def _claim(content_key: str, address: ThreadAddress) -> bool:
    """Whether this thread may go by a key made from its content. The first thread to ask keeps it.

    Such a key leads saved pages to their thread's game. It must not lead a thread on another board there.
    """
    owner = cached_facts(content_key).address
    if owner.url:
        return key(owner) == key(address)
    cache_facts(content_key, address=address)
    return True


def _opening_posts(walk: PageWalk, oldest: Page) -> list[Post]:
    """The posts of the thread's first page. They have been played, so a failure here need not hold the round."""
    with contextlib.suppress(BotError):
        if page := walk.opening_page(oldest):
            return in_order([page])
    return []


def _wanted(window: Window) -> tuple[str, ...]:
    return window.known if window.deep else window.known[-1:]


def _absent(window: Window, pages: list[Page]) -> set[str]:
    return set(window.known).difference(post.id for page in pages for post in page.posts)
