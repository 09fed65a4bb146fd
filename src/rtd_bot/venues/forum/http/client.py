"""HTTP, politely and within a time limit. A login's cookies and key go to its own board and nowhere else."""

import math
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from email.message import Message
from urllib.parse import urljoin

import requests
import urllib3
from msgspec import Struct

from rtd_bot.errors import BotError
from rtd_bot.venues.forum.address import joined, split
from rtd_bot.venues.forum.http.captcha import is_bot_check
from rtd_bot.venues.forum.http.rate_limit import USER_AGENT, host_at, origin, retry_after
from rtd_bot.venues.forum.http.site_cache import cache_facts, cached_facts
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.forum.scrape.dom import MAX_PAGE_BYTES, page_text, too_large

PATIENCE = 14.0
"""Seconds that a page may take, with its retries."""
POST_PATIENCE = 60.0
"""Longer, since giving up on a post leaves it in doubt."""
BACK_OFF = (0.5, 2.0)
"""Seconds before each retry of a page."""

_MOST_REDIRECTS = 8
_ROBOTS_KEPT = 3600
"""Seconds for which one run's copy of robots.txt serves the next."""


class Unavailable(BotError):
    """The board did not answer, or said to come back later."""

    def __init__(self, message: str, *, wait: float | None = None, arrived: bool = True) -> None:
        super().__init__(message)
        self.wait = wait
        self.arrived = arrived
        """False if the board certainly did nothing with the request."""


class Answer(Struct, frozen=True):
    url: str
    status: int
    headers: Mapping[str, str]
    data: bytes

    @property
    def name(self) -> str:
        """The address without a session id, for messages."""
        return joined(self.url, "")

    @property
    def charset(self) -> str:
        header = Message()
        header["Content-Type"] = self.headers.get("Content-Type", "")
        return header.get_content_charset("")

    @property
    def location(self) -> str:
        """Where it redirects to, if it does."""
        target = (
            self.headers.get("Location", "") if self.status in (301, 302, 303, 307, 308) else ""
        )
        try:
            return target and urljoin(self.url, target)
        except ValueError:
            return ""

    def text(self) -> str:
        return page_text(self.data, self.name, self.charset) if self.data.strip() else ""


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """`Web` follows redirects itself. requests would read the whole of a redirect's body, however large."""


class Web:
    """The HTTP client of one game. It asks as a guest, except on the board where it has a login."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.guest, self.member = _Session(), _Session()
        self.board = ""
        """The only place to which `member`, with its cookies and key, is used."""
        self.key_headers: dict[str, bytes] = {}
        """The login's API key, which `member` presents."""
        self.requests_made = 0
        self.reuses_robots = True
        """Whether a copy of robots.txt that another run has just fetched will do."""
        for session in (self.guest, self.member):
            session.headers.update(
                {"User-Agent": USER_AGENT, "Accept": "text/html, application/json;q=0.9, */*;q=0.5"}
            )

    def close(self) -> None:
        self.guest.close()
        self.member.close()

    def trusts(self, url: str) -> bool:
        """Whether an address is on the login's board, and no less encrypted."""
        ours, theirs = split(self.board), split(url)
        upgraded = theirs.scheme == "https" and theirs.port is None and ours.port is None
        same_host = bool(ours.hostname) and ours.hostname == theirs.hostname
        return same_host and (upgraded or (ours.scheme, ours.port) == (theirs.scheme, theirs.port))

    def get(self, url: str, *, robots: bool = True) -> Answer:
        """A page, after any redirects. A server error is retried; any other status is the caller's to judge."""
        return _Fetch(self, joined(url, ""), PATIENCE).get(
            url, robots and not self.options.admin_allows
        )

    def post(self, url: str, body: bytes, content_type: str, referer: str) -> Answer:
        """One request, never repeated and never redirected."""
        name = joined(url, "")
        if not self.trusts(url):
            raise BotError(
                f"The form on {joined(referer, '')} leads to {origin(url)}, so the bot did not send it."
            ).advising(
                "If that is the board's true address, run `rtd-bot login` with the thread's address there.",
                "log in",
            )
        headers = {"Content-Type": content_type, "Referer": referer, "Origin": origin(url)}
        return _Fetch(self, name, POST_PATIENCE).request("POST", url, body, headers)


