"""What the GM is likely to want a character to do, as orders for `[gm act]`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rtd_bot.model.events import Acted
from rtd_bot.model.state import Character, State
from rtd_bot.rules.abilities.sides import is_of_the_party
from rtd_bot.rules.economy.ways import is_locked

_MOST_OF_A_KIND = 4


class LikelyOrder(NamedTuple):
    words: str
    name: str = ""
    """A character, room or item that follows the words. It is kept apart, since it may hold any punctuation."""

    @property
    def label(self) -> str:
        verb, _, effort = self.words.partition(" ")
        if verb == "do":
            return f"try: {effort.rstrip('.')}"
        if verb == "move" and self.name:
            return f"go to {self.name}"
        return f"{self.words} {self.name}".strip().rstrip(".")


def likely_orders(state: State, who: Character, acted: Sequence[Acted]) -> list[LikelyOrder]:
    foes = _foes(state, who)[:_MOST_OF_A_KIND]
    here = state.rooms[who.room]
    ways = [way for way in here.links if not is_locked(here, way)][:_MOST_OF_A_KIND]
    orders = [
        *_other_readings(acted),
        *(LikelyOrder("attack", foe.name) for foe in foes),
        *(LikelyOrder("use", skill) for skill in who.skills[:_MOST_OF_A_KIND] if not who.player),
        *(LikelyOrder("move", room) for room in ways),
        LikelyOrder("guard"),
        LikelyOrder("wait"),
    ]
    return list({order.label: order for order in orders}.values())


def _foes(state: State, who: Character) -> list[Character]:
    """Those in its room who are of the party if it is not, and the other way round. The hostile come first."""
    here = [other for other in state.characters.values() if other.room == who.room]
    foes = [
        other
        for other in here
        if other.state == "standing"
        and is_of_the_party(state, other) != is_of_the_party(state, who)
    ]
    return sorted(foes, key=lambda foe: not foe.hostile)


def _other_readings(acted: Sequence[Acted]) -> Iterator[LikelyOrder]:
    """Each action that found no free slot, and the plain effort for a lone action that was taken for more."""
    for event in acted:
        if not event.words:
            continue
        if event.status == "ignored":
            yield _as_order(event)
        elif len(acted) == 1 and event.verb not in ("do", "wait") and not _is_tag(event.words):
            yield LikelyOrder(f"do {event.quote}")


def _as_order(event: Acted) -> LikelyOrder:
    """A private command is read without the game's names, so prose is put as the tag that it was read as."""
    if _is_tag(event.words):
        return LikelyOrder(event.words.strip("[]!"))
    if event.verb == "do":
        return LikelyOrder(f"do {event.quote}")
    if event.verb in ("use", "give"):
        return LikelyOrder(event.quote)
    return LikelyOrder(event.verb, event.target or "")


def _is_tag(words: str) -> bool:
    return words.startswith(("[", "!"))
