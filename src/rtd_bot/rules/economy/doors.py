"""Locked doors in play: who gets through, unlocking with a key, and the ways out that status lists."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rtd_bot.model.events import Ruling
from rtd_bot.model.name_matching import match, words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Command, Slot
from rtd_bot.rules.actions.base import ActionHandler
from rtd_bot.rules.economy.describing import Described
from rtd_bot.rules.economy.ways import (
    DoorsInUse,
    Doorways,
    carried_key,
    is_locked,
    without,
)
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.effects import immobile
from rtd_bot.rules.world.name_index import MOST_LISTED
from rtd_bot.rules.world.routes import find_room
from rtd_bot.rules.world.secrets import public_name

_ABOUT_A_LOCK = re.compile(r"(?i)\b(?:(?:un|pad)?lock|door|gate)")
_ANY_DOOR = frozenset({"door", "doors", "gate", "gates", "way", "lock", "it", "hatch", "exit"})


def _unlock(game: RoundContext, who: Character, here: Room, there: Room) -> None:
    """Open a way for good. The key stays with its bearer."""
    key = public_name(who, Doorways.of(here).locks[there.name])
    Doorways.change(here, locks=without(Doorways.of(here).locks, there.name))
    Doorways.change(there, locks=without(Doorways.of(there).locks, here.name))
    game.log.say(note("way_unlocked", key=key))


def _locked_ways_meant(game: RoundContext, act: DeclaredAction) -> list[Room]:
    """The one that an `unlock` names, or for "the door" all that lead out of the room."""
    here, phrase = game.room_of(act.actor), act.action.object
    locked = [name for name in here.links if is_locked(here, name)]
    telling = " ".join(word for word in words_of(phrase) if word not in {*_ANY_DOOR, "to"})
    named = match(telling, here.links, loose=True).names
    if named:
        locked = [name for name in named if name in locked]
    elif phrase and _ANY_DOOR.isdisjoint(words_of(phrase)):
        locked = []
    return [game.state.rooms[name] for name in locked]


def _ways_opened(game: RoundContext, act: DeclaredAction) -> list[tuple[Room, str]]:
    """Those of the ways meant that the actor can open, with the key that the action names, if it names one."""
    actor, tool = act.actor, act.action.tool
    here = game.room_of(actor)
    with_keys = [(way, carried_key(actor, here, way.name)) for way in _locked_ways_meant(game, act)]
    return [(way, key) for way, key in with_keys if key and (not tool or match(tool, [key]).names)]


class Unlock(ActionHandler):
    verb = "unlock"

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """Unlocking a chest, or a door with a hairpin, is an ordinary effort."""
        action = act.action
        if _ways_opened(game, act):
            return
        said = words_of(action.text)
        with_no_key = (action.tool or "with" in said) and "key" not in said
        is_no_door = not action.tagged and not _locked_ways_meant(game, act)
        if with_no_key or is_no_door:
            act.action = replace(action, verb="do", object=f"unlock {action.object}".rstrip())

    def slot(self, game: RoundContext, act: DeclaredAction) -> Slot:
        """Walking through a door unlocks it anyway, so "unlock the door and go in" is one action."""
        goals = [_goal(game, each) for each in game.declared.get(act.actor.name, ())]
        walks_through = any(way in goals for way, _ in _ways_opened(game, act))
        return "free" if walks_through else "simple"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        if not _locked_ways_meant(game, act):
            raise Refused(note("nothing_to_unlock"))
        opened = _ways_opened(game, act)
        if not opened:
            raise Refused(note("has_no_key", who=act.actor.name))
        if len(opened) > 1:
            raise Refused(note("which_door"))
        act.behind_door = opened[0][0]

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        ((way, _),) = _ways_opened(game, act)
        _unlock(game, act.actor, game.room_of(act.actor), way)

    def failure(self, act: DeclaredAction) -> Note:
        return note("stays_locked")

    def summary(self, act: DeclaredAction) -> Note:
        if act.behind_door and not act.behind_door.secret:
            return note("does", verb=self.verb, what=note("door_to", room=act.behind_door.name))
        return note("does", verb=self.verb, what=act.public_object or note("a_door"))


def _goal(game: RoundContext, act: DeclaredAction) -> Room | None:
    """Where a move is headed, before it has been judged."""
    if act.verb != "move":
        return None
    return find_room(game, act.action.object, game.room_of(act.actor))


class Doors(RulePlugin):
    needs = ""

    def recast(self, act: DeclaredAction) -> None:
        """Using a key, where it opens a way, is unlocking."""
        action = act.action
        if act.verb != "use" or act.skill or not Doorways.of(self.game.room_of(act.actor)).locks:
            return
        act.action = replace(
            action, verb="unlock", object=action.target, target="", tool=action.object
        )
        if not _ways_opened(self.game, act):
            act.action = action

    def judge(self, act: DeclaredAction) -> None:
        actor, here = act.actor, self.game.room_of(act.actor)
        if act.room is None or not is_locked(here, act.room.name):
            return
        if not (carried_key(actor, here, act.room.name) or self._is_being_opened(here, act.room)):
            there = None if act.room.secret else act.room.name
            raise Refused(note("way_is_locked", there=there, who=actor.name))

    def _is_being_opened(self, here: Room, there: Room) -> bool:
        """Whether someone opens it in this phase, with no roll. Who joined the game first must not matter."""
        game = self.game

        def opens(act: DeclaredAction) -> bool:
            if act.slot == "standard" or act.status != "open":
                return False
            if act.verb == "unlock":
                return [way for way, _ in _ways_opened(game, act)] == [there]
            return _goal(game, act) is there and not immobile(act.actor)

        def find() -> bool:
            bearers = [
                who
                for who in game.standing_players(here.name)
                if carried_key(who, here, there.name)
            ]
            turns = [game.declared.get(who.name) for who in bearers]
            return any(opens(acts[0]) for acts in turns if acts)

        return game.remember(("being opened", here.name, there.name), find)

    def attempted(self, act: DeclaredAction, *, succeeded: bool) -> None:
        """Only the GM can say whether an effort has opened a lock, so offer the command."""
        here = self.game.room_of(act.actor)
        locked = [name for name in here.links if is_locked(here, name)]
        if not (locked and succeeded and act.verb == "do"):
            return
        if _ABOUT_A_LOCK.search(act.action.object):
            tags = [Command.of("link", [here.name], [name, "unlocked"]).render() for name in locked]
            text = note("effort_may_unlock", tags=tags[:MOST_LISTED])
            self.game.log.add(Ruling(actor=act.actor.name, text=text, secret=True))

    def entered(self, who: Character, left: Room | None) -> None:
        if left and is_locked(left, who.room) and carried_key(who, left, who.room):
            _unlock(self.game, who, left, self.game.room_of(who))

    def end_phase(self) -> None:
        game = self.game
        if game.previewing:
            return
        for room in game.state.rooms.values():
            if room.seen:
                in_view = [name for name in Doorways.of(room).shown if name in room.links]
                for name in in_view:
                    game.state.rooms[name].secret = False

    def room_facts(self, room: Room) -> Iterable[Note]:
        state = self.game.state
        known = [name for name in room.links if not state.rooms[name].secret]
        if known and (DoorsInUse.of(state).used or Described.of(state).by_key):
            ways = [note("way_out", room=name, locked=is_locked(room, name)) for name in known]
            yield note("ways_out", ways=ways)
