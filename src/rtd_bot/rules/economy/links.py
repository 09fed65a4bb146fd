"""The commands that make, lock, hide and close the ways between rooms."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rtd_bot.model.items import Link
from rtd_bot.model.name_matching import fold, without_article
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.model.state import Room
from rtd_bot.model.statements import Detail
from rtd_bot.rules.commands.arguments import NATURAL, Details, Number, Shape, key_of
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy.ways import (
    DoorsInUse,
    Doorways,
    all_ways,
    without,
)
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext

_NUMBERS: Shape = {"fatigue": NATURAL, "x": Number(1, MOST_DICE)}
_DOOR_DETAIL = re.compile(
    r"(?i)(?P<word>unlocked|hidden|secret|shown|locked)"
    r"|(?:locked by|locked with|needs|requires)\b\W*(?P<key>.*?)[\"”]?"
)


class _LinkDetails(NamedTuple):
    rooms: list[str]
    numbers: dict[str, int]
    words: list[str]
    """Of `locked`, `unlocked`, `hidden` or `secret`, and `shown`."""
    key: str


def _read_link(game: RoundContext, details: Iterable[Detail]) -> _LinkDetails:
    rooms, numbers, words, key = [], [], [], ""
    for detail in details:
        door = _DOOR_DETAIL.fullmatch(detail.text)
        names_a_room = game.first_edition or game.names.room_exactly(detail.text)
        if door and not names_a_room:
            words.append(fold(door["word"] or "locked"))
            if door["key"] is not None:
                key = game.item(proper_name(without_article(door["key"]))).name
        elif detail.numbers and key_of(detail, _NUMBERS) in _NUMBERS:
            numbers.append(detail)
        else:
            rooms.append(detail.text)
    return _LinkDetails(rooms, Details(numbers, _NUMBERS).numbers, words, key)


def _pairs(call: Call, phrases: list[str]) -> list[tuple[Room, Room]]:
    if not phrases:
        raise call.wrong(note("other_room_missing"))
    others = [call.game.names.room(phrase) for phrase in phrases]
    pairs = [(one, other) for one in call.rooms() for other in others]
    if any(one is other for one, other in pairs):
        raise Refused(note("link_to_itself"))
    return pairs


@command(
    "places",
    "[gm link Start Room: Crypt, Lake]",
    "[gm link Camp: Pass, fatigue 2]",
    "[gm link Hall: Vault, x2]",
    "[gm link Hall: Vault, locked by Brass Key]",
)
def link(call: Call) -> None:
    """Join rooms, both ways. `fatigue` is the cost of travel, and `x2` says that there are two separate ways. A way
    may be `locked by` a key, just `locked`, or `unlocked`. It may be `hidden` until you say `shown`."""
    said = _read_link(call.game, call.command.details)
    for one, other in _pairs(call, said.rooms):
        was_hidden = other.name in Doorways.of(one).hidden
        _join(one, other, said)
        _join(other, one, said)
        if was_hidden and other.name in one.links:
            _announce_way(call.game, one, other)
    if said.words:
        DoorsInUse.change(call.game.state, used=True)


def _join(here: Room, there: Room, said: _LinkDetails) -> None:
    """One side of a way. What the command does not speak of stays as it was."""
    name, doorways = there.name, Doorways.of(here)
    old = all_ways(here).get(name, Link())
    way = Link(said.numbers.get("fatigue", old.fatigue), said.numbers.get("x", old.ways))
    locks, shown = dict(doorways.locks), doorways.shown
    # Saying plainly that two rooms are linked is as good as showing the way.
    is_hidden = name in doorways.hidden and bool(said.words or said.numbers)
    for word in said.words:
        if word == "locked":
            locks[name] = said.key or locks.get(name, "")
        elif word == "unlocked":
            locks.pop(name, None)
        else:
            is_hidden = word != "shown"
    if "shown" in said.words and there.secret and name not in shown:
        shown += (name,)

    hidden = without(doorways.hidden, name)
    if is_hidden:
        hidden[name] = way
        here.links = without(here.links, name)
    else:
        here.links = here.links | {name: way}
    Doorways.change(here, locks=locks, hidden=hidden, shown=shown)


def _announce_way(game: RoundContext, one: Room, other: Room) -> None:
    for here, there in ((one, other), (other, one)):
        if any(who.room == here.name for who in game.players()):
            game.log.announce(note("way_appears", here=here.name, there=there.name))
            there.secret = False
            return


@command("places", "[gm unlink Start Room: Crypt]")
def unlink(call: Call) -> None:
    """Close the way between rooms."""
    pairs = _pairs(call, call.texts())
    if any(other.name not in all_ways(one) for one, other in pairs):
        raise Refused(note("rooms_not_linked"))
    for one, other in pairs:
        _part(one, other.name)
        _part(other, one.name)


def _part(here: Room, there: str) -> None:
    doorways = Doorways.of(here)
    here.links = without(here.links, there)
    Doorways.change(
        here,
        locks=without(doorways.locks, there),
        hidden=without(doorways.hidden, there),
        shown=tuple(name for name in doorways.shown if name != there),
    )
