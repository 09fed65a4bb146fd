"""Reads the round's orders into each character's actions, with cancels, repeats and the GM's word worked in."""

from collections.abc import Iterable
from itertools import dropwhile

from msgspec.structs import replace

from rtd_bot.model.name_matching import fold, words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character
from rtd_bot.model.statements import (
    Action,
    Command,
    LeftOut,
    PossibleAction,
    Presence,
    plain_effort,
)
from rtd_bot.model.verbs import VERBS
from rtd_bot.rules.abilities.companions import Companions, companion_to_order
from rtd_bot.rules.actions.base import HANDLERS
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.round.player_declaration import Declaration, takes_the_turn
from rtd_bot.rules.round.uncounted import Likelihood, Uncounted, as_events, holds
from rtd_bot.rules.views.character_sheet import sheet_lines

_ANSWERED_ELSEWHERE = ("status", "guide", "away", "back")
_SMALL_WORDS = frozenset(
    {"a", "an", "the", "his", "her", "its", "their", "at", "for", "in", "of", "on", "to", "with"}
)


def declare(game: RoundContext, orders: Iterable[Order]) -> dict[str, list[DeclaredAction]]:
    """Each character's actions in the order written, with the characters in the order in which they entered."""
    reader = _OrderReader(game)
    for position, order in enumerate(orders):
        if order.account not in game.state.banned:
            reader.read(order, position)
    return reader.finish()


