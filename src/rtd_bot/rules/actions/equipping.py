"""Wielding or wearing an item, and putting it away."""

from rtd_bot.model.consequences import Equipped, Unequipped
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Slot
from rtd_bot.rules.actions.amounts import keep_number_in_name, means_everything
from rtd_bot.rules.actions.base import (
    ActionHandler,
    NotCarried,
    acted_on,
    check_usable,
    find_carried,
)
from rtd_bot.rules.refusal import Needless, Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import equip, unequip, why_unusable

_POINTS_BACK = frozenset({"it", "them", "both", "them both", "these", "those"})


class _EquipmentChange(ActionHandler):
    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        keep_number_in_name(act, act.actor.items)

    def slot(self, game: RoundContext, act: DeclaredAction) -> Slot:
        return "free" if game.settings.free_equip else "simple"

    def failure(self, act: DeclaredAction) -> Note:
        return note("fumbles_with", who=act.actor.name, what=acted_on(act))


class Equip(_EquipmentChange):
    verb = "equip"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        if means_everything(act.action):
            _bind_all(act, _still_to_equip(game, act.actor))
            return
        if items := _just_come_by(game, act):
            _bind_all(act, items)
            return
        item = find_carried(act)
        check_usable(game, act.actor, item)
        if item in act.actor.equipped:
            refusal = Refused if act.action.tagged else Needless
            raise refusal(note("equipped_already", item=item))
        act.amounts = {item: 1}

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        for item in act.amounts:
            displaced = tuple(equip(game, act.actor, item))
            game.log.say(
                Equipped(
                    who=act.actor.name,
                    item=item,
                    displaced=displaced,
                    rolled=act.slot == "standard",
                )
            )


class Unequip(_EquipmentChange):
    verb = "unequip"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        if means_everything(act.action):
            _bind_all(act, list(act.actor.equipped))
            return
        item = find_carried(act)
        if item not in act.actor.equipped:
            raise Refused(note("not_equipped", item=item))
        act.amounts = {item: 1}

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        for item in act.amounts:
            unequip(act.actor, item)
            game.log.say(Unequipped(who=act.actor.name, item=item))


def _bind_all(act: DeclaredAction, items: list[str]) -> None:
    if not items:
        raise NotCarried(note("has_nothing_to", who=act.actor.name, verb=act.verb))
    act.amounts = dict.fromkeys(items, 1)


def _just_come_by(game: RoundContext, act: DeclaredAction) -> list[str]:
    """What "equip them" puts on: the gear that the actor has bought or taken earlier in the turn."""
    if fold(act.action.object) not in _POINTS_BACK or game.first_edition:
        return []
    earlier = [each for each in game.declared.get(act.actor.name, ()) if each.nth < act.nth]
    got = {item for each in earlier if each.verb in ("buy", "take") for item in each.amounts}
    return [item for item in _still_to_equip(game, act.actor) if item in got]


def _still_to_equip(game: RoundContext, who: Character) -> list[str]:
    """What "everything" puts on: each item with a bonus or a slot, unless its slot is taken."""
    taken = {game.item(name).slot for name in who.equipped}
    chosen = []
    for name in dict.fromkeys(who.items):
        item = game.item(name)
        has_a_place = item.slot not in taken if item.slot else bool(item.stats or item.rolls)
        if has_a_place and name not in who.equipped and not why_unusable(game, who, name):
            chosen.append(name)
            taken.add(item.slot)
    return chosen
