"""What the thread shows has happened. After each read, this brings the game into line with the results in it.

A result that a GM has put anywhere is published. If it is an older version than the books hold, a correction follows.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from rtd_bot.markup.document import Document
from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import own_words
from rtd_bot.model.notes import note
from rtd_bot.play import control_commands, lifecycle, open_round
from rtd_bot.play.history import latest_first, versions_of
from rtd_bot.play.rounds import Rounds
from rtd_bot.play.saved_game import Revision, SavedGame
from rtd_bot.referee.outbox.queue import Outbox
from rtd_bot.referee.pasted_brackets import notes_on_added_brackets
from rtd_bot.report import pasted
from rtd_bot.report.messages import plain
from rtd_bot.report.pasted import Traces
from rtd_bot.report.wording import word
from rtd_bot.rules import Refused
from rtd_bot.store.schema import GameFile, Sighting

_SIGHTINGS_KEPT = 60


class _Pasted(NamedTuple):
    """A result or a correction of this game, in a post of a GM's or the bot's."""

    post: Post
    traces: Traces
    round: int
    marker: str
    revision: int = 0
    """The stored version that it tells. It is 0 where only the marker is known so far."""

    @property
    def is_posted_whole(self) -> bool:
        """Its marker stands in the open, as opposed to a quote of it or a piece without its marker."""
        return self.marker in self.traces.markers and self.marker not in self.traces.quoted


def take_in_results(game_file: GameFile, rounds: Rounds, read: Sequence[Post]) -> None:
    """`read` is every post that the read saw. The inbox must be up to date."""
    game = game_file.game
    if game.venue.played_from_start:
        return
    sightings, notes_before = _Sightings(game_file, rounds), len(rounds.notes)
    recent = [entry.post for entry in game.inbox if not entry.private and not entry.deleted]
    posts = [*_before_the_inbox(game, read), *recent]
    trusted = {game.own, *game.state.gms}

    suspects = [
        post
        for post in recent
        if post.author_id not in trusted and sightings.is_new_imitation(post)
    ]
    if suspects:
        trusted.update(
            open_round.state_now(game).gms
        )  # A co-GM may have been promoted in the open round.
    sightings.report_imitations([post for post in suspects if post.author_id not in trusted])

    outbox, own_posts = Outbox(game_file), [post for post in posts if post.author_id in trusted]
    outbox.remove_posted({marker for post in own_posts for marker in pasted.markers_anywhere(post)})
    # Play can go on without the file of an old round, though no version of that round can then be compared.
    with suppress(Refused):
        sightings.take_in(own_posts)
        sightings.look_for_the_drafts_seed(
            [post for post in posts if post.author_id not in trusted]
        )

    # The GM of a chat room may never see the bot's log.
    if rounds.posted_by == "bot" and game.venue.direct_messages and rounds.notes[notes_before:]:
        outbox.tell_the_gms(plain(*map(word, rounds.notes[notes_before:])))


def _before_the_inbox(game: SavedGame, read: Sequence[Post]) -> Iterator[Post]:
    """With the game's own ids for their authors, as the inbox has them."""
    in_the_inbox = {entry.post.id for entry in game.inbox}
    for post in read:
        if post.id not in in_the_inbox:
            yield structs.replace(
                post, author_id=game.ledger.aliases.get(post.author_id, post.author_id)
            )


def _most_telling_part(sightings: Sequence[_Pasted]) -> _Pasted:
    """Of the last result. A part that fits two versions passes for the later, so the oldest that shows decides."""
    last = sightings[-1]
    parts = [each for each in sightings if each.marker == last.marker and each.traces.is_a_part]
    return min(parts, key=lambda part: part.revision) if last.traces.is_a_part else last


