"""What can be done to a round: close it, correct it, publish it, take it back."""

from collections.abc import Collection, Container, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import structs

from rtd_bot.markup.document import Document
from rtd_bot.markup.message import Message, MessageKind
from rtd_bot.model.dice import derive, fingerprint
from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.round_record import Round
from rtd_bot.model.statements import Action, Command, Mistake
from rtd_bot.play import inbox, lifecycle, open_round
from rtd_bot.play.corrections import Correction, play_again, replayed
from rtd_bot.play.lifecycle import Release
from rtd_bot.play.saved_game import History, Revision, SavedGame
from rtd_bot.play.wrong_brackets import unheard_brackets
from rtd_bot.report.correction import correction, older_version, undone
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.result import result
from rtd_bot.report.wording import word
from rtd_bot.rules import Refused

PostedBy = Literal["gm", "bot"]
"""Who puts a message in the venue. The GM does so by pasting it."""

_UNDONE_DRAFTS_KEPT = 20


class Rounds:
    """Changes a game and its history, and collects what there is to say about it."""

    def __init__(
        self,
        game: SavedGame,
        history: History,
        posted_by: PostedBy = "gm",
        answered: Collection[str] = (),
    ) -> None:
        """`answered` are the segments of the open round that have had a receipt."""
        self.game = game
        self.history = history
        self.posted_by = posted_by
        self._answered = answered
        self.messages: list[Message] = []
        self.notes: list[Note] = []
        """What the GM should know, beside the messages."""
        self.roll_was_stopped = False
        """A wrong command stood beside a `resolve`."""
        self.held_for_brackets = False
        """A round was rolled, and is a draft because a bracket in it is wrong."""
        self._unheard: list[Notice] = []

    @property
    def unheard_brackets(self) -> list[Notice]:
        """The wrong brackets that the draft has gained in this update."""
        return self._unheard if self.game.drafted else []

    def last(self, verb: str = "change") -> Revision:
        """`verb` is what the GM wanted to do with it, for the refusal if there is none."""
        if self.game.last is None:
            raise Refused(note("no_round_yet", verb=verb))
        return self.history.get(self.game.last)

    def last_result(self) -> Message:
        game, revision = self.game, self.last("show")
        return Message(
            kind="result",
            round=revision.record.number,
            revision=game.last or 0,
            marker=game.marker,
            document=revision.document,
            draft=game.drafted,
        )

    def has_said(self, kind: MessageKind) -> bool:
        return any(message.kind == kind for message in self.messages)

    def close(
        self, release: Release = "publish", last: int | None = None, end: int | None = None
    ) -> None:
        """Roll the open round: all of it, or as far as the offset `end` in the entry `last`.

        If there is a draft, it takes those posts in and keeps its dice.
        """
        game = self.game
        if game.drafted and game.exposed:
            raise Refused(note("seed_is_public", round=game.state.round))
        if last is None or end is None:
            last = len(game.inbox) - 1
            end = game.inbox[-1].size if game.inbox else 0
        draft = self.reopen_draft() if game.drafted else None
        orders = open_round.derive(game, last, end).orders
        record = self._roll_into(draft, orders) if draft else self._roll(orders)
        game.carried, game.discarded = (), ()
        inbox.mark_played(game, last, end)

        bot_posts = self.posted_by == "bot"
        self._unheard = unheard_brackets(record, draft.record if draft else None, self._unheard)
        if release == "publish unless wrong":
            # Mere advice, on a bracket that may be prose, holds no roll up.
            is_wrong = any(notice.kind == "refusal" for notice in self._unheard)
            self.held_for_brackets = bot_posts and is_wrong
            release = "hold" if self.held_for_brackets else "publish"
        hold = release == "hold" or (bot_posts and record.end.settings.hold)
        lifecycle.advance(game, "roll and hold" if hold else "roll")
        needs_no_gm = game.venue.played_from_start or (bot_posts and game.stage == "draft")
        if release == "publish" and needs_no_gm:
            self.publish()
        else:
            self._announce_result()
        self._announce_secrets(record, draft.record if draft else None)

    def reopen_draft(self) -> Revision:
        """Make the draft's posts, with those since, the open round again."""
        draft = self.last()
        inbox.reopen(self.game)
        self.game.state, self.game.carried = draft.record.start, draft.carried
        return draft

    def publish(self) -> None:
        """Make the draft final. It has yet to show up at the venue, except in a transcript."""
        game = self.game
        if not lifecycle.allows(game.stage, "publish"):
            raise Refused(note("no_draft_to_publish", round=self.last("publish").record.number))
        lifecycle.advance(game, "publish")
        if game.venue.played_from_start:
            lifecycle.advance(game, "appear")
        self._announce_result()

    def correct(self, orders: Sequence[Order]) -> list[Note | None]:
        """Apply commands to the last round, as one correction. Gives for each why it was refused, or None."""
        game = self.game
        try:
            old = self.last()
            change = Correction(old.record, old.amendments, game.draw_seed)
        except Refused as refusal:
            return [refusal.why] * len(orders)
        problems = _apply_all(change, orders)
        if not all(problems):
            narrates = (
                isinstance(order.what, Command) and order.what.verb == "narrate" for order in orders
            )
            self._keep_correction(old, change, is_narration=all(narrates))
        return problems

    def withdraw(self, amendment: Order) -> None:
        """Correct the last round by taking out a command that the GM had added to it."""
        old = self.last()
        change = Correction(old.record, old.amendments, self.game.draw_seed)
        change.withdraw(amendment)
        self._keep_correction(old, change, is_narration=False)

    def _keep_correction(self, old: Revision, change: Correction, *, is_narration: bool) -> None:
        game = self.game
        record = structs.replace(
            change.record,
            promise=fingerprint(game.next_seed),
            discarded=self._seeds_to_reveal(change),
        )
        document = self._result(record, old.answered)
        new = structs.replace(
            old, record=record, document=document, amendments=tuple(change.amendments)
        )
        self._unheard = unheard_brackets(record, old.record, self._unheard)
        # A bracket that changes the books makes it another version of the round.
        only_narrates = is_narration and record.end == old.record.end
        if game.drafted and only_narrates and game.last:
            # Narration is saved as the GM types, and each save would otherwise be another copy of the whole round.
            self.history.reword(game.last, new)
        elif game.drafted:
            self._keep_new_draft(new)
        else:
            self._keep(structs.replace(new, replaces=game.last))

        if not game.drafted:
            document = correction(change.original, record, change.public_rulings)
            self.say("correction", document, revision=game.last or 0)
        elif self.messages or not only_narrates:
            self._announce_result()
        self._announce_secrets(record, change.original)

    def correct_older_version(self, shown: int, standing: int) -> None:
        """The table has read one revision of a round, and the books hold a later one."""
        old, new = self.history.get(shown), self.history.get(standing)
        if old.document == new.document:
            return
        records = old.record, new.record
        with suppress(Refused):
            records = replayed(old.record), replayed(new.record)
        self.say("correction", older_version(*records), revision=standing, round=new.record.number)
        self.notes.append(note("older_version_was_pasted", round=new.record.number))

    def announce_undo(self, shown: int) -> None:
        """The table has read a draft that was taken back. They are told, unless a later result has said it all."""
        game, record = self.game, self.history.get(shown).record
        published = game.state.round - 1 if game.drafted else game.state.round
        if published < record.number and not self.has_said("undo"):
            coming_seed = self.last().record.seed if game.drafted else game.next_seed
            self.say("undo", undone(record, fingerprint(coming_seed)))

    def undo(self) -> None:
        """Take the last round back whole, with all that the GM added to it once the dice had fallen."""
        game, revision = self.game, self.last("undo")
        record, was_draft = revision.record, game.drafted
        posted = record.orders[: len(record.orders) - len(revision.amendments)]
        game.carried = (*_carried(posted, game.carried, was_draft), *game.carried)
        spent = (*record.discarded, record.seed, *_reroll_seeds(record), *game.discarded)
        game.discarded = tuple(dict.fromkeys(spent))
        if was_draft:
            self.drop_announced_result()
            game.undone_drafts = (*game.undone_drafts, *game.result_markers)[-_UNDONE_DRAFTS_KEPT:]
        game.state, game.last = record.start, revision.previous
        game.marker, game.earlier_markers = "", ()
        lifecycle.advance(game, "undo")
        self.say("undo", undone(record, fingerprint(game.next_seed)), private=was_draft)
        for entry in game.inbox:
            entry.played_before, entry.altered = entry.played, False

    def drop_announced_result(self) -> None:
        self.messages = [
            message for message in self.messages if message.marker not in self.game.result_markers
        ]

    def say(
        self,
        kind: MessageKind,
        document: Document,
        *,
        private: bool = False,
        direct_to: str = "",
        revision: int = 0,
        round: int = 0,
    ) -> None:
        message = Message(
            kind=kind,
            round=round or self.game.state.round,
            revision=revision,
            marker=self.game.draw_marker(),
            document=document,
            private=private,
            direct_to=direct_to,
        )
        self.messages.append(message)

    def _roll(self, orders: Sequence[Order]) -> Round:
        game = self.game
        record = play_again(self._blank_record(), orders)
        game.marker, game.earlier_markers, game.exposed = game.draw_marker(), (), False
        answered = _questions_among(record, self._answered)
        self._keep(
            Revision(
                record=record,
                document=self._result(record, answered),
                marker=game.marker,
                previous=game.last,
                carried=game.carried,
                answered=answered,
            )
        )
        return record

    def _roll_into(self, draft: Revision, orders: Sequence[Order]) -> Round:
        # The notices of edits to the round before it are in the draft, and the inbox has forgotten those posts.
        edits = [order for order in draft.record.orders if order.origin == "edit"]
        record = play_again(draft.record, (*edits, *orders, *draft.amendments))
        answered = _questions_among(record, {*draft.answered, *self._answered})
        document = self._result(record, answered)
        self._keep_new_draft(
            structs.replace(draft, record=record, document=document, answered=answered)
        )
        return record

    def _keep_new_draft(self, revision: Revision) -> None:
        """It gets a marker of its own, which later shows which version the GM pasted."""
        game = self.game
        game.earlier_markers, game.marker = game.result_markers, game.draw_marker()
        self._keep(structs.replace(revision, marker=game.marker, replaces=game.last))

    def _blank_record(self) -> Round:
        game = self.game
        key = derive(game.secret, f"secret rolls {game.seeds}")
        seed = game.draw_seed()
        return Round(
            number=game.state.round + 1,
            start=game.state,
            orders=(),
            seed=seed,
            secret_key=key,
            dice=(),
            events=(),
            end=game.state,
            promise=fingerprint(game.next_seed),
            discarded=game.discarded,
        )

    def _seeds_to_reveal(self, change: Correction) -> tuple[str, ...]:
        """Every seed whose hash was shown must be revealed, even if no die of the round now comes from it."""
        in_use = ("", *_reroll_seeds(change.record))
        replaced = [
            seed for seed in (*_reroll_seeds(change.original), change.seed) if seed not in in_use
        ]
        # The seed of an undone draft was promised before this reroll's.
        skipped = self.game.discarded if change.seed else ()
        return tuple(dict.fromkeys((*change.original.discarded, *replaced, *skipped)))

    def _keep(self, revision: Revision) -> None:
        self.game.last, self.game.state = self.history.add(revision), revision.record.end

    def _result(self, record: Round, answered: Container[str]) -> Document:
        deadline = record.end.settings.deadline
        due = word(note("due_after_this_post", seconds=deadline)) if deadline else ""
        return result(record, chat=self.game.venue.chat, due=due, answered=answered)

    def _announce_result(self) -> None:
        """In place of any earlier form of it that has not gone out."""
        for place, message in enumerate(self.messages):
            if message.marker in self.game.result_markers:
                self.messages[place] = self.last_result()
                return
        self.messages.append(self.last_result())

    def _announce_secrets(self, record: Round, known: Round | None) -> None:
        """Tell the GM the round's secrets, unless they are those of the version that they already know."""
        document = gm_notes(record, answered=self._answered)
        if not document or (known and document == gm_notes(known, answered=self._answered)):
            return
        self.messages = [
            each for each in self.messages if (each.kind, each.round) != ("secrets", record.number)
        ]
        self.say("secrets", document, private=True)


