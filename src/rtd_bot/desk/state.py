"""One running desk: its token, the games that it has opened, and what it has yet to tell the GM."""

import secrets
import threading
from collections.abc import Callable, Sequence

from flask import current_app

from rtd_bot.desk.desk_advice import for_the_desk
from rtd_bot.desk.feedback import Feedback, PendingFeedback
from rtd_bot.desk.game_session import DeskGame
from rtd_bot.errors import BotError
from rtd_bot.referee.jobs import interactive
from rtd_bot.referee.jobs.unattended import UnattendedGames
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.session import GameSession


class Desk:
    def __init__(self, open_session: Callable[..., GameSession] = GameSession) -> None:
        self.token = secrets.token_urlsafe(24)
        self.first_source = ""
        """What the command line named."""
        self.first_game: DeskGame | None = None
        """The game at that source, if it could be opened."""
        self.feedback = PendingFeedback()
        """For the start page."""
        self.unattended = UnattendedGames(open_session)
        self._open_session = open_session
        self._games: dict[str, DeskGame] = {}
        self._lock = threading.Lock()

    def begin_with(self, source: str) -> None:
        """A source that is not there is an error. Any other trouble can be mended on the start page."""
        session = self._open_session(source)
        self.first_source = source
        try:
            self.first_game = self._add(session)
        except BotError as error:
            self.feedback.add(Feedback("problem", for_the_desk(error)))

    def open(
        self,
        source: str,
        gms: Sequence[str] = (),
        settings: Batch | None = None,
        *,
        anyway: bool = False,
    ) -> DeskGame:
        return self._add(self._open_session(source, gms=gms, settings=settings), anyway=anyway)

    def game(self, game_id: str) -> DeskGame:
        with self._lock:
            if game_id not in self._games:
                self._games[game_id] = DeskGame(
                    interactive.open_stored(game_id, self._open_session)
                )
            return self._games[game_id]

    def _add(self, session: GameSession, *, anyway: bool = False) -> DeskGame:
        game = DeskGame(session)
        game.first_read(anyway=anyway)
        with self._lock:
            self._games[game.id] = game
        return game


def the_desk() -> Desk:
    desk: Desk = current_app.extensions["desk"]
    return desk
