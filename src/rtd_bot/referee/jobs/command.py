"""`rtd-bot gm`, and the desk's controls: giving a game commands in private."""

from collections.abc import Callable

from rtd_bot.errors import BotError
from rtd_bot.model.notes import note
from rtd_bot.play import control_commands
from rtd_bot.referee.jobs import draft_narration
from rtd_bot.referee.jobs.catch_up import blocked_error
from rtd_bot.referee.jobs.draft import stopped_by_brackets
from rtd_bot.referee.jobs.posting import JobResult, result_of, who_posts
from rtd_bot.referee.narration_notes import narration_notes
from rtd_bot.referee.private import commands
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.session import GameSession, Update

Precheck = Callable[[Update], None]


def command(
    session: GameSession,
    batch: Batch,
    *,
    post: bool = False,
    read: bool = True,
    check: Precheck | None = None,
    hold: bool = False,
) -> JobResult:
    """`check` sees the game first, and may refuse by raising. With `hold`, a round that it rolls stays a draft."""
    posted_by = who_posts(session, post, watch_may_come_later=True)
    verbs = batch.verbs
    corrected = batch.statements if "start" in verbs else ()
    if corrected and session.venue.capabilities.played_from_start:
        raise BotError(
            "A transcript is always played from its first post, so `start` does not apply. Nothing was changed."
        )
    if corrected:
        batch = batch.without("start", "add")  # Taking the game over puts these to use.

    needs_venue = post or "resolve" in verbs
    may_stop = posted_by == "bot" and verbs == {"publish"}
    with session.update(
        posted_by, read=read or needs_venue, needs_venue=needs_venue, corrected=corrected
    ) as update:
        if verbs & {"publish", "resolve"}:
            draft_narration.take_file(update)
        else:
            draft_narration.take_file_if_asked(update)
        control_commands.run(update.rounds, update.unread_reason)
        if check:
            check(update)
        if batch.options:
            update.game_file.options = batch.options
        unheard = update.rounds.unheard_brackets if may_stop else []
        if batch.statements and not unheard:
            _give(update, batch, hold=hold)
        if "narrate" in verbs and update.game.drafted:
            record, venue = update.rounds.last().record, session.venue
            update.notes += narration_notes(record, venue.markup, venue.dialect, offers=False)
        has_a_file = update.game.drafted and draft_narration.file_of(update) is not None
        still_drafting = has_a_file and verbs.isdisjoint({"publish", "resolve"})
    if unheard:
        raise stopped_by_brackets(unheard)
    return result_of(update, update.messages)._replace(still_drafting=still_drafting)


def _give(update: Update, batch: Batch, *, hold: bool) -> None:
    waiting, advice = commands.run(
        update.rounds, batch, update.unread_reason, "hold" if hold else "publish"
    )
    if waiting and update.is_current:
        raise blocked_error(update)
    update.notes += advice
    if waiting:
        update.notes.append(note("stored_behind_resolve"))
