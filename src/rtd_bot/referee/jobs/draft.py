"""Rolling a round into a text file for the GM to narrate, and publishing it."""

from collections.abc import Iterable
from pathlib import Path

from rtd_bot.disk import make_folder, write_whole
from rtd_bot.errors import BotError
from rtd_bot.model.events import Notice
from rtd_bot.model.notes import note
from rtd_bot.play import control_commands, lifecycle
from rtd_bot.referee.jobs import draft_narration
from rtd_bot.referee.jobs.catch_up import catch_up
from rtd_bot.referee.jobs.posting import JobResult, result_of, who_posts
from rtd_bot.referee.narration_notes import narration_notes, remarks_by_passage
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.report.draft_file import write_draft
from rtd_bot.report.wording import word


def write(
    session: GameSession, output: Path | None = None, *, anyway: bool = False, post: bool = False
) -> tuple[Path, JobResult]:
    """Roll the round without publishing it, or take late posts into the draft, and write its file.

    With `post`, the bot is to post it and any correction before it, once the GM publishes.
    """
    posted_by = who_posts(session, post, watch_may_come_later=True)
    with session.update(posted_by, anyway=anyway) as update:
        game = update.game
        draft_narration.take_file(update)
        # Where the bot does the posting, the GM's small talk must not stand in for the result.
        catch_up(update, "hold" if posted_by == "bot" else "draft", anyway=anyway)
        if not game.drafted:
            done = (
                f"Round {game.state.round} is already published"
                if game.last
                else "No round was rolled"
            )
            raise BotError(
                f"{done}, and nobody has acted since. `rtd-bot status` shows how the posts were read."
            )
        path = claim_file(session, update, output)
        record, venue = update.rounds.last().record, session.venue
        update.notes += narration_notes(record, venue.markup, venue.dialect)
    write_file(session, update, path)
    return path, JobResult(update.messages, update.worded_notes())


def claim_file(session: GameSession, update: Update, output: Path | None = None) -> Path:
    """Where the draft is to be written. Any narration that stands there is taken in first."""
    path = output.absolute() if output else _usual_path(session, update)
    if draft_narration.may_hold_unread_words(update, path):
        draft_narration.take_file(update, path)
    return path


def write_file(session: GameSession, update: Update, path: Path) -> None:
    """Only once the update has committed the file's narration may the file be replaced."""
    record, venue = update.rounds.last().record, session.venue
    remarks = remarks_by_passage(record, venue.markup, venue.dialect)
    write_whole(path, write_draft(record, remarks).encode())
    with session.edit() as game_file:
        game_file.draft_file = draft_narration.as_written(update, path)


def _usual_path(session: GameSession, update: Update) -> Path:
    if known := draft_narration.file_of(update):
        return Path(known.path)
    game = update.game
    return (
        make_folder(session.claim().path / "drafts")
        / f"round-{game.state.round}-{game.draft_id[-8:]}.txt"
    )


def publish(session: GameSession, file: Path | None = None, *, post: bool = False) -> JobResult:
    """Make the draft final, with the narration in its file. Asked again, it gives the same result.

    With a wrong bracket that the GM has yet to hear of, it stays a draft until they ask again.
    """
    posted_by = who_posts(session, post, watch_may_come_later=True)
    path = file.absolute() if file else None
    with session.update(posted_by, needs_venue=post) as update:
        game, rounds = update.game, update.rounds
        draft_narration.take_file(update, path)
        # A waiting `resolve` may take late posts into the draft, but must not roll a new round.
        control_commands.run(
            rounds, update.unread_reason, lambda resolve: "publish" if game.drafted else "stop"
        )
        if draft_narration.was_talked_over(update):
            lifecycle.advance(game, "resume draft")
            draft_narration.take_file(update, path)

        unheard = rounds.unheard_brackets
        if posted_by == "bot" and not unheard:
            update.outbox.queue_printed()
        if unheard:
            _keep_as_draft(update)
        elif game.drafted:
            rounds.publish()
        elif game.last is None:
            raise BotError(
                "No round has been rolled, so there is nothing to publish. Start with `rtd-bot draft`."
            )
        elif not rounds.messages:
            update.notes.append(note("draft_not_read_again", round=game.state.round))
    if unheard and posted_by == "bot":
        raise stopped_by_brackets(unheard)
    return result_of(update, update.messages or update.game_file.last_output)


def _keep_as_draft(update: Update) -> None:
    """A GM who pastes gets the result all the same, and can still mend its file."""
    rounds = update.rounds
    if rounds.posted_by == "gm" and not rounds.has_said("result"):
        rounds.messages.insert(0, rounds.last_result())
    update.notes.append(note("still_a_draft"))


def stopped_by_brackets(notices: Iterable[Notice], path: Path | None = None) -> BotError:
    faults = dict.fromkeys(word(notice.text) for notice in notices)
    return BotError(" ".join([*faults, word(note("stopped_by_bracket", path=str(path or "")))]))