class _Fetch:
    """The requests that it takes to get one page, and the time that is left for them."""

    def __init__(self, web: Web, name: str, seconds: float) -> None:
        self.web, self.name = web, name
        self.deadline = time.monotonic() + seconds

    def left(self) -> float:
        return self.deadline - time.monotonic()

    def get(self, url: str, robots: bool) -> Answer:
        asked = ""
        for _ in range(_MOST_REDIRECTS):
            if split(url).scheme not in ("http", "https") or not split(url).hostname:
                raise BotError(f"{self.name} does not lead to a web page. Check the address.")
            if robots and origin(url) != asked:
                self._ask_robots(url)
                asked = origin(url)
            answer = self._retried(url)
            if not answer.location:
                return answer
            url = answer.location
        raise BotError(f"{self.name} redirects without end. Check the address in a browser.")

    def _ask_robots(self, url: str) -> None:
        host = host_at(origin(url))
        if host.needs_robots() and not self._is_open_by_last_run(url):
            answer = self.get(f"{origin(url)}/robots.txt", robots=False)
            text = answer.data.decode("utf-8-sig", errors="replace") if answer.status == 200 else ""
            host.set_robots(text)
            cache_facts(origin(url), robots=text, robots_read=time.time())
        if not host.allows(url):
            raise BotError(
                f"The board's robots.txt closes {joined(url, '')} to bots. If its admin allows this one, set "
                "`admin_allows = true` under [forum] in the settings. Otherwise use saved pages."
            )

    def _is_open_by_last_run(self, url: str) -> bool:
        """A page that the copy closes is asked about again, since the admin may just have opened it."""
        host, facts = host_at(origin(url)), cached_facts(origin(url))
        if not (self.web.reuses_robots and 0 <= time.time() - facts.robots_read < _ROBOTS_KEPT):
            return False
        host.set_robots(facts.robots)
        return host.allows(url)

    def _retried(self, url: str) -> Answer:
        for back_off in BACK_OFF:
            try:
                return self.request("GET", url)
            except Unavailable as error:
                wait = max(back_off, error.wait or 0)
                if wait + 1 > self.left():
                    raise
                time.sleep(wait)
        return self.request("GET", url)

    def request(
        self, method: str, url: str, body: bytes | None = None, headers: Mapping[str, str] = {}
    ) -> Answer:
        host, options = host_at(origin(url)), self.web.options
        facts, now = cached_facts(origin(url)), time.time()
        # If the clock has been set back since, the wait is dropped rather than drawn out.
        if facts.closed_at <= now < facts.closed_until:
            raise self._come_back(facts.closed_until - now, arrived=False)
        self.deadline += host.take_turn(options.pause, heed_robots=not options.admin_allows)
        self.web.requests_made += 1
        session = self.web.member if self.web.trusts(url) else self.web.guest
        key = self.web.key_headers if session is self.web.member else {}
        left = max(self.left(), 0.1)
        silence = left if body else min(left, 10)
        timeout = urllib3.Timeout(total=left, connect=min(left, 6), read=silence)

        def exchange() -> Answer:
            with session.request(
                method,
                url,
                data=body,
                headers={**headers, **key},
                timeout=timeout,  # type: ignore[arg-type]
                allow_redirects=False,
                stream=True,
            ) as response:
                return Answer(url, response.status_code, response.headers, self._body(response))

        try:
            # A post is never left running, or it could arrive after the bot has looked for it.
            answer = exchange() if body else _within(left, exchange)
        except (requests.RequestException, urllib3.exceptions.HTTPError, OSError) as error:
            # The library's own message can hold a session id.
            raise self._failure(error) from None
        finally:
            host.answered()
        return self._checked(answer)

    def _body(self, response: requests.Response) -> bytes:
        data = bytearray()
        # read1 returns what has come, so that a page that trickles in still meets the deadline.
        while chunk := response.raw.read1(1 << 16, decode_content=True):
            data += chunk
            if len(data) > MAX_PAGE_BYTES:
                raise too_large(self.name)
            if self.left() < 0:
                raise requests.ReadTimeout
        if response.raw.length_remaining:
            raise requests.ConnectionError
        return bytes(data)

    def _checked(self, answer: Answer) -> Answer:
        if answer.status < 500 and answer.status not in (408, 429):
            return answer
        if is_bot_check(answer.data[:100_000].decode("latin-1")):
            return answer
        arrived = answer.status != 429
        if (wait := retry_after(answer.headers.get("Retry-After", ""))) is not None:
            cache_facts(origin(answer.url), closed_at=time.time(), closed_until=time.time() + wait)
            raise self._come_back(wait, arrived=arrived)
        raise Unavailable(
            f"{self.name} answered with error {answer.status}. Try again later.", arrived=arrived
        )

    def _come_back(self, wait: float, *, arrived: bool) -> Unavailable:
        message = f"Cannot get {self.name}: the board asks bots to wait. Try again in {math.ceil(wait)} seconds."
        return Unavailable(message, wait=wait, arrived=arrived)

    def _failure(self, error: Exception) -> BotError:
        cause = getattr(error.args[0], "reason", None) if error.args else None
        if isinstance(
            error, requests.exceptions.InvalidURL | urllib3.exceptions.LocationValueError
        ):
            return Unavailable(f"{self.name} is not a web address. Check it.", arrived=False)
        if isinstance(error, requests.exceptions.SSLError):
            return Unavailable(
                f"Cannot get {self.name}: its secure connection failed. Check it in a browser."
            )
        if isinstance(error, requests.ConnectTimeout) or isinstance(
            cause, urllib3.exceptions.NewConnectionError
        ):
            return Unavailable(
                f"Cannot reach {self.name}. Check the address and your connection.", arrived=False
            )
        if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError | TimeoutError):
            return Unavailable(f"{self.name} did not answer in time. Try again later.")
        return Unavailable(
            f"The connection to {self.name} failed. Check the address and your connection."
        )


def _within(seconds: float, work: Callable[[], Answer]) -> Answer:
    """Timeouts on a socket cover neither the look-up of a name nor headers that trickle in."""
    outcome: Future[Answer] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)
