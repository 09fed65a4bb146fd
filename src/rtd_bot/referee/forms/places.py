"""The forms for a room and for a way between two."""

from collections.abc import Sequence

from rtd_bot.model.items import Link
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import Room, State
from rtd_bot.referee.forms import survival
from rtd_bot.referee.forms.common_fields import (
    description,
    item_lines,
    read_description,
    read_items,
)
from rtd_bot.referee.forms.filled_form import FilledForm, Values
from rtd_bot.rules.economy.ways import Doorways, all_ways
from rtd_bot.rules.email_dungeon.state import Features


def room_values(state: State, subject: Sequence[str]) -> Values:
    room = state.rooms[subject[0]] if subject else Room(name="", area=state.area)
    values: Values = {
        "area": room.area,
        "danger": room.danger or "normal",
        "description": description(state, room.name),
        "items": item_lines(room.items),
        **survival.room_values(state, room),
    }
    if state.settings.has("email dungeon"):
        values["terrain"] = "\n".join(Features.of(room).terrain)
    if not subject:
        values["name"] = ""
    if not subject and not has_only_the_start_room(state):
        values["way from"] = ""
    return values


def has_only_the_start_room(state: State) -> bool:
    """The first room that the GM makes then takes its place."""
    return all(room.provisional and not room.seen for room in state.rooms.values())


def read_room(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    taken = {fold(name) for name, room in state.rooms.items() if not room.provisional}
    room = form.definition("room", subject, taken)
    name = room.subjects[0]
    room.bare_field("danger")
    room.text_field("area", "in")
    survival.read_room(room)
    if form.changed("terrain"):
        form.command("terrain", name).add_each("terrain", form.typed_lines("terrain"))
        if not form.typed("terrain"):
            form.problems["terrain"] = note("field_cannot_be_emptied")
    read_description(form, name)
    read_items(form, name)
    if neighbour := form.typed("way from"):
        form.command("link", neighbour).add_each("way from", (name, "shown"))


def way_values(state: State, subject: Sequence[str]) -> Values:
    values: Values = {"from": "", "to": "", "locked": False, "key": "", "hidden": False}
    way = Link()
    if subject:
        room, other = state.rooms[subject[0]], subject[1]
        way, doorways = all_ways(room)[other], Doorways.of(room)
        values = {
            "locked": other in doorways.locks,
            "key": doorways.locks.get(other, ""),
            "hidden": other in doorways.hidden,
        }
    if state.settings.has("travel"):
        values["fatigue"] = way.fatigue or ""
    if state.settings.has("email dungeon"):
        values["ways"] = way.ways
    return values


def read_way(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    one, other = subject or (form.required("from"), form.required("to"))
    if form.problems:
        return
    link = form.command("link", one)
    link.add("to", other)
    form.essential.add("to")
    link.number_field("fatigue", empty=0)
    if form.changed("ways") and (ways := form.number("ways", empty=1)) is not None:
        link.add_number("ways", "x", ways, text=f"x{ways}")

    key = form.typed("key")
    if key and (form.changed("key") or (form.changed("locked") and form.typed("locked"))):
        link.add("key", f"locked by {key}")
    elif form.changed("key") and form.typed("locked"):
        # A lock keeps its key until it has been opened.
        link.add("key", "unlocked")
        link.add("key", "locked")
    else:
        link.tick_field("locked", off="unlocked")

    if form.changed("hidden") or not subject:
        link.add("hidden", "hidden" if form.typed("hidden") else "shown")


def remove_way(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    form.command("unlink", subject[0]).add("to", subject[1])
