"""The bot as a member of one board: its session, and logging in when that has ended."""

import contextlib
import re
from typing import Any
from urllib.parse import urljoin

import msgspec
from msgspec.structs import replace
from requests.cookies import create_cookie

from rtd_bot.errors import BotError
from rtd_bot.markup.control_chars import harmless
from rtd_bot.venues.forum.address import ThreadAddress, moved, secured
from rtd_bot.venues.forum.engines import BY_LABEL
from rtd_bot.venues.forum.engines.base import Forms
from rtd_bot.venues.forum.http.captcha import stopped_by_check
from rtd_bot.venues.forum.http.client import Unavailable, Web
from rtd_bot.venues.forum.scrape.dom import parse
from rtd_bot.venues.forum.scrape.selectors import first
from rtd_bot.venues.forum.write.board_apis import APIS, BoardApi, KeyRefused
from rtd_bot.venues.forum.write.credentials import (
    Cookie,
    ForumLogin,
    find_login,
    load_cookies,
    save_cookies,
    save_login,
)
from rtd_bot.venues.forum.write.forms import FormPage

_TOO_SOON = re.compile(r"(?:wait about|less than) (\d{1,4}) seconds")


class LoginRefused(BotError):
    """The board did not take the login. Trying it again could lock the account."""


class Member:
    """`url` is the address that the GM gave. `stored` is False while `rtd-bot login` tries a new login."""

    def __init__(self, web: Web, login: ForumLogin, url: str = "", *, stored: bool = True) -> None:
        self.web, self.login, self.stored = web, login, stored
        self.engine = BY_LABEL[login.engine]
        self.api = APIS.get(login.engine)
        self._kept = load_cookies(login.board) if stored else []
        web.board = secured(login.board, url)
        web.member.cookies.clear()
        for cookie in self._kept:
            web.member.cookies.set_cookie(create_cookie(**msgspec.structs.asdict(cookie)))  # type: ignore[no-untyped-call]
        self._present_key(not login.refused)

    def _present_key(self, present: bool) -> None:
        """Whether to send the API key, if the login is one, with each request from now on."""
        headers = self.api.headers(self.login) if self.api and present else {}
        self.web.key_headers = {name: value.encode() for name, value in headers.items()}

    def keep_cookies(self) -> None:
        jar = self.web.member.cookies
        cookies = [
            Cookie(c.name, c.value or "", c.domain, c.path, bool(c.secure), c.expires) for c in jar
        ]
        if _session(cookies) != _session(self._kept):
            # Without them the next run only has to log in again.
            with contextlib.suppress(BotError):
                save_cookies(self.login.board, cookies)
                self._kept = cookies

    def amend(self, **changes: Any) -> None:
        """Change the stored login, unless `rtd-bot login` has replaced it meanwhile."""
        old, self.login = self.login, replace(self.login, **changes)
        if self.stored and self.login != old and find_login(old.board) == old:
            save_login(self.login)

    def url_of(self, template: str, address: ThreadAddress) -> str:
        url = moved(address.url, self.web.board).partition("?")[0].rstrip("/") + "/"
        return urljoin(self.web.board, template.format(thread=address.thread, url=url))

    def check(self) -> None:
        """Raise if the board has refused this login."""
        if reason := self.login.refused.rstrip("."):
            cause = f"{self.login.board} refused the login of {self.login.user}: {reason}."
            if not self.stored:
                raise LoginRefused(f"{cause} Nothing was kept.")
            advice = "The bot will not try again until you run `rtd-bot login`."
            raise LoginRefused(cause).advising(advice, "log in")

    def refuse(self, reason: str) -> None:
        self._present_key(False)
        self.amend(refused=reason.replace(self.login.password, "…"))
        self.check()

    def log_in(self, address: ThreadAddress) -> None:
        self.check()
        if self.api:
            self._try_key(self.api, address)
        elif self.engine.forms:
            self._send_password(self.engine.forms, address)

    def _send_password(self, forms: Forms, address: ThreadAddress) -> None:
        self.web.member.cookies.clear()
        form_page = self._login_page(forms, address)
        if form_page.has_captcha:
            raise LoginRefused(stopped_by_check(form_page.answer.name))
        assert form_page.login_form is not None
        button = form_page.login_form.select_one("[type=submit][name]")
        filled = {forms.user: self.login.user, forms.password: self.login.password}
        answer = form_page.submit(
            self.web, form_page.login_form, filled, str(button["name"]) if button else ""
        )
        result = FormPage(answer, forms)
        if not forms.signed_in:
            if not answer.location:
                self.refuse(result.reason or "it showed its login page again")
            return
        # SMF finishes a login on the page that it redirects to. Other engines' "thank you" pages tell nothing.
        reason = ""
        if answer.location or (
            answer.status == 200 and not (result.signed_in or result.login_form)
        ):
            reason = result.reason
            onward = answer.location if self.web.trusts(answer.location) else self.web.board
            result = FormPage(self.web.get(onward, robots=False), forms)
        if too_soon := _TOO_SOON.search(result.reason):
            # SMF spaces out the logins from one address, and has not looked at the password.
            raise Unavailable(
                f"{self.login.board} says: {result.reason}",
                wait=int(too_soon[1]) + 1,
                arrived=False,
            )
        if not result.signed_in:
            check = (
                "it asks for a CAPTCHA, which the bot never works around"
                if result.has_captcha
                else ""
            )
            self.refuse(
                reason or result.reason or check or "it gave no reason, and may want a second step"
            )
        self.amend(
            id=first(parse(result.text), forms.own_id, forms.own_id_pattern) or self.login.id
        )

    def _login_page(self, forms: Forms, address: ThreadAddress) -> FormPage:
        for template in forms.login:
            form_page = FormPage(self.web.get(self.url_of(template, address), robots=False), forms)
            if form_page.login_form or form_page.has_captcha:
                return form_page
        raise BotError(
            f"Found no login form at {self.url_of(forms.login[0], address)}. Paste the results yourself."
        )

    def _try_key(self, api: BoardApi, address: ThreadAddress) -> None:
        """A new key is tried as each kind of key that the engine has, since they look alike."""
        reason = ""
        headers = (self.login.key_header,) if self.stored else api.key_headers
        for header in headers:
            self.amend(key_header=header)
            self._present_key(True)
            try:
                owner = api.owner(self.web, self.login, address.thread)
            except KeyRefused as refused:
                reason = harmless(str(refused))
            else:
                self.amend(id=owner.id or self.login.id, user=harmless(owner.name))
                return
        self.refuse(reason)


def _session(cookies: list[Cookie]) -> set[tuple[str, str]]:
    return {(cookie.name, cookie.value) for cookie in cookies}
