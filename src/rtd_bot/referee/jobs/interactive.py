"""Jobs for a front that stays open on a game, while other requests and `watch` may be at work on it too."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.referee.jobs import draft_narration
from rtd_bot.referee.jobs.posting import who_posts
from rtd_bot.referee.outbox.queue import Outbox
from rtd_bot.referee.outbox.sender import Sender
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.session import GameSession, Update
from rtd_bot.report.passages import narration_of
from rtd_bot.rules import COMMANDS
from rtd_bot.store.index import GameIndex


class NarratedElsewhere(BotError):
    """A passage has changed since the front that would replace it last saw it."""

    def __init__(self, standing: str) -> None:
        super().__init__("This passage was changed elsewhere.")
        self.standing = standing


class PostingReport(NamedTuple):
    outcome: Literal["nothing to post", "left to watch", "delayed", "awaiting approval", "posted"]
    reason: BotError | None = None
    """Why it is delayed."""
    wait: float | None = None
    """The seconds after which it is worth trying again, if that is known."""


def game_id(session: GameSession) -> str:
    return session.claim().path.name


def open_stored(wanted_id: str, open_session: Callable[[str], GameSession]) -> GameSession:
    """A session on a stored game. Its venue is not asked."""
    store = next((each for each in GameIndex().stores() if each.path.name == wanted_id), None)
    game_file = store.load() if store else None
    if game_file is None:
        raise BotError("That game is not stored here.")
    session = open_session(game_file.source)
    session.known_store = store
    return session


def offline_copy(session: GameSession) -> GameSession:
    """A second session, for work that needs no venue and may go on while the first waits for it."""
    other = GameSession(
        session.venue.source, index=session.index, venue=session.venue, now=session.now
    )
    other.known_store = session.claim()
    return other


def guess_again(session: GameSession) -> Update:
    """Read the whole venue as if it were new, since a stored game keeps no post from before its start."""
    _, game_file = session.stored()
    gms = game_file.game.state.gms
    other = GameSession(
        session.venue.source, gms=gms, index=session.index, venue=session.venue, now=session.now
    )
    return other.look(always_adopt=True)


def check_same_thread(session: GameSession) -> None:
    """A folder of saved pages may have been used for another thread since the game was opened."""
    found = session.store if session.live else session.index.find(session.venue.identify())
    if found is None or found.path != session.claim().path:
        raise BotError(
            f"{session.venue.source} now holds another thread. Open this game's own pages instead."
        )


def bears_on_a_result(batch: Batch) -> bool:
    """Such commands need a new read, since the result may have been pasted meanwhile."""
    return any(verb in COMMANDS and COMMANDS[verb].referee for verb in batch.verbs)


def take_draft_file(update: Update) -> None:
    """What the GM wrote in the file of `rtd-bot draft` will be published too, so a front must show it."""
    try:
        draft_narration.take_file(update)
    except BotError as error:
        update.warn(error)


def narrate(
    session: GameSession, marker: str, subject: str, words: str, may_replace: Callable[[str], bool]
) -> None:
    """Save one passage of the draft with this marker. It reads no venue, so no forum can hold it up or lose it.

    `may_replace` is asked about the words that stand there now.
    """
    with session.update(read=False) as update:
        if not update.game.drafted or marker not in update.game.result_markers:
            raise BotError(
                "This draft has been published or taken back, so these words were not saved."
            )
        standing = narration_of(update.rounds.last().record).get(subject, "")
        if standing != words and not may_replace(standing):
            raise NarratedElsewhere(standing)
        draft_narration.narrate(update, {subject: words})


def queue_unpasted(session: GameSession) -> None:
    """Have the bot post what was left to the GM, unless a new read shows that they have pasted it."""
    with session.update(who_posts(session, post=True, watch_may_come_later=True)) as update:
        update.outbox.queue_printed()


def post_now(session: GameSession) -> PostingReport:
    """Try once to post what is queued. What cannot be posted stays queued."""
    store, game_file = session.stored()
    item = Outbox(game_file).next_to_send(urgent_only=True)
    if item is None or item.message.direct_to:
        return PostingReport("nothing to post")
    if store.is_watched_now():
        return PostingReport("left to watch")
    try:
        session.refresh()  # The sender needs a fresh read, to see what has arrived after all.
        delay = Sender(session).deliver()
    except BotError as error:
        return PostingReport("delayed", error)
    if delay:
        return PostingReport("delayed", BotError(delay.cause).advising(*delay.advice), delay.wait)
    _, game_file = session.stored()
    unapproved = any(item.state == "awaiting approval" for item in game_file.outbox)
    return PostingReport("awaiting approval" if unapproved else "posted")
