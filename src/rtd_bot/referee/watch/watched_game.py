"""One watched game: read it, run the GM's commands, close what is due, and post."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import NamedTuple

from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.markup.message import Message
from rtd_bot.markup.spans import JOINER
from rtd_bot.markup.write import write
from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note, note
from rtd_bot.play import control_commands, lifecycle, open_round
from rtd_bot.play.lifecycle import ByClock, Release
from rtd_bot.play.rounds import Rounds
from rtd_bot.referee.jobs import draft_narration
from rtd_bot.referee.narration_notes import narration_notes
from rtd_bot.referee.outbox.pace import ReceiptPace
from rtd_bot.referee.outbox.sender import Sender
from rtd_bot.referee.session import GameSession, Update, adoption_note
from rtd_bot.referee.watch import lost_time
from rtd_bot.referee.watch.deadlines import Due, countdown, keep_time
from rtd_bot.referee.watch.receipts import acknowledge
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.messages import plain
from rtd_bot.report.stories import public
from rtd_bot.report.wording import word
from rtd_bot.rules import preview
from rtd_bot.venues.base import Venue

log = logging.getLogger("rtd_bot")

ShowMessages = Callable[[GameSession, Sequence[Message]], None]
"""Is given what comes of a game that is played in files, where the bot cannot post."""

# Between batches the room is read again, so that a result never waits behind a long queue of receipts.
_MESSAGES_AT_ONCE = 8
_WAIT_AFTER_A_FAULT = 60
_SMALLEST_JUMP = 60
"""Seconds by which the clock must gain on the uptime between two polls, to count as having jumped."""


class _Trouble(NamedTuple):
    gist: str
    """Its message without the numbers, which count down while the cause stays the same."""
    failures: int


class WatchedGame:
    def __init__(
        self, session: GameSession, show: ShowMessages, uptime: Callable[[], float] | None = None
    ) -> None:
        """`uptime` is a clock that cannot be set, by which a jump of the session's clock shows."""
        self.session = session
        self.failed = False
        """Whether the last poll ended in trouble."""
        self.unfinished = False
        """Whether it left something that a short wait would let it do."""
        self._show = show
        self._lock: ExitStack | None = None
        self._due = Due()
        self._due_as_of: tuple[int, int] | None = None
        """The inbox's clock and the number of results in the outbox, when `_due` was worked out."""
        self._uptime = uptime or session.now
        self._clock_offset = session.now() - self._uptime()
        self._send_after = 0.0
        """By the uptime."""
        self._pace = ReceiptPace(session.venue, self._uptime)
        self._unshown: list[Message] = []
        self._troubles: dict[str, _Trouble] = {}

    @property
    def name(self) -> str:
        return self.session.title

    def poll(self) -> float:
        """Do what there is to do, and give the seconds until the next poll. No failure gets past this."""
        self.failed = self.unfinished = False
        try:
            wait = self._poll()
        except BotError as error:
            self._due_as_of = None  # What came of that may not have been stored.
            return self._note_trouble("reading", str(error))
        except Exception:
            self._due_as_of = None
            # Other commands leave the posting to whoever has the lock, and this fault may come at every poll.
            self._let_go()
            log.exception(
                "%s: The bot has a fault. The game is as it was stored; please report this.",
                self.name,
            )
            return max(self._note_trouble("reading", ""), _WAIT_AFTER_A_FAULT)
        self._note_recovery("reading")
        return wait

    def close(self) -> None:
        try:
            self.session.venue.close()
        finally:
            self._let_go()

    def _let_go(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def _poll(self) -> float:
        session, venue = self.session, self.session.venue
        if session.live and not venue.can_send:
            raise BotError("The bot has no login for this board.").advising(
                "Run `rtd-bot login SOURCE --user NAME` first.", "log in"
            )
        self._take_charge()
        try:
            update, wants_deep_read = self._update(deep=not session.live)
            if wants_deep_read:
                update, _ = self._update(deep=True)
        except BotError:
            self._note_outage()
            raise
        self._show_messages()

        waits = [venue.poll]
        self._pace.note(update.outbox.mere_receipts())
        if update.outbox.unsent():
            waits.append(
                self._post(has_result=any(item.kind == "result" for item in update.outbox.items))
            )
        # A blocked round stays overdue, which is no reason to poll without a pause.
        waits += [
            due - session.now() for due in self._due if due > session.now() or not update.blocked
        ]
        return max(min(waits), 0)

    def _take_charge(self) -> None:
        if self._lock is None:
            lock = ExitStack()
            # It waits a moment, since other commands test this lock by taking it.
            if not lock.enter_context(self.session.claim().watching(0.5)):
                lock.close()
                raise BotError(
                    "Another `rtd-bot watch` is running this game, so this one leaves it alone."
                )
            self._lock = lock

    def _note_outage(self) -> None:
        """It is stored, since the poll that ends it may be another process's."""
        with suppress(BotError):  # The failure to report is the first one.
            if self.session.known_store and self.session.load():
                with self.session.edit() as game_file:
                    lost_time.note_failure(game_file.timing, self.session.now())

    def _update(self, deep: bool) -> tuple[Update, bool]:
        """Also tells whether a round would close. That takes a deep read, which finds edits to its posts."""
        session = self.session
        with session.update("bot" if session.live else "gm", deep=deep) as update:
            game = update.game
            update.game_file.watched = True
            draft_narration.take_file_if_asked(update)
            known_remarks = _remarks_on_narration(update, session.venue)
            # A chat answers each command at once, so there the GM has heard of any wrong bracket.
            release: Release = "publish" if game.venue.chat else "publish unless wrong"
            waiting = control_commands.run(
                update.rounds, update.unread_reason, lambda _: release if deep else "stop"
            )
            is_due = session.live and not waiting and self._is_time_to_roll(update)
            if is_due and deep:
                update.rounds.close(release)
                self._due = Due()
            _report_held_round(update.rounds)

            remarks = _remarks_on_narration(update, session.venue)
            if new_remarks := [remark for remark in remarks if remark not in known_remarks]:
                update.outbox.tell_the_gms(plain(*new_remarks))

            # A shallow read of a forum can show a gap, but not that one has been mended.
            if update.blocked != update.game_file.reported_gap and (
                update.blocked or deep or game.venue.chat
            ):
                self._report_gap(update)
            if update.adoption and game.venue.chat:
                update.outbox.say(plain(word(adoption_note(game.state, update.adoption))))
        self._log(update)
        return update, (waiting or is_due) and not deep

    def _is_time_to_roll(self, update: Update) -> bool:
        self._review(update)
        request = ByClock(due=self._due.close <= self.session.now())
        return lifecycle.decide(update.game.stage, request, blocked=bool(update.blocked)) == "roll"

    def _review(self, update: Update) -> None:
        """Work the open round out again, queue its receipts, and set `_due`. That is skipped if nothing is new."""
        game, outbox, now = update.game, update.outbox, self.session.now()
        if any(
            message.kind == "result" and not message.draft for message in update.rounds.messages
        ):
            self._due = Due()  # The clock starts once the result is out.
            return
        as_of = (game.clock, sum(item.kind == "result" for item in outbox.items))
        clock_jumped = self._has_clock_jumped()
        is_quiet = (
            as_of == self._due_as_of and now < min(self._due) and not outbox.unsent("reminder")
        )
        if is_quiet and not lost_time.has_a_gap(update.game_file.timing, now):
            return
        opened = open_round.derive(game)
        plan = preview(game.state, opened.orders)
        if game.venue.chat:
            was_idle = not outbox.items and self._uptime() >= self._send_after
            acknowledge(update.game_file, update.rounds, opened, plan)
            first = outbox.next_to_send()
            if was_idle and first and first.kind == "receipt" and first.split:
                # The room still holds the post if this update is lost, so its receipt need not wait for the disk.
                self._pace.send_ahead(first.message)
        due = keep_time(update.game_file, opened.orders, plan, now, clock_jumped=clock_jumped)
        timing = update.game_file.timing
        if timing.counting and now < due.close != self._due.close:
            log.info("%s: %s", self.name, countdown(timing.round, due.close, now))
        self._due, self._due_as_of = due, as_of

    def _has_clock_jumped(self) -> bool:
        """Whether it has leapt forward since this was last asked."""
        before, self._clock_offset = self._clock_offset, self.session.now() - self._uptime()
        return self._clock_offset - before > _SMALLEST_JUMP

    def _report_gap(self, update: Update) -> None:
        update.game_file.reported_gap = update.blocked
        if update.blocked:
            blocked = note("blocked_until_anyway", reason=update.blocked)
            update.notes.append(blocked)
            if update.game.venue.chat:
                update.outbox.say(plain(word(blocked)))

    def _log(self, update: Update) -> None:
        venue = update.game.venue
        for words in update.worded_notes():
            log.warning("%s: %s", self.name, words)
        for message in update.messages:
            if message.kind == "result" and message.draft:
                log.info(
                    "%s: Round %d is rolled. %s",
                    self.name,
                    message.round,
                    word(note("rolled_as_draft")),
                )
            elif message.kind == "result":
                log.info("%s: Round %d is rolled.", self.name, message.round)
            elif message.kind == "secrets" and not (
                venue.direct_messages or venue.played_from_start
            ):
                log.info(
                    "%s: Round %d has secrets for the GM. "
                    "See them with `rtd-bot show`, or under Past rounds at the desk.",
                    self.name,
                    message.round,
                )
        if self.session.live:
            self._log_notes(update)
        else:
            self._unshown += update.messages

    def _log_notes(self, update: Update) -> None:
        """The rulings and notices that the post leaves out. A log may have other readers, so it gets no secret."""
        for message in update.messages:
            if message.kind in ("result", "correction") and message.revision:
                record = update.rounds.history.get(message.revision).record
                if notes := gm_notes(structs.replace(record, events=tuple(public(record.events)))):
                    text = write(notes, "text").replace(JOINER, "")
                    for line in filter(None, text.split("\n")):
                        log.info("%s: %s", self.name, line)

    def _show_messages(self) -> None:
        """What cannot be printed now is tried again at the next poll."""
        if not self._unshown:
            return
        try:
            self._show(self.session, self._unshown)
        except BotError as error:
            self._note_trouble("printing", str(error))
        else:
            self._unshown = []
            self._note_recovery("printing")

    def _post(self, has_result: bool) -> float:
        """Send a batch from the outbox, and give the seconds until there is more to do about it."""
        now = self._uptime()
        self.unfinished = True
        if now < self._send_after:
            self.failed = True
            return self._send_after - now
        delay = Sender(self.session, self._pace).deliver(most=_MESSAGES_AT_ONCE)
        if delay is None or not delay.reason:
            self._note_recovery("posting")
            self.unfinished = bool(delay) or has_result
            if has_result:
                return 0  # The clock of the next round starts as soon as a result is out.
            return (delay.wait or 0) if delay else self.session.venue.poll

        self.unfinished = delay.wait is not None
        back_off = self._note_trouble("posting", delay.reason)
        if delay.wait is None:
            wait = back_off
        elif delay.exact:
            wait = delay.wait
        else:
            wait = max(delay.wait, back_off / 8)
        self._send_after = self._uptime() + wait
        return wait

    def _note_trouble(self, doing: str, message: str) -> float:
        """Log a failure once however long it lasts, and give a wait that doubles."""
        self.failed = True
        last = self._troubles.get(doing, _Trouble("", 0))
        gist = "".join(character for character in message if not character.isdigit())
        if message and gist != last.gist:
            log.warning("%s: %s", self.name, message)
        self._troubles[doing] = _Trouble(gist, last.failures + 1)
        venue = self.session.venue
        return float(min(venue.first_retry * 2 ** min(last.failures, 10), venue.longest_retry))

    def _note_recovery(self, doing: str) -> None:
        if self._troubles.pop(doing, None):
            log.info("%s: %s works again.", self.name, doing.capitalize())


def _report_held_round(rounds: Rounds) -> None:
    """The GM may be reading nothing but the thread. What they narrated in private is not repeated there."""
    wrong = rounds.unheard_brackets
    if not (wrong and rounds.held_for_brackets):
        return

    def why_held(notices: Sequence[Notice]) -> Note:
        problems = [notice.text for notice in notices]
        return note("held_for_wrong_brackets", round=rounds.game.state.round, problems=problems)

    rounds.notes.append(why_held(wrong))
    rounds.say("note", plain(word(why_held([notice for notice in wrong if not notice.secret]))))


def _remarks_on_narration(update: Update, venue: Venue) -> list[str]:
    """What the brackets of a draft or a new result book, and what is wrong with them, for the GM's direct chat."""
    is_fresh = update.game.drafted or update.rounds.has_said("result")
    if not (is_fresh and update.game.venue.direct_messages):
        return []
    record = update.rounds.last().record
    return list(map(word, narration_notes(record, venue.markup, venue.dialect, offers=False)))
