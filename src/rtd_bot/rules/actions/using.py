"""Using an item or a skill."""

from msgspec.structs import replace

from rtd_bot.model.consequences import EffectEnded
from rtd_bot.model.items import Ability, Item, Skill
from rtd_bot.model.name_matching import fold, match
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Slot
from rtd_bot.rules.abilities.limits import use_up
from rtd_bot.rules.abilities.sides import foes
from rtd_bot.rules.abilities.use import (
    ability_named,
    aim_at_all,
    check_can_use,
    follow_through,
    reaches_all,
    usable_item,
)
from rtd_bot.rules.actions.amounts import keep_number_in_name
from rtd_bot.rules.actions.base import (
    ActionHandler,
    NotCarried,
    acted_on,
    aimed_at,
    check_usable,
    find_carried,
    find_target,
)
from rtd_bot.rules.economy import counters
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.effects import ailments, cure
from rtd_bot.rules.world.name_index import one_of


class Use(ActionHandler):
    verb = "use"
    rolled = False

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        keep_number_in_name(act, act.actor.items)
        ability = ability_named(game, act.actor, act.action.object)
        if isinstance(ability, Skill) and fold(ability.name) == "guard":
            act.action = replace(act.action, verb="guard", object="")
            return
        act.ability = ability
        act.skill = ability if isinstance(ability, Skill) else None

    def slot(self, game: RoundContext, act: DeclaredAction) -> Slot:
        return "standard" if act.ability and act.ability.is_rolled else "simple"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        if act.skill is None:
            _find_item(game, act)
        _find_targets(game, act)
        check_can_use(game, act)
        if act.item and act.action.amount != 1:
            act.advice.append(note("one_item_at_a_time", item=act.item))

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        if act.strikes:
            game.rules.attack(act)
        elif act.ability and act.ability.is_rolled:
            game.rules.use_skill(act)
        elif not _gets_to_use_it(game, act):
            act.succeeded = False
            return
        follow_through(game, act)
        if isinstance(act.ability, Item) and not act.unclear:
            _use_item(game, act, act.ability)

    def summary(self, act: DeclaredAction) -> Note:
        # Unlisted gear has no name in the books, and the target's must not stand in for one.
        what = acted_on(act) if act.item or act.skill else act.public_object
        return note("uses", what=what or note("something"), whom=aimed_at(act, act.action.target))


def _find_item(game: RoundContext, act: DeclaredAction) -> None:
    actor, phrase = act.actor, act.action.object
    if not phrase or one_of(phrase, (*actor.items, *actor.skills)):
        name = find_carried(act)
        check_usable(game, actor, name)
        act.ability = usable_item(game, name)
    elif not game.rules.judge_unlisted(act):
        raise NotCarried(note("has_no_such_item_or_skill", who=actor.name, words=phrase))


def _find_targets(game: RoundContext, act: DeclaredAction) -> None:
    phrase = act.action.target
    if reaches_all(game, act):
        aim_at_all(game, act, phrase)
    elif act.strikes or (not phrase and _is_for_a_foe(game, act)):
        find_target(game, act, phrase, harmful=True)
    elif phrase:
        find_target(game, act, phrase)
        # "Use the rope on the pillar" needs no character, but one who is named must be there.
        if not _needs_someone(act.ability):
            act.unclear, act.rulings = False, []


def _is_for_a_foe(game: RoundContext, act: DeclaredAction) -> bool:
    """A curse or a powder that names nobody is for the enemy, unless the game wants known names."""
    return act.is_harmful and game.settings.open_world and any(foes(game, act.actor))


def _needs_someone(ability: Ability | None) -> bool:
    if isinstance(ability, Item) and ability.is_remedy:
        return True
    return ability is not None and bool(ability.kind or ability.is_harmful or ability.grants)


def _gets_to_use_it(game: RoundContext, act: DeclaredAction) -> bool:
    """An item with no roll of its own may have to be found first, and takes a roll in peril."""
    if act.item is None and not game.rules.at_hand(act):
        return False
    if act.slot == "standard" and not game.rules.attempt(act).succeeded:
        game.log.say(note("does_not_get_to_use_it", who=act.actor.name))
        return False
    return True


def _use_item(game: RoundContext, act: DeclaredAction, item: Item) -> None:
    if act.succeeded:
        for who in act.helped:
            _remedy(game, who, item)
    # One with charges is used up with the last of them.
    if item.consumable and not item.charges:
        use_up(game, act.actor, item.name)


def _remedy(game: RoundContext, who: Character, item: Item) -> None:
    if item.heals:
        game.rules.change_hp(who, item.heals)
    if item.restores:
        game.rules.restore_pp(who, item.restores)
    for counter, amount in item.counter_gains.items():
        counters.change(game, who, counters.find_or_draft(game, counter), amount)
    if item.cures and (ailment := match(item.cures, ailments(game, who)).name):
        cure(game, who, ailment)
        game.log.say(
            EffectEnded(who=who.name, effect=ailment, cured=True), secret=who.hides(ailment)
        )
