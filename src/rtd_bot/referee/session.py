"""One venue and its stored game. An update reads the venue, and then changes the game in one transaction."""

import copy
import logging
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import structs

from rtd_bot.errors import BotError
from rtd_bot.markup.message import Message
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import State
from rtd_bot.play import inbox
from rtd_bot.play.adoption import Adoption, adopt
from rtd_bot.play.history import MemoryHistory
from rtd_bot.play.rounds import PostedBy, Rounds
from rtd_bot.play.saved_game import History, PrivateStatement, SavedGame
from rtd_bot.referee import moving, thread_intake
from rtd_bot.referee.chat_intake import take_in_chat
from rtd_bot.referee.narration_notes import not_told_twice, notes_on_results
from rtd_bot.referee.outbox.queue import Outbox
from rtd_bot.referee.private.batch import Batch
from rtd_bot.referee.private.commands import add_settings
from rtd_bot.referee.sightings import take_in_results
from rtd_bot.referee.signups import SignupRead, read_signups, take_signups
from rtd_bot.referee.whole_thread import read_whole
from rtd_bot.report.wording import word
from rtd_bot.store.game_store import GameStore
from rtd_bot.store.index import GameIndex
from rtd_bot.store.schema import GameFile
from rtd_bot.venues.base import Busy, Progress, Thread, Venue, Window
from rtd_bot.venues.forum.guess.agreements import Agreement, find_agreement
from rtd_bot.venues.forum.options import Options
from rtd_bot.venues.sources import account_named, is_live, open_venue, path_of

_ATTEMPTS = 50
log = logging.getLogger("rtd_bot")

_NOT_READ = "The venue was not read just now."


class GmUnknown(BotError):
    """The pages that were read do not show who started the thread."""


@dataclass
class Update:
    """A game while a job works on it."""

    game_file: GameFile
    rounds: Rounds
    unread_reason: str = ""
    """What of the venue this read did not show, and why."""
    read_failure: BotError | None = None
    """Why the venue could not be read at all, where the job can do without."""
    is_current: bool = True
    """False if the job goes by the posts as last read."""
    adoption: Adoption | None = None
    """The guess at a game that was found under way just now."""
    messages: Sequence[Message] = ()
    """What came of it, once it has been committed."""

    @property
    def game(self) -> SavedGame:
        return self.game_file.game

    @property
    def notes(self) -> list[Note]:
        """What the GM should know, beside the messages."""
        return self.rounds.notes

    @notes.setter
    def notes(self, notes: list[Note]) -> None:
        self.rounds.notes = notes

    @property
    def outbox(self) -> Outbox:
        return Outbox(self.game_file)

    @property
    def blocked(self) -> str:
        """Why no round may close on this read. It is empty if one may."""
        return self.unread_reason if self.game.is_blocked_by(self.unread_reason) else ""

    def warn(self, error: BotError) -> None:
        """Tell the GM of a failure that did not stop the job."""
        self.notes.append(note("failure", error=str(error)))

    def worded_notes(self) -> list[str]:
        return list(dict.fromkeys(map(word, self.notes)))


class _Read(NamedTuple):
    """With no thread and no excuse, another process is reading the venue, and the stored posts are up to date."""

    thread: Thread | None = None
    failure: BotError | None = None
    skipped: bool = False
    signups: SignupRead | None = None


