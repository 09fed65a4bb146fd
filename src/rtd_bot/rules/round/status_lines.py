"""How things stand: the status lines and the roster."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rtd_bot.model.events import Event, Placed, Standing
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.economy.describing import is_described
from rtd_bot.rules.economy.trade import is_trader
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.views.character_sheet import facts
from rtd_bot.rules.world import extras


def standing(game: RoundContext, before: RoundContext) -> Iterator[Event]:
    """`before` is the game as the round began, to tell what changed."""
    earlier = {line.name: line.facts for line in _lines(before)} if before.state.round else {}
    long_dead = _slain(before) & _slain(game)
    reached = _rooms_reached(game, before)
    for line in _lines(game):
        if line.name in long_dead:
            continue
        was = earlier.get(line.name, ())
        changed = was != line.facts or line.name not in earlier
        if trader := _trader_of(game, line):
            known = () if trader.room in reached else was
            shown = [fact for fact in line.facts if not _is_stale(game, before, fact, known)]
            line = replace(line, facts=tuple(shown))
        if game.state.layout == "brief":
            line = replace(line, news=tuple(fact for fact in line.facts if fact not in was))
        yield replace(line, changed=changed)
    yield from roster(game)


def _rooms_reached(game: RoundContext, before: RoundContext) -> set[str]:
    """Those in which a player character has arrived."""
    places = {who.name: who.room for who in before.players()}
    return {who.room for who in game.players() if places.get(who.name) != who.room}


def _trader_of(game: RoundContext, line: Standing) -> Character | None:
    who = game.state.characters.get(line.name)
    return who if who and is_trader(who) else None


def _is_stale(game: RoundContext, before: RoundContext, fact: Note, known: Sequence[Note]) -> bool:
    """Whether it says what a ware does, and the shoppers have read that, or this round's news says it."""
    if fact.code == "ware_described":
        item = str(fact.facts["item"])
        is_in_the_news = is_described(game.state, item) and not is_described(before.state, item)
        return is_in_the_news or fact in known
    return fact.code == "ability_in_full" and fact in known


def _slain(game: RoundContext) -> set[str]:
    return {who.name for who in game.characters if who.state == "slain"}


def _lines(game: RoundContext) -> Iterator[Standing]:
    """The world, the player characters, and then whoever and whatever is in their rooms."""
    game.forget()
    complete = game.state.layout != "log"
    if world := tuple(fact for plugin in game.plugins for fact in plugin.world_facts()):
        yield Standing(name="", facts=world)
    for who in game.characters:
        if who.player is not None:
            yield Standing(name=who.name, facts=facts(game, who, complete=complete))

    occupied = {who.room for who in game.players()}
    for who in game.characters:
        if who.player is None and who.room in occupied:
            yield Standing(
                name=who.name,
                facts=facts(game, who, complete=complete) or (note("npc_is_in", room=who.room),),
                npc=True,
            )
    rooms = [room for room in game.state.rooms.values() if room.name in occupied]
    for room in rooms:
        for extra in extras.in_view(game, room):
            if extra.damage:
                yield Standing(
                    name=extra.name, facts=(note("extra_has_taken", damage=extra.damage),), npc=True
                )
    for room in rooms:
        if room_facts := _room_facts(game, room):
            yield Standing(name=room.name, facts=room_facts, npc=True)


def _room_facts(game: RoundContext, room: Room) -> tuple[Note, ...]:
    found: list[Note] = [note("room_in_peril")] if game.in_peril(room) else []
    found += [fact for plugin in game.plugins for fact in plugin.room_facts(room)]
    if room.items:
        found.append(note("on_the_ground", items=room.items))
    return tuple(found)


def roster(game: RoundContext) -> Iterator[Placed]:
    names_by_room: dict[str, list[str]] = {}
    for who in game.players():
        names_by_room.setdefault(who.room, []).append(who.name)
    areas: dict[str, list[tuple[str, tuple[str, ...]]]] = {}
    for room in game.state.rooms.values():
        rooms = areas.setdefault(room.area or game.state.title, [])
        if room.name in names_by_room:
            rooms.append((room.name, tuple(sorted(names_by_room[room.name], key=fold))))
    return (Placed(area=area, rooms=tuple(rooms)) for area, rooms in areas.items() if rooms)
