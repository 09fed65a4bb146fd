"""Following: going where another goes.

A follower takes its slot and makes its roll like any other mover, and then waits in `game.followers` until the one
it follows has no move left to make.
"""

from rtd_bot.model.consequences import Moved
from rtd_bot.model.name_matching import words_of
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Action
from rtd_bot.rules.actions.targets import aim
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.routes import find_room, first_step

_THE_GROUP = frozenset({"", "them", "others", "rest", "group", "party", "everyone", "everybody"})
_NOBODY_BY_NAME = _THE_GROUP | {"him", "her"}


def names_only_a_leader(action: Action) -> bool:
    """True of "follow Todd", which is no move to Todd's Hut. "Follow Todd to the lake" names a room as well."""
    return action.follows and set(words_of(action.object)) <= set(words_of(action.target))


def goes_with_the_group(action: Action) -> bool:
    return action.follows and " ".join(words_of(_leader_phrase(action))) in _THE_GROUP


def _leader_phrase(action: Action) -> str:
    return action.target if action.follows and action.target else action.object


def whom_to_follow(game: RoundContext, act: DeclaredAction) -> Character | None:
    """Whom a move that names no room goes after. "Go to Ardella" is as good as "follow Ardella"."""
    action, actor = act.action, act.actor
    if not game.settings.open_world:
        return None
    phrase = _leader_phrase(action)
    if action.follows and " ".join(words_of(phrase)) in _NOBODY_BY_NAME:
        here = game.room_of(actor)
        leaver = game.remember(("leaves", here.name), lambda: _who_leaves(game, here))
        return leaver or game.remember(("ahead", here.name), lambda: _who_went_ahead(game, here))
    followed = (
        aim(game, actor, phrase, harmful=False).who
        if action.follows
        else game.names.exactly(phrase)
    )
    if followed is None or followed is actor or (followed.secret and followed.room != actor.room):
        return None
    return followed


def _who_leaves(game: RoundContext, room: Room) -> Character | None:
    """The first to set out from the room in this round, provided that all who do are bound for one place."""
    leaving: dict[str, Character] = {}
    for act in game.remember("moves by origin", lambda: _moves_by_origin(game)).get(room.name, ()):
        goal = act.room or find_room(game, act.action.object, room)
        if goal and goal is not room:
            leaving.setdefault(goal.name, act.actor)
    return next(iter(leaving.values())) if len(leaving) == 1 else None


def _who_went_ahead(game: RoundContext, room: Room) -> Character | None:
    """One of the players who are next door, provided that they are all in one room."""
    groups = [group for name in room.links if (group := game.players_in(name))]
    return groups[0][0] if len(groups) == 1 and not game.first_edition else None


def _moves_by_origin(game: RoundContext) -> dict[str, list[DeclaredAction]]:
    """Each player character's first move of their own, by the room in which they began the round."""
    moves: dict[str, list[DeclaredAction]] = {}
    for name, acts in game.declared.items():
        own = [act for act in acts if act.verb == "move" and not act.action.follows]
        if own and own[0].actor.player is not None:
            origin = game.trails[name][0].name if name in game.trails else own[0].actor.room
            moves.setdefault(origin, []).append(own[0])
    return moves


def walk(game: RoundContext, act: DeclaredAction, room: Room) -> None:
    """Go next door on foot, leaving a trail that a follower can take."""
    actor, left = act.actor, game.room_of(act.actor)
    game.trails.setdefault(actor.name, [left]).append(room)
    # A secret room stays one while only an NPC has been in it.
    hidden = [each for each in (left, room) if each.secret and actor.player is None]
    left_name, room_name = (None if each in hidden else each.name for each in (left, room))
    game.log.say(
        Moved(who=actor.name, left=left_name, room=room_name, rolled=act.slot == "standard")
    )
    game.place(actor, room, on_foot=True)


def waits_for_a_player(game: RoundContext, who: Character) -> bool:
    act = game.followers.get(who.name)
    return bool(who.player and act and act.followed and act.followed.player)


def catch_up(game: RoundContext, *, last_chance: bool = False) -> None:
    """Move each waiting follower whose leader has finished moving. At the `last_chance`, move them all."""
    blocked: set[str] = set()
    for name in list(game.followers):
        chain = _chain_from(game, name, blocked)
        if not chain:
            continue
        front = chain[-1].followed
        assert front is not None
        if not last_chance and (front.name in blocked or _has_a_move_left(game, front)):
            blocked.update(act.actor.name for act in chain)
            continue
        for act in reversed(chain):
            del game.followers[act.actor.name]
            with game.log.under(act.actor.name, secret=not game.watched(act.actor)):
                _go_after(game, act)


def _chain_from(game: RoundContext, name: str, blocked: set[str]) -> list[DeclaredAction]:
    """A follower, the one that it follows, and so on for as long as those are followers too. A ring is cut."""
    chain: dict[str, DeclaredAction] = {}
    while name in game.followers and name not in chain and name not in blocked:
        act = chain[name] = game.followers[name]
        assert act.followed is not None
        name = act.followed.name
    return list(chain.values())


def _has_a_move_left(game: RoundContext, who: Character) -> bool:
    if who.name in game.followers:
        # The chain ended at one of its own members: in a ring, nobody is worth waiting for.
        return False
    moves = [act for act in game.declared.get(who.name, ()) if act.verb == "move"]
    return any(act.status in ("open", "taken") and not act.begun for act in moves)


def _go_after(game: RoundContext, act: DeclaredAction) -> None:
    actor, followed = act.actor, act.followed
    assert followed is not None
    if actor.state != "standing":
        return
    if followed.room == actor.room:
        act.rulings.append(
            note("followed_stays", who=actor.name, followed=followed.name, room=actor.room)
        )
        return
    way = _way_to(game, actor, followed)
    if not way:
        act.rulings.append(
            note("followed_is_lost", who=actor.name, followed=followed.name, room=actor.room)
        )
    for room in way:
        reached, act.room = act.room, room
        if refusal := _objection(game, act):
            act.room = reached
            act.rulings.append(refusal.why)
            return
        walk(game, act, room)


def _objection(game: RoundContext, act: DeclaredAction) -> Refused | None:
    """What a plug-in has against this step, such as its cost in fatigue. Its other remarks were made already."""
    rulings, advice = list(act.rulings), list(act.advice)
    try:
        for plugin in game.plugins:
            plugin.judge(act)
    except Refused as refusal:
        return refusal
    finally:
        act.rulings, act.advice = rulings, advice
    return None


def _way_to(game: RoundContext, follower: Character, followed: Character) -> list[Room]:
    """The rest of the other's trail, if the follower stands on it. Otherwise one step towards them."""
    trail = game.trails.get(followed.name, [])
    places = [place for place, room in enumerate(trail) if room.name == follower.room]
    if places:
        return trail[places[-1] + 1 :]
    goal = game.room_of(followed)
    step = None if goal.secret else first_step(game, game.room_of(follower), goal, follower)
    return [step] if step else []
