"""Locked and hidden ways, as a room keeps them. Both rooms of a way keep the same."""

from typing import TypeVar

from msgspec import field

from rtd_bot.model.items import Link
from rtd_bot.model.name_matching import fold
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.state import Character, Room, State

T = TypeVar("T")


class Doorways(PluginData, frozen=True):
    """Kept on a room. Each field goes by the name of the room on the other side."""

    key = "doorways"

    locks: dict[str, str] = field(default_factory=dict)
    """The key to each locked way, or no name if only the GM can open it."""
    hidden: dict[str, Link] = field(default_factory=dict)
    """These are kept out of the room's `links`, so that nothing can show them or lead through them by mistake."""
    shown: tuple[str, ...] = ()
    """The secret rooms whose names a player learns by standing here."""


class DoorsInUse(PluginData, frozen=True):
    """Kept on the state. A game with only plain links is shown no ways out."""

    key = "doors"

    used: bool = False


def without(by_room: dict[str, T], name: str) -> dict[str, T]:
    return {other: value for other, value in by_room.items() if other != name}


def all_ways(room: Room) -> dict[str, Link]:
    """The hidden ones too, so this is for the GM's eyes."""
    return room.links | Doorways.of(room).hidden


def all_keys(state: State) -> list[str]:
    """The name of every key, whether or not the players know of it."""
    rooms = state.rooms.values()
    return [key for room in rooms for key in Doorways.of(room).locks.values() if key]


def is_locked(here: Room, there: str) -> bool:
    return there in Doorways.of(here).locks


def carried_key(who: Character, here: Room, there: str) -> str | None:
    """The item of theirs that opens a locked way."""
    key = fold(Doorways.of(here).locks.get(there, ""))
    return next((item for item in who.items if fold(item) == key), None)
