"""Commands about items."""

import re

from msgspec.structs import replace

from rtd_bot.model.items import Item
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Detail
from rtd_bot.rules.abilities.details import ABILITY, redefined, split_ability
from rtd_bot.rules.commands.arguments import (
    BONUSES,
    FLAG,
    NATURAL,
    TEXT,
    Details,
    Shape,
    key_of,
    within,
)
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.commands.item_lists import item_names, looks_like_several
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.sums import book_sums, check_can_hold, check_has, split_sums
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world import inventory
from rtd_bot.rules.world.name_index import one_of
from rtd_bot.rules.world.secrets import is_secret_order, note_secrecy

_ITEM: Shape = {
    **ABILITY,
    **BONUSES,
    **dict.fromkeys(("heals", "restores"), NATURAL),
    "consumable": FLAG,
    **dict.fromkeys(("slot", "cures"), TEXT),
}
_RESTORES_A_COUNTER = re.compile(r"(?i)restores?[\s:=]+\+?[\d,]+\s*(?P<counter>[^\d\s,].*)")


@command(
    "items",
    "[gm item Rusty Sword: attack +3, attack roll +1, slot hand]",
    "[gm item Healing Potion: heals 20, consumable]",
    "[gm item Fang: piercing, inflicts Poisoned, rd 4, 3 rounds, damage 2]",
    "[gm item Bomb: strikes, power 20, hits all, consumable]",
    "[gm item Torch: light 2/2]",
    "[gm item Bread: food]",
    "[gm item Trout: food, raw, good]",
)
def item(call: Call) -> None:
    """Define an item, or add to its definition. It may also have `restores 5` (PP) or `restores 5 Mana` (a counter),
    `cures` (an effect), `needs` (the material for its repair) and the details of any [ability](abilities.md). Food may
    be `raw`, and `good` or `bad`."""
    names = [proper_name(subject) for subject in call.subjects()]
    game = call.game
    shape = dict(_ITEM)
    for plugin in game.all_plugins:
        shape |= plugin.item_details()
    own, ability = split_ability(call, call.command.details, shape)
    own, gains = _split_counter_gains(game, own)
    details = Details(own, shape)
    for name in names:
        old = redefined(game.item(name), ability)
        all_gains = old.counter_gains | gains
        new = replace(
            old,
            counter_gains={counter: amount for counter, amount in all_gains.items() if amount},
            rolls=old.rolls | details.rolls(),
            stats=old.stats | details.stats(),
            slot=fold(details.texts.get("slot", old.slot)),
            cures=details.texts.get("cures", old.cures),
            consumable=old.consumable or "consumable" in details.flags,
            secret=is_secret_order(game, call.order)
            and (old.secret or fold(name) not in game.state.items),
            **details.only("heals", "restores"),
        )
        for plugin in game.all_plugins:
            new = plugin.define_item(new, details)
        game.state.items[fold(name)] = new
        if ability.keys() & {"cost", "counter_costs"} and _cost_looks_like_a_price(game, new):
            call.advise(note("item_cost_is_no_price", item=name))


def _split_counter_gains(
    game: RoundContext, details: list[Detail]
) -> tuple[list[Detail], dict[str, int]]:
    """Take out each detail such as `restores 5 Mana`."""
    rest, gains = [], {}
    for detail in details:
        found = _RESTORES_A_COUNTER.fullmatch(detail.text)
        # "Restores 5 HP" has been put into the usual words by now.
        if not found or key_of(detail, _ITEM) in _ITEM:
            rest.append(detail)
        elif kind := counters.find(game, found["counter"]):
            gains[kind.name] = within(detail.numbers[0], NATURAL, "restores")
        else:
            raise Refused(note("restores_unknown_counter", counter=proper_name(found["counter"])))
    return rest, gains


def _cost_looks_like_a_price(game: RoundContext, item: Item) -> bool:
    is_money = any(kind.name in item.counter_costs for kind in counters.currencies(game))
    return is_money or not (item.is_rolled or item.is_remedy)


def _held(holder: Character | Room, phrases: list[str]) -> list[str]:
    """The full name of an item for each phrase. No copy is named twice."""
    left, found = list(holder.items), []
    for phrase in phrases:
        name = one_of(phrase, left)
        if name is None:
            raise Refused(note("has_no_such", who=holder.name, phrase=phrase))
        left.remove(name)
        found.append(name)
    return found


@command("items", "[gm give Caesar: Rusty Sword, Rope]", "[gm give Crypt: Bread x3]")
def give(call: Call) -> None:
    """Give items or money to characters, or leave them in a room. An item that is not defined is a plain one."""
    game, holders = call.game, call.holders()
    sums, texts = split_sums(game, call.texts())
    names = [game.item(name).name for name in item_names(call, texts)]
    check_can_hold(holders, sums)
    for name in filter(looks_like_several, dict.fromkeys(names)):
        call.advise(note("several_taken_for_one", name=name, example="Arrow x3"))
    for holder in holders:
        book_sums(game, holder, sums)
        spelled = {fold(name): name for name in holder.items}
        holder.items += tuple(spelled.setdefault(fold(name), name) for name in names)
        if names and isinstance(holder, Character) and holder.player is not None:
            game.log.say(note("gains_items", who=holder.name, items=names))
        elif isinstance(holder, Character):
            for name in dict.fromkeys(names):
                note_secrecy(game, call.order, holder, name)


@command("items", "[gm take Caesar: Rope]")
def take(call: Call) -> None:
    """Take items or money from characters or a room, and out of the game."""
    sums, texts = split_sums(call.game, call.texts())
    phrases = item_names(call, texts)
    check_has(call.holders(), sums)
    held = [(holder, _held(holder, phrases)) for holder in call.holders()]
    for holder, names in held:
        book_sums(call.game, holder, sums, sign=-1)
        for name in names:
            inventory.remove_item(call.game, holder, name)
        if names and isinstance(holder, Character) and holder.player is not None:
            call.game.log.say(note("loses_items", who=holder.name, items=names))


@command("items", "[gm equip Caesar: Rusty Sword]")
def equip(call: Call) -> None:
    """Equip what a character carries, without spending an action."""
    held = [(who, _held(who, call.texts())) for who in call.characters()]
    for who, names in held:
        for name in names:
            inventory.equip(call.game, who, name)


@command("items", "[gm unequip Caesar: Rusty Sword]")
def unequip(call: Call) -> None:
    """Put equipment away again."""
    held = [(who, _held(who, call.texts())) for who in call.characters()]
    for who, names in held:
        for name in names:
            inventory.unequip(who, name)
