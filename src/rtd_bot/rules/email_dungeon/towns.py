"""Towns, and what moves the people in them."""

from collections.abc import Iterable

from msgspec.structs import replace

from rtd_bot.english import brief
from rtd_bot.model.events import Judging
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character
from rtd_bot.rules.commands.arguments import TEXT, Details
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.email_dungeon import DRIVES, GROUP, RULES, VIRTUES
from rtd_bot.rules.email_dungeon.state import (
    Campaign,
    Fortunes,
    Town,
)
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.declared_action import DeclaredAction


class Plans(RulePlugin):
    needs = "email dungeon"

    def renamed(self, old: str, new: str) -> None:
        towns = {
            key: replace(town, npcs=tuple(new if name == old else name for name in town.npcs))
            for key, town in Campaign.of(self.game.state).towns.items()
        }
        Campaign.change(self.game.state, towns=towns)

    def prompt_gm(self, acts: list[DeclaredAction]) -> None:
        for who in self.game.characters:
            if (plan := Fortunes.of(who).plan) and who.state != "slain":
                facts = (note("plan_reminder", plan=plan),)
                self.game.log.add(Judging(actor=who.name, facts=facts, entry=who.name, secret=True))

    def sheet(self, who: Character) -> Iterable[Note]:
        if (plan := Fortunes.of(who).plan) and who.player is None:
            yield note("plan_on_sheet", plan=plan)


@command(
    GROUP,
    "[gm town Millbrook: shop The Forge, forum The Well, inn The Drowned Rat, npc Ogre]",
    needs=RULES,
)
def town(call: Call) -> None:
    """Make a town or add to one: each `shop`, its `forum` and `inn`, and each `npc` who belongs there."""
    game, name = call.game, proper_name(call.subject())
    said = Details(call.command.details, dict.fromkeys(("shop", "forum", "inn", "npc"), TEXT))
    places = {
        kind: [proper_name(text) for text in said.all_texts.get(kind, ())]
        for kind in ("shop", "forum", "inn")
    }
    npcs = _npcs(call.named(said.all_texts.get("npc", [])))
    towns = Campaign.of(game.state).towns
    old = towns.get(fold(name), Town(name=name))
    new = replace(
        old,
        shops=tuple(dict.fromkeys((*old.shops, *places["shop"]))),
        forum=(old.forum, *places["forum"])[-1],
        inn=(old.inn, *places["inn"])[-1],
        npcs=tuple(dict.fromkeys((*old.npcs, *(who.name for who in npcs)))),
    )
    Campaign.change(game.state, towns=towns | {fold(name): new})


def _npcs(characters: list[Character]) -> list[Character]:
    for who in characters:
        if who.player is not None:
            raise Refused(note("only_for_npcs", who=who.name))
    return characters


def _motives(call: Call, characters: list[Character], kinds: tuple[str, ...]) -> None:
    call.needs_details()
    said = Details(call.command.details, dict.fromkeys(kinds, TEXT))
    for who in characters:
        who.fields = who.fields | {kind: brief(text, 500) for kind, text in said.texts.items()}


@command(
    GROUP, "[gm virtue Ogre: faith the old gods, hope a long winter, love Ardella]", needs=RULES
)
def virtue(call: Call) -> None:
    """Give a character's Virtues. One that names a character or a place is drawn on the map of relations."""
    _motives(call, call.characters(), VIRTUES)


@command(
    GROUP, "[gm drive Ogre: kill Caesar, fuck the moon, eat every sheep in Millbrook]", needs=RULES
)
def drive(call: Call) -> None:
    """Give the three Drives of an NPC that has no Virtues."""
    _motives(call, _npcs(call.characters()), DRIVES)


@command(GROUP, "[gm plan Ogre: dam the river and starve the mill]", needs=RULES)
def plan(call: Call) -> None:
    """Note what an NPC will do unless it is stopped. Your status, and each new scene, remind you of it in private."""
    npcs = _npcs(call.characters())
    call.needs_details()
    words = "" if fold(call.command.rest) == "none" else brief(call.command.rest, 1000)
    for who in npcs:
        Fortunes.change(who, plan=words)