class _Sightings:
    def __init__(self, game_file: GameFile, rounds: Rounds) -> None:
        self._file, self._game, self._rounds = game_file, game_file.game, rounds
        self._outbox = Outbox(game_file)
        self._earlier = game_file.sightings
        """Those of earlier reads."""

    @cached_property
    def _versions(self) -> dict[int, Revision]:
        """Those of the last round that the GM can have pasted."""
        return versions_of(self._game.last, self._rounds.history)

    # The posts of the GMs and the bot

    def take_in(self, posts: Sequence[Post]) -> None:
        game = self._game
        sightings = [shown for post in posts for shown in self._shown_in(post)]
        of_the_last_result = [shown for shown in sightings if shown.marker in game.result_markers]
        if of_the_last_result and lifecycle.awaits_result(game.stage):
            self._publish(of_the_last_result[0])

        # Only now, since publishing runs the GM's last commands on the draft, which may add a version.
        sightings = [
            self._with_revision(shown) if self._is_new(shown) else shown for shown in sightings
        ]
        by_round: dict[int, list[_Pasted]] = {}
        for shown in sightings:
            if shown.marker in game.undone_drafts:
                self._take_back_in_public(shown)
            elif not self._only_quotes_old_news(shown):
                by_round.setdefault(shown.round, []).append(shown)
        for _, of_one_round in sorted(by_round.items()):
            self._take_in_round(of_one_round)
        self._point_out_added_brackets([shown for shown in sightings if self._is_new(shown)])

    def _point_out_added_brackets(self, new: Sequence[_Pasted]) -> None:
        game, history = self._game, self._rounds.history
        results: dict[str, list[Document]] = {}
        for shown in new:
            if shown.post.author_id != game.own and not shown.traces.is_a_correction:
                revision = history.get(shown.revision)
                results.setdefault(shown.post.id, []).append(revision.document)
        for entry in game.inbox:
            if entry.post.id in results:
                self._rounds.notes += notes_on_added_brackets(game, entry, results[entry.post.id])

    def _take_in_round(self, sightings: Sequence[_Pasted]) -> None:
        new = [shown for shown in sightings if self._is_new(shown)]
        # Players go by the last version in the thread.
        if new and self._is_new(self._last_that_stands(sightings)):
            self._compare_with_the_books(_most_telling_part(new))
        for shown in new:
            self._remember(Sighting(shown.post.id, shown.marker, shown.revision))

    def _last_that_stands(self, sightings: Sequence[_Pasted]) -> _Pasted:
        """An earlier paste of a result that has been undone since tells the players nothing."""
        if self._is_new(sightings[-1]):
            return sightings[-1]  # As is usual, and then no round has to be read from the store.
        versions = versions_of(self._standing(sightings[0].round), self._rounds.history)
        return next(
            shown
            for shown in reversed(sightings)
            if self._is_new(shown) or not shown.revision or shown.revision in versions
        )

    def _shown_in(self, post: Post) -> Iterator[_Pasted]:
        game, traces = self._game, pasted.traces_in(post)
        versions = {version.marker: version for version in self._file.versions}
        known = [
            marker
            for marker in traces.markers
            if marker in versions or marker in game.result_markers
        ]
        for marker in known:
            if marker in game.result_markers:
                yield _Pasted(post, traces, game.state.round, marker)
            else:
                yield _Pasted(
                    post, traces, versions[marker].round, marker, versions[marker].revision
                )
        if known:
            # A result that was cut short may have been merged or edited into the post of an earlier one.
            traces = traces.after_its_markers()
            if not traces.has_title(game.state.round) or set(known) & set(game.result_markers):
                return
        if game.last and (traces.seeds or traces.shows_dice):
            yield from self._shown_without_a_marker(post, traces, game.last)

    def _shown_without_a_marker(self, post: Post, traces: Traces, last: int) -> Iterator[_Pasted]:
        """The last round is known by its seed too, or else by the words of a roll."""
        record = self._versions[last].record
        has_the_seed = record.seed in traces.seeds
        if has_the_seed and traces.is_a_correction:
            yield _Pasted(post, traces, record.number, record.seed, last)
            return
        versions, excerpt = self._versions, self._possible_excerpt(post, traces)
        if not (has_the_seed or excerpt):
            return
        if has_the_seed or any(
            pasted.tells_a_roll_of(each.document, excerpt, traces.text)
            for each in versions.values()
        ):
            number = self._most_like(list(versions), traces.text)
            yield _Pasted(post, traces, record.number, versions[number].marker, number)

    def _possible_excerpt(self, post: Post, traces: Traces) -> str:
        """The words in which to look for a roll. The same roll may stand in an earlier result, or in a guess."""
        game = self._game
        if traces.markers or traces.rounds or self._told_an_undone_version(post):
            return ""
        if not traces.has_title(game.state.round):
            is_new_post = any(entry.post.id == post.id and not entry.played for entry in game.inbox)
            return own_words(post.spans) if is_new_post else ""
        may_quote_an_imitation = any(not each.marker for each in self._file.sightings)
        return own_words(post.spans) if may_quote_an_imitation else traces.text

    def _told_an_undone_version(self, post: Post) -> bool:
        """Of the last round. Its new dice may fall as the old ones did."""
        history, round = self._rounds.history, self._game.state.round
        told = (each.revision for each in self._earlier if each.post == post.id and each.revision)
        return any(
            number not in self._versions and history.get(number).record.number == round
            for number in told
        )

    def _with_revision(self, shown: _Pasted) -> _Pasted:
        if shown.revision:
            return shown
        text = shown.traces.text_marked(shown.marker)
        return shown._replace(revision=self._most_like(self._versions_marked(shown.marker), text))

    def _versions_marked(self, marker: str) -> list[int]:
        """A published round keeps its marker when it is corrected, and so did a draft in a game of format 1."""
        versions = self._versions
        return [number for number, version in versions.items() if version.marker == marker] or list(
            versions
        )

    def _most_like(self, numbers: Sequence[int], text: str) -> int:
        """Of versions that fit equally well, the latest."""
        if len(numbers) == 1:
            return numbers[0]
        return max(
            numbers,
            key=lambda number: (pasted.likeness(self._versions[number].document, text), number),
        )

    def _publish(self, shown: _Pasted) -> None:
        control_commands.publish_as_seen(self._rounds, shown.post.id, shown.marker)
        if not lifecycle.awaits_result(self._game.stage):
            self._outbox.drop_unstarted_result(shown.round)

    def _compare_with_the_books(self, shown: _Pasted) -> None:
        game, rounds = self._game, self._rounds
        sent = {
            version.marker
            for version in self._outbox.versions_of(shown.round)
            if version.how == "sent"
        }
        if shown.post.author_id == game.own and shown.marker in sent:
            return  # The bot follows its own posts with their corrections.
        standing = self._standing(shown.round)
        versions = versions_of(standing, rounds.history)
        if standing is None or shown.revision not in versions:
            if not self._was_seen_before(shown):
                rounds.notes.append(
                    note("undone_round_was_pasted", round=shown.round, author=shown.post.author)
                )
            return
        if shown.round < game.state.round and self._was_seen_before(shown) and game.drafted:
            rounds.notes.append(
                note("old_result_pasted_again", round=shown.round, waiting=game.state.round)
            )

        if shown.revision == standing:
            if [each.marker for each in versions.values()].count(shown.marker) == 1:
                self._outbox.drop_printed_corrections(shown.round)
        elif not self._has_corrections_waiting(
            shown, sum(number > shown.revision for number in versions)
        ):
            rounds.correct_older_version(shown.revision, standing)

    def _standing(self, round: int) -> int | None:
        """The revision that holds a round as it finally stands."""
        number = self._game.last
        for revision in latest_first(self._game, self._rounds.history):
            if revision.record.number <= round:
                return number if revision.record.number == round else None
            number = revision.previous
        return None

    def _has_corrections_waiting(self, shown: _Pasted, versions_since: int) -> bool:
        waiting = len(self._outbox.corrections_of(shown.round))
        # A GM who pastes is given the waiting ones again. The bot's next would build on a later version.
        is_given_again = self._rounds.posted_by == "gm" and self._was_seen_before(shown)
        return waiting >= versions_since or (waiting > 0 and is_given_again)

    def _take_back_in_public(self, shown: _Pasted) -> None:
        game = self._game
        game.undone_drafts = tuple(
            marker for marker in game.undone_drafts if marker != shown.marker
        )
        self._remember(Sighting(shown.post.id, shown.marker, shown.revision))
        self._rounds.notes.append(
            note("undone_round_was_pasted", round=shown.round, author=shown.post.author)
        )
        self._rounds.announce_undo(shown.revision)

    def _is_new(self, shown: _Pasted) -> bool:
        return not any(
            (each.post, each.marker) == (shown.post.id, shown.marker) for each in self._earlier
        )

    def _was_seen_before(self, shown: _Pasted) -> bool:
        return any(each.marker == shown.marker for each in self._earlier)

    def _only_quotes_old_news(self, shown: _Pasted) -> bool:
        """A GM who quotes a result to talk about it does not post it again."""
        return not shown.is_posted_whole and self._is_new(shown) and self._was_seen_before(shown)

    def _remember(self, sighting: Sighting) -> None:
        # An imitation is remembered while its post is in the inbox, so that many cannot crowd the results out.
        in_the_inbox = {entry.post.id for entry in self._game.inbox}
        every = dict.fromkeys((*self._file.sightings, sighting))
        imitations = [each for each in every if not each.marker and each.post in in_the_inbox]
        results = [each for each in every if each.marker]
        self._file.sightings = (*imitations, *results[-_SIGHTINGS_KEPT:])

    # The posts of everyone else

    def is_new_imitation(self, post: Post) -> bool:
        """A quote is one only if it has a marker that the game never drew."""
        if Sighting(post.id, "") in self._earlier:
            return False
        if pasted.looks_like_a_result(post):
            return True
        quoted = pasted.traces_in(post).quoted
        return bool(quoted) and not quoted <= self._game.drawn_markers()

    def report_imitations(self, posts: Sequence[Post]) -> None:
        self._file.sightings += tuple(Sighting(post.id, "") for post in posts)
        for author in dict.fromkeys(post.author for post in posts):
            self._rounds.notes.append(note("result_was_imitated", author=author))

    def look_for_the_drafts_seed(self, posts: Sequence[Post]) -> None:
        """Whoever has the seed can work out the dice of any action that they might still post."""
        game = self._game
        if not game.drafted or game.exposed:
            return
        for post in posts:
            seeds = pasted.traces_in(post).seeds
            if seeds and self._rounds.last().record.seed in seeds:
                game.exposed = True
                self._rounds.notes.append(
                    note("player_shows_the_seed", author=post.author, round=game.state.round)
                )
                return
