"""One character's turn: which of its actions get the Standard and Simple slots, and which are ignored or refused."""

from collections import deque

from rtd_bot.model.notes import note
from rtd_bot.model.statements import Slot
from rtd_bot.rules.actions.base import HANDLERS, NotCarried
from rtd_bot.rules.actions.unknown_items import allow_unknown_item
from rtd_bot.rules.refusal import Needless, Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.routes import is_next_door

_ONE_ACTION = (("equip", "unequip"), ("buy", "sell"))
"""Several of one group in a row share a slot and a roll."""


class Turn:
    def __init__(self, game: RoundContext, acts: list[DeclaredAction]) -> None:
        self.game = game
        self.acts = acts
        self.actor = acts[0].actor
        self.standards: list[DeclaredAction] = []
        self.afterwards: list[DeclaredAction] = []
        """The Simple and Free actions that follow a Standard one."""
        self.paused = False
        """What is left in the queue waits for the next pass through the phases."""
        self._start = game.room_of(self.actor)
        self._in_peril = game.imperilled(self.actor)
        self._holders: dict[tuple[int, Slot], list[DeclaredAction]] = {}
        self._previous: DeclaredAction | None = None
        posts = dict.fromkeys(act.order.post for act in acts)
        self._post_numbers = {post: number for number, post in enumerate(posts)}
        for act in acts:
            self.classify(act)
        self.queue = self._by_priority()

    def classify(self, act: DeclaredAction) -> None:
        """Find what the action comes to and which slot it needs, as things stand now."""
        game = self.game
        act.action, act.skill, act.ability = act.written, None, None
        HANDLERS[act.verb].recast(game, act)
        for plugin in game.plugins:
            plugin.recast(act)
        act.slot = self._usual_slot(act)
        act.rolled_for_peril = False
        if self._must_be_rolled(act):
            act.rolled_for_peril = act.slot == "simple" and not self._always_rolls
            act.slot = "standard"

    def _usual_slot(self, act: DeclaredAction) -> Slot:
        return HANDLERS[act.verb].slot(self.game, act)

    @property
    def _always_rolls(self) -> bool:
        return self.game.settings.rolls_simple == "always" and self.actor.player is not None

    def _must_be_rolled(self, act: DeclaredAction) -> bool:
        under_pressure = self._in_peril or self._always_rolls
        if act.slot == "simple":
            return under_pressure and self.game.settings.rolls_simple != "never"
        # A player cannot get out of a roll by calling an effort Free.
        return under_pressure and act.verb == "do"

    def prepares_the_next(self, act: DeclaredAction) -> bool:
        """Whether a rolled action must be over before the actor's next is judged, as a move or a take must be.

        That holds at a table that rolls chains of actions. By the rulebook, all Standard actions are judged at once.
        """
        several_each = self.game.settings.standard_actions > 1 and self.actor.player is not None
        return (several_each or self._always_rolls) and self._usual_slot(act) == "simple"

    def _rank(self, act: DeclaredAction) -> tuple[bool, int]:
        """A tag goes ahead of marked prose and, where the setting says so, a later post ahead of an earlier one."""
        latest_wins = self.game.settings.changes == "last"
        return act.by_tag, self._post_numbers[act.order.post] if latest_wins else 0

    def _outranks(self, rival: DeclaredAction, act: DeclaredAction) -> bool:
        same_slot = act.slot != "free" and (rival.allowance, rival.slot) == (
            act.allowance,
            act.slot,
        )
        return same_slot and self._rank(rival) > self._rank(act)

    def _by_priority(self) -> deque[DeclaredAction]:
        """The order written, but each action waits behind those that outrank it for its slot."""
        queue: list[DeclaredAction] = []
        for act in reversed(self.acts):
            ahead = [place for place, rival in enumerate(queue, 1) if self._outranks(rival, act)]
            queue.insert(max(ahead, default=0), act)
        return deque(queue)

    def judge(self, act: DeclaredAction) -> None:
        """Raise Refused if the action is impossible now."""
        game, actor = self.game, self.actor
        act.forget()
        is_players = actor.player is not None or bool(act.written.actor)
        act.hidden_reading = game.previewing and is_players and game.unexplored(game.room_of(actor))
        try:
            self._bind_names(act)
            for plugin in game.plugins:
                plugin.judge(act)
        except Refused:
            # Of one who is down, that is the reason to give.
            if actor.state == "standing":
                raise
        if actor.state != "standing":
            raise Refused(note("actor_is_down", who=actor.name, state=actor.state))
        if act.action.condition:
            act.rulings.append(note("condition_dropped", condition=act.action.condition))

    def _bind_names(self, act: DeclaredAction) -> None:
        try:
            HANDLERS[act.verb].judge(self.game, act)
        except NotCarried:
            if not allow_unknown_item(self.game, act):
                raise

    def refuse(self, act: DeclaredAction, refusal: Refused) -> None:
        if self._is_replaced(act):
            act.status = "replaced"
        elif act.verb == "move" and self._is_full(act) and self._was_next_door(act):
            self._ignore(act)
        else:
            act.status, act.reason = "refused", refusal.why
            # A player who did nothing else is owed the reason.
            others = (each for each in self.acts if each is not act and not each.needless)
            act.needless = isinstance(refusal, Needless) and any(others)

    def _was_next_door(self, act: DeclaredAction) -> bool:
        """A second move that the first one put out of reach is a change of mind, not a mistake."""
        if act.room is None or act.room is self._start:
            return False
        return self.actor.room != self._start.name and is_next_door(
            self.game, self._start, act.room
        )

    def admit(self, act: DeclaredAction) -> bool:
        """Give a possible action its slot, if there is one left."""
        previous = self._previous
        if act.slot == "free":
            act.status = "taken"
            return True
        if self._is_replaced(act):
            act.status = "replaced"
        elif previous and self._is_one_action(previous, act):
            act.status, act.shares_roll_with = "taken", previous.shares_roll_with or previous
        elif self._is_full(act):
            self._ignore(act)
        else:
            act.status = "taken"
            self._holders_of(act).append(act)
        self._previous = act
        return act.status == "taken"

    def _is_one_action(self, previous: DeclaredAction, act: DeclaredAction) -> bool:
        """Only if they were written in a row: waiting behind a tag can bring together two that were apart."""
        group = next((verbs for verbs in _ONE_ACTION if act.verb in verbs), ())
        if previous.verb not in group or previous.status != "taken":
            return False
        first, last = sorted((previous.nth, act.nth))
        standards = self._holders.get((act.allowance, "standard"), [])
        return not any(first < held.nth < last and held.verb not in group for held in standards)

    def _holders_of(self, act: DeclaredAction) -> list[DeclaredAction]:
        """The actions that have the slots which this one needs."""
        return self._holders.setdefault((act.allowance, act.slot), [])

    def _limit(self, slot: Slot) -> int:
        """The settings are for players. A character whose `actions` the GM has set keeps that number."""
        settings, actor = self.game.settings, self.actor
        if slot == "simple":
            return settings.simple_limit if actor.player else 1
        return settings.standard_actions if actor.player and actor.actions == 1 else actor.actions

    def _is_full(self, act: DeclaredAction) -> bool:
        return act.slot != "free" and len(self._holders_of(act)) >= self._limit(act.slot)

    def _is_replaced(self, act: DeclaredAction) -> bool:
        if self.game.settings.changes != "last" or not self._is_full(act):
            return False
        own = self._post_numbers[act.order.post]
        return any(self._post_numbers[held.order.post] > own for held in self._holders_of(act))

    def _ignore(self, act: DeclaredAction) -> None:
        holders = self._holders_of(act)
        reasons = [
            note("slots_are_full", who=self.actor.name, limit=self._limit(act.slot), slot=act.slot)
        ]
        if any(self._usual_slot(each) != each.slot for each in (act, *holders)):
            reasons.append(
                note("simple_always_standard" if self._always_rolls else "simple_standard_in_peril")
            )
        if any(held.nth > act.nth for held in holders):
            reasons.append(note("tag_keeps_the_slot"))
        elif any(held.order.post != act.order.post for held in holders):
            reasons.append(note("cancel_to_change"))
        act.status, act.reason = "ignored", note("sentences", parts=reasons)
