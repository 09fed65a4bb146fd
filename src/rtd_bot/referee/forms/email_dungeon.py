"""The forms for Email Dungeon's traps, action points and towns.

The subject of a trap or an action point is its room and its name.
"""

from collections.abc import Sequence

from rtd_bot.model.name_matching import fold
from rtd_bot.model.state import State
from rtd_bot.referee.forms.common_fields import named
from rtd_bot.referee.forms.filled_form import FilledForm, Values
from rtd_bot.rules.email_dungeon.state import ActionPoint, Campaign, Features, Town, Trap

_NEW: Values = {"name": "", "in": ""}


def trap_values(state: State, subject: Sequence[str]) -> Values:
    trap = named(_features(state, subject).traps, subject[1]) if subject else Trap(name="")
    values: Values = {
        "dice": "" if trap.dice is None else trap.dice,
        "tn": "" if trap.static is None else trap.static,
        "found": trap.found,
    }
    return values if subject else values | _NEW


def read_trap(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    room, name = subject or _new_feature(form, state)
    if form.problems:
        return
    if _needs_restating(form, "name", "dice", "tn"):
        trap = form.command("trap", room)
        trap.add("name", name)
        if form.typed("dice") and (dice := form.number("dice")) is not None:
            trap.add_number("dice", "dice", dice, text=f"{dice} dice")
        if form.typed("tn") and (static := form.number("tn")) is not None:
            trap.add_number("tn", "tn", static)
    _read_found(form, room, name)


def remove_trap(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    room, name = subject
    trap = named(_features(state, subject).traps, name)
    form.command("disarm", name, openly=trap.found).add("in", room)


def point_values(state: State, subject: Sequence[str]) -> Values:
    point = named(_features(state, subject).points, subject[1]) if subject else ActionPoint(name="")
    values: Values = {"change": point.change, "found": point.found}
    return values if subject else values | _NEW


def read_point(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    room, name = subject or _new_feature(form, state)
    if form.problems:
        return
    if _needs_restating(form, "name", "change"):
        point = form.command("point", room)
        point.add("name", name)
        if change := form.typed("change"):
            point.add("change", change)
    _read_found(form, room, name)


def _features(state: State, subject: Sequence[str]) -> Features:
    return Features.of(state.rooms[subject[0]])


def _new_feature(form: FilledForm, state: State) -> tuple[str, str]:
    """Its room and its name."""
    room = form.required("in")
    features = _features(state, [room]) if room in state.rooms else Features()
    return room, form.new_name({fold(each.name) for each in (*features.traps, *features.points)})


def _needs_restating(form: FilledForm, *fields: str) -> bool:
    """A command replaces a trap or an action point whole, and hides it again."""
    return any(map(form.changed, fields)) or not form.typed("found")


def _read_found(form: FilledForm, room: str, name: str) -> None:
    if form.typed("found"):
        form.command("reveal", room, openly=True).add("found", name)


def town_values(state: State, subject: Sequence[str]) -> Values:
    town = Campaign.of(state).towns[fold(subject[0])] if subject else Town(name="")
    values: Values = {
        "shops": "\n".join(town.shops),
        "forum": town.forum,
        "inn": town.inn,
        "npcs": "\n".join(town.npcs),
    }
    return values if subject else values | {"name": ""}


def read_town(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    town = form.definition("town", subject, Campaign.of(state).towns)
    town.growing_field("shops", "shop")
    town.text_field("forum")
    town.text_field("inn")
    town.growing_field("npcs", "npc")
