"""A form says what its page was drawn from, so that a page that has gone stale can do no harm."""

from typing import NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.referee.session import Update
from rtd_bot.referee.views import fingerprints, late_posts

_MOVED_ON = "The game had moved on since that page was drawn, so nothing was done. This is how it stands now."
_PUBLISHED = "Round {round} is published already, so nothing was done. The next is open."
_NEW_ACTIONS = "A player's action has just come in or changed, so nothing was rolled. Look it over, and roll again."
_LATE_POSTS = (
    "A player has just posted or edited, so nothing was done. "
    "Take that into the round, or leave it and press again."
)


class Stale(BotError):
    """The page was drawn for a game that has since moved on."""


class DrawnFrom(NamedTuple):
    """The fingerprints of the game as a page showed it."""

    phase: str
    actions: str | None = None
    """Only the button that rolls the open round sends this."""
    late: str | None = None
    """Only the buttons that copy or publish a draft, or take late posts into it, send this."""

    def check(self, update: Update) -> None:
        if fingerprints.was_published_since(self.phase, update):
            raise Stale(_PUBLISHED.format(round=update.game.state.round))
        if fingerprints.phase(update) != self.phase:
            raise Stale(_MOVED_ON)
        if self.actions is not None and fingerprints.actions(update) != self.actions:
            raise Stale(_NEW_ACTIONS)
        if self.late is not None and late_posts.fingerprint(update) != self.late:
            raise Stale(_LATE_POSTS)
