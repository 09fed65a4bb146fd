"""Summoning: an ability brings a new NPC to its user's side."""

from collections.abc import Iterator
from itertools import count

from rtd_bot.model.items import Ability, Item
from rtd_bot.model.name_matching import fold, head_word, singulars, words_of
from rtd_bot.model.notes import note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.state import Character
from rtd_bot.rules.abilities.companions import Companions
from rtd_bot.rules.abilities.limits import Usages, abilities_of, called
from rtd_bot.rules.abilities.own_attack import OwnAttack
from rtd_bot.rules.abilities.sides import owner_of
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.roll_to_dodge.settings import RollToDodgeSettings
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.rules.round.applications import is_free, new_character
from rtd_bot.rules.round.context import RoundContext

_TO_SUMMON = frozenset({"summon", "summons", "conjure", "conjures"})
_OPENING_WORDS = 4
"""The effort's own verb is among its first few words, as in "I try to summon"."""


class Summoned(PluginData, frozen=True):
    """Kept on an NPC."""

    key = "summoned"

    by: str = ""
    creature: str = ""
    """The name after `summons`, folded."""


def summoning_meant(game: RoundContext, who: Character, effort: str) -> Ability | None:
    """The skill or item that an effort such as "summon a moth to help us" comes to."""
    words = words_of(effort)
    if _TO_SUMMON.isdisjoint(words[:_OPENING_WORDS]):
        return None
    said = {form for word in words for form in singulars(word)}
    for ability in abilities_of(game, who):
        creature = words_of(ability.summons)
        if ability.name and creature and said.intersection(singulars(head_word(creature))):
            return ability
    return None


class Summons(RulePlugin):
    needs = ""

    def __init__(self, game: RoundContext) -> None:
        super().__init__(game)
        self.arrived: set[str] = set()
        """Those summoned in this round, who act from the next."""
        self._by_summoner: dict[str, list[Character]] | None = None
        self._free_names: dict[str, Iterator[str]] = {}

    def _summoned_by(self, summoner: Character) -> list[Character]:
        if self._by_summoner is None:
            self._by_summoner = {}
            for who in self.game.characters:
                self._by_summoner.setdefault(Summoned.of(who).by, []).append(who)
        return self._by_summoner.setdefault(summoner.name, [])

    def renamed(self, old: str, new: str) -> None:
        for who in self.game.characters:
            if Summoned.of(who).by == old:
                Summoned.change(who, by=new)

    def check(self, summoner: Character) -> None:
        """Raise Refused if the character may summon no more."""
        if Summoned.of(summoner).by:
            raise Refused(note("summons_cannot_summon", who=summoner.name))
        most = RollToDodgeSettings.of(self.game.settings).max_summons
        if sum(who.state == "standing" for who in self._summoned_by(summoner)) >= most:
            raise Refused(note("too_many_summons", who=summoner.name, most=most))

    def check_not_summoned(self, summoner: Character, item: Item) -> None:
        """An item that never runs out, such as a whistle, calls the same creature each time."""
        if item.consumable or item.charges:
            return
        for who in self._summoned_by(summoner):
            if who.state == "standing" and Summoned.of(who).creature == fold(item.summons):
                raise Refused(note("already_summoned", who=who.name, item=called(summoner, item)))

    def summon(self, summoner: Character, creature: str) -> None:
        game = self.game
        who = self._fallen_one(summoner, creature) or self._new_one(summoner, creature)
        game.set_state(who, "standing")
        for plugin in game.all_plugins:
            plugin.revived(who)
        who.effects = ()
        Usages.change(who, by_key={})
        Vitals.change(who, pp=Vitals.of(who).max_pp)

        who.hostile = summoner.hostile
        who.secret = not game.watched(summoner)
        owner = summoner if summoner.player is not None else owner_of(game.state, summoner)
        game.plugin(Companions).attach(who, owner)
        game.place(who, game.room_of(summoner))
        self.arrived.add(who.name)
        game.log.say(note("is_summoned", who=who.name, by=summoner.name))

    def _fallen_one(self, summoner: Character, creature: str) -> Character | None:
        """One that has fallen comes again, so that a long fight does not fill the books with the dead."""
        for who in self._summoned_by(summoner):
            if who.state != "standing" and Summoned.of(who).creature == fold(creature):
                return who
        return None

    def _new_one(self, summoner: Character, creature: str) -> Character:
        game = self.game
        pattern = game.names.exactly(creature)
        who = new_character(game, self._free_name(creature), None)
        if pattern and pattern.player is None:
            _copy_sheet(pattern, who)
        Summoned.change(who, by=summoner.name, creature=fold(creature))
        self._summoned_by(summoner).append(who)
        game.names.add(who)
        return who

    def _free_name(self, creature: str) -> str:
        if is_free(self.game, creature):
            return creature
        # The first is whoever has the plain name, unless the players have never seen that one.
        namesake = self.game.names.exactly(creature)
        first = 1 if namesake and namesake.secret else 2
        numbered = (f"{creature} {number}" for number in count(first))
        names = self._free_names.setdefault(creature, numbered)
        return next(name for name in names if is_free(self.game, name))


def _copy_sheet(pattern: Character, who: Character) -> None:
    """What it fights with, but not its belongings or its XP, which would be made out of nothing."""
    who.stats, who.fields, who.actions = pattern.stats, pattern.fields, pattern.actions
    who.skills, who.traits = pattern.skills, pattern.traits
    who.secrets = tuple(trait.name for trait in pattern.traits if pattern.hides(trait.name))
    vitals = Vitals.of(pattern)
    Vitals.change(who, max_hp=vitals.max_hp, max_pp=vitals.max_pp, hidden=vitals.hidden)
    OwnAttack.change(who, ability=OwnAttack.of(pattern).ability)
