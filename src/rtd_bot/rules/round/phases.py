"""The order of a round's actions, which is the same under either rule set.

1. Simple actions written before the Standard action, or alone.
2. Help and guard, NPCs' too.
3. The players' other Standard actions but moves, all at once.
4. Rolled moves, then Simple actions written after the Standard action.
5. NPCs, companions among them, then the GM's hazards, saves and resisted effects.
6. Effects deal their damage and count down.

Phases 1 to 4 are one pass. A turn can pause, and then goes on in a further pass: that of someone who walks out while
another acts on them, of a follower whose leader has yet to go, and a chain of rolled actions after each move or take.
"""

from collections.abc import Iterable

from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character
from rtd_bot.rules.abilities.tactics import acts_unordered, next_action
from rtd_bot.rules.actions.base import HANDLERS
from rtd_bot.rules.actions.following import catch_up, waits_for_a_player
from rtd_bot.rules.refusal import Elsewhere, Refused
from rtd_bot.rules.round.action_slots import Turn
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.round.departures import find_delays, is_unrolled_move
from rtd_bot.rules.world.effects import count_down
from rtd_bot.rules.world.extras import book_attack

_STANCES = ("help", "guard")


class Phases:
    def __init__(self, game: RoundContext, declared: dict[str, list[DeclaredAction]]) -> None:
        self.game = game
        game.forget()
        game.declared = declared
        self._turns = {name: Turn(game, acts) for name, acts in declared.items()}
        self._players = [turn for turn in self._turns.values() if turn.actor.player is not None]
        self._npcs = [turn for turn in self._turns.values() if turn.actor.player is None]
        self.hidden: set[DeclaredAction] = set()
        """Actions that no player may learn of."""
        self._waited: set[DeclaredAction] = set()
        """Actions that were put off until the actor had followed someone."""
        for plugin in game.plugins:
            plugin.begin(self.acts())
        game.under_way = True
        game.end_phase()
        self._delays = find_delays(game, self._turns)

    def acts(self) -> list[DeclaredAction]:
        return [
            act for turn in self._turns.values() for act in turn.acts if act.status != "replaced"
        ]

    def play(self) -> None:
        game = self.game
        self._open(self._players)
        for turn in self._npcs:
            self._admit_npc_stance(turn)
        self._finish_pass(self._players, with_stances=list(self._turns.values()))
        early_npcs, other_npcs = self._npcs_early_and_other()
        for npc in early_npcs:
            self._npc(npc)
        while turns := self._resume():
            self._open(turns)
            self._finish_pass(turns, with_stances=turns)

        for npc in other_npcs:
            self._npc(npc)
        catch_up(game, last_chance=True)
        game.end_phase()
        self.threats()
        count_down(game)
        game.end_phase()

    def preview(self) -> None:
        """Judge every action as `play` would, but carry out nothing that is rolled."""
        self.game.previewing = True
        early_npcs, other_npcs = self._npcs_early_and_other()
        self._preview_pass(self._players)
        self._preview_orders(early_npcs)
        while turns := self._resume():
            self._preview_pass(turns)
        self._preview_orders(other_npcs)
        catch_up(self.game, last_chance=True)

    def _npcs_early_and_other(self) -> tuple[list[Character], list[Character]]:
        """An NPC that a walker waits for acts early: after the first pass."""
        npcs = [who for who in self.game.characters if who.player is None]
        early = self._delays.waited_for
        return [npc for npc in npcs if npc.name in early], [
            npc for npc in npcs if npc.name not in early
        ]

    def _preview_pass(self, turns: list[Turn]) -> None:
        self._open(turns)
        for turn in turns:
            self._preview_rest_of_pass(turn)
        self._end_phase()

    def _preview_orders(self, npcs: list[Character]) -> None:
        for npc in npcs:
            if turn := self._turns.get(npc.name):
                self._open([turn], alone=True)
                self._preview_rest_of_pass(turn)

    def _preview_rest_of_pass(self, turn: Turn) -> None:
        for act in turn.standards:
            self._announce(act)
        if turn.queue and turn.standards and turn.prepares_the_next(turn.standards[-1]):
            # The rest of the chain is judged as if this succeeds.
            last = turn.standards[-1]
            with self.game.log.under(turn.actor.name, secret=last in self.hidden):
                self._take_effect(last)
        self._afterwards(turn)

    def in_secret(self, acts: list[DeclaredAction]) -> None:
        """Play or preview a turn beside the actor's own, which no player may learn of."""
        self.hidden.update(acts)
        turn = Turn(self.game, acts)
        if self.game.previewing:
            self._open([turn], alone=True)
            self._preview_rest_of_pass(turn)
        else:
            self._follow_order(turn)

    def threats(self) -> None:
        game = self.game
        game.forget()
        threats, game.threats = game.threats, []
        for threat in threats:
            threat()
            game.settle()
        game.end_phase()

    def _end_phase(self) -> None:
        catch_up(self.game)
        self.game.end_phase()

    def _finish_pass(self, players: list[Turn], *, with_stances: list[Turn]) -> None:
        """Phases 2 to 4. `with_stances` are those whose help and guard happen now."""
        for phase in _STANCES:
            self._standards(with_stances, phase)
        self._end_phase()
        for phase in ("strike", "move"):
            self._standards(players, phase)
            self._end_phase()
        for turn in players:
            self._afterwards(turn)
        self._end_phase()

    def _resume(self) -> list[Turn]:
        """The turns that paused, ready for another pass. What a walker waited for has happened by now."""
        self._delays.walkers.clear()
        turns = [turn for turn in self._players if turn.queue]
        for turn in turns:
            turn.paused = False
            turn.standards = []
        return turns

    def _open(self, turns: list[Turn], *, alone: bool = False) -> None:
        """Phase 1, and the judging of Standard actions that follows it.

        A refused action takes no slot, so what was written after it may belong to phase 1 after all: hence the loop.
        """
        going = turns
        while going:
            stopped = [turn for turn in going if self._lead_in(turn)]
            if alone:
                self.game.settle()
            else:
                self._end_phase()
            going = stopped or [turn for turn in turns if self._refuse_next(turn)]
        for turn in turns:
            self._admit_standards(turn)

    def _lead_in(self, turn: Turn) -> bool:
        """Carry out what comes before the first Standard action. True if it stopped early, to let the others go."""
        while turn.queue and not turn.paused:
            act = turn.queue[0]
            turn.classify(act)
            if self._must_wait(act):
                turn.paused = True
            if turn.paused or act.slot == "standard":
                return False
            try:
                turn.judge(act)
            except Elsewhere:
                return False
            except Refused as refusal:
                turn.refuse(turn.queue.popleft(), refusal)
                continue
            if turn.admit(turn.queue.popleft()):
                self._perform(act)
                if act.slot == "simple" and turn.queue and act.verb in ("move", "take", "buy"):
                    return True
        return False

    def _must_wait(self, act: DeclaredAction) -> bool:
        if is_unrolled_move(act) and act.actor.name in self._delays.walkers:
            return True
        if act in self._waited or not waits_for_a_player(self.game, act.actor):
            return False
        # Only once, since followers can wait for each other in a ring.
        self._waited.add(act)
        return True

    def _refuse_next(self, turn: Turn) -> bool:
        """Judge what a turn stopped at, now that all have moved. True if that lets the turn go on."""
        if not turn.queue or turn.paused:
            return False
        act = turn.queue[0]
        try:
            turn.judge(act)
        except Refused as refusal:
            if isinstance(refusal, Elsewhere) and self._target_may_yet_arrive(act):
                turn.paused = True
                return False
            turn.refuse(turn.queue.popleft(), refusal)
            return True
        return act.slot != "standard"

    def _target_may_yet_arrive(self, act: DeclaredAction) -> bool:
        """A walker who is held up comes in the next pass. Only a player's turn can wait for that."""
        return (
            act.actor.player is not None
            and act.target is not None
            and act.target.name in self._delays.walkers
        )

    def _admit_standards(self, turn: Turn) -> None:
        while turn.queue and not turn.paused:
            act = turn.queue.popleft()
            turn.classify(act)
            if act.slot != "standard":
                turn.afterwards.append(act)
            elif self._possible(turn, act) and turn.admit(act):
                turn.standards.append(act)
                turn.paused = turn.prepares_the_next(act)

    def _possible(self, turn: Turn, act: DeclaredAction) -> bool:
        try:
            turn.judge(act)
        except Refused as refusal:
            turn.refuse(act, refusal)
            return False
        return True

    def _standards(self, turns: Iterable[Turn], phase: str) -> None:
        for turn in turns:
            for act in turn.standards:
                is_due = HANDLERS[act.verb].phase == phase and not act.begun
                if is_due and self._still_possible(turn, act):
                    self._perform(act)

    def _still_possible(self, turn: Turn, act: DeclaredAction) -> bool:
        try:
            turn.judge(act)
        except Refused as refusal:
            act.status, act.reason = "refused", refusal.why
        return act.status == "taken"

    def _afterwards(self, turn: Turn) -> None:
        acts, turn.afterwards = turn.afterwards, []
        for place, act in enumerate(acts):
            if self._must_wait(act):
                turn.queue.extendleft(reversed(acts[place:]))
                return
            if self._possible(turn, act) and turn.admit(act):
                self._perform(act)

    def _admit_npc_stance(self, turn: Turn) -> None:
        """An NPC's guard or help belongs to phase 2, if it is the order's first Standard action."""
        for act in [act for act in turn.queue if act.slot == "standard"]:
            if HANDLERS[act.verb].phase not in _STANCES:
                return
            turn.queue.remove(act)
            if self._possible(turn, act) and turn.admit(act):
                turn.standards.append(act)

    def _npc(self, npc: Character) -> None:
        if npc.name in self._turns:
            self._follow_order(self._turns[npc.name])
        elif acts_unordered(self.game, npc):
            for _ in range(npc.actions):
                self._act_unordered(npc)

    def _follow_order(self, turn: Turn) -> None:
        self._open([turn], alone=True)
        for phase in (*_STANCES, "strike", "move"):
            self._standards([turn], phase)
            self.game.settle()
        self._afterwards(turn)
        self.game.settle()

    def _act_unordered(self, npc: Character) -> None:
        """What an NPC chose for itself and cannot do is passed over in silence, since nobody asked for it."""
        action = next_action(self.game, npc)
        if action is None:
            return
        act = DeclaredAction(npc, action, Order(action, "", "", ""), action)
        turn = Turn(self.game, [act])
        try:
            turn.judge(act)
        except Refused:
            # In the first edition, one that fell by its own blow still made its other attacks.
            if not self.game.first_edition:
                return
        turn.admit(act)
        self._perform(act)
        self.game.settle()

    def _announce(self, act: DeclaredAction) -> None:
        game = self.game
        act.begun = True
        game.log.entries.append(act)
        yet_to_be_seen = game.previewing and (act.order.private or act.actor.secret)
        if yet_to_be_seen or not game.watched(act.actor):
            self.hidden.add(act)

    def _perform(self, act: DeclaredAction) -> None:
        game, handler = self.game, HANDLERS[act.verb]
        self._announce(act)
        with game.log.under(act.actor.name, secret=act in self.hidden):
            if self._goes_ahead(act):
                self._take_effect(act)
            elif not act.unknown_item and (failure := handler.failure(act)):
                game.log.say(failure)
            if act.rolled_for_peril and not act.succeeded and act.actor.player:
                game.log.say(note("rolled_for_peril"))
            if act.extra:
                book_attack(game, game.room_of(act.actor), act.extra)
            if act.strikes:
                game.attacks += ((act.actor, who, act.actor.room) for who in act.reached)
            for plugin in game.plugins:
                plugin.performed(act)

    def _goes_ahead(self, act: DeclaredAction) -> bool:
        """Make the action's ordinary roll, if it has one."""
        if act.shares_roll_with:
            act.succeeded = act.shares_roll_with.succeeded
        elif act.slot == "standard" and (HANDLERS[act.verb].rolled or act.unknown_item):
            act.succeeded = self.game.rules.attempt(act).succeeded
        else:
            return True
        return act.succeeded

    def _take_effect(self, act: DeclaredAction) -> None:
        if not act.unknown_item:
            HANDLERS[act.verb].perform(self.game, act)
