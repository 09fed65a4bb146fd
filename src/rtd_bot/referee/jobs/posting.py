"""What comes of a job, and how that reaches the table: pasted by the GM, or posted by the bot."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.markup.message import Message
from rtd_bot.markup.spans import Markup
from rtd_bot.markup.split import split
from rtd_bot.markup.write import write
from rtd_bot.model.notes import note
from rtd_bot.play.rounds import PostedBy
from rtd_bot.referee.outbox.length import fits_in_a_post
from rtd_bot.referee.outbox.queue import Outbox
from rtd_bot.referee.outbox.sender import Sender
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.report.wording import word

_PATIENCE = 150
"""Seconds for which a one-off command waits out a board's flood control."""
_MOST_DELAYS = 6


class JobResult(NamedTuple):
    messages: Sequence[Message] = ()
    notes: Sequence[str] = ()
    """For the GM, already worded."""
    queued: bool = False
    """The messages are the bot's to post, and must not be pasted."""
    still_drafting: bool = False
    """The job changed a draft that the GM is narrating in a file, so its text is not for the players yet."""


def result_of(update: Update, messages: Sequence[Message]) -> JobResult:
    return JobResult(messages, update.worded_notes(), queued=update.rounds.posted_by == "bot")


def who_posts(session: GameSession, post: bool, *, watch_may_come_later: bool) -> PostedBy:
    """The bot posts when asked to, and in a watched game, or the table would never hear of a job.

    With `watch_may_come_later` that holds even if `watch` is not running now, as where a scheduler starts it.
    """
    if post and not session.venue.can_send:
        how = (
            "Log in first, with `rtd-bot login SOURCE --user NAME`"
            if session.live
            else "Use the thread's address"
        )
        raise BotError(f"The bot cannot post to {session.venue.source}.").advising(
            f"{how}, or paste the result (see --copy).", "log in" if session.live else "paste"
        )
    if post:
        return "bot"
    stored = session.load() if session.live else None
    if stored and stored.watched and (watch_may_come_later or session.claim().is_watched_now()):
        return "bot"
    return "gm"


def as_posts(session: GameSession, message: Message, markup: Markup | None = None) -> list[str]:
    """A message as the GM would paste it: in the venue's markup, in parts that fit, each with its marker."""
    venue = session.venue
    parts = split(message.document, fits_in_a_post(venue, session.load()), message.marker)
    return [write(part, markup or venue.markup, venue.dialect) for part in parts]


def deliver(
    session: GameSession, tell: Callable[[str], None], sleep: Callable[[float], None] = time.sleep
) -> None:
    """Post what is queued, or leave it to a running `watch`."""
    store, game_file = session.stored()
    if not Outbox(game_file).unsent():
        return
    if store.is_watched_now():
        tell(word(note("watch_posts_this")))
        return
    waited, delays = 0.0, 0
    try:
        while delay := Sender(session).deliver(_PATIENCE):
            delays += 1
            if delay.wait is None or waited + delay.wait > _PATIENCE or delays > _MOST_DELAYS:
                raise BotError(delay.reason)
            tell(word(note("trying_again_soon", reason=delay.reason, seconds=round(delay.wait))))
            sleep(delay.wait)
            waited += delay.wait
    except BotError as error:
        raise BotError(
            f"{error} The post is kept, with all that led to it, so give no command again: "
            "`rtd-bot resolve SOURCE --post` sends it, and rolls nothing."
        ) from error
