"""Binding phrases to the game's characters, rooms and accounts."""

from collections.abc import Iterable
from typing import NamedTuple

from rtd_bot.game.names import Match, fold, match, unnumbered
from rtd_bot.game.state import Character, Room, State
from rtd_bot.rules.refusal import Refused, suggestion
from rtd_bot.rules.wording import listed, quoted


class Names:
    """An index of the names in a state, so that an exact name costs the same in a game of any size."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._names = {fold(name): name for name in state.characters}
        self._aliases = {fold(alias): who.name for who in state.characters.values() for alias in who.aliases}
        self._rooms = {fold(name): name for name in state.rooms}
        self._played: dict[str, list[Character]] = {}
        for who in state.characters.values():
            self._note_player(who)

    def add(self, who: Character) -> None:
        self._state.characters[who.name] = who
        self._names[fold(who.name)] = who.name
        self._note_player(who)

    def add_alias(self, who: Character, alias: str) -> None:
        who.aliases += (alias,)
        self._aliases[fold(alias)] = who.name

    def remove(self, who: Character) -> None:
        self.hand_over(who, None)
        del self._state.characters[who.name], self._names[fold(who.name)]
        for alias in who.aliases:
            del self._aliases[fold(alias)]

    def hand_over(self, who: Character, account: str | None) -> None:
        if who.player is not None:
            self._played[who.player].remove(who)
        who.player = account
        self._note_player(who)

    def _note_player(self, who: Character) -> None:
        if who.player is not None:
            self._played.setdefault(who.player, []).append(who)

    def add_room(self, room: Room) -> None:
        self._state.rooms[room.name] = room
        self._rooms[fold(room.name)] = room.name

    def remove_room(self, room: Room) -> None:
        del self._state.rooms[room.name], self._rooms[fold(room.name)]

    def played_by(self, account: str) -> list[Character]:
        """The account's living characters, or else the last that it lost."""
        played = self._played.get(account, [])
        return [who for who in played if who.state != "slain"] or played[-1:]

    def exactly(self, phrase: str) -> Character | None:
        """The character with that very name or alias."""
        key = fold(phrase)
        name = self._names.get(key) or self._aliases.get(key)
        return self._state.characters[name] if name else None

    def room_exactly(self, phrase: str) -> Room | None:
        name = self._rooms.get(fold(phrase))
        return self._state.rooms[name] if name else None

    def among(self, phrase: str, cast: Iterable[Character], *, loose: bool = False) -> Match:
        aliases = dict(self._state.settings.nicknames)
        names = []
        for who in cast:
            names.append(who.name)
            if who.player in self._state.accounts and who.state != "slain":
                aliases.setdefault(self._state.accounts[who.player], who.name)
            aliases.update(dict.fromkeys(who.aliases, who.name))
        return match(phrase, names, aliases, loose=loose)

    def character(self, phrase: str) -> Character:
        """The one character that a GM's command names."""
        if who := self.exactly(phrase):
            return who
        cast = self._state.characters
        found = self.among(phrase, cast.values())
        if found.copies:
            return next((cast[name] for name in found.names if cast[name].state == "standing"), cast[found.names[0]])
        if found.name:
            return cast[found.name]
        raise _no_such("character", phrase, found, {who.name: who.secret for who in cast.values()})

    def room(self, phrase: str) -> Room:
        if room := self.room_exactly(phrase):
            return room
        rooms = self._state.rooms
        found = match(phrase, rooms)
        if found.name:
            return rooms[found.name]
        raise _no_such("room", phrase, found, {room.name: room.secret for room in rooms.values()})

    def holder(self, phrase: str) -> Character | Room:
        """A character or a room, whichever the phrase fits better."""
        if exact := self.exactly(phrase) or self.room_exactly(phrase):
            return exact
        as_room, as_character = match(phrase, self._state.rooms), self.among(phrase, self._state.characters.values())
        if as_room.names and as_room.how == as_character.how:
            raise Refused(f"{quoted(phrase)} fits both a character and a room. Write the name in full.")
        return self.room(phrase) if as_room.how < as_character.how else self.character(phrase)

    def account(self, phrase: str) -> str | None:
        """The account with that id, or else the only one with that display name."""
        accounts = self._state.accounts
        if phrase in accounts or phrase in self._state.gms or phrase in self._played:
            return phrase
        key = fold(phrase).removeprefix("@")
        same = [id_ for id_, name in accounts.items() if key in (fold(id_).removeprefix("@"), fold(name))]
        if len(same) > 1:
            raise Refused(f"Several accounts are called {quoted(phrase)}. Give the id: {listed(sorted(same), 'or')}.")
        return same[0] if same else None


def _no_such(kind: str, phrase: str, found: Match, secret: dict[str, bool]) -> Refused:
    """A refusal that names nothing secret, since it may be posted."""
    if found.names:
        known = [name for name in found.names if not secret[name]][:6]
        which = f": {listed(known, 'or')}" if len(known) > 1 else ""
        return Refused(f"{quoted(phrase)} fits more than one {kind}{which}. Write the name in full.")
    public = (name for name, hidden in secret.items() if not hidden)
    return Refused(f"There is no {kind} called {quoted(phrase)}.{suggestion(phrase, public, '{}')}")


class Aim(NamedTuple):
    """Whom an action's phrase means. With nobody, `rivals` are those that fit equally well."""

    who: Character | None = None
    rivals: tuple[str, ...] = ()


def aim(names: Names, phrase: str, near: list[Character], everyone: dict[str, Character], *, harmful: bool) -> Aim:
    """Bind a player's target. Those in the room come first, and a guess never sets a blow on an ally."""
    exact = names.exactly(phrase)
    if exact and not (exact.secret and exact not in near):
        return Aim(exact)
    found = names.among(phrase, [who for who in near if who.state != "slain"], loose=True)
    if not found.sure:
        anywhere = names.among(phrase, near + [who for who in everyone.values() if not who.secret], loose=True)
        if anywhere.sure or not found.names:
            found = anywhere
    fitting = [everyone[name] for name in found.names]
    if harmful and not found.sure and all(who.player for who in fitting):
        fitting = [everyone[name] for name in found.also if not everyone[name].player] or fitting
    if len({unnumbered(who.name) for who in fitting}) == 1:
        return Aim(next((who for who in fitting if who.state == "standing"), fitting[0]))
    return Aim(None, tuple(who.name for who in fitting))


def one_of(phrase: str, names: Iterable[str]) -> str | None:
    """The item, skill or effect that a phrase means, if any. Several are refused, never guessed."""
    found = match(phrase, names)
    if len(found.names) > 1 and not found.sure:
        raise Refused(f"{quoted(phrase)} could be {listed(found.names[:6], 'or')}. Write the name in full.")
    return found.names[0] if found.names else None