class GameSession:
    def __init__(
        self,
        source: str,
        *,
        gms: Sequence[str] = (),
        settings: Batch | None = None,
        progress: Progress = lambda text: None,
        index: GameIndex | None = None,
        venue: Venue | None = None,
        now: Callable[[], float] = time.time,
    ) -> None:
        self.index = index or GameIndex()
        self.now = now
        self.read_at = 0.0
        """When the last deep read began."""
        self.may_hide_own_posts = False
        """Whether the last read could have missed a post of the bot's."""
        self.live = is_live(source)
        self._gms = gms
        self._settings = settings or Batch()
        self.alias = moving.source_name(
            source.strip() if self.live else str(path_of(source).absolute())
        )
        self._indexed: set[str] = set()
        self._news: list[Note] = []
        """For the GM, with the next update."""
        known = self.index.find([self.alias])
        # A folder of saved pages may be used for another thread later, so its name leads only to the options.
        self.known_store = known if self.live else None
        self.options = _options(self._settings.options, known, self.alias)
        self.progress = progress
        self.venue = venue or open_venue(source, self.options, progress)
        self.title = self.venue.source
        """What the log calls the game."""

    def read_by(self, selectors: Options) -> None:
        """Open the venue again, with these selectors in place of those that it had."""
        self.venue.close()
        self.options = self.options.with_selectors(selectors)
        self.venue = open_venue(self.venue.source, self.options, self.progress)

    @property
    def store(self) -> GameStore | None:
        self.known_store = self.known_store or self.index.find(self.venue.identify())
        return self.known_store

    def load(self) -> GameFile | None:
        """The game as last committed, if there is one."""
        return self.store.load() if self.store else None

    def stored(self) -> tuple[GameStore, GameFile]:
        game_file = self.load()
        if self.store is None or game_file is None:
            raise BotError(f"No game is stored for {self.venue.source}.").advising(
                "`rtd-bot games` lists those that are."
            )
        return self.store, game_file

    def claim(self) -> GameStore:
        """The game's store, which is made if there is none yet."""
        self.known_store = self.store or self.index.claim(self.venue.identify())
        return self.known_store

    @contextmanager
    def edit(self) -> Iterator[GameFile]:
        """Change the stored game in one transaction, without reading the venue."""
        with self.claim().transaction() as transaction:
            assert transaction.game_file
            yield transaction.game_file

    @contextmanager
    def update(
        self,
        posted_by: PostedBy = "gm",
        *,
        read: bool = True,
        deep: bool = True,
        needs_venue: bool = True,
        anyway: bool = False,
        corrected: Sequence[PrivateStatement] = (),
    ) -> Iterator[Update]:
        """Take in what is new at the venue. All that the block then does is committed with it, or nothing is.

        Without `read` it goes by the posts as last read, and no round may close.
        A read that is not `deep` finds new posts, but may miss edits.
        `corrected` is a file from `rtd-bot adopt`, with which the game is taken over anew.
        """
        for _ in range(_ATTEMPTS):
            before = self.load()
            if corrected and before and before.revisions:
                raise BotError(
                    "The game has a rolled round, so its start can no longer be moved. Take out `start`."
                )
            began = self.now()
            if before is None or corrected:
                found = self._read_all(corrected)
            else:
                found = self._read(before, wanted=read, deep=deep, needed=needs_venue)
            thread, new_game, adoption = found.thread, None, None
            start = corrected
            if (
                thread
                and before is None
                and not corrected
                and (earlier := self._earlier_game(thread))
            ):
                if store := self._moved_here(thread, earlier):
                    self._move_here(store)
                    continue
                if not anyway:
                    raise moving.refusal(earlier, self.venue)
                start = earlier.start_after_it(thread)
            if thread and (before is None or corrected):
                if thread.unread_reason and self.venue.capabilities.paged and not anyway:
                    raise BotError(thread.unread_reason).advising(
                        "To play on without, use `rtd-bot resolve --anyway`.", "go on anyway"
                    )
                new_game, adoption = self._first_read(thread, before, start)

            with self.claim().transaction() as transaction:
                if _stamp(transaction.game_file) != _stamp(before):
                    continue  # Another process stored a read meanwhile, which may be newer than this one.
                game_file = transaction.game_file = new_game or transaction.game_file
                assert game_file
                history, is_new = transaction.history, bool(new_game)
                update = self._begin(
                    game_file,
                    history,
                    posted_by,
                    found,
                    is_new=is_new,
                    anyway=anyway,
                    adoption=adoption,
                )
                if not update.is_current:
                    update.unread_reason = str(found.failure or _NOT_READ)
                _tell_of_adoption(update, adoption, is_a_guess=not corrected)
                update.notes[:0] = self._news
                yield update
                update.notes += notes_on_results(
                    update.rounds, self.venue.markup, self.venue.dialect
                )
                update.notes = not_told_twice(update.rounds)
                update.messages = update.outbox.take_messages(update.rounds)

            self._settings, self._news = Batch(), []
            self.title = game_file.game.state.title or self.title
            self._add_to_index(game_file)
            if thread:
                self.read_at = began if deep else self.read_at
                self.may_hide_own_posts = thread.may_hide_own_posts
            return
        raise BotError("Another rtd-bot keeps changing this game. Try again in a moment.")

    def refresh(self, *, deep: bool = True) -> None:
        """Read the venue and store what is new. That takes the messages that have appeared out of the outbox."""
        with self.update("bot", deep=deep) as update:
            pass
        for words in update.worded_notes():
            log.warning("%s: %s", self.title, words)

    def look(
        self, *, read: bool = True, needs_venue: bool = True, always_adopt: bool = False
    ) -> Update:
        """An update on a copy of the game, of which nothing is stored."""
        stored = None if always_adopt else self.load()
        if stored is None:
            found = self._read_all(always_adopt=always_adopt)
        else:
            found = self._read(stored, wanted=read, deep=True, needed=needs_venue)
        store = self.store
        if (
            found.thread
            and not (stored or always_adopt)
            and (earlier := self._earlier_game(found.thread))
        ):
            store = self._moved_here(found.thread, earlier)
            stored = store.load() if store else None
            if stored is None:
                raise moving.refusal(earlier, self.venue)
            moving.move(stored, self.venue)
        history = MemoryHistory(store, stored.revisions if stored else 0)
        if stored:
            return self._begin(stored, history, "gm", found, is_new=False)
        assert found.thread
        game_file, adoption = self._first_read(found.thread, None, (), always_adopt=always_adopt)
        update = self._begin(game_file, history, "gm", found, is_new=True, adoption=adoption)
        _tell_of_adoption(update, adoption, is_a_guess=True)
        return update

    def _earlier_game(self, thread: Thread) -> moving.EarlierGame | None:
        if self.venue.capabilities.played_from_start:
            return None
        named = (account_named(name, thread) for name in self._gms)
        return moving.earlier_game(self.index, thread, (*named, *thread.founders))

    def _moved_here(self, thread: Thread, earlier: moving.EarlierGame) -> GameStore | None:
        """The store of the game whose own thread is now at this address, if there is no doubt of that."""
        return (
            earlier.store
            if self.venue.capabilities.paged and earlier.has_moved_to(thread)
            else None
        )

    def _move_here(self, store: GameStore) -> None:
        if self.store and self.store.is_watched_now():
            # `watch` holds the lock of an empty game, and would not guard the one that has moved.
            raise BotError(
                "A stored game has moved to this address. Stop `watch`, and run `rtd-bot resolve` once."
            )
        with store.transaction() as transaction:
            game_file = transaction.game_file
            assert game_file
            self._news.append(note("game_has_moved", source=game_file.source))
            moving.move(game_file, self.venue)
        self.known_store = store
        self._add_to_index(game_file)

    def _refuse_a_former_address(self, stored: GameFile) -> None:
        """Two threads must not share a game, since each would give the other's dice away."""
        if stored.former_names and not set(stored.former_names).isdisjoint(
            (self.alias, *self.venue.identify())
        ):
            raise BotError(
                f"This game has moved to {stored.source}, so use that address."
            ).advising(
                "To move it back, use `rtd-bot export` and `rtd-bot import`.", "move the game"
            )

    def _refuse_if_behind(self, game: SavedGame, thread: Thread) -> None:
        """Only another copy of the game can have posted the seed that this one has yet to use."""
        if game.venue.played_from_start or not moving.shows_seed(thread, game.next_seed):
            return
        raise BotError(
            f"The {self.venue.noun} has results that this copy of the game lacks, so it rolls nothing."
        ).advising(
            "Export the game "
            "where they were rolled, and bring it here with `rtd-bot import FILE --replace`. If that copy is lost, "
            f"move {self.claim().path} away, and take the game over with `rtd-bot resolve SOURCE --anyway`.",
            "move the game",
        )

    def _read_all(
        self, corrected: Sequence[PrivateStatement] = (), *, always_adopt: bool = False
    ) -> _Read:
        """For a game that is yet to be made. Only the posts from before its start may be copies."""

        def in_play(thread: Thread) -> Sequence[str]:
            if self._earlier_game(thread):
                return [post.id for post in thread.posts]
            game_file, _ = self._first_read(thread, None, corrected, always_adopt=always_adopt)
            return inbox.known_ids(game_file.game)

        thread = read_whole(self.venue, self.progress, in_play)
        return _Read(thread, signups=self._read_signups(self.options))

    def _read_signups(self, options: Options) -> SignupRead | None:
        return read_signups(self.venue, options, self.progress) if options.signups else None

    def _read(self, stored: GameFile, *, wanted: bool, deep: bool, needed: bool) -> _Read:
        if not wanted:
            return _Read(skipped=True)
        self._refuse_a_former_address(stored)
        game = stored.game
        window = Window(
            known=inbox.known_ids(game), memory=stored.memory, deep=deep, gms=game.state.gms
        )
        try:
            thread = thread_intake.read(self.venue, game, window)
        except Busy:
            # The process that holds the connection stores every message as it comes.
            if self.claim().is_watched_now():
                return _Read()
            raise
        except BotError as error:
            if needed or not self.live:
                raise
            return _Read(failure=error)
        is_idle = not deep and {post.id for post in thread.posts} <= set(window.known)
        options = self.options if self._settings.options else stored.options
        return _Read(thread, signups=None if is_idle else self._read_signups(options))

    def _begin(
        self,
        game_file: GameFile,
        history: History,
        posted_by: PostedBy,
        found: _Read,
        *,
        is_new: bool,
        anyway: bool = False,
        adoption: Adoption | None = None,
    ) -> Update:
        """A game that `is_new` has already taken the read in."""
        update = Update(
            game_file,
            Rounds(game_file.game, history, posted_by, answered=game_file.receipts),
            unread_reason=found.thread.unread_reason if found.thread else game_file.reported_gap,
            read_failure=found.failure,
            is_current=not (found.failure or found.skipped),
        )
        if found.failure:
            update.notes.append(note("going_by_last_read", error=str(found.failure)))
        if found.thread and not is_new:
            self._refuse_if_behind(game_file.game, found.thread)
            update.unread_reason = self._take_thread(game_file, found.thread, anyway=anyway)
            if self._settings.statements:
                add_settings(game_file.game, self._settings, only_if_new=True)
        if found.thread:
            take_in_chat(game_file, update.rounds, found.thread)
            take_in_results(game_file, update.rounds, (*found.thread.earlier, *found.thread.posts))
        if found.signups:
            reason = take_signups(update.rounds, found.signups, adoption)
            update.unread_reason = update.unread_reason or reason
        if self._settings.options:
            game_file.options = self.options
        return update

    def _take_thread(self, game_file: GameFile, thread: Thread, *, anyway: bool = False) -> str:
        """Gives the reason why no round may close on this read, if there is one."""
        game, venue = game_file.game, self.venue
        game.venue = venue.capabilities
        if game.state.chat != venue.capabilities.chat:
            game.state = structs.replace(game.state, chat=venue.capabilities.chat)
        unread_reason = thread_intake.take(game, thread, anyway=anyway)
        game_file.memory = thread.memory
        # Reading saved pages must not make the game forget its live address.
        if self.live or not is_live(game_file.source):
            game_file.source = venue.source
        if venue.capabilities.paged:
            game_file.keys = tuple(dict.fromkeys((*game_file.keys, *venue.identify())))
        return unread_reason

    def _first_read(
        self,
        thread: Thread,
        before: GameFile | None,
        corrected: Sequence[PrivateStatement],
        *,
        always_adopt: bool = False,
    ) -> tuple[GameFile, Adoption | None]:
        """A new game, from all of the venue. `before` is the guess that it replaces, if there was one."""
        venue = self.venue
        if not thread.posts and not venue.capabilities.chat:
            raise BotError(
                f"{venue.source} holds no posts. Check that it is the thread that you meant."
            )
        game = SavedGame(
            secret=new_secret(),
            state=State(title=thread.title, gms=self._first_gms(thread, before)),
        )
        game_file = GameFile(
            game=game, source=venue.source, keys=venue.identify(), options=self.options
        )
        if before:
            game.secret, game.clock, game_file.watched = (
                before.game.secret,
                before.game.clock,
                before.watched,
            )
            game.state = structs.replace(game.state, settings=before.game.state.settings)
        self._take_thread(game_file, thread)
        if self._settings.statements:
            add_settings(game, self._settings, first=True)
        adoption = (
            None
            if venue.capabilities.played_from_start
            else adopt(game, corrected, always=always_adopt)
        )
        if before:
            game.inbox += [copy.copy(entry) for entry in before.game.inbox if entry.private]
        return game_file, adoption

    def _first_gms(self, thread: Thread, before: GameFile | None) -> tuple[str, ...]:
        named = tuple(account_named(name, thread) for name in self._gms)
        known = before.game.state.gms if before else ()
        if gms := named or known:
            return gms
        agreement = find_agreement((self.alias, *self.venue.identify()))
        if agreement and self.options.post in ("", agreement.selectors.post):
            return (_gm_as_agreed(agreement, thread),)
        if thread.founders:
            return thread.founders
        raise GmUnknown(
            "The thread's first post is not among these pages, so the bot cannot tell who the GM is. "
            "Name the GM with --gm NAME, or save the first page too."
        )

    def _add_to_index(self, game_file: GameFile) -> None:
        names = {self.alias, *game_file.keys}
        if self.live:
            # With the source as stored, `watch` and the desk find the game again without asking the venue.
            names.add(moving.source_name(game_file.source))
        if not names <= self._indexed:
            self.index.lead(names, self.claim())
            self._indexed |= names


