"""What the character of a player who has not acted does, by the setting `absent`."""

from msgspec.structs import replace

from rtd_bot.model.events import Attendance
from rtd_bot.model.items import Skill
from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character, State
from rtd_bot.model.statements import Action
from rtd_bot.rules.abilities.use import ability_named, can_use
from rtd_bot.rules.actions.targets import aim
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction

_REPEATED = ("guard", "help", "do")
"""With an attack, and the use of a skill that is ready. Nothing is given or bought in their name."""


def with_the_absent(
    game: RoundContext, declared: dict[str, list[DeclaredAction]], present: Attendance, start: State
) -> dict[str, list[DeclaredAction]]:
    """The round's actions, and those of the missing. They still count as missing."""
    if game.settings.absent == "wait":
        return declared
    players_before = {who.player for who in start.characters.values()}
    # The setting is the GM's, and so is any advice on these actions.
    gm = next(iter(game.state.gms), "")
    everyones = dict(declared)
    for name in present.missing:
        who = game.state.characters[name]
        actions = _in_their_place(game, who) if who.player in players_before else []
        if not actions:
            continue
        with game.log.under(name):
            game.log.say(note("acts_though_absent", who=name, how=game.settings.absent))
        own = declared.get(name, [])
        stand_ins = (
            DeclaredAction(who, each, Order(each, gm, gm, ""), each, nth=nth)
            for nth, each in enumerate(actions, len(own))
        )
        everyones[name] = [*own, *stand_ins]
    return {name: everyones[name] for name in game.state.characters if name in everyones}


def _in_their_place(game: RoundContext, who: Character) -> list[Action]:
    if game.settings.absent == "guard":
        return [Action("", "guard")]
    return [replace(action, text="") for action in who.last if _is_repeated(game, who, action)]


def _is_repeated(game: RoundContext, who: Character, action: Action) -> bool:
    if action.verb == "use":
        ability = ability_named(game, who, action.object)
        if not (isinstance(ability, Skill) and can_use(game, who, ability)):
            return False
        return not (ability.is_harmful and _is_beaten(game, who, action.target))
    if action.verb == "attack":
        return not _is_beaten(game, who, action.object)
    return action.verb in _REPEATED


def _is_beaten(game: RoundContext, attacker: Character, phrase: str) -> bool:
    """Nobody goes on striking the fallen in an absent player's name."""
    victim = aim(game, attacker, phrase, harmful=True).who if phrase else None
    return victim is not None and victim.state != "standing"