def _apply_all(change: Correction, orders: Sequence[Order]) -> list[Note | None]:
    problems = [_apply(change, order) for order in orders]
    if all(problems):
        return problems
    # A later command may have brought about the roll that an earlier one named.
    return [
        _apply(change, order) if problem else None
        for problem, order in zip(problems, orders, strict=True)
    ]


def _apply(change: Correction, order: Order) -> Note | None:
    try:
        change.apply(order)
    except Refused as refusal:
        return refusal.why
    return None


def _questions_among(record: Round, segments: Container[str]) -> tuple[str, ...]:
    """Those of the segments that ask something, as `[sheet]` does."""
    notices = (event for event in record.events if isinstance(event, Notice))
    return tuple(each.post for each in notices if each.kind == "answer" and each.post in segments)


def _reroll_seeds(record: Round) -> list[str]:
    return [die.seed for die in (*record.dice, *record.spare) if die.seed]


def _carried(orders: Sequence[Order], newer: Sequence[Order], was_draft: bool) -> list[Order]:
    """An undone round's orders. Its actions become later than any posted since, so that those replace them."""
    more = max((order.late for order in newer), default=0) + 2
    unseen = more if was_draft else 0

    def later(order: Order) -> Order:
        late, late_unseen = order.late + more, order.late_unseen + unseen
        return structs.replace(order, late=late, late_unseen=late_unseen)

    return [
        later(order) if isinstance(order.what, Action) else order
        for order in orders
        if not isinstance(order.what, Mistake)
    ]