def new_secret() -> str:
    return os.urandom(32).hex()


def adoption_note(state: State, adoption: Adoption, *, is_a_guess: bool = True) -> Note:
    """Where the game goes on and with whom. Of a guess, also what the GM should check."""
    characters = [name for name, who in state.characters.items() if who.player]
    playing = [player for player in adoption.players if player.name in characters]
    return note(
        "already_under_way",
        round=adoption.round,
        post=adoption.post,
        characters=characters,
        guessed=[
            player.name
            for player in playing
            if is_a_guess and (player.hp is not None or player.items)
        ],
        left_out=[player.name for player in adoption.players if is_a_guess and not player.playing],
    )


def _tell_of_adoption(update: Update, adoption: Adoption | None, *, is_a_guess: bool) -> None:
    if adoption is None:
        return
    update.adoption = adoption
    found = adoption_note(update.game.state, adoption, is_a_guess=is_a_guess)
    update.notes.append(
        note("sentences", parts=(found, note("adopt_writes_the_guess"))) if is_a_guess else found
    )
    update.notes += [note("not_taken_over", problem=problem) for problem in adoption.problems]


def _stamp(game_file: GameFile | None) -> tuple[int, str] | None:
    """Changes whenever a read is stored."""
    return None if game_file is None else (game_file.game.clock, game_file.memory)


def _options(given: Options | None, store: GameStore | None, alias: str) -> Options:
    """Those of the settings file, or else the game's. A guess that was agreed to outlasts a file with no selectors."""
    if given and given.post:
        return given
    game_file = store.load() if store else None
    stored = game_file.options if game_file else Options()
    options = given or stored
    if stored.post:
        return options.with_selectors(stored) if stored.strict else options
    agreement = find_agreement([alias])
    return options.with_selectors(agreement.selectors) if agreement else options


def _gm_as_agreed(agreement: Agreement, thread: Thread) -> str:
    """On a guessed board, nobody becomes the GM whom the person who agreed was not shown as that."""
    if not thread.posts or thread.posts[0].author_id != agreement.gm:
        raise GmUnknown(
            "The guess at this board was agreed to without the thread's first post, so the bot cannot tell who "
            "the GM is. Name the GM with --gm NAME."
        )
    return agreement.gm
