"""The form for a character's trait or talent. Its subject is the character and the trait."""

from collections.abc import Sequence

from rtd_bot.model.items import Trait
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character, State
from rtd_bot.referee.forms.common_fields import bonus_keys, bonus_values, bonuses_of, named
from rtd_bot.referee.forms.filled_form import CommandDraft, FilledForm, Values, signed
from rtd_bot.rules.economy.talents import Talent, talents_of


def trait_values(state: State, subject: Sequence[str]) -> Values:
    who, trait = _find(state, subject)
    talents = _talents(who, trait)
    values: Values = {
        "talent": " or ".join(talents[0].fields) if talents else "",
        "talent bonus": signed(talents[0].bonus) if talents else "+1",
        "named": not who.hides(trait.name),
        **bonus_values(state, trait),
    }
    return values if subject else values | {"who": "", "name": ""}


def read_trait(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    """A command replaces a trait whole, so any change restates all of it."""
    who, old = _find(state, subject)
    name = old.name
    if not subject:
        who = state.characters.get(form.required("who"), who)
        name = form.new_name({fold(each.name) for each in who.traits})
    if "who" in form.problems:
        return
    trait = form.command("trait", who.name, openly=bool(form.typed("named")))
    trait.add("name", name)

    bonuses = bonuses_of(old)
    for key in filter(form.changed, bonus_keys(state)):
        bonuses[key] = form.number(key, empty=0, signed=True) or 0
    for key, bonus in bonuses.items():
        if bonus:
            trait.add_bonus(key, key, bonus)

    talents = _talents(who, old)
    if form.changed("talent") or form.changed("talent bonus"):
        talents = talents[1:]  # The form shows only the first.
        if words := form.typed("talent"):
            _add_talent(trait, form.number("talent bonus", empty=0, signed=True) or 0, words)
        elif not form.changed("talent"):
            form.problems["talent"] = note("field_needs_filling_in")
    for talent in talents:
        _add_talent(trait, talent.bonus, " or ".join(talent.fields))


def remove_trait(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    form.command("forget", subject[0]).add("name", subject[1])


def _add_talent(trait: CommandDraft, bonus: int, words: str) -> None:
    either = " or ".join(filter(None, map(str.strip, words.split(","))))
    trait.add_number("talent", f"to {either}", bonus, text=f"{bonus:+} to {either}")


def _find(state: State, subject: Sequence[str]) -> tuple[Character, Trait]:
    if not subject:
        return Character(name="", room=""), Trait(name="")
    who = state.characters[subject[0]]
    return who, named(who.traits, subject[1])


def _talents(who: Character, trait: Trait) -> list[Talent]:
    return [talent for talent in talents_of(who) if talent.trait == trait.name]
