"""Finding a room by its name, and the way to it. Neither gives away a secret room or a hidden way."""

from collections import deque

from rtd_bot.model.name_matching import fold, match
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.economy.ways import Doorways, all_keys, all_ways
from rtd_bot.rules.round.context import RoundContext


def is_next_door(game: RoundContext, here: Room, there: Room) -> bool:
    """While a game has no link at all, every room is."""
    has_links = game.remember("has links", lambda: any(map(all_ways, game.state.rooms.values())))
    return there.name in here.links or not has_links


def find_room(game: RoundContext, phrase: str, here: Room) -> Room | None:
    """A neighbour comes before any other room that fits. A secret one is found only from next door."""
    return game.remember(("room", phrase, here.name), lambda: _find_room(game, phrase, here))


def _find_room(game: RoundContext, phrase: str, here: Room) -> Room | None:
    rooms, nicknames = game.state.rooms, game.settings.nicknames

    def is_known(room: Room) -> bool:
        return not room.secret or is_next_door(game, here, room)

    exact = game.names.room_exactly(phrase)
    if exact and is_known(exact):
        return exact
    near = match(phrase, here.links, nicknames)
    anywhere = match(phrase, [name for name, room in rooms.items() if is_known(room)], nicknames)
    best = near if near.names and not anywhere.sure else anywhere
    return rooms[best.name] if best.name else None


def first_step(
    game: RoundContext, here: Room, goal: Room, walker: Character | None = None
) -> Room | None:
    """The next room on the shortest way to the goal through no secret room, and no lock that the walker cannot open."""
    if is_next_door(game, here, goal):
        return goal
    every_key = game.remember("keys", lambda: frozenset(map(fold, all_keys(game.state))))
    keys = every_key.intersection(map(fold, walker.items)) if every_key and walker else frozenset()
    steps = game.remember(("first steps", here.name, keys), lambda: _first_steps(game, here, keys))
    return steps.get(goal.name)


def _first_steps(game: RoundContext, start: Room, keys: frozenset[str]) -> dict[str, Room]:
    """For each room that a known way leads to, where that way begins. Of equal ways, the link made first wins."""
    rooms = game.state.rooms
    steps: dict[str, Room] = {}
    frontier = deque([start])
    while frontier:
        room = frontier.popleft()
        locks = Doorways.of(room).locks
        for name in room.links:
            if name in steps or name == start.name or rooms[name].secret:
                continue
            if name in locks and fold(locks[name]) not in keys:
                continue
            steps[name] = rooms[name] if room is start else steps[room.name]
            frontier.append(rooms[name])
    return steps
