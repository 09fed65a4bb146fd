"""The form for a character's sheet. A new character is an NPC, since players make their own."""

from collections.abc import Sequence

from rtd_bot.english import tidy
from rtd_bot.model.name_matching import fold
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.model.state import Character, State
from rtd_bot.model.verbs import STATS
from rtd_bot.referee.forms import survival
from rtd_bot.referee.forms.abilities import ability_values, read_ability
from rtd_bot.referee.forms.common_fields import (
    description,
    item_lines,
    read_description,
    read_items,
)
from rtd_bot.referee.forms.filled_form import CommandDraft, FilledForm, Values
from rtd_bot.rules.abilities.own_attack import own_attack
from rtd_bot.rules.abilities.sides import Companion
from rtd_bot.rules.economy.counters import CounterKinds, balance
from rtd_bot.rules.economy.trade import is_trader
from rtd_bot.rules.email_dungeon import DRIVES, VIRTUES
from rtd_bot.rules.email_dungeon.state import Fortunes
from rtd_bot.rules.registry import PLUGINS
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.rules.round.applications import new_character
from rtd_bot.rules.round.context import RoundContext

_NUMBERS = ("max hp", "hp", "max pp", "pp", "attack", "spirit", "defense", *STATS, "actions")
_WORDS = ("creature", "appearance", "personality")


def character_values(state: State, subject: Sequence[str]) -> Values:
    who = state.characters[subject[0]] if subject else _usual_npc(state)
    values: Values = {
        "name": who.name,
        "aliases": "\n".join(who.aliases),
        "in": who.room,
        "description": description(state, who.name),
        "items": item_lines(who.items),
        "equipped": "\n".join(who.equipped),
        "actions": who.actions,
        **_words(who, _WORDS),
        **_numbers(state, who),
        **survival.character_values(state, who),
    }
    if state.settings.has("roll to dodge"):
        values["skills"] = "\n".join(who.skills)
    else:
        values |= _words(who, VIRTUES)
    if who.player is None:
        values |= _npc_values(state, who)
    if not subject:
        values["copies"] = 1
        # A new NPC's HP and PP are its maximum too.
        values = {name: value for name, value in values.items() if not name.startswith("max ")}
    return values


def _usual_npc(state: State) -> Character:
    return new_character(RoundContext(state, PLUGINS), "", None)


def _words(who: Character, keys: Sequence[str]) -> Values:
    return {key: tidy(who.fields.get(key, "")) for key in keys}


def _numbers(state: State, who: Character) -> Values:
    values: Values = {
        f"counter {counter.name}": balance(who, counter)
        for counter in CounterKinds.of(state).by_key.values()
    }
    if not state.settings.has("roll to dodge"):
        return values | {stat: who.stats.get(stat, "") for stat in STATS}
    vitals = Vitals.of(who)
    values |= {"hp": vitals.hp, "max hp": vitals.max_hp, "pp": vitals.pp, "max pp": vitals.max_pp}
    return values | {stat: who.stats.get(stat, 0) for stat in ("attack", "spirit", "defense")}


def _npc_values(state: State, who: Character) -> Values:
    values: Values = {
        "hostile": who.hostile,
        "trader": is_trader(who),
        "follows": Companion.of(who).owner,
    }
    if state.settings.has("roll to dodge"):
        values |= {"hidden hp": Vitals.of(who).hidden, **ability_values(state, own_attack(who))}
    else:
        values |= {"plan": Fortunes.of(who).plan, **_words(who, DRIVES)}
    return values


def read_character(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    sheet, names = (form.command("set", subject[0]), subject) if subject else _new_npc(form, state)
    name = sheet.subjects[0]
    _read_sheet(sheet)
    known = state.characters.get(name) or Character(name=name, room="")
    read_ability(sheet, own_attack(known))
    _read_belongings(form, names)
    form.command("forget", *names).add_each("skills", form.dropped_lines("skills"))
    form.command("teach", *names).add_each("skills", form.added_lines("skills"))
    _read_motives(form, names)
    form.command("alias", *names).growing_field("aliases")
    if subject and form.changed("name"):
        form.command("rename", name).add("name", form.typed("name"))
        names = [form.typed("name")]
    for each in names:
        read_description(form, each)


def remove_character(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    form.command("remove", subject[0], made_by="name")


def _new_npc(form: FilledForm, state: State) -> tuple[CommandDraft, Sequence[str]]:
    """The command that makes it, and the name of each copy."""
    folded = set(map(fold, state.characters))
    # `npc Rat` would change Rat 1 and Rat 2.
    npc = form.definition("npc", (), folded | {each.removesuffix(" 1") for each in folded})
    name, copies = npc.subjects[0], form.number("copies", empty=1)
    if copies is None or copies == 1:
        return npc, [name]
    npc.add_number("copies", "x", copies, text=f"x{copies}")
    form.essential.add("copies")
    return npc, [f"{name} {n + 1}" for n in range(min(copies, MOST_DICE))]


def _read_sheet(sheet: CommandDraft) -> None:
    for key in _NUMBERS:
        sheet.number_field(key)
    for name, counter in sheet.form.fields_under("counter "):
        sheet.number_field(name, counter, empty=0)
    survival.read_character(sheet)
    for key in (*_WORDS, "in"):
        sheet.text_field(key)
    sheet.tick_field("hostile", off="friendly")
    sheet.tick_field("trader", off="not trader")
    sheet.tick_field("hidden hp", off="shown hp")
    sheet.text_field("follows", empty="follows nobody")


def _read_belongings(form: FilledForm, names: Sequence[str]) -> None:
    """Only what is carried can be equipped or put away."""
    form.command("unequip", *names).add_each("equipped", form.dropped_lines("equipped"))
    read_items(form, *names)
    form.command("equip", *names).add_each("equipped", form.added_lines("equipped"))


def _read_motives(form: FilledForm, names: Sequence[str]) -> None:
    for verb, keys in (("virtue", VIRTUES), ("drive", DRIVES)):
        command = form.command(verb, *names)
        for key in keys:
            command.text_field(key)
    form.command("plan", *names).bare_field("plan", empty="none")
