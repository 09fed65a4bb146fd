"""The shape of a verb, and the judging that several verbs share."""

from typing import ClassVar

from rtd_bot.model.name_matching import match, unnumbered, words_of
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Slot
from rtd_bot.model.verbs import VERBS
from rtd_bot.rules.actions.copies import own_up_to_a_guess, pick_any_one, turn_from_the_fallen
from rtd_bot.rules.actions.targets import Aim, aim
from rtd_bot.rules.actions.weapons import carried_tool, check_equipped, is_weapon
from rtd_bot.rules.refusal import Elsewhere, Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world import extras
from rtd_bot.rules.world.inventory import why_unusable
from rtd_bot.rules.world.known_items import known_definitions, known_items
from rtd_bot.rules.world.name_index import MOST_LISTED, one_of

HANDLERS: dict[str, "ActionHandler"] = {}


class NotCarried(Refused):
    """The actor has no such item. Prose may go ahead all the same, if the game has never heard of it."""


class ActionHandler:
    """What one verb does. Defining a subclass with a `verb` registers it."""

    verb: ClassVar[str]
    phase: ClassVar[str] = "strike"
    """When it happens as a Standard action: `help`, `guard`, `strike` or `move`."""
    rolled: ClassVar[bool] = True
    """As a Standard action it is an ordinary roll, and happens on a success. Otherwise `perform` does any rolling."""
    dice: ClassVar[bool] = True
    """As a Standard action it calls for a roll at all."""
    stat: ClassVar[str] = ""
    """The stat that it needs, where the rule set rolls stats."""
    repeats: ClassVar[bool] = True
    """It is a turn's work: `again` repeats it, and nobody waits for a player who declared it."""

    def __init_subclass__(cls) -> None:
        if "verb" in vars(cls):
            HANDLERS[cls.verb] = cls()

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """Take the action as another verb, where that is what it comes to."""

    def slot(self, game: RoundContext, act: DeclaredAction) -> Slot:
        """The slot that it takes outside peril."""
        return VERBS[self.verb].slot or "free"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        """Bind the action's names and raise Refused if it is impossible. This changes nothing but `act`."""

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        """Carry it out."""

    def failure(self, act: DeclaredAction) -> Note | None:
        """What to say when its roll fails."""
        return None

    def summary(self, act: DeclaredAction) -> Note:
        """What the actor does, to follow their name. A report conjugates the verb."""
        return note("does", verb=self.verb, what=acted_on(act))


def acted_on(act: DeclaredAction) -> Name | None:
    """What the verb acts on: its name in the books, or else the player's words for it."""
    if act.money or (act.amounts and list(act.amounts.items()) != [(act.item, 1)]):
        lots = [
            note("sum_of_money", amount=amount, counter=item)
            if item in act.money
            else note("item_amount", item=item, amount=amount)
            for item, amount in act.amounts.items()
        ]
        return note("item_amounts", lots=lots)
    if act.action.object:
        unnamed = note("something_unlisted") if act.unknown_item else note("something")
        return act.named or act.public_object or unnamed
    return note("everything") if act.action.amount == "all" else act.named


def aimed_at(act: DeclaredAction, phrase: str) -> Name | None:
    """Whom it is aimed at: their name in the books, or else the player's words for them."""
    if len(act.targets) > 1:
        names = [who.name for who in act.targets]
        return note("all_reached", names=names, harmful=act.is_harmful)
    if act.target:
        return act.target.name
    if act.extra or not phrase:
        return act.extra
    return act.public_words(phrase) or note("someone")


def find_target(
    game: RoundContext, act: DeclaredAction, phrase: str, *, harmful: bool = False
) -> None:
    """Bind whom the action is aimed at. A name that fits nobody, or several, leaves it `unclear`."""
    actor = act.actor
    found = aim(game, actor, phrase, harmful=harmful)
    act.target = found.who
    if len(found.rivals) > 1 and (act.action.any_one or _any_will_do(game, act, phrase, found)):
        act.target = pick_any_one(game, act, found.rivals) or found.who
        own_up_to_a_guess(game, act, found.rivals)
    if harmful:
        turn_from_the_fallen(game, act)

    if act.target is None:
        _aim_at_nobody(game, act, phrase, found)
    elif act.target.state == "slain":
        raise Refused(note("target_is_slain", who=act.target.name))
    elif act.target.room != actor.room:
        raise Elsewhere(note("target_is_elsewhere", who=act.target.name, room=actor.room))


def _any_will_do(game: RoundContext, act: DeclaredAction, phrase: str, found: Aim) -> bool:
    """Among enemies that are all alike, "hit it" need not say which."""
    if phrase or act.action.tagged or game.first_edition:
        return False
    return len({unnumbered(name) for name in found.rivals}) == 1


def _aim_at_nobody(game: RoundContext, act: DeclaredAction, phrase: str, found: Aim) -> None:
    if found.extra and (name := _public_name(game, act, found.extra)):
        act.extra = name
        if not extras.fitting(game.room_of(act.actor), name):
            act.rulings.append(extras.introduction(name))
        return
    act.unclear = True
    words = act.public_words(phrase)
    if not phrase:
        act.rulings.append(note("no_target_named"))
    elif found.rivals:
        act.rulings.append(note("target_could_be", words=words, rivals=found.rivals[:MOST_LISTED]))
    else:
        act.rulings.append(
            note("target_is_nobody", words=words, open_world=game.settings.open_world)
        )


def _public_name(game: RoundContext, act: DeclaredAction, extra: str) -> str | None:
    """An order given in private cannot bring a new name before the players, unless its player has posted that name."""
    if not act.order.private or set(words_of(extra)) <= set(words_of(act.quote)):
        return extra
    known = extras.fitting(game.room_of(act.actor), extra)
    return known[0].name if known else None


def find_other(
    game: RoundContext, act: DeclaredAction, phrase: str, *, harmful: bool = False
) -> None:
    find_target(game, act, phrase, harmful=harmful)
    if act.target is act.actor:
        raise Refused(note("target_is_self", who=act.actor.name, verb=act.verb))


def find_carried(act: DeclaredAction) -> str:
    """Bind the item that the action names, among those that the actor carries."""
    actor, phrase = act.actor, act.action.object
    if not phrase:
        raise Refused(note("name_the_item", example=VERBS[act.verb].example))
    act.item = one_of(phrase, actor.items)
    if act.item is None:
        raise NotCarried(note("carries_no_such_item", who=actor.name, words=phrase))
    return act.item


def check_usable(game: RoundContext, who: Character, item: str) -> None:
    if reason := why_unusable(game, who, item):
        raise Refused(reason)


def find_tool(game: RoundContext, act: DeclaredAction) -> None:
    """Bind the item after `with`. Words that name no item of the game, such as "my fists", are colour."""
    actor, phrase = act.actor, act.action.tool
    if not phrase:
        return
    act.tool = carried_tool(game, actor, phrase)
    if act.tool:
        check_usable(game, actor, act.tool)
        check_equipped(game, act, act.tool)
    elif act.strikes and act.action.tagged:
        if match(phrase, known_definitions(game)).names:
            raise Refused(note("carries_no_such_item", who=actor.name, words=phrase))
    elif act.strikes and game.settings.open_world:
        weapons = [name for name in known_items(game, phrase) if is_weapon(game, name)]
        if weapons:
            check_equipped(game, act, weapons[0])
