"""The pages of one thread, fetched as a member where there is a login."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from rtd_bot.errors import BotError
from rtd_bot.venues.forum.address import ThreadAddress, locate, moved, secured, without_jump
from rtd_bot.venues.forum.engines import DISCOURSE
from rtd_bot.venues.forum.engines.nodebb import NODEBB, plain_page
from rtd_bot.venues.forum.http.captcha import is_bot_check, stopped_by_check
from rtd_bot.venues.forum.http.client import Answer, Web
from rtd_bot.venues.forum.http.site_cache import cached_facts
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.read.page_copies import PageCopies
from rtd_bot.venues.forum.scrape import discourse_json
from rtd_bot.venues.forum.scrape.page import Page, read_page
from rtd_bot.venues.forum.scrape.posts import Unreadable
from rtd_bot.venues.forum.write.credentials import find_login

if TYPE_CHECKING:
    from rtd_bot.venues.forum.write.member_session import Member

_CHEAP_READ = 3
"""The requests that a command makes for a thread that it has copies of."""


class Missing(Unreadable):
    """There is no such page, as when deletions have made a thread shorter."""


class Board:
    def __init__(self, url: str, options: Options) -> None:
        self.url, self.options = without_jump(url), options
        self.web = Web(options)
        self.member: Member | None = None
        self._may_log_in = False

    def begin(self) -> None:
        """Start a job. It takes up a login made since the last one, and may log in once."""
        login = find_login(self.url)
        if login != (self.member.login if self.member else None):
            # Imported late, since a guest needs no forms and so no BeautifulSoup.
            from rtd_bot.venues.forum.write.member_session import Member

            self.member, self.web.board = None, ""
            if login:
                self.member = Member(self.web, login, self.url)
        self._may_log_in = login is not None

    def end(self) -> None:
        if self.member:
            self.member.keep_cookies()

    def log_in(self, address: ThreadAddress | None = None) -> bool:
        """Log in, unless there is no login or this job has used it. Whether it did."""
        if not (self.member and self._may_log_in):
            return False
        self._may_log_in = False
        address = address or locate(self.member.engine, [self.url]) or ThreadAddress(url=self.url)
        self.member.log_in(address)
        return True

    def copies(self, page: Page) -> PageCopies:
        """Those of the thread that this page belongs to."""
        return PageCopies(page, self.member.login.user if self.member else "")

    def has_requests_left(self, needed_later: int = 0) -> bool:
        """Whether a read that could use a copy may as well fetch the page."""
        return self.web.requests_made + needed_later < _CHEAP_READ

    def fetch(self, url: str) -> tuple[Answer, str]:
        """A page that answers 200, and its text."""
        answer = self.web.get(moved(secured(url, self.url), self.web.board))
        text = answer.text()
        if answer.status == 200:
            return answer, text
        if is_bot_check(text) or answer.headers.get("cf-mitigated"):
            raise BotError(stopped_by_check(answer.name))
        if answer.status in (404, 410):
            raise Missing(
                f"{answer.name} was not found (error {answer.status}). Check the thread's address."
            )
        raise Unreadable(f"{answer.name} answered with error {answer.status}.").advising(
            "If the thread is for members only, run `rtd-bot login`; otherwise use saved pages.",
            "log in to read",
        )

    def page(self, url: str) -> Page:
        """A page of the thread. Where only members may read it, a session that has ended shows no posts."""
        try:
            return self._page(url)
        except Unreadable:
            if not self.log_in():
                raise
        return self._page(url)

    def _page(self, url: str) -> Page:
        is_on_nodebb = cached_facts(self.url).engine == NODEBB.label
        answer, text = self.fetch(plain_page(url) if is_on_nodebb else url)
        if not discourse_json.is_discourse(text):
            page = read_page(text, answer.name, self.options, answer.url)
            if page.engine.name == NODEBB.name and plain_page(answer.url) != answer.url:
                answer, text = self.fetch(plain_page(answer.url))
                page = read_page(text, answer.name, self.options, answer.url)
            return page
        if not (address := discourse_json.address_of(text, answer.url)):
            raise Unreadable(f"{answer.name} is not a topic.").advising(
                "If the topic is for members only, run `rtd-bot login`.", "log in to read"
            )
        return self.topic(address).page

    def topic(self, address: ThreadAddress, ids: tuple[str, ...] = ()) -> discourse_json.PostBatch:
        """A Discourse topic with its first posts, or with the posts that have these ids."""
        url = f"{address.board}t/{address.thread}"
        if ids:
            url += "/posts.json?" + urlencode([("post_ids[]", post_id) for post_id in ids])
        else:
            url += ".json"
        try:
            answer, text = self.fetch(url)
        except Unreadable:
            # Finding the key refused withdraws it, so that a public topic can still be read from then on.
            if self.member and self.member.engine is DISCOURSE:
                self.log_in(address)
            raise
        return discourse_json.read_batch(text, answer.name, self.options, address)
