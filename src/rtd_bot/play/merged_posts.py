"""Takes apart again the posts that a moderator has merged, so that the inbox goes on seeing each by itself.

Each keeps its entry, and with it its author, its turn and how far it was played. `InboxPost.host` names the post in
which its words now stand.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise

from msgspec import structs

from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import cut
from rtd_bot.play.post_ledger import PlayedPost
from rtd_bot.play.post_words import PostWords, count_words, digest_of
from rtd_bot.play.saved_game import InboxPost, SavedGame
from rtd_bot.play.vanished_posts import MergedPart, VanishedPosts, played_entry


def take_apart(
    game: SavedGame, posts: Sequence[Post], earlier: Sequence[Post], *, whole: bool
) -> list[Post]:
    """The posts, with each merged one as the posts that it was made of. `earlier` are those before the window."""
    return _Merges(game, posts, earlier, whole).posts()


class _Merges:
    def __init__(
        self, game: SavedGame, posts: Sequence[Post], earlier: Sequence[Post], whole: bool
    ) -> None:
        self._game, self._posts, self._earlier = game, posts, earlier
        self._shown = {post.id: post for post in (*earlier, *posts)}
        _forget_parts_that_are_back(game, earlier)
        self._entries = {entry.post.id: entry for entry in game.inbox if not entry.private}
        self._members: dict[str, list[InboxPost]] = defaultdict(list)
        for entry in self._entries.values():
            if entry.host in ("", entry.post.id):
                continue
            if entry.post.id in self._shown:
                entry.host = ""  # The merge was undone.
            else:
                self._members[entry.host].append(entry)
        self._gone = VanishedPosts(game, self._shown, whole)

    def posts(self) -> list[Post]:
        posts = [part for post in self._posts for part in self._parts_of(post)]
        return [*self._undone(posts), *self._parts_of_earlier_posts()]

    def _parts_of(self, post: Post) -> list[Post]:
        entry, members = self._entries.get(post.id), self._members[post.id]
        if post.fault:
            return [post, *(member.post for member in members)]
        if not members and not self._gone:
            return [post]
        text = PostWords.of(post)
        own = [entry, *members] if entry else members
        parts = _locate(text, sorted(own, key=lambda each: each.place))
        if entry and not members and parts[0].end - parts[0].first == len(text.words):
            added = self._copied_in(entry, text)
        else:
            added = self._merged_in(post, text, parts, entry)
        if not added and not members:
            return [post]
        return self._cut(post, text, _without(parts, added, len(text.words)), entry)

    def _merged_in(
        self, post: Post, text: PostWords, parts: list[MergedPart], entry: InboxPost | None
    ) -> list[MergedPart]:
        """The vanished posts that stand among the words that this post has gained."""
        had = " ".join(PostWords.of(entry.post).words) if entry else ""
        found = []
        for first, end in _unclaimed(text, parts):
            for part in self._gone.within(text, first, end, post, is_known=entry is not None):
                was_edited = any(each.first <= part.first < each.end for each in parts)
                if not (was_edited and " ".join(text.words[part.first : part.end]) in had):
                    found.append(part)
        # A new post that says only what a deleted one did is that player's next action.
        if entry is None and len(found) == 1 and found[0].end - found[0].first == len(text.words):
            return []
        return found

    def _copied_in(self, entry: InboxPost, text: PostWords) -> list[MergedPart]:
        """A moderator may copy the words first and delete their post later, with a read in between."""
        if 0 < entry.played < entry.size:
            first = sum(start < entry.played for start in text.starts)
            found = list(self._gone.within(text, first, len(text.words), entry.post, is_known=True))
        elif entry.earlier:
            found = list(self._gone.within(text, 0, len(text.words), entry.post, is_known=False))
        else:
            return []
        declared = entry.earlier[0].declared if entry.earlier else ()
        copies = [part for part in found if part.end - part.first < len(text.words)]
        return [
            part for part in copies if not any(words in _words_of(text, part) for words in declared)
        ]

    def _cut(
        self, post: Post, text: PostWords, parts: list[MergedPart], own: InboxPost | None
    ) -> list[Post]:
        pieces = []
        for place, (first, end, entry) in enumerate(parts):
            start, stop = text.offsets(first, end)
            merges = tuple(offset - start for offset in post.merges if start < offset < stop)
            piece = structs.replace(post, spans=cut(post.spans, start, stop), merges=merges)
            if entry is None:
                entry = self._entry_for(piece, is_first=own is None)
                own = own or entry
            elif entry is not own:
                self._take_in(entry, post.id)
            entry.place = place
            # Whoever owns the merged post can edit all of it, so changed words are theirs.
            author = entry.post if PostWords.of(entry.post).words == text.words[first:end] else post
            changes = {"id": entry.post.id, "author_id": author.author_id, "author": author.author}
            pieces.append(structs.replace(piece, **changes, time=entry.post.time))
        if own is None:
            # The merged post has an id of its own, which the first of its parts takes.
            own = parts[0].entry
            assert own
            own.host, own.post = "", structs.replace(own.post, id=post.id)
            pieces[0] = structs.replace(pieces[0], id=post.id)
        elif all(piece.id != post.id for piece in pieces):
            pieces.append(structs.replace(post, spans=(), merges=()))
        return pieces

    def _entry_for(self, piece: Post, *, is_first: bool) -> InboxPost:
        """For words that the game has not read. They come after all that it has."""
        # It starts empty, so that the inbox takes its words in as it does any others.
        entry = InboxPost(post=structs.replace(piece, spans=(), merges=()), seen=self._game.tick())
        if not is_first:
            entry.host, entry.post = (
                piece.id,
                structs.replace(entry.post, id=f"{piece.id}#{entry.seen}"),
            )
        self._game.inbox.append(entry)
        return entry

    def _take_in(self, entry: InboxPost, host: str) -> None:
        if entry.post.id not in self._entries:
            self._entries[entry.post.id] = entry
            self._game.inbox.insert(0, entry)
        if entry.host != host:
            entry.host = host
            self._gone.discard(entry)
            self._game.tick()

    def _undone(self, posts: list[Post]) -> list[Post]:
        """A part that has left a merged post for a new post of its own, with its old time or next in line,
        keeps its entry. Any other post with those words says them anew.
        """
        present = {post.id for post in posts}
        left = {
            (member.post.author_id, PostWords.of(member.post).words): member
            for host, members in self._members.items()
            for member in members
            if host in self._shown and member.post.id not in present
        }
        if not left:
            return posts
        for before, post in pairwise(posts):
            member = left.get((post.author_id, PostWords.of(post).words))
            if member is None or not member.host or post.id in self._entries:
                continue
            follows_its_host = before.id == member.host
            if follows_its_host or (post.time and post.time == member.post.time):
                member.host, member.post = "", structs.replace(member.post, id=post.id)
        return posts

    def _parts_of_earlier_posts(self) -> Iterator[Post]:
        """The posts that were merged into one from before the window. They stand for as long as that is not shown."""
        played = {old.id: old for old in self._game.ledger.recent}
        for post in self._earlier:
            old = played.get(post.id)
            if old and post.id not in self._entries and 0 < old.length < count_words(post):
                self._adopt_earlier(post, old)
        for entry in self._entries.values():
            if entry.host == entry.post.id:
                shown = self._shown.get(entry.host)
                yield from (
                    self._parts_of(shown)
                    if shown
                    else (each.post for each in self._members[entry.host])
                )

    def _adopt_earlier(self, post: Post, old: PlayedPost) -> None:
        """The post has more words than were played."""
        text = PostWords.of(post)
        total = len(text.words)
        for own, rest in (
            ((0, old.length), (old.length, total)),
            ((total - old.length, total), (0, total - old.length)),
        ):
            if digest_of(text.words[slice(*own)]) == old.digest:
                found = self._gone.within(text, *rest, post, is_known=True)
                gained_a_read_post = any(
                    part.entry and part.entry.post.id in self._entries for part in found
                )
                at_its_end = text.words[own[1] :]
                if gained_a_read_post or self._is_an_unread_post(at_its_end, post):
                    self._take_in(played_entry(post, text, *own), post.id)
                return

    def _is_an_unread_post(self, gained: Sequence[str], post: Post) -> bool:
        """Whether the words at the end of a player's old post are new to the game. For a GM's, see `old_posts`."""
        if not gained or post.fault or post.author_id in self._game.state.gms:
            return False
        recent = self._game.ledger.recent
        later = dropwhile(lambda old: old.id != post.id, recent)
        absent = (old for old in later if old.id not in self._shown)
        return not any(old.stands_in(gained) for old in absent)


def _forget_parts_that_are_back(game: SavedGame, earlier: Sequence[Post]) -> None:
    """A played part whose own post stands before the window again must not draw the window back to it."""
    back = {post.id for post in earlier}
    game.inbox = [
        entry
        for entry in game.inbox
        if not (entry.played and entry.post.id in back and entry.host not in ("", entry.post.id))
    ]


def _words_of(text: PostWords, part: MergedPart) -> str:
    return " ".join(text.words[part.first : part.end])


def _locate(text: PostWords, entries: Sequence[InboxPost]) -> list[MergedPart]:
    """Where each entry's words stand. Those that were edited share what lies between the others."""
    joined = f" {' '.join(text.words)} "
    parts: list[MergedPart] = []
    edited: list[InboxPost] = []
    done, offset = 0, 0
    for entry in entries:
        words = PostWords.of(entry.post).words
        wanted = f" {' '.join(words)} "
        is_last_of_one = (
            len(entries) == 1 and joined.endswith(wanted) and not joined.startswith(wanted)
        )
        found = len(joined) - len(wanted) if is_last_of_one else joined.find(wanted, offset)
        if not words or found < 0:
            edited.append(entry)
            continue
        first = done + joined.count(" ", offset, found)
        parts += [*_shared(text, done, first, edited), MergedPart(first, first + len(words), entry)]
        done, offset, edited = first + len(words), found + len(wanted) - 1, []
    return parts + _shared(text, done, len(text.words), edited)


