"""The open round: each post beside how it was read, under the character whose player wrote it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from rtd_bot.model.events import (
    Acted,
    Attendance,
    Event,
    Hinted,
    Judging,
    NotCounted,
    Notice,
    Ruling,
)
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character, State
from rtd_bot.model.statements import Command
from rtd_bot.play.open_round import derive
from rtd_bot.play.saved_game import SavedGame
from rtd_bot.referee.jobs.second_thoughts import can_be_removed
from rtd_bot.referee.session import Update
from rtd_bot.referee.views import fingerprints
from rtd_bot.referee.views.characters import ExtraView, Gauge, extras, hit_points, resources
from rtd_bot.referee.views.judging import JudgingView, judging_view
from rtd_bot.referee.views.likely_orders import LikelyOrder, likely_orders
from rtd_bot.referee.views.post_readings import NOBODY, PostReading, by_character, post_readings
from rtd_bot.referee.views.rolled_round import GivenCommand
from rtd_bot.referee.views.rulings import Rulings, RulingView
from rtd_bot.report.sections import attendance
from rtd_bot.rules import preview
from rtd_bot.rules.abilities.sides import owner_of
from rtd_bot.rules.registry import PLUGINS
from rtd_bot.rules.roll_to_dodge.settings import RollToDodgeSettings
from rtd_bot.rules.round.context import RoundContext

_Answer: TypeAlias = Acted | Ruling | Hinted | NotCounted | Notice
"""The events that say how something in a post was read."""
_Own = TypeVar("_Own", Acted, Judging)


class CharacterCard(NamedTuple):
    """All that the open round holds for one character."""

    who: Character
    hp: Gauge | None
    resources: list[str]
    posts: list[PostReading]
    ordered: list[Event | RulingView]
    """The actions and rulings that answer no post of its player's: the GM's orders, and what an NPC does by itself."""
    order_words: str
    """The GM's order, as it was given."""
    left_out: list[Event]
    """Hints and uncounted words that stand beside none of its posts."""
    judging: JudgingView
    likely_orders: list[LikelyOrder]
    attacks_by_default: bool
    follows: str
    """The name of the character whose companion it is, if it has no order."""


class OpenRoundView(NamedTuple):
    players: list[CharacterCard]
    npcs: list[CharacterCard]
    """Those who are in a room with a player, or who act."""
    extras: list[ExtraView]
    other_posts: list[PostReading]
    """The posts of the GM and of onlookers, less the results that were pasted."""
    notices: list[Notice]
    """Those that answer no post here."""
    attendance: Attendance
    """Its `posted` holds every missing character whose player has posted, whatever they wrote."""
    commands: list[GivenCommand]
    """Those given in private."""
    actions_fingerprint: str


def open_round_view(update: Update) -> OpenRoundView:
    opened = derive(update.game)
    state, events = preview(update.game.state, opened.orders)
    posts_by_name = by_character(state, post_readings(update.game, opened, events))
    rulings, context = Rulings(state, events, rolled=False), RoundContext(state, PLUGINS)
    unplaced = _place_events(rulings, posts_by_name)
    orders_given, others = _orders_given(opened.orders), posts_by_name.get(NOBODY, [])

    living = [who for who in state.characters.values() if who.state != "slain"]
    players = [who for who in living if who.player]
    occupied = _rooms_of_players(state)
    busy = {event.actor for event in events if isinstance(event, Acted | Judging)}
    npcs = [who for who in living if not who.player and (who.room in occupied or who.name in busy)]

    def card(who: Character) -> CharacterCard:
        acted = _events_of(who, events, Acted)
        judgings = _events_of(who, events, Judging)
        own = [each for each in unplaced if not isinstance(each, Notice) and each.actor == who.name]
        owner = owner_of(state, who)
        return CharacterCard(
            who=who,
            hp=hit_points(state, who),
            resources=resources(context, who),
            posts=posts_by_name.get(who.name, []),
            ordered=[rulings.as_shown(event) for event in own if isinstance(event, Acted | Ruling)],
            order_words=orders_given.get(who.name, ""),
            left_out=[event for event in own if isinstance(event, Hinted | NotCounted)],
            judging=judging_view(state, who, judgings),
            likely_orders=likely_orders(state, who, acted),
            attacks_by_default=not acted and who.room in occupied and _picks_fights(state, who),
            follows=owner.name if owner and not acted else "",
        )

    return OpenRoundView(
        players=[card(who) for who in players],
        npcs=[card(who) for who in npcs],
        extras=extras_in_view(state),
        other_posts=[post for post in others if post.was_answered or not post.is_a_result],
        notices=[event for event in unplaced if isinstance(event, Notice)],
        attendance=_attendance(events, posts_by_name),
        commands=_private_commands(update.game, opened.orders),
        actions_fingerprint=fingerprints.actions(update),
    )


def extras_in_view(state: State) -> list[ExtraView]:
    """Those who are in a room with a player."""
    occupied = _rooms_of_players(state)
    return [extra for extra in extras(state) if extra.room in occupied]


def commands_waiting(update: Update) -> list[GivenCommand]:
    """Those given in private for the open round."""
    return _private_commands(update.game, derive(update.game).orders)


def _rooms_of_players(state: State) -> set[str]:
    return {who.room for who in state.characters.values() if who.player and who.state != "slain"}


def _events_of(who: Character, events: Sequence[Event], kind: type[_Own]) -> list[_Own]:
    return [event for event in events if isinstance(event, kind) and event.actor == who.name]


def _private_commands(game: SavedGame, orders: Sequence[Order]) -> list[GivenCommand]:
    removable = {entry.post.id for entry in game.inbox if can_be_removed(entry)}
    return [
        GivenCommand(order.what.text, order.post if order.post in removable else "")
        for order in orders
        if order.origin in ("console", "direct message") and isinstance(order.what, Command)
    ]


def _orders_given(orders: Sequence[Order]) -> dict[str, str]:
    """The words of the latest `act` for each name."""
    commands = (order.what for order in orders if isinstance(order.what, Command))
    return {name: each.rest for each in commands if each.verb == "act" for name in each.subjects}


def _place_events(rulings: Rulings, posts_by_name: dict[str, list[PostReading]]) -> list[_Answer]:
    """Put each event beside the post that it answers, and give the events that are left."""
    homes: dict[str, tuple[str, PostReading]] = {}
    for name, posts in posts_by_name.items():
        for post in posts:
            homes.setdefault(post.id, (name, post))
    unplaced: list[_Answer] = []
    for event in rulings.events:
        if not isinstance(event, _Answer):
            continue
        name, home = homes.get(event.post, (NOBODY, None))
        # What a GM's post orders is shown under the character that it orders.
        concerns_character = (
            not isinstance(event, Notice) and event.actor in rulings.state.characters
        )
        if home is None or (name == NOBODY and concerns_character):
            unplaced.append(event)
        else:
            home.events.append(rulings.as_shown(event))
    return unplaced


def _attendance(events: Sequence[Event], posts_by_name: dict[str, list[PostReading]]) -> Attendance:
    found = attendance(events)
    posted = [name for name in found.missing if name in found.posted or name in posts_by_name]
    return replace(found, posted=tuple(posted))


def _picks_fights(state: State, who: Character) -> bool:
    settings = state.settings
    hostiles_attack = (
        settings.has("roll to dodge") and RollToDodgeSettings.of(settings).hostiles == "attack"
    )
    return hostiles_attack and who.hostile and who.state == "standing"
