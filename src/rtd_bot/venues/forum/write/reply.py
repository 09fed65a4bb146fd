"""One attempt to post a message, and an honest account of how it went."""

import contextlib
import re
from collections.abc import Iterator

import msgspec

from rtd_bot.errors import BotError
from rtd_bot.markup.control_chars import harmless
from rtd_bot.markup.message import Message
from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import JOINER, own_words
from rtd_bot.venues.base import NotSent, Overtaken, SendStatus, Window
from rtd_bot.venues.forum.engines.base import Forms
from rtd_bot.venues.forum.http.captcha import is_bot_check, stopped_by_check
from rtd_bot.venues.forum.http.client import Unavailable
from rtd_bot.venues.forum.read.live_thread import ThreadReader
from rtd_bot.venues.forum.write.forms import FormPage
from rtd_bot.venues.forum.write.length import written
from rtd_bot.venues.forum.write.member_session import Member
from rtd_bot.venues.forum.write.refusals import refusal

_AFTER_A_FAULT = 30
"""Seconds to leave a board that is failing."""
_TO_LOGIN = re.compile(r"[/?=]login\b|[?&]next=")


class Reply:
    def __init__(self, reader: ThreadReader, member: Member, message: Message) -> None:
        self.reader, self.member, self.message = reader, member, message
        self.board, self.web = reader.board, reader.board.web
        self.text, self.length = written(message.document, member.engine)

    def send(self) -> SendStatus:
        forms = self.member.engine.forms
        with _nothing_sent_yet():
            self.member.check()
            if not self.reader.engine:
                self.reader.identify()
            form_page = self._form(forms) if forms else None
            # After the form is open, so that the engine's own check takes over where this one ends.
            self._stop_if_overtaken()
        try:
            return self._submit(form_page) if form_page else self._call_api()
        except Unavailable as error:
            if error.arrived:
                raise BotError(f"The post may or may not have been made. {error}") from None
            raise NotSent(str(error), error.wait or _AFTER_A_FAULT) from None

    def _form(self, forms: Forms) -> FormPage:
        url = self.member.url_of(forms.reply, self.reader.address)
        form_page = self._open(url, forms)
        if self._needs_login(form_page) and self.board.log_in(self.reader.address):
            form_page = self._open(url, forms)
        if form_page.has_captcha:
            raise NotSent(stopped_by_check(form_page.answer.name))
        # A board that lets guests reply shows them the form as well.
        if form_page.reply_form is None or self._needs_login(form_page):
            raise self._refusal(
                form_page.reason or "it shows no reply form, as when a thread is locked"
            )
        if not self.web.trusts(form_page.action(form_page.reply_form)):
            raise NotSent(
                f"The reply form at {form_page.answer.name} leads to another host, so the bot did not use it."
            )
        return form_page

    def _open(self, url: str, forms: Forms) -> FormPage:
        return FormPage(self.web.get(url, robots=False), forms)

    def _needs_login(self, form_page: FormPage) -> bool:
        if form_page.forms.signed_in:
            return not form_page.signed_in
        return (
            form_page.reply_form is None
            or form_page.reply_form.select_one("[name=username]") is not None
        )

    def _since_last_read(self) -> list[Post]:
        """The posts that are new or have had a reply appended."""
        known = {post.id: post for post in self.reader.newest}
        thread = self.reader.look(Window(known=tuple(known), deep=False))
        return [
            post
            for post in thread.posts
            if post.id not in known or post.merges != known[post.id].merges
        ]

    def _stop_if_overtaken(self) -> None:
        if not self.reader.newest:
            return
        if any(post.author_id != self.member.login.id for post in self._since_last_read()):
            raise _overtaken()

    def _submit(self, form_page: FormPage) -> SendStatus:
        forms = form_page.forms
        assert form_page.reply_form is not None
        result = FormPage(
            form_page.submit(
                self.web, form_page.reply_form, {forms.message: self.text}, forms.submit
            ),
            forms,
        )
        status = result.answer.status
        if (
            result.target
            and re.search(forms.stored, result.target)
            and not _TO_LOGIN.search(result.target)
        ):
            return self._status_once_stored()
        if result.answer.location or not (
            result.reply_form or result.login_form or result.reason or status >= 400
        ):
            return self._after_unusual_answer(result)
        if result.has_captcha:
            raise NotSent(stopped_by_check(result.answer.name))
        if (
            result.reply_form
            and forms.last_post
            and result.field(forms.last_post) != form_page.field(forms.last_post)
        ):
            raise _overtaken()
        if result.login_form and not result.signed_in:
            raise _session_ended()
        if result.reason or status >= 400:
            raise self._refusal(
                result.reason or f"it answered with error {status}",
                status,
                on_text=bool(result.reply_form),
            )
        # A form that comes back with the text still in it has not been taken. A fresh one could mean anything.
        if self.message.marker in str(result.reply_form).replace(JOINER, ""):
            raise self._refusal("it showed the form again and gave no reason")
        return self._after_unusual_answer(result)

    def _after_unusual_answer(self, result: FormPage) -> SendStatus:
        """An answer that is not the engine's usual one: a board's own page of thanks, a refusal, its login page."""
        try:
            landing = (
                self._open(result.answer.location, result.forms)
                if result.answer.location
                else result
            )
            if self._find_in_thread():
                return "sent"
        except BotError:
            raise _unclear(result) from None
        if landing.login_form and not landing.signed_in:
            raise _session_ended()
        raise self._refusal(landing.reason) if landing.reason else _unclear(result)

    def _find_in_thread(self) -> Post | None:
        """The message in the thread, if it is there."""
        marked = self.message.marker in self.text.replace(JOINER, "").replace("\\", "")
        for post in reversed(self._since_last_read()):
            is_ours = (
                self.message.marker in _plain(post)
                if marked
                else post.author_id == self.member.login.id
            )
            if is_ours:
                return post
        return None

    def _status_once_stored(self) -> SendStatus:
        """The board has stored the post. Most say nothing of a need for approval, so look."""
        try:
            post = self._find_in_thread()
        except BotError:
            return "sent"
        self.member.amend(moderated=post is None)
        return "awaiting approval" if post is None or post.id in self.reader.unapproved else "sent"

    def _call_api(self) -> SendStatus:
        api, board = self.member.api, self.web.board
        assert api
        path, body = api.reply(self.reader.address.thread, self.text)
        answer = self.web.post(board + path, msgspec.json.encode(body), "application/json", board)
        status, reason = api.outcome(answer)
        if answer.status < 300 and status != "refused":
            self.member.amend(moderated=status == "awaiting approval")
            return status
        if answer.status < 400:
            raise BotError(
                f"The post may or may not have been made: {answer.name} gave no clear answer."
            )
        if not reason and is_bot_check(answer.text()):
            raise NotSent(stopped_by_check(answer.name))
        if answer.status in (401, 403):
            # The key may have been revoked, which is then the better reason to give.
            with _nothing_sent_yet():
                self.board.log_in(self.reader.address)
        reason = harmless(reason) or f"it answered with error {answer.status}"
        raise self._refusal(reason, answer.status, on_text=answer.status in (400, 422))

    def _refusal(self, reason: str, status: int = 200, *, on_text: bool = False) -> BotError:
        return refusal(
            reason, status, self.length, self.member.engine, self.reader.address, on_text=on_text
        )


@contextlib.contextmanager
def _nothing_sent_yet() -> Iterator[None]:
    try:
        yield
    except NotSent:
        raise
    except Unavailable as error:
        raise NotSent(str(error), error.wait or _AFTER_A_FAULT) from None
    except BotError as error:
        raise NotSent(error.cause).advising(*error.advice) from None


def _plain(post: Post) -> str:
    return own_words(post.spans).replace(JOINER, "")


def _session_ended() -> NotSent:
    return NotSent(
        "The bot's session ended as it was posting. It logs in again at its next try.", 1
    )


def _overtaken() -> Overtaken:
    return Overtaken("Somebody posted in the thread since the bot last read it.", 0)


def _unclear(result: FormPage) -> BotError:
    return BotError(
        f"The post may or may not have been made: {result.answer.name} gave no clear answer."
    )