class _OrderReader:
    def __init__(self, game: RoundContext) -> None:
        self.game = game
        self._declarations: dict[str, Declaration] = {}
        self._chosen: dict[str, Character] = {}
        """Whose actions a post holds, for an account that plays several."""
        self._posts: dict[str, list[tuple[Order, int]]] = {}
        """By account, the `Presence` of each post with its position."""
        self._told: set[tuple[str, Note]] = set()

    def read(self, order: Order, position: int) -> None:
        what = order.what
        if isinstance(what, Command):
            self._count_or_strike(order, what)
        elif isinstance(what, Presence):
            self._posts.setdefault(order.account, []).append((order, position))
        elif isinstance(what, PossibleAction | LeftOut):
            self._keep_words(order, what, position)
        elif isinstance(what, Action) and what.verb not in _ANSWERED_ELSEWHERE:
            self._read_action(order, what, position)

    def _declaration_of(self, who: Character) -> Declaration:
        if who.name not in self._declarations:
            self._declarations[who.name] = Declaration(who)
        return self._declarations[who.name]

    def _speaker(self, order: Order) -> Character | None:
        played = self.game.names.played_by(order.account)
        return self._chosen.get(order.post) or (played[0] if played else None)

    def _tell(self, order: Order, text: Note) -> None:
        if (order.post, text) not in self._told:
            self._told.add((order.post, text))
            self.game.log.notice(order, text)

    def _keep_words(self, order: Order, what: PossibleAction | LeftOut, position: int) -> None:
        who = self._speaker(order)
        if who is None:
            return
        why: Note
        if isinstance(what, PossibleAction):
            kind, why = Likelihood.HINT, note("why_only_a_hint", why=what.why)
        elif order.account in self.game.state.gms:
            return
        else:
            kind, why = Likelihood.MARKED if what.marked else Likelihood.TALK, what.why
        self._declaration_of(who).uncounted.append(
            Uncounted(kind, what.text, why, what.counted(), order, position)
        )

    def _read_action(self, order: Order, action: Action, position: int) -> None:
        who = self._speaker(order)
        if not action.tagged and (who is None or order.account in self.game.state.gms):
            return
        try:
            if action.verb == "sheet":
                self._show_sheet(who, order, action.object)
            elif who is None:
                raise self._no_character(order)
            elif action.verb == "character":
                self._choose(order, action)
            elif action.actor:
                self._order_companion(order, action, position)
            elif action.verb == "cancel":
                for each in (who, *self.game.plugin(Companions).following(who)):
                    self._declaration_of(each).cancel()
            else:
                self._declaration_of(who).add(self._acts_of(who, action, order, position))
        except Refused as refusal:
            if not action.unmarked:
                self._tell(order, refusal.why)
            if who and not action.tagged:
                self._keep_refused_prose(who, order, refusal.why, position)

    def _order_companion(self, order: Order, action: Action, position: int) -> None:
        companion = companion_to_order(self.game, order.account, action.actor)
        declaration = self._declaration_of(companion)
        if action.verb == "cancel":
            declaration.cancel()
        else:
            declaration.add(self._acts_of(companion, action, order, position))

    def _keep_refused_prose(self, who: Character, order: Order, why: Note, position: int) -> None:
        """The GM may still count it as a plain effort."""
        words = order.what.text
        entry = Uncounted(
            Likelihood.SUPERSEDED, words, why, (plain_effort(words),), order, position
        )
        self._declaration_of(who).uncounted.append(entry)

    def _acts_of(
        self, who: Character, action: Action, order: Order, position: int
    ) -> list[DeclaredAction]:
        """One action, or for `again` all of the last round's. Raises Refused."""
        if action.verb in ("dodge", "resist"):
            raise Refused(note("reaction_is_automatic", verb=action.verb))
        actions = self._repeated(who, action) if action.verb == "again" else [action]
        in_play = [playable(self.game, each) for each in actions]
        return [
            DeclaredAction(who, each, order, each, by_tag=action.tagged, position=position)
            for each in in_play
        ]

    def _repeated(self, who: Character, again: Action) -> list[Action]:
        if not who.last:
            raise Refused(note("nothing_to_repeat", who=who.name))
        repeated = [replace(old, unmarked=again.unmarked) for old in who.last]
        if self.game.settings.open_world:
            # Repeated prose stays prose, and so is not held to a tag's exactness.
            return repeated
        return [replace(old, tagged=again.tagged) for old in repeated]

    def _no_character(self, order: Order) -> Refused:
        state = self.game.state
        waiting = [who.name for who in state.applicants.values() if who.player == order.account]
        if waiting:
            return Refused(note("applicant_cannot_act", who=waiting[0]))
        if order.account in state.gms:
            example = Command.of("act", ["NAME"], ["attack Caesar"]).render()
            return Refused(note("gm_has_no_character", tag=example))
        return Refused(
            note("player_has_no_character", first_field=state.form[0] if state.form else "name")
        )

    def _show_sheet(self, speaker: Character | None, order: Order, phrase: str) -> None:
        """Any player's sheet is open to all. An NPC's holds the GM's secrets."""
        game, who = self.game, speaker
        if phrase:
            name = game.names.among(phrase, game.players()).name
            if name is None:
                raise Refused(note("no_such_player_character", words=phrase))
            who = game.state.characters[name]
        if who is None:
            raise self._no_character(order)
        game.log.notice(order, note("lines", lines=sheet_lines(game, who)), "answer")

    def _choose(self, order: Order, action: Action) -> None:
        played = self.game.names.played_by(order.account)
        name = self.game.names.among(action.object, played).name
        if name is None:
            raise Refused(
                note("not_your_character", played=[who.name for who in played], words=action.object)
            )
        self._chosen[order.post] = self.game.state.characters[name]

    def _count_or_strike(self, order: Order, command: Command) -> None:
        """These commands were checked in the set-up, and bear on what was written before them."""
        carry_out = self._strike if command.verb == "strike" else self._count
        for who in self.game.counts_and_strikes.get(order, ()):
            try:
                carry_out(self._declaration_of(who), order, command.rest.strip())
            except Refused as refusal:
                self._tell(order, refusal.why)

    def _strike(self, declaration: Declaration, order: Order, phrase: str) -> None:
        who = declaration.who
        if not declaration.strike(order, phrase):
            instead = self._for_last_round(order, "strike", who)
            raise Refused(
                note("nothing_to_strike", who=who.name, words=phrase, for_last_round=instead)
            )

    def _count(self, declaration: Declaration, order: Order, phrase: str) -> None:
        who = declaration.who
        if who.name in self.game.counted_in:
            self.game.counted_in.remove(who.name)
            if declaration.acts:
                # The player lacked only a character, which this command has given them.
                return
        entry = declaration.pick_uncounted(phrase) or self._from_a_post(declaration, phrase)
        if entry is None:
            instead = self._for_last_round(order, "count", who)
            raise Refused(
                note("nothing_to_count", who=who.name, words=phrase, for_last_round=instead)
            )
        declaration.count(entry, self._as_if_marked(who, entry))

    def _from_a_post(self, declaration: Declaration, phrase: str) -> Uncounted | None:
        """Any other words of the player's, such as a sentence beside their action."""
        is_counted = any(holds(act.written.text, phrase) for act in declaration.acts)
        if is_counted or self.game.first_edition:
            return None
        for order, position in reversed(self._posts.get(declaration.who.player or "", [])):
            if isinstance(order.what, Presence) and holds(order.what.words, phrase):
                why = note("has_another_action", who=declaration.who.name)
                return Uncounted(
                    Likelihood.TALK, phrase, why, (plain_effort(phrase),), order, position
                )
        return None

    def _as_if_marked(self, who: Character, entry: Uncounted) -> list[DeclaredAction]:
        """Words that would be no action even so, as "I dodge" would not, are a plain effort."""
        actions = [
            action for action in entry.actions if action.verb in HANDLERS or action.verb == "again"
        ]
        acts = []
        for action in actions or [plain_effort(entry.words)]:
            acts += self._acts_of(who, replace(action, unmarked=False), entry.order, entry.position)
        return acts

    def _for_last_round(self, order: Order, verb: str, who: Character) -> str | None:
        """The command that a GM who finds nothing in the open round may have meant."""
        if order.corrects or not self.game.state.round:
            return None
        return Command.of(f"before {verb}", [who.name]).render()

    def finish(self) -> dict[str, list[DeclaredAction]]:
        declared = {}
        for who in self.game.characters:
            if who.name not in self._declarations and who.name not in self.game.ordered:
                continue
            if acts := self._finish(self._declaration_of(who)):
                declared[who.name] = acts
        return declared

    def _finish(self, declaration: Declaration) -> list[DeclaredAction]:
        game, who = self.game, declaration.who
        acts, uncounted = declaration.acts, declaration.uncounted
        if who.name in game.ordered:
            acts = _ordered_by_gm(game, declaration, *game.ordered[who.name])
            uncounted = [entry for entry in uncounted if entry.words != acts[0].quote]
        elif acts and (late := acts[0].order.late - acts[0].order.late_unseen):
            first = acts[0]
            carried_over = note("action_carried_over", words=first.written.text, undone=late > 1)
            game.log.notice(first.order, carried_over, "advice")
        for nth, act in enumerate(acts):
            act.nth = nth
        for event in as_events(who, uncounted, acted=any(map(takes_the_turn, acts))):
            game.log.add(event)
        return acts


