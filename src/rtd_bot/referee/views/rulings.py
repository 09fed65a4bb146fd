"""The points that a round leaves to the GM, each with the commands that would settle it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rtd_bot.model.events import Acted, Event, Ruling
from rtd_bot.model.state import Room, State
from rtd_bot.referee.views.characters import ExtraView, extras
from rtd_bot.referee.views.fingerprints import digest
from rtd_bot.report.wording import word
from rtd_bot.rules.economy.ways import Doorways, is_locked

_LOSSES = ("prevented", "thwarted", "deceived")
_HALF_AN_NPC = 10
"""Of the HP that an NPC has unless the GM gives a number."""


class Remedy(NamedTuple):
    """A command of one click, in the parts that `command_of` takes."""

    label: str
    verb: str
    subject: str
    detail: str
    name: str = ""
    openly: bool = False


class RulingView(NamedTuple):
    event: Ruling
    key: str
    """Stays the same through the versions of a round."""
    remedies: list[Remedy]
    ticked_off: bool
    is_dealt_with: bool
    """A command has done what it offers."""

    @property
    def is_open(self) -> bool:
        return not (self.ticked_off or self.is_dealt_with)

    @property
    def stat_at_stake(self) -> str:
        """If it asks the GM to word an injury, the stat that this weakens until then."""
        text = self.event.text
        return str(text.facts["stat"]) if text.code == "injury_to_word" else ""


class Rulings(NamedTuple):
    """What the rulings of one round are judged by."""

    state: State
    events: Sequence[Event]
    rolled: bool
    round_id: str = ""
    ticked_off: Collection[str] = ()

    def as_shown(self, event: Event) -> Event | RulingView:
        return self._view(event) if isinstance(event, Ruling) else event

    def _view(self, ruling: Ruling) -> RulingView:
        key = digest([self.round_id, ruling.actor, word(ruling.text)])
        remedies = self._remedies(ruling)
        is_dealt_with = ruling.text.code in ("new_extra", "effort_may_unlock") and not remedies
        return RulingView(ruling, key, remedies, key in self.ticked_off, is_dealt_with)

    def _remedies(self, ruling: Ruling) -> list[Remedy]:
        after = "after " if self.rolled else ""
        match ruling.text.code:
            case "new_extra" if ruling.text.facts["name"] not in self.state.characters:
                return [self._sheet_for(ruling, f"{after}npc")]
            case "loss":
                return [
                    Remedy(kind.capitalize(), f"{after}outcome", ruling.actor, kind, openly=True)
                    for kind in _LOSSES
                ]
            case "effort_may_unlock":
                return _unlockings(self._room_of(ruling.actor), f"{after}link")
            case "target_could_be":
                return self._aims(ruling)
        return []

    def _sheet_for(self, ruling: Ruling, verb: str) -> Remedy:
        name = str(ruling.text.facts["name"])
        known = (each for each in extras(self.state) if each.name == name)
        extra = next(known, None) or ExtraView(name, self._room_by_then(ruling), damage=0)
        return sheet_for(extra, verb)

    def _room_by_then(self, ruling: Ruling) -> str:
        """Where its actor will stand, since a round that is not rolled has moved nobody yet."""
        room = self._room_of(ruling.actor).name
        earlier = self.events[: self.events.index(ruling)]
        for action in _actions_of(ruling.actor, earlier):
            if (action.verb, action.status) == ("move", "taken"):
                room = action.target or room
        return room

    def ways_to_open(self, actor: str) -> list[Remedy]:
        """For the locked and the hidden ways of the room in which a rolled round leaves a character."""
        here = self._room_of(actor)
        return [*_unlockings(here, "after link"), *_showings(here, "after link")]

    def _room_of(self, actor: str) -> Room:
        who = self.state.characters.get(actor)
        return self.state.rooms[who.room] if who else Room(name="")

    def _aims(self, ruling: Ruling) -> list[Remedy]:
        """An order replaces all of a character's actions, so it is offered only where there is one."""
        own = _actions_of(ruling.actor, self.events)
        if len(own) != 1 or own[0].verb not in ("attack", "help"):
            return []
        rivals = ruling.text.facts["rivals"]
        assert isinstance(rivals, tuple)
        verb = "before act" if self.rolled else "act"
        return [Remedy(str(name), verb, ruling.actor, own[0].verb, str(name)) for name in rivals]


def _unlockings(here: Room, verb: str) -> list[Remedy]:
    locked = [way for way in here.links if is_locked(here, way)]
    return [Remedy(f"Unlock {way}", verb, here.name, f"{way}, unlocked") for way in locked]


def _showings(here: Room, verb: str) -> list[Remedy]:
    hidden = Doorways.of(here).hidden
    return [Remedy(f"Show the way to {way}", verb, here.name, f"{way}, shown") for way in hidden]


def _actions_of(actor: str, events: Sequence[Event]) -> list[Acted]:
    return [each for each in events if isinstance(each, Acted) and each.actor == actor]


def sheet_for(extra: ExtraView, verb: str) -> Remedy:
    """Makes an NPC of an extra. The damage that it takes over must leave it standing."""
    hit_points = f" hp {extra.damage * 2}," if extra.damage > _HALF_AN_NPC else ""
    return Remedy("Give it a sheet", verb, extra.name, f"hostile,{hit_points} in", extra.room)
