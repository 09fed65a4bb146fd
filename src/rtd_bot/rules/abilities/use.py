"""One use of an ability: whether it may be used, whom it reaches, and what follows its roll under either rule set."""

from functools import partial
from itertools import islice

from msgspec.structs import replace

from rtd_bot.model.consequences import EffectGained
from rtd_bot.model.items import Ability, Effect, Item, Skill
from rtd_bot.model.name_matching import match, words_of
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character
from rtd_bot.rules.abilities import limits
from rtd_bot.rules.abilities.sides import allies, foes
from rtd_bot.rules.abilities.summons import Summons
from rtd_bot.rules.actions.base import find_target
from rtd_bot.rules.actions.targets import Aim, aim
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.roll_to_dodge.settings import RollToDodgeSettings
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world import extras
from rtd_bot.rules.world.effects import add_effect

MOST_REACHED = 100
"""By one use of an ability that hits all."""
_THE_CROWD = frozenset({"them", "all", "everyone", "everybody", "everything", "enemies", "foes"})


def ability_named(game: RoundContext, who: Character, phrase: str) -> Item | Skill | None:
    """The one skill or carried item that a phrase fits."""
    name = match(phrase, (*who.items, *who.skills)).name
    if name is None:
        return None
    return game.skill(name) if name in who.skills else usable_item(game, name)


def usable_item(game: RoundContext, name: str) -> Item:
    """Without the setting `powders`, an item inflicts its effect only with a blow."""
    item = limits.carried(game, name)
    has_powders = RollToDodgeSettings.of(game.settings).powders
    return item if has_powders or item.kind == "strikes" else replace(item, inflicts=None)


def check_can_use(game: RoundContext, act: DeclaredAction) -> None:
    """Raise Refused if the action's ability cannot be used now."""
    if act.ability:
        _check(game, act.actor, act.ability)


def can_use(game: RoundContext, who: Character, ability: Ability) -> bool:
    try:
        _check(game, who, ability)
    except Refused:
        return False
    return True


def _check(game: RoundContext, who: Character, ability: Ability) -> None:
    # An attack or a healing that also summons can still be made when no more may come.
    only_summons = ability.summons and ability.name and not ability.kind
    if only_summons and isinstance(ability, Item):
        game.plugin(Summons).check_not_summoned(who, ability)
    limits.check_ready(game, who, ability)
    if only_summons:
        game.plugin(Summons).check(who)


def reaches_all(game: RoundContext, act: DeclaredAction) -> bool:
    """A contest in Email Dungeon has two sides, so there a blow has one target."""
    hits_all = act.ability is not None and act.ability.hits_all
    return hits_all and (game.settings.has("roll to dodge") or not act.strikes)


def aim_at_all(game: RoundContext, act: DeclaredAction, phrase: str) -> None:
    """Bind the user's foes in the room, or for a kindness its allies, and whoever else the action names there."""
    actor, harmful = act.actor, act.is_harmful
    if not _THE_CROWD.isdisjoint(words_of(phrase)) and not game.names.exactly(phrase):
        phrase = ""
    side = foes(game, actor) if harmful else allies(game, actor)
    crowd = list(islice(side, MOST_REACHED + 1))
    if not crowd:
        find_target(game, act, phrase, harmful=True)
        return

    named = aim(game, actor, phrase, harmful=harmful) if phrase else Aim()
    other = named.who
    if other and other is not actor and other.room == actor.room and other.state != "slain":
        crowd = [other, *(who for who in crowd if who is not other)]
    if named.extra and (known := extras.fitting(game.room_of(actor), named.extra)):
        act.extra = known[0].name
    if len(crowd) > MOST_REACHED:
        act.rulings.append(note("too_many_to_reach", most=MOST_REACHED))
    act.targets = crowd[:MOST_REACHED]
    act.target = crowd[0]


def follow_through(game: RoundContext, act: DeclaredAction) -> None:
    """Once the roll is made: what the ability grants and summons if it succeeded, and its costs in any case."""
    actor, ability = act.actor, act.ability
    if ability is None or act.unclear:
        return
    if act.succeeded and ability.grants:
        for who in act.helped:
            game.later(partial(_grant, game, who, ability.grants))
    if act.succeeded and ability.summons:
        _summon(game, actor, ability.summons)
    limits.spend(game, actor, ability)


def _grant(game: RoundContext, who: Character, effect: Effect) -> None:
    if who.state != "slain":
        add_effect(game, who, effect)
        game.log.say(EffectGained(who=who.name, effect=effect))


def _summon(game: RoundContext, summoner: Character, creature: str) -> None:
    summons = game.plugin(Summons)
    try:
        summons.check(summoner)
    except Refused as refusal:
        game.log.say(refusal.why)
    else:
        summons.summon(summoner, creature)