def _ordered_by_gm(
    game: RoundContext, declaration: Declaration, order: Order, actions: tuple[Action, ...]
) -> list[DeclaredAction]:
    """The GM says what a character does. If its player had posted, those are the words that the result quotes."""
    posted = [act.written.text for act in declaration.acts]
    posted += [entry.words for entry in declaration.uncounted if entry.kind != Likelihood.WITHDRAWN]
    quote = declaration.posted_words()
    acts = []
    for action in actions:
        source = order
        words = _posted_effort(action, posted)
        if order.corrects and not game.first_edition:
            words = words or _reworded_effort(declaration.who, action, posted)
        if order.private and words:
            # An order to do what the player has posted is no secret, though it was given in private.
            action, source = replace(action, text=words), order.in_public()
        acts.append(
            DeclaredAction(declaration.who, action, source, action, quote=quote, by_tag=True)
        )
    return acts


def _posted_effort(action: Action, posted: list[str]) -> str:
    """The player's words that hold every phrase of a `do`, if any do."""
    if action.verb != "do" or not action.object:
        return ""
    phrases = [
        fold(phrase) for phrase in (action.object, action.target, action.tool, action.condition)
    ]
    return next((words for words in posted if all(phrase in fold(words) for phrase in phrases)), "")


def _reworded_effort(who: Character, action: Action, posted: list[str]) -> str:
    """The player's words, if a `do` adds only a verb to them: "examine the door" to "Checking that door"."""
    if action.verb != "do" or not action.object:
        return ""
    lead_in = {*words_of(who.name), "try", "tries", "to"}
    after_verb = list(dropwhile(lead_in.__contains__, words_of(action.object)))[1:]
    others = words_of(f"{action.target} {action.tool} {action.condition}")
    named = {*after_verb, *others} - _SMALL_WORDS
    return next((words for words in posted if named and named <= set(words_of(words))), "")


def playable(game: RoundContext, action: Action) -> Action:
    """The action, if its verb is in play. Prose that merely sounds like a verb that is not is an ordinary effort."""
    if action.verb not in HANDLERS:
        raise Refused(note("verb_is_no_action", verb=action.verb))
    needs, settings = VERBS[action.verb].needs, game.settings
    if settings.has(needs) or (action.verb == "sleep" and settings.has("travel")):
        return action
    if not action.tagged:
        return replace(action, verb="do", object=f"{action.verb} {action.object}".rstrip())
    raise Refused(note("verb_not_in_play", verb=action.verb, needs=needs))
