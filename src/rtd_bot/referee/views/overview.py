"""Where a game stands, in the few facts that every page shows."""

from typing import NamedTuple

from rtd_bot.model.state import State
from rtd_bot.play.open_round import state_now
from rtd_bot.referee.session import Update
from rtd_bot.referee.views import fingerprints
from rtd_bot.referee.views.name_suggestions import NameSuggestions, name_suggestions
from rtd_bot.rules.registry import PLUGINS
from rtd_bot.rules.round.applications import queue
from rtd_bot.rules.round.context import RoundContext


class Overview(NamedTuple):
    title: str
    rules: str
    """The rule set, as the setting names it: `roll to dodge`."""
    last_round: int
    """The number of the last round that was rolled."""
    drafted: bool
    """That round is not published yet."""
    undone: bool
    """The open round was taken back."""
    paused: bool
    marker: str
    """Names the last result."""
    applicants: tuple[str, ...]
    """The waitlist, first come first."""
    names: NameSuggestions
    phase: str
    pulse: str


def overview(update: Update) -> Overview:
    game, state = update.game, current_state(update)
    return Overview(
        title=state.title,
        rules=state.settings.rules,
        last_round=game.state.round,
        drafted=game.drafted,
        undone=game.stage == "undone",
        paused=state.paused,
        marker=game.draft_id,
        applicants=tuple(who.name for who in queue(RoundContext(state, PLUGINS))),
        names=name_suggestions(state),
        phase=fingerprints.phase(update),
        pulse=fingerprints.pulse(update),
    )


def current_state(update: Update) -> State:
    """The world as the GM knows it: with the open round's set-up, and with its secrets."""
    return state_now(update.game)
