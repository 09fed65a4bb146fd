"""What an action is done `with`. The weapon that an attack names is the one that counts."""

from rtd_bot.model.items import Item
from rtd_bot.model.name_matching import head_word, match, words_of
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction

_SHORTEST_ENDING = 3


def carried_tool(game: RoundContext, who: Character, phrase: str) -> str | None:
    """The item that the phrase means, an equipped one first. In an open world, "the axe" finds a Greataxe."""
    carried = tuple(dict.fromkeys((*who.equipped, *who.items)))
    if names := match(phrase, carried).names:
        return names[0]
    words = words_of(phrase)
    if not (game.settings.open_world and len(words) == 1 and len(words[0]) >= _SHORTEST_ENDING):
        return None
    return next(
        (
            name
            for name in carried
            if words_of(name) and head_word(words_of(name)).endswith(words[0])
        ),
        None,
    )


def check_equipped(game: RoundContext, act: DeclaredAction, name: str) -> None:
    """An item that is not equipped adds nothing. In an attack, neither does the weapon that it stands in for."""
    actor, item = act.actor, game.item(name)
    if name in actor.equipped or is_drawn(game, act, name):
        return
    if act.verb == "attack" and game.settings.open_world:
        act.idle_weapon = _stood_in_for(game, actor, item.slot)
    if name not in actor.items:
        if act.idle_weapon:
            act.advice.append(
                note("weapon_not_carried", who=actor.name, item=name, idle=act.idle_weapon)
            )
    elif act.idle_weapon or item.stats or item.rolls:
        act.advice.append(note("tool_not_equipped", item=name, idle=act.idle_weapon))


def is_drawn(game: RoundContext, act: DeclaredAction, name: str) -> bool:
    """With `free_equip`, an attack equips the plain weapon that it names, if nothing must make way."""
    actor, item, settings = act.actor, game.item(name), game.settings
    if act.verb != "attack" or not (settings.free_equip and settings.open_world):
        return False
    if game.first_edition or name not in actor.items or name in actor.equipped:
        return False
    slot_is_taken = item.slot and any(game.item(each).slot == item.slot for each in actor.equipped)
    if slot_is_taken or _stood_in_for(game, actor, item.slot):
        return False
    return is_weapon(game, name) and not has_details(item)


def is_weapon(game: RoundContext, name: str) -> bool:
    item = game.item(name)
    return (
        item.stats.get("attack", 0) > 0
        or "attack" in item.rolls
        or item.kind == "strikes"
        or item.piercing
        or item.inflicts is not None
    )


def has_details(item: Item) -> bool:
    """Beyond the bonuses, `piercing` and `inflicts`, which every equipped item lends to an attack."""
    return bool(item.kind or item.hits_all or item.is_limited or item.grants or item.summons)


def _stood_in_for(game: RoundContext, who: Character, slot: str) -> str | None:
    """The equipped weapon in the same slot. Where either has no slot, it is the one that adds most to Attack."""
    weapons = [name for name in who.equipped if is_weapon(game, name)]
    same_slot = [name for name in weapons if slot and game.item(name).slot == slot]
    could_be = same_slot or [name for name in weapons if not (slot and game.item(name).slot)]
    return max(could_be, key=lambda name: game.item(name).stats.get("attack", 0), default=None)
