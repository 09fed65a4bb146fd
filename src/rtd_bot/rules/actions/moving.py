"""Going from room to room."""

from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Room
from rtd_bot.rules.actions.base import ActionHandler
from rtd_bot.rules.actions.following import (
    goes_with_the_group,
    names_only_a_leader,
    walk,
    whom_to_follow,
)
from rtd_bot.rules.economy.trade import shop_meant
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.effects import immobile
from rtd_bot.rules.world.name_index import MOST_LISTED
from rtd_bot.rules.world.routes import find_room, first_step, is_next_door


class Move(ActionHandler):
    verb = "move"
    phase = "move"

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        actor, here = act.actor, game.room_of(act.actor)
        if not names_only_a_leader(act.action):
            phrase = act.action.object
            act.room = find_room(game, phrase, here) or shop_meant(game, phrase)
        if act.room is None:
            act.followed = whom_to_follow(game, act)
        if immobile(actor):
            raise Refused(note("actor_is_immobile", who=actor.name))
        if act.room is here:
            raise Refused(note("in_that_room_already", who=actor.name, room=here.name))
        if act.room and not is_next_door(game, here, act.room):
            _set_out_towards(game, act, act.room)
        if not (act.room or act.followed):
            words = act.public_words(act.action.object or act.action.target)
            act.rulings.append(
                note("move_names_no_room", words=words, who=actor.name, room=here.name)
            )

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        if act.room:
            walk(game, act, act.room)
        elif act.followed:
            game.followers[act.actor.name] = act

    def failure(self, act: DeclaredAction) -> Note:
        return note("still_in_room", who=act.actor.name, room=act.actor.room)

    def summary(self, act: DeclaredAction) -> Note:
        if act.followed:
            room = act.room.name if act.room and not act.room.secret else None
            if goes_with_the_group(act.action):
                return note("goes_with_the_others", room=room)
            return note("follows", whom=act.followed.name, room=room)
        if act.room is None:
            return note("heads_for", words=act.public_object)
        if act.room.secret:
            return note("heads_somewhere_new")
        far_room = act.far_room.name if act.far_room else None
        return note("goes_to", room=act.room.name, rolled=act.slot == "standard", far_room=far_room)


def _set_out_towards(game: RoundContext, act: DeclaredAction, goal: Room) -> None:
    """Prose goes one step along the shortest known way. A tag stays exact."""
    here = game.room_of(act.actor)
    may_go_part_way = game.settings.open_world and not act.action.tagged
    step = first_step(game, here, goal, act.actor) if may_go_part_way else None
    if step is None:
        known = [name for name in here.links if game.state.rooms[name].seen]
        raise Refused(
            note("no_way_there", here=here.name, there=goal.name, known=known[:MOST_LISTED])
        )
    act.room, act.far_room = step, goal
