"""The fields that the Dungeon Game's sub-systems add to a room, an item and a character."""

from rtd_bot.model.items import Item
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character, Room, State
from rtd_bot.referee.forms.filled_form import CommandDraft, Values, signed
from rtd_bot.rules.dungeon_game.eating import Food
from rtd_bot.rules.dungeon_game.fear import Dread
from rtd_bot.rules.dungeon_game.light import Lighting, reach_of
from rtd_bot.rules.dungeon_game.repairs import Material, RepairSettings
from rtd_bot.rules.dungeon_game.sleep import Discomfort, SleepSettings
from rtd_bot.rules.dungeon_game.travel import Fatigue

_OF_THE_SLEEPER = ("hungry", "injured")
"""Whatever else spoils sleep is a condition of the room."""


def room_values(state: State, room: Room) -> Values:
    values: Values = {}
    if state.settings.has("light"):
        values["light"] = Lighting.of(room).level
    if state.settings.has("fear"):
        values["fear"] = signed(Dread.of(room).fear)
    if state.settings.has("sleep"):
        for condition in SleepSettings.of(state.settings).sleep_conditions:
            if condition not in _OF_THE_SLEEPER:
                values[f"is {condition}"] = condition.lower() in Discomfort.of(room).conditions
    return values


def read_room(room: CommandDraft) -> None:
    room.bare_field("light")
    room.bonus_field("fear")
    for name, condition in room.form.fields_under("is "):
        room.tick_field(name, on=condition, off=f"not {condition}")


def item_values(state: State, item: Item) -> Values:
    values: Values = {}
    if state.settings.has("light"):
        full, dim = reach_of(item)
        values |= {"light": full or "", "dim light": dim or ""}
    if state.settings.has("eating"):
        values |= {"food": Food.of(item).quality, "raw": Food.of(item).raw}
    if state.settings.has("repairs"):
        values["needs"] = Material.of(item).needs
    return values


def read_item(item: CommandDraft) -> None:
    form = item.form
    if form.changed("light") or form.changed("dim light"):
        full, dim = form.number("light", empty=0), form.number("dim light", empty=0)
        if full is not None and dim is not None:
            item.add_number("light", "light", full, dim)
    if form.changed("food") and form.typed("food") in ("good", "bad"):
        item.add("food", form.typed("food"))
    elif form.changed("food") and form.shown("food"):
        form.problems["food"] = note("field_cannot_be_taken_back")
    elif form.changed("food"):
        item.add("food", "food")
    item.tick_field("raw")
    item.text_field("needs")


def character_values(state: State, who: Character) -> Values:
    values: Values = {}
    if state.settings.has("fear"):
        values["fear"] = Dread.of(who).fear or ""
    if state.settings.has("travel") and who.player:
        values["fatigue"] = Fatigue.of(who).points or ""
    if state.settings.has("repairs"):
        values["cobble"] = who.stats.get("cobble", RepairSettings.of(state.settings).cobble)
    return values


def read_character(sheet: CommandDraft) -> None:
    for name in ("fear", "fatigue", "cobble"):
        sheet.number_field(name, empty=0)
