"""A game between two rounds."""

from typing import Literal

from msgspec import Struct, field

from rtd_bot.game.settings import Settings


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    player: str | None = None
    """The id of the account that plays it. None for an NPC."""
    room: str
    state: Literal["standing", "incapacitated", "slain"] = "standing"
    hostile: bool = False
    aliases: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    equipped: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()


class Room(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    area: str = ""
    items: tuple[str, ...] = ()


class State(Struct, frozen=True, kw_only=True):
    title: str
    round: int = 0
    """The number of the last closed round."""
    settings: Settings = field(default_factory=Settings)
    gms: tuple[str, ...] = ()
    """The ids of the accounts with a GM's authority."""
    acting_gm: str | None = None
    """In GM-less play, the account that may rule on the last result."""
    accounts: dict[str, str] = {}
    """The latest display name of every account that has posted, by id."""
    banned: tuple[str, ...] = ()
    paused: bool = False
    characters: dict[str, Character] = {}
    """By name, in the order in which they entered the game."""
    rooms: dict[str, Room] = {}
    """By name, in the order in which they were created."""
