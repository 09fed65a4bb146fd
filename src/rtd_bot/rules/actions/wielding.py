"""The ability behind an attack: an equipped weapon that has details of its own, or else the attacker's own attack."""

from rtd_bot.model.items import Ability, Item
from rtd_bot.model.notes import note
from rtd_bot.rules.abilities.limits import check_ready
from rtd_bot.rules.abilities.own_attack import own_attack
from rtd_bot.rules.actions.weapons import has_details, is_weapon
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import equipment


def find_wielded(game: RoundContext, act: DeclaredAction) -> None:
    """Bind the attack's ability. A weapon that is not ready is left out, unless the attack names it."""
    in_hand = equipment(game, act.actor, without=act.idle_weapon)
    weapons = [item for item in in_hand if is_weapon(game, item.name)]
    named = [item for item in weapons if item.name == act.tool]
    act.ability = own_attack(act.actor)
    for weapon in named or weapons:
        if not has_details(weapon) or weapon.consumable:
            continue
        if named or _is_ready(game, act, weapon):
            act.ability = weapon
            return


def _is_ready(game: RoundContext, act: DeclaredAction, weapon: Item) -> bool:
    try:
        check_ready(game, act.actor, weapon)
    except Refused as refusal:
        act.idle_weapon = act.idle_weapon or weapon.name
        act.advice.append(note("weapon_not_ready", why=refusal.why))
        return False
    return True


def means_of_blow(game: RoundContext, act: DeclaredAction) -> list[Ability]:
    """A skill or a bomb strikes with what it has itself. An attack has what the attacker and their equipment have."""
    used = [act.ability] if act.ability else []
    if act.verb != "attack":
        return used
    own = own_attack(act.actor)
    if isinstance(act.ability, Item) and not own.is_limited:
        used.append(own)
    in_hand = equipment(game, act.actor, without=act.idle_weapon)
    return used + [item for item in in_hand if not has_details(item)]
