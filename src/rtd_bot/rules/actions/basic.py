"""Attack, guard, help, do and wait."""

from msgspec.structs import replace

from rtd_bot.model.consequences import Equipped
from rtd_bot.model.items import Item
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Slot
from rtd_bot.rules.abilities.summons import summoning_meant
from rtd_bot.rules.abilities.use import (
    ability_named,
    aim_at_all,
    check_can_use,
    follow_through,
    reaches_all,
)
from rtd_bot.rules.actions.base import (
    HANDLERS,
    ActionHandler,
    aimed_at,
    find_other,
    find_target,
    find_tool,
)
from rtd_bot.rules.actions.healing import judge_plain_healing, use_mending_skill
from rtd_bot.rules.actions.weapons import is_drawn
from rtd_bot.rules.actions.wielding import find_wielded
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import equip


class Attack(ActionHandler):
    verb = "attack"
    rolled = False

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """An attack `with` a skill, or with something like a bomb, is a use of it."""
        action = act.action
        if action.tool and _is_used_and_not_wielded(game, act.actor, action.tool):
            target = action.object or action.target
            act.action = replace(action, verb="use", object=action.tool, target=target, tool="")
            HANDLERS["use"].recast(game, act)

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        phrase = act.action.object or act.action.target
        find_tool(game, act)
        find_wielded(game, act)
        if reaches_all(game, act):
            aim_at_all(game, act, phrase)
        else:
            find_other(game, act, phrase, harmful=True)
        check_can_use(game, act)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        if act.tool and is_drawn(game, act, act.tool):
            equip(game, act.actor, act.tool)
            game.log.say(Equipped(who=act.actor.name, item=act.tool, displaced=(), rolled=False))
        game.rules.attack(act)
        follow_through(game, act)

    def summary(self, act: DeclaredAction) -> Note:
        return note("attacks", whom=aimed_at(act, act.action.object), tool=act.tool)


def _is_used_and_not_wielded(game: RoundContext, who: Character, phrase: str) -> bool:
    ability = ability_named(game, who, phrase)
    if not isinstance(ability, Item):
        return ability is not None
    return ability.is_harmful and (ability.consumable or ability.name not in who.equipped)


class Guard(ActionHandler):
    verb = "guard"
    phase = "guard"
    rolled = False

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        find_tool(game, act)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        game.rules.guard(act)

    def summary(self, act: DeclaredAction) -> Note:
        return note("does", verb=self.verb, what=None)


class Help(ActionHandler):
    verb = "help"
    phase = "help"
    rolled = False

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        find_other(game, act, act.action.object or act.action.target)
        find_tool(game, act)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        game.rules.help(act)

    def summary(self, act: DeclaredAction) -> Note:
        return note(
            "does", verb=self.verb, what=aimed_at(act, act.action.object) or note("someone")
        )


class Do(ActionHandler):
    verb = "do"

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        if act.action.heals and game.settings.open_world:
            use_mending_skill(game, act)
        elif ability := summoning_meant(game, act.actor, act.action.object):
            act.action = replace(act.action, verb="use", object=ability.name, target="", tool="")
            HANDLERS["use"].recast(game, act)

    def slot(self, game: RoundContext, act: DeclaredAction) -> Slot:
        return act.action.declared or "standard"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        action = act.action
        if action.heals and game.settings.open_world:
            judge_plain_healing(game, act)
        elif action.target:
            find_target(game, act, action.target)
        find_tool(game, act)
        if act.slot != "standard":
            act.rulings.append(note("declared_unrolled", slot=act.slot))

    def summary(self, act: DeclaredAction) -> Note:
        against = None if act.action.heals else aimed_at(act, act.action.target)
        if not act.public_object:
            return note("makes_an_attempt", against=against)
        return note(
            "attempts", effort=act.public_object, against=against, rolled=act.slot == "standard"
        )


class Wait(ActionHandler):
    verb = "wait"

    def summary(self, act: DeclaredAction) -> Note:
        return note("does", verb=self.verb, what=None)
