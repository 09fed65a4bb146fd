"""Sends the outbox so that each message is posted exactly once, whatever fails and whenever the process dies."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs

from rtd_bot.errors import Advice, BotError
from rtd_bot.markup.message import Message
from rtd_bot.markup.split import split
from rtd_bot.referee.outbox.length import fits_in_a_post
from rtd_bot.referee.outbox.pace import ReceiptPace, as_one
from rtd_bot.referee.outbox.queue import Outbox
from rtd_bot.referee.session import GameSession
from rtd_bot.store.schema import OutboxItem
from rtd_bot.venues.base import Busy, NotSent, Overtaken, TooLong

log = logging.getLogger("rtd_bot")

_MOST_SETBACKS = 3
_WAIT_FOR_ANOTHER_PROCESS = 2


class Delay(NamedTuple):
    """Why the outbox is not empty. With no reason, there was more than the caller wanted sent at once, or receipts
    are being gathered."""

    cause: str
    wait: float | None
    """Seconds after which it is worth trying again. None if somebody has to do something first."""
    exact: bool = False
    """The server named that wait itself, so there is no need to back off further."""
    advice: Advice = Advice()

    @property
    def reason(self) -> str:
        return f"{self.cause} {self.advice.words}".strip()


class Sender:
    def __init__(self, session: GameSession, pace: ReceiptPace | None = None) -> None:
        """With no `pace`, receipts go out one by one, however long that takes."""
        self._session = session
        self._pace = pace
        self._venue = session.venue

    def deliver(
        self, wait: float = 0, *, urgent_only: bool = False, most: int = 1000
    ) -> Delay | None:
        """Send what is queued, results before receipts. The venue must have been read just before."""
        store, _ = self._session.stored()
        with store.sending(wait) as mine:
            if not mine:
                reason = "Another rtd-bot is posting for this game, and will post this too."
                return Delay(reason, _WAIT_FOR_ANOTHER_PROCESS)
            setbacks = 0
            for _ in range(most):
                item = Outbox(self._session.stored()[1]).next_to_send(urgent_only)
                if item is None:
                    return None
                try:
                    delay = self._advance(item)
                except (Overtaken, TooLong) as refusal:
                    setbacks += 1
                    delay = (
                        Delay(str(refusal), self._venue.poll / 4)
                        if setbacks > _MOST_SETBACKS
                        else None
                    )
                if delay:
                    return delay
        return Delay("", 0)

    def _advance(self, item: OutboxItem) -> Delay | None:
        if item.state == "sending":
            return self._look_for(item)
        if not item.split:
            self._split(item, item.message.marker)
            return None
        if self._pace and item.message.receipt_for:
            return self._send_receipts(self._pace)
        return self._send(item)

    def _send_receipts(self, pace: ReceiptPace) -> Delay | None:
        _, game_file = self._session.stored()
        plan = pace.plan(Outbox(game_file).mere_receipts())
        if plan.drop:
            with _editing_outbox(self._session) as outbox:
                for receipt in plan.drop:
                    outbox.discard(receipt.marker)
            return None
        if not plan.send:
            return Delay("", plan.wait)
        message, count = plan.send[0], 1
        if len(plan.send) > 1:
            message, count = as_one(plan.send, fits_in_a_post(self._venue, game_file))
        first = Outbox(game_file).find(message.marker)
        assert first
        return self._send(structs.replace(first, message=message), included=plan.send[1:count])

    def _send(self, item: OutboxItem, included: Sequence[Message] = ()) -> Delay | None:
        """`included` are other receipts, whose words this one carries."""
        session, marker = self._session, item.message.marker
        # The venue itself sees that a receipt is not posted twice, so a receipt need not wait for the disk.
        if item.kind != "receipt":
            with _editing_outbox(session) as outbox:
                if not outbox.begin_sending(marker, session.now()):
                    return None
        try:
            status = self._venue.send(item.message)
        except (NotSent, Busy) as refusal:
            return self._refused(item, refusal)
        except BotError as error:
            with _editing_outbox(session) as outbox:
                outbox.leave_in_doubt(marker, session.now())
            return Delay(
                f"{error} It may have been posted all the same, so the bot looks first.",
                self._venue.settle,
            )

        with _editing_outbox(session) as outbox:
            if status == "sent":
                outbox.mark_sent(marker)
            else:
                outbox.await_approval(marker)
            for receipt in included:
                outbox.discard(receipt.marker)
        if item.kind not in ("receipt", "note", "announcement"):
            done = "Posted" if status == "sent" else "A moderator has to approve"
            log.info("%s: %s %s.", session.title, done, describe(item))
        return None

    def _refused(self, item: OutboxItem, refusal: NotSent | Busy) -> Delay:
        """Raises the refusal again if its cause has been mended, so that the next attempt can follow at once."""
        wait = refusal.wait if isinstance(refusal, NotSent) else _WAIT_FOR_ANOTHER_PROCESS
        hopeless = wait is None and not isinstance(refusal, Overtaken | TooLong)
        with self._session.edit() as game_file:
            if hopeless and item.kind == "receipt":
                # What a receipt says is in the result too.
                Outbox(game_file).discard(item.message.marker)
            else:
                Outbox(game_file).queue_again(item.message.marker)
            spare_marker = game_file.game.draw_marker() if isinstance(refusal, TooLong) else ""
        if isinstance(refusal, TooLong):
            self._split_again(item, spare_marker)
            raise refusal
        if isinstance(refusal, Overtaken):
            self._session.refresh(deep=False)
            raise refusal
        return Delay(refusal.cause, wait, self._venue.exact_waits, refusal.advice)

    def _look_for(self, item: OutboxItem) -> Delay | None:
        """A message in doubt: wait until it would have shown up, read the venue, and queue it if it is absent."""
        session, due = self._session, item.tried + self._venue.settle
        if item.tried > session.now():
            # The clock was set back, and the wait must not last as long as that jump.
            with _editing_outbox(session) as outbox:
                outbox.leave_in_doubt(item.message.marker, session.now())
            return None
        if session.now() < due:
            return Delay(
                f"Waiting to see whether {describe(item)} was posted.", due - session.now()
            )
        if not due <= session.read_at <= session.now() or session.read_at <= item.tried:
            session.refresh()
        if session.read_at < due:
            return Delay(
                "Another rtd-bot is reading this game, and will settle it.",
                _WAIT_FOR_ANOTHER_PROCESS,
            )
        with _editing_outbox(session) as outbox:
            if outbox.find(item.message.marker) is None:
                return None
            if session.may_hide_own_posts and not item.message.direct_to and item.kind != "receipt":
                cause = f"The bot cannot see whether {describe(item)} was posted."
                words = (
                    "Look, and then run `rtd-bot outbox SOURCE` with --mark-sent or --send-again."
                )
                return Delay(cause, None, advice=Advice(words, "say whether it arrived"))
            outbox.queue_again(item.message.marker)
        return None

    def _split_again(self, item: OutboxItem, spare_marker: str) -> None:
        """A first part that is too long has the whole message cut anew. A later one becomes a message of its own."""
        self._split(item, item.message_id if item.whole else spare_marker)

    def _split(self, item: OutboxItem, message_id: str) -> None:
        message = item.message
        whole = item.whole or message.document
        fits = fits_in_a_post(self._venue, self._session.load())
        documents = split(whole, fits, message_id, self._venue.capabilities.shows_markers)
        later = structs.replace(message, mentions=(), picture=b"")
        parts = [
            structs.replace(message if n == 1 else later, marker=f"{message_id}-{n}", document=part)
            for n, part in enumerate(documents, 1)
        ]
        with _editing_outbox(self._session) as outbox:
            outbox.replace_with_parts(
                message.marker, parts, whole if message_id == item.message_id else None
            )


def settle(session: GameSession, *, sent: bool) -> None:
    """Take the GM's word on whether the first message that is stuck was posted."""
    with _sending(session):
        if not sent:
            session.refresh()  # It may have shown up since the GM looked.
        with _editing_outbox(session) as outbox:
            stuck = [
                item for item in outbox.items if item.state in ("sending", "awaiting approval")
            ]
            if sent:
                stuck += outbox.unsent()  # The GM may have pasted one that the bot could not post.
            if not stuck:
                raise BotError("No post of this game is in doubt, so nothing was changed.")
            if sent:
                outbox.mark_sent(stuck[0].message.marker)
            else:
                outbox.queue_again(stuck[0].message.marker)


def withdraw(session: GameSession) -> bool:
    """Leave the next message for the GM to paste. Tells whether one was still queued."""
    with _sending(session), _editing_outbox(session) as outbox:
        return outbox.withdraw()


def describe(item: OutboxItem) -> str:
    title = item.message.document.title
    article = "an" if item.kind[0] in "aeiou" else "a"
    name = f"“{title}”" if title else f"{article} {item.kind}"
    return f"{name} in private" if item.message.direct_to else name


@contextmanager
def _sending(session: GameSession) -> Iterator[None]:
    store, _ = session.stored()
    with store.sending(60) as mine:
        if not mine:
            raise BotError(
                "Another rtd-bot is posting for this game. Try again when it has finished."
            )
        yield


@contextmanager
def _editing_outbox(session: GameSession) -> Iterator[Outbox]:
    with session.edit() as game_file:
        yield Outbox(game_file)
