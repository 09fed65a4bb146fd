"""Every value that a GM can change without code."""

from typing import Literal

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True):
    rules: Literal["roll to dodge", "email dungeon"] = "roll to dodge"
    gms: tuple[str, ...] = ()
    close: Literal["usual", "all acted", "gm"] = "usual"
    grace: int | None = None
    deadline: int | None = None
    quorum: int = 75
    hold: bool = False
    marks: tuple[str, ...] = ("bold", "underline", "action line", "roll to", "arrow", "emote")
    colours: tuple[str, ...] = ()
    verbs: dict[str, str] = {}
    nicknames: dict[str, str] = {}
