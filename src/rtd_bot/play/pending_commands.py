"""Finds what the referee has yet to act on in the open round: control commands, and the result appearing."""

from collections.abc import Iterator
from typing import NamedTuple

from rtd_bot.model.orders import Order, Role
from rtd_bot.model.state import State
from rtd_bot.model.statements import Command
from rtd_bot.play import command_log, lifecycle
from rtd_bot.play.lifecycle import Trigger
from rtd_bot.play.open_round import derive, is_action, order_for, orders_of
from rtd_bot.play.saved_game import SavedGame
from rtd_bot.play.segments import Segment, open_segments
from rtd_bot.rules import set_up
from rtd_bot.rules.authority import role_of, why_forbidden

_CHANGE_AUTHORITY = ("promote", "demote", "setting", "ban", "unban")


class InboxPlace(NamedTuple):
    """A point in the inbox."""

    entry_index: int
    offset: int


class PendingCommand(NamedTuple):
    """A command that runs once, and has had no attempt yet."""

    entry_index: int
    segment: Segment
    start: int
    end: int
    command: Command
    role: Role
    """Its author's, where it was written."""
    allowed: bool

    @property
    def place(self) -> InboxPlace:
        return InboxPlace(self.entry_index, self.start)

    @property
    def resolves(self) -> bool:
        return self.allowed and self.command.verb == "resolve"

    @property
    def resolves_anyway(self) -> bool:
        words = [*self.command.subjects, *(detail.text for detail in self.command.details)]
        return self.resolves and [word.casefold().strip(" .!") for word in words] == ["anyway"]


class Publication(NamedTuple):
    """The post by which the last result counts as published."""

    place: InboxPlace
    trigger: Trigger


def everything_pending(game: SavedGame) -> Iterator[PendingCommand | Publication]:
    """In the order written. Acting on one changes the game, so only the first is sure to stand."""
    earlier = list(game.carried)
    state = set_up(game.state, earlier) if any(map(_changes_authority, earlier)) else game.state
    for index, entry in enumerate(game.inbox):
        attempts = (
            command_log.attempts(entry, drafted=game.drafted) if entry.played < entry.size else {}
        )
        account = entry.post.author_id
        for segment in open_segments(entry):
            if entry.origin != "console" and account in state.banned and account not in state.gms:
                continue
            if trigger := _publishing_trigger(game, segment, state):
                yield Publication(InboxPlace(index, segment.start), trigger)
            written: list[Order] = []
            for start, end, command in segment.items():
                if not isinstance(command, Command) or start in attempts:
                    continue
                order = order_for(segment, command)
                written.append(order)
                if _changes_authority(order) and why_forbidden(state, order) is None:
                    state = set_up(game.state, (*earlier, *written))
                if _runs_once(game, state, order, command):
                    allowed = why_forbidden(state, order) is None
                    yield PendingCommand(
                        index, segment, start, end, command, role_of(state, order), allowed
                    )
            earlier += orders_of(game, segment)


def pending_commands(game: SavedGame) -> Iterator[PendingCommand]:
    return (each for each in everything_pending(game) if isinstance(each, PendingCommand))


def another_resolve_follows(game: SavedGame, resolve: PendingCommand) -> bool:
    return any(each.resolves and each.place > resolve.place for each in pending_commands(game))


def play_goes_on_after(game: SavedGame, resolve: PendingCommand) -> bool:
    """Whether the open round goes on past a `resolve`, with another of them or with an action."""
    if another_resolve_follows(game, resolve):
        return True
    actions_before = sum(map(is_action, derive(game, resolve.entry_index, resolve.end).orders))
    return sum(map(is_action, derive(game).orders)) > actions_before


def _runs_once(game: SavedGame, state: State, order: Order, command: Command) -> bool:
    if command.verb in command_log.DRAFT_VERBS:
        return game.drafted and why_forbidden(state, order) is None
    return command_log.is_once(command)


def _publishing_trigger(game: SavedGame, segment: Segment, state: State) -> Trigger | None:
    entry, author = segment.entry, segment.entry.post.author_id
    if (
        not lifecycle.awaits_result(game.stage)
        or entry.private
        or author not in (*state.gms, game.own)
    ):
        return None
    if markers := segment.markers:
        return "appear" if game.marker in markers else None
    if author not in state.gms or not lifecycle.allows(game.stage, "talk over"):
        return None
    starts_a_post = segment.start == 0 or segment.start in entry.post.merges
    # A post that a moderator let through among those of the last round was written before the roll.
    follows_the_roll = segment.start >= entry.late
    return (
        "talk over" if starts_a_post and follows_the_roll and segment.reading().has_words else None
    )


def _changes_authority(order: Order) -> bool:
    return isinstance(order.what, Command) and order.what.verb in _CHANGE_AUTHORITY
