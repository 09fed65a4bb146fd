"""Picking up items and money, which several may reach for at once."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rtd_bot.model.consequences import Took
from rtd_bot.model.name_matching import How, fold, match
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.actions.amounts import (
    MOST_AT_ONCE,
    keep_number_in_name,
    means_everything,
    wanted,
)
from rtd_bot.rules.actions.base import (
    ActionHandler,
    acted_on,
)
from rtd_bot.rules.actions.scrambles import in_order_served
from rtd_bot.rules.economy import counters, money
from rtd_bot.rules.economy.ways import all_keys
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import hand_out
from rtd_bot.rules.world.name_index import MOST_LISTED, one_of


def _within_reach(game: RoundContext, who: Character) -> Mapping[str, int]:
    room = game.room_of(who)
    return money.with_money(game, room, game.lying_in(room))


def _money_reached_for(game: RoundContext, act: DeclaredAction) -> counters.CounterKind | None:
    room = game.room_of(act.actor)
    kind = money.money_meant(game, act.action.object, game.lying_in(room))
    return kind if kind and counters.balance(room, kind) else None


def _held_by_another(game: RoundContext, act: DeclaredAction) -> tuple[Character, str] | None:
    """The other player who has what the action reaches for, and that item.

    A key is one of a kind. But "take a rope" may mean one that the GM has narrated, so any other
    item must be named in a tag, and be in the room. The GM's NPCs may always try to steal.
    """
    is_the_gms = act.actor.player is None and not act.written.actor
    if game.first_edition or is_the_gms:
        return None
    holders = game.remember("key holders", lambda: _key_holders(game))
    if act.action.tagged:
        room = act.actor.room
        holders = holders | game.remember(("holders", room), lambda: _holders_in(game, room))
    found = match(act.action.object, holders)
    if found.how > How.WORD:
        return None
    who, item = holders[found.names[0]], found.names[0]
    return (who, item) if who.player and who is not act.actor and item in who.items else None


def _key_holders(game: RoundContext) -> dict[str, Character]:
    keys = set(map(fold, all_keys(game.state)))
    return {item: who for item, who in _holders(game.players()).items() if fold(item) in keys}


def _holders_in(game: RoundContext, room: str) -> dict[str, Character]:
    """An NPC goes ahead of a player, since to take the trader's pie is an effort."""
    npcs = (who for who in game.characters if who.player is None and who.room == room)
    return _holders(game.players_in(room)) | _holders(npcs)


def _holders(characters: Iterable[Character]) -> dict[str, Character]:
    standing = (who for who in characters if who.state == "standing")
    held = ((item, who) for who in standing for item in who.items)
    return {item: who for item, who in held if not (who.player and who.hides(item))}


class Take(ActionHandler):
    verb = "take"

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """Taking what the room does not list is an ordinary effort."""
        lying = _within_reach(game, act.actor)
        keep_number_in_name(act, lying)
        action = act.action
        is_listed = bool(lying if means_everything(action) else match(action.object, lying).names)
        if kind := _money_reached_for(game, act):
            amount = "all" if money.names_no_sum(action) else action.amount
            act.action = replace(action, object=kind.name, amount=amount)
        elif not is_listed and not _held_by_another(game, act):
            effort = (
                replace(action, target="", tool="").as_tag()
                if action.amount != 1
                else f"take {action.object}"
            )
            act.action = replace(
                action, verb="do", object=effort.rstrip(), target="", declared=None
            )

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        lying = _within_reach(game, act.actor)
        if not means_everything(act.action):
            act.item = one_of(act.action.object, lying)
        if act.item is None and (held := _held_by_another(game, act)):
            raise Refused(note("another_player_has_it", who=held[0].name, item=held[1]))
        if not lying or (act.action.object and act.item is None):
            raise Refused(note("no_longer_there", words=act.action.object))
        kind = _money_reached_for(game, act)
        act.amounts = wanted(act, lying, most=counters.HIGHEST if kind else MOST_AT_ONCE)
        act.money = money.money_among(game, game.room_of(act.actor), act.amounts)
        if act.item and act.amounts[act.item] > (there := lying[act.item]):
            act.amounts[act.item] = there
            act.advice.append(note("fewer_lie_there", item=act.item, there=there))
        if kind and act.amounts[kind.name] > counters.space(act.actor, kind):
            counters.check_has_space(act.actor, kind, 1)
            act.amounts[kind.name] = counters.space(act.actor, kind)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        game.claims.append(act)
        game.later(lambda: _share_out(game))

    def failure(self, act: DeclaredAction) -> Note:
        return note("still_lying_there", what=acted_on(act), several=len(act.amounts) > 1)

    def summary(self, act: DeclaredAction) -> Note:
        if act.came_short:
            return note("reaches_for", what=acted_on(act))
        return super().summary(act)


def _share_out(game: RoundContext) -> None:
    """Settle all who reached for something in this phase."""
    claims: dict[tuple[str, str], list[DeclaredAction]] = {}
    for act in game.claims:
        for item in act.amounts:
            claims.setdefault((act.actor.room, item), []).append(act)
    game.claims = []
    for (room, item), rivals in claims.items():
        place = game.state.rooms[room]
        if kind := money.as_money(game, place, item):
            shares = _share_money(game, place, kind, rivals)
        else:
            shares = _share_item(game, place, item, rivals)
        _tell_shares(game, item, rivals, shares)


def _share_money(
    game: RoundContext, room: Room, kind: counters.CounterKind, claims: list[DeclaredAction]
) -> dict[DeclaredAction, int]:
    """What does not fit in a purse stays on the ground."""
    shares: dict[DeclaredAction, int] = {}
    for act in in_order_served(game, kind.name, claims, counters.balance(room, kind)):
        if left := counters.balance(room, kind):
            shares[act] = min(act.amounts[kind.name], left, counters.space(act.actor, kind))
            money.pay(game, room, kind, act.actor, shares[act])
    return shares


def _share_item(
    game: RoundContext, room: Room, item: str, claims: list[DeclaredAction]
) -> dict[DeclaredAction, int]:
    left = room.items.count(item)
    shares: dict[DeclaredAction, int] = {}
    for act in in_order_served(game, item, claims, left):
        if left:
            shares[act] = min(act.amounts[item], left)
            left -= shares[act]
    hand_out(game, room, item, [(act.actor, amount) for act, amount in shares.items()])
    return shares


def _tell_shares(
    game: RoundContext, item: str, claims: list[DeclaredAction], shares: dict[DeclaredAction, int]
) -> None:
    def tell(who: Character, text: Note | Took) -> None:
        with game.log.under(who.name, secret=game.log.secret or not game.watched(who)):
            game.log.say(text)

    for act, amount in shares.items():
        tell(
            act.actor, Took(who=act.actor.name, item=item, amount=amount, wanted=act.amounts[item])
        )
    winners: list[Name] = [act.actor.name for act in shares]
    if len(winners) > MOST_LISTED:
        winners[MOST_LISTED - 1 :] = [note("other_takers", count=len(winners) - MOST_LISTED + 1)]
    for act in claims:
        act.came_short |= shares.get(act, 0) < act.amounts[item]
        if act not in shares:
            tell(act.actor, note("others_got_there_first", winners=winners, item=item))
