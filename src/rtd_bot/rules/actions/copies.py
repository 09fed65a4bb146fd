"""Spreading "a rat" over the rats, so that three who each attack one do not all hit the first, nor a dead one."""

import re
from collections import deque

from rtd_bot.model.name_matching import unnumbered
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction

_A_CERTAIN_ONE = re.compile(
    r"\b(?:that|which|who)(?:['’]?s)? (?:just )?(?:bit|hit|hurt|attacked|stung|is|was|has|had|on)\b"
    r"|\b(?:the|that) (?!(?:nearest|closest|next|other|another)\b)(?:\w+ ){1,2}one\b"
    r"|\bthe one\b",
    re.IGNORECASE,
)


def pick_any_one(
    game: RoundContext, act: DeclaredAction, names: tuple[str, ...]
) -> Character | None:
    """One of the NPCs that fit, each in turn. Those that somebody attacks by name come last."""
    if act.picked and _is_fair_game(game, act.picked, act):
        return act.picked
    # The first name and the number tell one group from another, without hashing a crowd for each attacker.
    group = (act.actor.room, names[0], len(names))
    if group not in game.copies_in_turn:
        game.copies_in_turn[group] = _in_turn(game, names)
    queue = game.copies_in_turn[group]
    while queue and not _is_fair_game(game, queue[0], act):
        queue.popleft()
    if queue:
        act.picked = queue[0]
        queue.rotate(-1)
    elif act.picked and not _stands_near(act.picked, act):
        act.picked = None
    return act.picked


def own_up_to_a_guess(game: RoundContext, act: DeclaredAction, names: tuple[str, ...]) -> None:
    """Words such as "the one that bit me" mean a certain copy, and the books do not say which."""
    if not (act.picked and _spares_the_fallen(game) and _A_CERTAIN_ONE.search(act.action.text)):
        return
    characters = game.state.characters
    others = (characters[name] for name in names if name in characters and name != act.picked.name)
    if any(_is_fair_game(game, other, act) for other in others):
        act.rulings.append(note("copy_is_a_guess", picked=act.picked.name, who=act.actor.name))


def turn_from_the_fallen(game: RoundContext, act: DeclaredAction) -> None:
    """A blow at a copy that is slain, or that an earlier blow has felled, goes to one that still stands."""
    meant = act.target
    if meant is None or meant.player is not None or not _spares_the_fallen(game):
        return
    if meant.state != "slain" and not _is_falling(game, meant):
        return
    room = act.actor.room
    groups = game.remember(("copies", room), lambda: _copies_in(game, room))
    copies = groups.get((unnumbered(meant.name), meant.hostile))
    other = pick_any_one(game, act, copies) if copies else None
    if other and other is not meant and other is not act.actor:
        act.target = other
        act.advice.append(note("turns_to_a_copy", fallen=meant.name, other=other.name))


def _spares_the_fallen(game: RoundContext) -> bool:
    return game.settings.open_world and not game.first_edition


def _copies_in(game: RoundContext, room: str) -> dict[tuple[str, bool], tuple[str, ...]]:
    """The names of the room's standing NPCs, by their plain name and whether they are hostile."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for who in game.occupants(room):
        if who.player is None and who.state == "standing":
            groups.setdefault((unnumbered(who.name), who.hostile), []).append(who.name)
    return {key: tuple(names) for key, names in groups.items()}


def _is_falling(game: RoundContext, npc: Character) -> bool:
    """It has no HP left, and stands only because falls are judged as the phase ends."""
    if not (_spares_the_fallen(game) and game.settings.has("roll to dodge")):
        return False
    return npc.state == "standing" and Vitals.of(npc).hp <= 0


def _stands_near(npc: Character, act: DeclaredAction) -> bool:
    return npc.state == "standing" and npc.room == act.actor.room


def _is_fair_game(game: RoundContext, npc: Character, act: DeclaredAction) -> bool:
    return _stands_near(npc, act) and not _is_falling(game, npc)


def _in_turn(game: RoundContext, names: tuple[str, ...]) -> deque[Character]:
    characters = game.state.characters
    npcs = [
        characters[name] for name in names if name in characters and characters[name].player is None
    ]
    npcs = [npc for npc in npcs if npc.hostile] or npcs
    taken = game.remember("attacked by name", lambda: _attacked_by_name(game))
    return deque(sorted(npcs, key=lambda npc: npc.name in taken))


def _attacked_by_name(game: RoundContext) -> set[str]:
    strikes = [
        act
        for acts in game.declared.values()
        for act in acts
        if act.strikes and not act.action.any_one
    ]
    named = (game.names.exactly(act.action.target or act.action.object) for act in strikes)
    return {who.name for who in named if who}
