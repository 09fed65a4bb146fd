"""The forms for an item and a skill, and the fields that they share with a character's own attack."""

from collections.abc import Sequence

from rtd_bot.model.items import Ability, Affliction, Effect, Item, Skill
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import State
from rtd_bot.referee.forms import survival
from rtd_bot.referee.forms.common_fields import (
    bonus_keys,
    bonus_values,
    bonuses_of,
    description,
    read_description,
)
from rtd_bot.referee.forms.filled_form import CommandDraft, FilledForm, Values, signed
from rtd_bot.rules.economy.counters import XP, CounterKinds
from rtd_bot.rules.economy.trade import PriceTag

_EFFECT_BONUSES = {"inflicts": ("all roll",), "grants": ("all roll", "attack", "defense")}


def item_values(state: State, subject: Sequence[str]) -> Values:
    item = state.items[fold(subject[0])] if subject else Item(name="")
    tag = PriceTag.of(item)
    values: Values = {
        **_item_or_skill_values(state, item),
        "price": "" if tag.amount is None else f"{tag.amount} {tag.money}".strip(),
        "consumable": item.consumable,
        "slot": item.slot,
        "cures": item.cures,
        **bonus_values(state, item),
        **survival.item_values(state, item),
    }
    if state.settings.has("roll to dodge"):
        values |= {"heals": item.heals or "", "restores": item.restores or ""}
    for counter in CounterKinds.of(state).by_key.values():
        values[f"restores {counter.name}"] = item.counter_gains.get(counter.name, "")
    return values


def read_item(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    item = form.definition("item", subject, state.items)
    name = item.subjects[0]
    item.text_field("price", empty="price none")
    item.tick_field("consumable", off="not consumable")
    item.text_field("slot", empty="no slot")
    item.text_field("cures", empty="cures nothing")
    for key in ("heals", "restores"):
        item.number_field(key, empty=0)
    _read_counter_amounts(item, "restores ", "restores")
    for key in bonus_keys(state):
        item.bonus_field(key)
    survival.read_item(item)
    read_ability(item, state.items.get(fold(name), Item(name=name)))
    read_description(form, name)


def skill_values(state: State, subject: Sequence[str]) -> Values:
    skill = state.skills[fold(subject[0])] if subject else Skill(name="")
    return _item_or_skill_values(state, skill)


def read_skill(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    skill = form.definition("skill", subject, state.skills)
    name = skill.subjects[0]
    read_ability(skill, state.skills.get(fold(name), Skill(name=name)))
    read_description(form, name)


def _item_or_skill_values(state: State, ability: Ability) -> Values:
    values = ability_values(state, ability) | {"description": description(state, ability.name)}
    values["kind"] = ability.kind
    if not ability.name:
        values["name"] = ""
    return values


def ability_values(state: State, ability: Ability) -> Values:
    values: Values = {
        "summons": ability.summons,
        "cooldown": ability.cooldown or "",
        "charges": ability.charges or "",
        **_effect_values("grants", ability.grants),
    }
    for counter in CounterKinds.of(state).by_key.values():
        if counter.name != XP:
            values[f"cost in {counter.name}"] = ability.counter_costs.get(counter.name, "")
    if state.settings.has("roll to dodge"):
        values |= {
            "power": ability.power or "",
            "hits all": ability.hits_all,
            "piercing": ability.piercing,
            "cost": ability.cost or "",
            **affliction_values(ability.inflicts),
        }
    else:
        del values["grants attack"], values["grants defense"]
    return values


def affliction_values(affliction: Affliction | None) -> Values:
    effect = affliction.effect if affliction else Effect(name="")
    return {
        **_effect_values("inflicts", effect),
        "inflicts rd": affliction.rd if affliction else "",
        "inflicts damage": effect.damage or "",
        "inflicts immobile": effect.immobile,
    }


def _effect_values(how: str, effect: Effect | None) -> Values:
    effect = effect or Effect(name="")
    bonuses = {f"{how} {key}": signed(bonuses_of(effect).get(key)) for key in _EFFECT_BONUSES[how]}
    return {how: effect.name, f"{how} rounds": effect.rounds or "", **bonuses}


def read_ability(command: CommandDraft, old: Ability) -> None:
    """These must end the command, since the details after an effect's name describe the effect."""
    command.bare_field("kind", empty="strikes nothing")
    for key in ("power", "cooldown", "charges", "cost"):
        command.number_field(key, empty=0)
    _read_counter_amounts(command, "cost in ", "cost")
    command.tick_field("hits all", off="hits one")
    command.tick_field("piercing", off="not piercing")
    command.text_field("summons", empty="summons nothing")
    read_effect(command, "inflicts", old.inflicts.effect if old.inflicts else None)
    read_effect(command, "grants", old.grants)


def _read_counter_amounts(command: CommandDraft, prefix: str, key: str) -> None:
    """There is a field for each counter, which gives a detail such as `cost 2 Mana`."""
    form = command.form
    for name, counter in form.fields_under(prefix):
        if form.changed(name) and (amount := form.number(name, empty=0)) is not None:
            command.add_number(name, f"{key} {counter}", amount, text=f"{key} {amount} {counter}")


def read_effect(command: CommandDraft, how: str, old: Effect | None) -> None:
    """`how` is `inflicts` or `grants`. A command replaces an effect whole, so any change restates all of it."""
    form = command.form
    fields = {key: name for name, key in form.fields_under(f"{how} ")}
    if not any(map(form.changed, (how, *fields.values()))):
        return
    if not form.typed(how):
        if form.changed(how):
            command.add(how, f"{how} nothing")
        else:
            form.problems[how] = note("field_effect_needs_a_name")
        return

    command.add(how, f"{how} {form.typed(how)}")
    form.essential.add(how)
    old = old or Effect(name="")
    numbers = {"damage": old.damage, **bonuses_of(old)}  # The form may have no field for some.
    for key in [key for key in fields if key != "immobile"]:
        numbers[key] = form.number(fields[key], empty=0, signed=True) or 0
    for key, number in numbers.items():
        add = command.add_number if key in ("rd", "rounds", "damage") else command.add_bonus
        if number:
            add(fields.get(key, how), key, number)
    is_immobile = form.typed(fields["immobile"]) if "immobile" in fields else old.immobile
    if is_immobile:
        command.add(how, "immobile")
