"""Traits, and the talents among them: those that count only for an action with certain words."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rtd_bot.model.events import Modifier
from rtd_bot.model.items import Trait
from rtd_bot.model.name_matching import fold, telling_words, words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.settings import About, PluginSettings
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Detail
from rtd_bot.rules.commands.arguments import BONUSES, Details, key_of, within
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy import SETTINGS_GROUP
from rtd_bot.rules.economy.word_forms import base_forms
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.secrets import note_secrecy, public_name

MOST_FIELDS = 20

_TALENT = re.compile(r"(?i)[-+−–]?\s*[0-9]+\s+(?:to|for|on|at|when)\s+(?P<fields>.+)")
_BETWEEN_FIELDS = re.compile(r"(?i)\b(?:or|and)\b|/")


class TalentSettings(PluginSettings, frozen=True):
    key = "talent settings"

    practice: Annotated[
        int | None,
        About(
            SETTINGS_GROUP,
            "How many successes raise a talent by one, as far as `modifier_cap`.",
            low=1,
        ),
    ] = None


class Talent(Struct, frozen=True, omit_defaults=True):
    trait: str
    bonus: int
    fields: tuple[str, ...]
    """What it counts for, such as "lock". An action must have every word of one of them."""
    successes: int = 0
    """Since it last rose."""


class KnownTalents(PluginData, frozen=True):
    """Kept on a character."""

    key = "talents"

    talents: tuple[Talent, ...] = ()


@command(
    "skills",
    "[gm trait Caesar: Nimble, dodge roll +1]",
    "[gm trait Todd: Burglar, +1 to lock or window]",
)
def trait(call: Call) -> None:
    """Give an inherent modifier to `action`, `attack`, `guard`, `dodge`, `resist` or `all` rolls, or to a stat. A
    talent, such as `+1 to lock or window`, counts for an action that has one of those words."""
    characters, name = call.characters(), proper_name(call.texts()[0])
    talents, others = _read_talents(name, call.command.details[1:])
    details = Details(others, BONUSES)
    new = Trait(name=name, rolls=details.rolls(), stats=details.stats())
    for who in characters:
        who.traits = (*(old for old in who.traits if fold(old.name) != fold(name)), new)
        kept = [each for each in talents_of(who) if fold(each.trait) != fold(name)]
        KnownTalents.change(who, talents=(*kept, *talents))
        note_secrecy(call.game, call.order, who, name)
        if who.player is not None:
            call.game.log.say(note("gains_trait", who=who.name, trait=name))


def _read_talents(trait: str, details: Sequence[Detail]) -> tuple[list[Talent], list[Detail]]:
    """The talents among a trait's details, and the other details."""
    talents: list[Talent] = []
    others: list[Detail] = []
    for detail in details:
        found = _TALENT.fullmatch(detail.text)
        if found and detail.numbers:
            as_bonus = replace(detail, words=found["fields"].lower())
            # "+1 to dodge" is about a kind of roll, for which no player writes any words.
            if key_of(as_bonus, BONUSES) in BONUSES.keys() - {"attack"}:
                others.append(as_bonus)
            else:
                talents.append(Talent(trait, within(detail.numbers[0]), _fields(found["fields"])))
        elif talents and not detail.numbers:
            # The commas of "+1 to lock, window or chest" have cut it into several details.
            talents[-1] = replace(talents[-1], fields=talents[-1].fields + _fields(detail.text))
        else:
            others.append(detail)
    if sum(len(each.fields) for each in talents) > MOST_FIELDS:
        raise Refused(note("talent_too_wide", most=MOST_FIELDS))
    return talents, others


def _fields(words: str) -> tuple[str, ...]:
    parts = [part for part in _BETWEEN_FIELDS.split(words) if telling_words(words_of(part))]
    if not parts:
        raise Refused(note("talent_needs_words"))
    return tuple(proper_name(part).lower() for part in parts)


def talents_of(who: Character) -> list[Talent]:
    """A talent goes when its trait is forgotten."""
    talents = KnownTalents.of(who).talents
    return [each for each in talents if any(held.name == each.trait for held in who.traits)]


def _in_use(act: DeclaredAction) -> list[Talent]:
    talents, action = talents_of(act.actor), act.action
    if not talents:
        return []
    verb = "" if act.verb == "do" else act.verb
    phrases = (action.text, verb, action.object, action.tool, act.named or "", act.tool or "")
    said = {form for word in words_of(" ".join(phrases)) for form in base_forms(word)}

    def is_named(field: str) -> bool:
        return all(said & base_forms(word) for word in telling_words(words_of(field)))

    return [each for each in talents if any(map(is_named, each.fields))]


class Talents(RulePlugin):
    needs = ""

    def talents(self, act: DeclaredAction) -> Iterable[Modifier]:
        for talent in _in_use(act):
            if talent.bonus:
                yield Modifier(public_name(act.actor, talent.trait), talent.bonus)

    def attempted(self, act: DeclaredAction, *, succeeded: bool) -> None:
        needed = TalentSettings.of(self.game.settings).practice
        if needed and succeeded and (used := _in_use(act)):
            fields = [(each.trait, each.fields) for each in used]
            self.game.later(lambda: self._practise(act.actor, fields, needed))

    def _practise(
        self, who: Character, used: list[tuple[str, tuple[str, ...]]], needed: int
    ) -> None:
        talents = talents_of(who)
        for place, talent in enumerate(talents):
            can_rise = talent.bonus < self.game.settings.modifier_cap
            if can_rise and (talent.trait, talent.fields) in used:
                talents[place] = self._after_a_success(who, talent, needed)
        KnownTalents.change(who, talents=tuple(talents))

    def _after_a_success(self, who: Character, talent: Talent, needed: int) -> Talent:
        if talent.successes + 1 < needed:
            return replace(talent, successes=talent.successes + 1)
        risen = replace(talent, bonus=talent.bonus + 1, successes=0)
        text = note("talent_rises", who=who.name, trait=talent.trait, bonus=risen.bonus)
        self.game.log.say(text, secret=who.hides(talent.trait))
        return risen

    def sheet(self, who: Character) -> Iterable[Note]:
        if shown := [self._note(each) for each in talents_of(who) if not who.hides(each.trait)]:
            yield note("sheet_talents", talents=shown)

    def gm_sheet(self, who: Character) -> Iterable[Note]:
        if secret := [self._note(each) for each in talents_of(who) if who.hides(each.trait)]:
            yield note("sheet_secret_talents", talents=secret)

    def _note(self, talent: Talent) -> Note:
        return note(
            "sheet_talent",
            trait=talent.trait,
            bonus=talent.bonus,
            fields=talent.fields,
            successes=talent.successes,
            needed=TalentSettings.of(self.game.settings).practice,
        )
