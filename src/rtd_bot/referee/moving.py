"""A thread that the index does not know may already hold a game's results. That game must not start again there."""

from collections.abc import Collection, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.markup.post import Post
from rtd_bot.model.statements import Command
from rtd_bot.parsing.commands import read_commands
from rtd_bot.play import inbox
from rtd_bot.play.post_matching import match
from rtd_bot.play.saved_game import PrivateStatement, SavedGame
from rtd_bot.report.pasted import Traces, traces_in
from rtd_bot.store.game_store import GameStore
from rtd_bot.store.index import GameIndex
from rtd_bot.store.schema import GameFile
from rtd_bot.venues.base import Thread, Venue, Window
from rtd_bot.venues.sources import is_live, open_venue


class PostedResult(NamedTuple):
    post: Post
    traces: Traces


class EarlierGame(NamedTuple):
    """The game that has been played in a thread."""

    results: Sequence[PostedResult]
    store: GameStore | None = None
    """None if it is not on this machine."""

    @property
    def last_round(self) -> int:
        return max(number for result in self.results for number in result.traces.rounds)

    def load(self) -> GameFile | None:
        return self.store.load() if self.store else None

    def has_moved_to(self, thread: Thread) -> bool:
        """Whether this is surely the stored game's own thread at a new address, and no copy of it."""
        game_file = self.load()
        if game_file is None or not game_file.game.venue.paged:
            return False
        game = game_file.game
        is_unposted = game.drafted or any(item.kind == "result" for item in game_file.outbox)
        published = game.state.round - 1 if is_unposted else game.state.round
        if self.last_round < published and not _holds_what_was_published(game, thread):
            return False
        if is_live(game_file.source):
            return not _still_answers(game_file)
        # Saved pages cannot be asked. A board gives the posts of a copy new ids.
        return set(inbox.known_ids(game)) <= {post.id for post in thread.posts}

    def start_after_it(self, thread: Thread) -> list[PrivateStatement]:
        """The command that takes the thread over as a new game, after these results."""
        so_far = thread.posts[: thread.posts.index(self.results[-1].post) + 1]
        # Taking a game over passes the bot's own posts by.
        last = next((post for post in reversed(so_far) if post.author_id != thread.own), so_far[-1])
        start = Command.of("start", [last.id], [f"round {self.last_round + 1}"])
        return [what for _, what in read_commands(start.render())]


def _holds_what_was_published(game: SavedGame, thread: Thread) -> bool:
    """The last result may have been pasted without its seed, or told in the GM's own words."""
    if game.stage == "posting":
        return False  # The game has yet to read the post that shows it.
    matching = match(game, thread.posts, whole=True)
    standing = (entry.post for entry in game.inbox if inbox.is_listed(entry) and not entry.deleted)
    by_hosts = {post.id for post in standing if post.author_id in (game.own, *game.state.gms)}
    return bool(by_hosts) and by_hosts <= {*matching.steady, *matching.new_ids}


def earlier_game(index: GameIndex, thread: Thread, gms: Collection[str]) -> EarlierGame | None:
    """Only results from a GM or a bot count, since a player can copy or forge one."""
    hosts = {*gms, thread.own}
    results = _results_in(thread)
    if not results:
        return None
    for store, game in _stored_games(index):
        its_own = _results_of(game, results)
        genuine = [
            each for each in its_own if each.post.author_id in hosts or _is_host_of(game, each.post)
        ]
        if genuine:
            return EarlierGame(genuine, store)
        results = [each for each in results if each not in its_own]
    hosts |= _bot_accounts(thread)
    genuine = [result for result in results if result.post.author_id in hosts]
    return EarlierGame(genuine) if genuine else None


def holds_its_results(thread: Thread, game: SavedGame) -> bool:
    hosts = {*thread.founders, thread.own, *_bot_accounts(thread)}
    results = _results_of(game, _results_in(thread))
    return any(each.post.author_id in hosts or _is_host_of(game, each.post) for each in results)


def shows_seed(thread: Thread, seed: str) -> bool:
    return any(seed in span.text for post in thread.posts for span in post.spans)


def move(game_file: GameFile, venue: Venue) -> None:
    """From now on the game is played at this venue, and no longer at its old one."""
    old_names = (*game_file.former_names, *index_names(game_file))
    game_file.source, game_file.keys, game_file.memory = venue.source, venue.identify(), ""
    new_names = index_names(game_file)
    game_file.former_names = tuple(
        name for name in dict.fromkeys(old_names) if name not in new_names
    )


def refusal(found: EarlierGame, venue: Venue) -> BotError:
    """Says how to bring the game to the venue."""
    import_it = f'rtd-bot import game.json "{venue.source}"'
    if stored := found.load():
        whose = f"the game that is played at {stored.source}"
        steps = f'`rtd-bot export "{stored.source}" game.json`, and then `{import_it} --replace`'
    else:
        whose = "a game that is not stored here"
        steps = f"`rtd-bot export SOURCE game.json` where it is stored, and then `{import_it}`"
    return BotError(
        f"This {venue.noun} already holds results, up to round {found.last_round}, of {whose}. Nothing was rolled."
    ).advising(
        f"To bring it here, run {steps}. "
        f"To go on with round {found.last_round + 1} as a new game, from what the posts show, "
        "use `rtd-bot resolve SOURCE --anyway`.",
        "go on anyway",
    )


def source_name(source: str) -> str:
    return f"source:{source}"


def index_names(game_file: GameFile) -> list[str]:
    """The names under which the index finds a game."""
    if is_live(game_file.source):
        return [*game_file.keys, source_name(game_file.source)]
    return list(game_file.keys)


def _results_in(thread: Thread) -> list[PostedResult]:
    every = (PostedResult(post, traces_in(post)) for post in thread.posts)
    return [each for each in every if each.traces.rounds and each.traces.seeds]


def _results_of(game: SavedGame, results: Sequence[PostedResult]) -> list[PostedResult]:
    """A game's seeds come from its secret, so no other game has them."""
    seeds = game.drawn_seeds()
    return [result for result in results if not seeds.isdisjoint(result.traces.seeds)]


def _stored_games(index: GameIndex) -> list[tuple[GameStore, SavedGame]]:
    games = []
    for store in index.stores():
        # A damaged game must not keep another from starting.
        with suppress(BotError):
            game_file = store.load()
            if game_file and not game_file.game.venue.played_from_start:
                games.append((store, game_file.game))
    return games


def _is_host_of(game: SavedGame, post: Post) -> bool:
    return post.author_id in (game.own, *game.state.gms)


def _bot_accounts(thread: Thread) -> set[str]:
    """The accounts of which every post has a marker in its own words."""
    people = set()
    for post in thread.posts:
        traces = traces_in(post)
        if traces.quoted.issuperset(traces.markers):
            people.add(post.author_id)
    return {post.author_id for post in thread.posts} - people


def _still_answers(game_file: GameFile) -> bool:
    window = Window(known=inbox.known_ids(game_file.game), memory=game_file.memory, deep=False)
    try:
        with closing(open_venue(game_file.source, game_file.options, lambda text: None)) as venue:
            venue.read(window)
    except BotError:
        return False
    return True
