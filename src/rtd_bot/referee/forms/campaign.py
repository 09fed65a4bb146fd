"""The forms for a counter and for a level."""

from collections.abc import Sequence

from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import State
from rtd_bot.referee.forms.filled_form import FilledForm, Values, signed
from rtd_bot.rules.economy.counters import HIGHEST, CounterKind, CounterKinds
from rtd_bot.rules.economy.levels import Ladder, Level

_GAINS = {
    "roll to dodge": ("max hp", "attack", "spirit", "defense"),
    "email dungeon": ("strength", "charisma", "wisdom"),
}


def counter_values(state: State, subject: Sequence[str]) -> Values:
    counter = CounterKinds.of(state).by_key[fold(subject[0])] if subject else CounterKind("")
    values: Values = {
        "start": counter.start,
        "max": "" if counter.max == HIGHEST else counter.max,
        "money": counter.money,
        "resets on rest": counter.resets,
        "hidden": counter.hidden,
    }
    return values if subject else values | {"name": ""}


def read_counter(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    counter = form.definition("counter", subject, CounterKinds.of(state).by_key)
    if form.changed("max") and not form.typed("max"):
        counter.add("max", "no max")
    else:
        counter.number_field("max")
    counter.number_field("start", empty=0)
    counter.tick_field("money", off="not money")
    counter.tick_field("resets on rest", off="never resets")
    counter.tick_field("hidden", off="shown")


def level_values(state: State, subject: Sequence[str]) -> Values:
    levels = {str(level.number): level for level in Ladder.of(state).levels}
    level = levels[subject[0]] if subject else Level(_next_level(state))
    values: Values = {"number": level.number, "xp": level.xp or ""}
    for key in _GAINS[state.settings.rules]:
        values[key] = signed(level.gains.get(key))
    if state.settings.has("roll to dodge"):
        values["skills"] = "\n".join(level.skills)
    return values


def read_level(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    level = form.command("level", subject[0] if subject else str(_next_level(state)))
    if not form.typed("xp"):
        form.problems["xp"] = note("field_needs_a_number")
        return
    level.number_field("xp")
    form.essential.add("xp")
    for key in _GAINS[state.settings.rules]:
        level.bonus_field(key)
    level.growing_field("skills", "skill")


def _next_level(state: State) -> int:
    return max((level.number for level in Ladder.of(state).levels), default=1) + 1
