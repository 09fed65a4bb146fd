"""`rtd-bot resolve`: the job that a GM runs every round."""

from collections.abc import Sequence

from rtd_bot.markup.message import Message
from rtd_bot.model.notes import note
from rtd_bot.referee.jobs import draft, draft_narration
from rtd_bot.referee.jobs.catch_up import catch_up
from rtd_bot.referee.jobs.posting import JobResult, result_of, who_posts
from rtd_bot.referee.session import GameSession, Update


def resolve(session: GameSession, *, post: bool = False, anyway: bool = False) -> JobResult:
    """Close the round if anything has happened in it. Otherwise give the last result again.

    A round that the bot would post with a wrong bracket, of which the GM has yet to hear, becomes a draft instead.
    """
    posted_by = who_posts(session, post, watch_may_come_later=False)
    with session.update(posted_by, anyway=anyway) as update:
        draft_narration.take_file(update)
        catch_up(update, "publish unless wrong" if posted_by == "bot" else "publish", anyway=anyway)
        has_news = any(
            not each.private and each.kind != "status" for each in update.rounds.messages
        )
        unheard = update.rounds.unheard_brackets if posted_by == "bot" else []
        if unheard:
            path = draft.claim_file(session, update)
        elif posted_by == "bot":
            if update.game.stage == "draft" and not update.game.state.settings.hold:
                update.rounds.publish()
            update.outbox.queue_printed()
        again = () if has_news or update.rounds.roll_was_stopped else _last_output(update)

    if unheard:
        draft.write_file(session, update, path)
        raise draft.stopped_by_brackets(unheard, path)
    # The answer to a direct message has gone to whoever asked.
    messages = [each for each in update.messages if not (each.kind == "status" and each.private)]
    if all(each.private for each in messages):
        messages = [*again, *messages]
    return result_of(update, messages)


def _last_output(update: Update) -> Sequence[Message]:
    """What to print again, where there is nothing new for the table."""
    again: Sequence[Message] = update.game_file.last_output
    if update.game.drafted:
        again = [*update.outbox.unpasted_changes(), update.rounds.last_result()]
    update.notes.append(note("nothing_has_happened" if again else "nobody_has_acted"))
    return again
