"""Rest, which brings back power points and the counters that reset."""

from rtd_bot.model.notes import Note, note
from rtd_bot.rules.actions.base import ActionHandler
from rtd_bot.rules.economy import counters
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction


class Rest(ActionHandler):
    verb = "rest"
    rolled = False
    dice = False

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        if game.imperilled(act.actor):
            raise Refused(note("no_rest_in_peril", who=act.actor.name))

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        who, vitals = act.actor, Vitals.of(act.actor)
        told = len(game.log.entries)
        if spent := vitals.max_pp - vitals.pp:
            game.rules.restore_pp(who, spent)
        for kind in counters.kinds(game):
            if kind.resets and (gap := kind.start - counters.balance(who, kind)):
                counters.change(game, who, kind, gap)
        if vitals.hp < vitals.max_hp:
            game.log.say(note("rest_heals_nothing"))
        elif len(game.log.entries) == told:
            game.log.say(note("rest_restores_nothing", who=who.name))

    def summary(self, act: DeclaredAction) -> Note:
        return note("does", verb=self.verb, what=None)