def _shared(
    text: PostWords, first: int, end: int, entries: Sequence[InboxPost]
) -> list[MergedPart]:
    """Divide a run of words among edited entries: each takes as many lines as it had, and the last the rest."""
    parts = []
    for entry in entries:
        old = PostWords.of(entry.post)
        lines = sum(map(old.is_line_border, range(len(old.words))))
        borders = [
            index for index in range(first, end + 1) if index == first or text.is_line_border(index)
        ]
        stop = borders[lines] if entry is not entries[-1] and lines < len(borders) else end
        parts.append(MergedPart(first, stop, entry))
        first = stop
    return parts


def _is_intact(text: PostWords, part: MergedPart) -> bool:
    return (
        part.entry is not None
        and PostWords.of(part.entry.post).words == text.words[part.first : part.end]
    )


def _unclaimed(text: PostWords, parts: Sequence[MergedPart]) -> Iterator[tuple[int, int]]:
    """The runs of words that are new or edited."""
    done = 0
    for part in parts:
        if _is_intact(text, part):
            yield done, part.first
            done = part.end
    yield done, len(text.words)


def _without(
    parts: Sequence[MergedPart], added: Sequence[MergedPart], total: int
) -> list[MergedPart]:
    """All of the words, divided: the `added` parts, and around them the others. New words go on from a known part."""
    owners: list[InboxPost | None] = [None] * total
    for part in parts:
        owners[part.first : part.end] = [part.entry] * (part.end - part.first)
    for part in added:
        owners[part.first : part.end] = [part.entry] * (part.end - part.first)
    runs: list[MergedPart] = []
    seen: set[int] = set()
    start = 0
    for index in range(1, total + 1):
        if index == total or owners[index] is not owners[start]:
            # An entry has one run, so what an added part has cut off from it is new.
            runs.append(
                MergedPart(start, index, None if id(owners[start]) in seen else owners[start])
            )
            seen.add(id(owners[start]))
            start = index
    return runs
