"""One game that is open at the desk. All that it changes, it changes by a job of the referee's."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rtd_bot.desk import outcomes
from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.feedback import Feedback, PendingFeedback
from rtd_bot.desk.staleness import DrawnFrom, Stale
from rtd_bot.errors import BotError
from rtd_bot.model.statements import Command
from rtd_bot.referee.jobs import interactive, second_thoughts
from rtd_bot.referee.jobs.command import Precheck, command
from rtd_bot.referee.jobs.posting import JobResult
from rtd_bot.referee.outbox import sender
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.report.wording import word

_FRESH_SECONDS = 30
"""For this long, a read of a live venue will do for a page."""


class DeskGame:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self.feedback = PendingFeedback()
        self.read_failure = ""
        """Why the venue could not be read when that was last tried."""
        self.blocked = ""
        """What that read could not see, which keeps the round from being rolled."""
        self.takeover: Update | None = None
        """The read that found the game under way, until the GM has confirmed the bot's guess at it."""
        self._last_try: float | None = None
        self._venue_lock = threading.RLock()

    @property
    def id(self) -> str:
        return interactive.game_id(self.session)

    def look(self) -> Update:
        """The game as last read. It never waits for the venue."""
        return self.offline().look(read=False)

    def needs_read(self) -> bool:
        """Whether a page should be drawn from a new read. A venue that is down is tried again only when asked."""
        if self._last_try is None or not self.session.live:
            return True
        return not self.read_failure and self.session.now() - self._last_try > _FRESH_SECONDS

    def first_read(self, *, anyway: bool = False) -> None:
        """Read the venue, which makes a stored game of it if it is none yet."""
        with self._using_venue(), self.session.update(needs_venue=False, anyway=anyway) as update:
            self.takeover = update if update.adoption else None
            if update.read_failure:
                self.read_failure = for_the_desk(update.read_failure)
                self._last_try = self.session.now()

    def read(self) -> list[Feedback]:
        """Take in new posts, and run the GM's tags in them."""
        try:
            return self._follow_up(self._run_with_read(Batch(), interactive.take_draft_file))
        except BotError as error:
            self.read_failure = for_the_desk(error)
            return []

    def recheck(self, page: DrawnFrom) -> list[Feedback]:
        """Refuse a page that does not show what a new read does. A venue that is down holds nothing up."""
        feedback = [] if self.read_failure else self.read()
        page.check(self.look())
        return feedback

    def give(self, batch: Batch, page: DrawnFrom, *, post: bool = False) -> list[Feedback]:
        """Give private commands, unless the page that sent them is stale. What they roll stays a draft."""

        def check(update: Update) -> None:
            page.check(update)
            if update.blocked and not update.read_failure and _rolls_unless_held(batch):
                raise Stale(f"Nothing was rolled. {update.blocked}")

        if interactive.bears_on_a_result(batch):
            result = self._run_with_read(batch, check, post=post)
        else:
            result = _run(self.offline(), batch, page.check, read=False, post=post)
        return [outcomes.of_commands(batch), *self._follow_up(result)]

    def remove_ruling(self, command_id: str, page: DrawnFrom) -> list[Feedback]:
        with self._using_venue():
            interactive.check_same_thread(self.session)
            result = second_thoughts.remove_ruling(self.session, command_id, page.check)
        return [Feedback("done", "The ruling is removed."), *self._follow_up(result)]

    def post_unpasted(self) -> list[Feedback]:
        with self._using_venue():
            interactive.queue_unpasted(self.session)
            return self.send()

    def guess(self) -> Update:
        """A read that holds the bot's guess at the game as it was run by hand."""
        with self._using_venue():
            return self.takeover or interactive.guess_again(self.session)

    def take_over(self, batch: Batch) -> None:
        with self._using_venue():
            command(self.session, batch)
        self.takeover = None

    def settle(self, *, sent: bool) -> list[Feedback]:
        """Take the GM's word on a post that is in doubt."""
        with self._using_venue():
            sender.settle(self.session, sent=sent)
            return self.send()

    def withdraw(self) -> list[Feedback]:
        """Leave the next post, with all its parts, for the GM to paste."""
        if not sender.withdraw(self.offline()):
            raise Stale("That post has gone out, or is on its way, so do not paste it.")
        words = "The bot will not post it. Copy it from this page, or from the past rounds."
        return [Feedback("note", words)]

    def send(self) -> list[Feedback]:
        """Post what is queued. What cannot be posted stays queued, and the page shows it."""
        with self._using_venue():
            return outcomes.of_posting(interactive.post_now(self.session))

    def _run_with_read(self, batch: Batch, check: Precheck, *, post: bool = False) -> JobResult:
        def remember_read(update: Update) -> None:
            failure = update.read_failure
            self.read_failure = for_the_desk(failure) if failure else ""
            self.blocked = "" if failure else update.blocked
            check(update)

        with self._using_venue():
            self._last_try = self.session.now()
            interactive.check_same_thread(self.session)
            return _run(self.session, batch, remember_read, read=True, post=post)

    def _follow_up(self, result: JobResult) -> list[Feedback]:
        """Post what a job has queued, and say what came of it."""
        feedback = outcomes.of_job(result)
        if result.queued and result.messages:
            feedback += self.send()
        return feedback

    def offline(self) -> GameSession:
        """A session for work that needs no venue, and so never waits for one."""
        return interactive.offline_copy(self.session)

    @contextmanager
    def _using_venue(self) -> Iterator[None]:
        with self._venue_lock:
            try:
                yield
            finally:
                # A Matrix account has one connection, which `watch` may want next.
                self.session.venue.close()


def _run(
    session: GameSession, batch: Batch, check: Precheck, *, read: bool, post: bool
) -> JobResult:
    """Give commands, and leave out the notes that the page shows in a place of their own."""
    updates: list[Update] = []

    def check_first(update: Update) -> None:
        update.notes.clear()  # These are about the read, and the page has a banner for that.
        check(update)
        updates.append(update)

    result = command(session, batch, post=post, read=read, check=check_first, hold=True)
    update = updates[-1]
    if not (update.game.drafted or "publish" in batch.verbs):
        return result
    # The draft's page has these under each passage.
    shown = {word(each) for each in update.notes if each.code == "about_narration"}
    return result._replace(notes=[each for each in result.notes if each not in shown])


def _rolls_unless_held(batch: Batch) -> bool:
    commands = (each for each in batch.statements if isinstance(each, Command))
    return any(each.verb == "resolve" and not (each.subjects or each.details) for each in commands)
