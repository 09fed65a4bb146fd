"""Finds the inbox's posts again once a board has given them other ids, as an import or a moderator's move does."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec import structs

from rtd_bot.markup.marker import without_part
from rtd_bot.markup.post import Post
from rtd_bot.play.inbox import as_last_shown, is_listed
from rtd_bot.play.post_ledger import PostLedger
from rtd_bot.play.post_words import digest_of_post, letters_of
from rtd_bot.play.saved_game import InboxPost, SavedGame
from rtd_bot.play.segments import markers_in

_NEARBY = 20
"""How many posts are searched for one that has changed as well as its id."""

_Pairs = Sequence[tuple[Post, Post]]
"""Known posts, each with the post that shows its words now."""


class Matching(NamedTuple):
    steady: set[str]
    """The ids under which the read shows the same words as before."""
    new_ids: dict[str, str]
    """By old id, for each post that was found by its words."""
    renumbered: bool = False
    """So many ids have changed that they tell nothing."""


def match(game: SavedGame, posts: Sequence[Post], *, whole: bool) -> Matching:
    """Only a `whole` read shows that an id has gone."""
    entries = [entry for entry in game.inbox if is_listed(entry)]
    last_shown = as_last_shown(game.inbox)
    known = [last_shown[entry.post.id] for entry in entries]
    by_id = {post.id: post for post in posts}
    steady = {old.id for old in known if old.id in by_id and _has_same_words(old, by_id[old.id])}
    if len(steady) in (len(known), len(posts)):
        return Matching(steady, {})

    places = _places(known, posts)
    pairs = [(known[index], posts[place]) for index, place in sorted(places.items())]
    moved = [(old, new) for old, new in pairs if old.id != new.id]
    if steady:
        moved = [
            (old, new)
            for old, new in moved
            if old.id not in steady and not _has_another_time(old, new)
        ]
    in_turn = _in_turn(game, entries, posts, places, steady) if whole else set()
    evidence = _evidence(known, pairs, moved, in_turn) if whole or not steady else []
    is_id_reused = any(markers_in(old) and old.id in by_id for old in evidence)
    if (
        is_id_reused
        or len({old.author_id for old in evidence}) > 1
        or len(evidence) == len(known) > 1
    ):
        places |= _places_of_grown(known, posts, places)
        return Matching(
            steady, {known[n].id: posts[place].id for n, place in places.items()}, renumbered=True
        )

    # One player may delete a post and write the same again, so a lone post needs its time or its place as well.
    last_steady = max((place for place, post in enumerate(posts) if post.id in steady), default=0)
    in_old_place = {post.id for post in posts[:last_steady]} & {
        new.id for old, new in moved if old.id in in_turn
    }
    taken = {old.id for old in known}
    found = [(old, new) for old, new in pairs if old.id not in by_id and new.id not in taken]
    sure = [(old, new) for old, new in found if new.id in in_old_place or _has_same_time(old, new)]
    return Matching(steady, {old.id: new.id for old, new in sure})


def _evidence(known: Sequence[Post], pairs: _Pairs, moved: _Pairs, in_turn: set[str]) -> list[Post]:
    """The known posts that have surely been given new ids.

    Players write the same words round after round, but a marker or a time is never repeated.
    """
    if any(markers_in(old) or _has_same_time(old, new) for old, new in moved):
        return [old for old, _ in moved]
    if any(map(markers_in, known)) and not any(markers_in(old) for old, _ in pairs):
        return []  # The results have gone, so the posts around them have probably gone too.
    return [old for old, _ in moved if old.id in in_turn]


def adopt_ids(game: SavedGame, matching: Matching, posts: Sequence[Post]) -> Sequence[Post]:
    """Give the inbox the new ids. Gives the posts from the start of the inbox on."""
    new_ids, ledger = matching.new_ids, game.ledger
    if not new_ids:
        return posts
    if matching.renumbered:
        _set_aside_unmatched(game, new_ids, posts)
        _renumber_ledger(ledger, new_ids, posts)
    else:
        ledger.first_posts = {who: new_ids.get(old, old) for who, old in ledger.first_posts.items()}
    for entry in game.inbox:
        if is_listed(entry):
            entry.post = structs.replace(entry.post, id=new_ids.get(entry.post.id, entry.post.id))
        elif entry.host in new_ids and entry.host != entry.post.id:
            entry.host = new_ids[entry.host]
            # Its old id may be another post's by now.
            entry.post = structs.replace(entry.post, id=f"{entry.host}#{entry.place}")
    game.tick()
    if not matching.renumbered:
        return posts
    found = set(new_ids.values())
    posts = posts[next(place for place, post in enumerate(posts) if post.id in found) :]
    _count_as_played(game, posts)
    return posts


def _renumber_ledger(ledger: PostLedger, new_ids: dict[str, str], posts: Sequence[Post]) -> None:
    """The GMs' old posts are found by their words too, and so still show who the GMs are."""
    by_words = {digest_of_post(post): post.id for post in reversed(posts)}
    found = {
        old: by_words[kept.words] for old, kept in ledger.gm_posts.items() if kept.words in by_words
    } | new_ids
    ledger.first_posts = {
        who: found[old] for who, old in ledger.first_posts.items() if old in found
    }
    ledger.gm_posts = {found[old]: kept for old, kept in ledger.gm_posts.items() if old in found}
    ledger.opening, ledger.recent = found.get(ledger.opening, ""), []


def _set_aside_unmatched(game: SavedGame, new_ids: dict[str, str], posts: Sequence[Post]) -> None:
    """Give an id that no post has to each entry that was not found. It may yet turn out to have been merged.

    Where only some ids have changed, the others still show an edit.
    """
    kept = set(new_ids)
    if any(old == new for old, new in new_ids.items()):
        unclaimed = {post.id for post in posts}.difference(new_ids.values())
        kept |= unclaimed
    for entry in game.inbox:
        if (
            not entry.private
            and (entry.host or entry.post.id) not in kept
            and entry.host != entry.post.id
        ):
            gone = f"{entry.post.id}#{game.tick()}"
            entry.host, entry.post = f"{gone}#gone", structs.replace(entry.post, id=gone)


def _count_as_played(game: SavedGame, posts: Sequence[Post]) -> None:
    """An unknown post that stands before a played one is old too, and has only come to read differently."""
    entries = {entry.post.id: entry for entry in game.inbox if is_listed(entry)}
    before: dict[str, list[Post]] = {}
    unknown: list[Post] = []
    for post in posts:
        if post.id in entries:
            before[post.id], unknown = unknown, []
        else:
            unknown.append(post)
    inbox = []
    for entry in game.inbox:
        if is_listed(entry) and entry.played:
            for post in before.get(entry.post.id, ()):
                old = InboxPost(post=post, seen=entry.seen)
                old.played = max(old.size, 1)
                old.played_before = old.played if entry.played_before else 0
                inbox.append(old)
        inbox.append(entry)
    game.inbox = inbox


def _gist(post: Post) -> Hashable:
    # Of the bot's own posts, the inbox keeps only the markers.
    return markers_in(post) or letters_of(post)


def _first_result(post: Post) -> Hashable:
    return post.author, markers_in(post)[:1]


def _has_same_words(old: Post, new: Post) -> bool:
    return old.spans == new.spans or _gist(old) == _gist(new)


def _has_same_time(old: Post, new: Post) -> bool:
    return bool(old.time) and old.time == new.time


def _has_another_time(old: Post, new: Post) -> bool:
    return bool(old.time and new.time and old.time != new.time)


def _places(known: Sequence[Post], posts: Sequence[Post]) -> dict[int, int]:
    """For the index of each known post, that of the post with the same author and words."""
    old_keys = [(post.author, _gist(post)) for post in known]
    new_keys = [(post.author, _gist(post)) for post in posts]
    by_words_and_time = _unique_pairs(
        [(key, post.time) for key, post in zip(old_keys, known, strict=True)],
        [(key, post.time) for key, post in zip(new_keys, posts, strict=True)],
    )
    keeps_times = any(known[index].time for index in by_words_and_time)
    # A post with a result may have gained a second one since.
    by_marker = _unique_pairs([*map(_first_result, known)], [*map(_first_result, posts)])
    results = {index: place for index, place in by_marker.items() if markers_in(known[index])}
    earliest = _earliest_places(known, posts, results)

    def can_be_at(index: int, place: int) -> bool:
        """The same words in an earlier round are another post. So they are at another time, where times are kept."""
        if _has_same_time(known[index], posts[place]):
            return True
        is_at_another_time = keeps_times and _has_another_time(known[index], posts[place])
        return place >= earliest[index] and not is_at_another_time

    by_words = by_words_and_time | _unique_pairs(old_keys, new_keys)
    places = {index: place for index, place in by_words.items() if can_be_at(index, place)}
    places |= results
    if not places:
        return places

    # Players write the same words round after round. Such a post is the one nearest to its neighbour.
    occurrences: dict[Hashable, list[int]] = defaultdict(list)
    for place, key in enumerate(new_keys):
        occurrences[key].append(place)
    taken, first = set(places.values()), min(places)
    for step, indexes in ((1, range(first + 1, len(known))), (-1, range(first - 1, -1, -1))):
        neighbour = places[first]
        for index in indexes:
            if index not in places:
                nearest = _nearest(occurrences[old_keys[index]], neighbour, step)
                if nearest is None or nearest in taken or not can_be_at(index, nearest):
                    continue
                places[index] = nearest
                taken.add(nearest)
            neighbour = places[index]
    return places


def _earliest_places(
    known: Sequence[Post], posts: Sequence[Post], results: dict[int, int]
) -> list[int]:
    """For each known post, how far back it can stand. `results` are the places of those with a marker."""
    if not results:
        return [0] * len(known)
    first, start = min(results), min(results.values())
    markers = {marker for post in known for marker in markers_in(post)}
    # Those ahead of the first known result still follow the results that have left the inbox.
    older = (n for n, post in enumerate(posts[:start]) if set(markers_in(post)) - markers)
    last_older = max(older, default=0)
    return [last_older if index < first else start for index in range(len(known))]


def _places_of_grown(
    known: Sequence[Post], posts: Sequence[Post], places: dict[int, int]
) -> dict[int, int]:
    """As `_places`, for the posts that have gained words too. Each is looked for between its neighbours."""
    indexes, taken = sorted(places), set(places.values())
    found = {}
    for index, old in enumerate(known):
        letters = "" if index in places else letters_of(old)
        if not letters:
            continue
        turn = bisect_left(indexes, index)
        end = places[indexes[turn]] if turn < len(indexes) else len(posts)
        if turn:
            start = places[indexes[turn - 1]] + 1
            nearby = range(start, min(end, start + _NEARBY))
        else:
            nearby = range(end - 1, max(end - _NEARBY, 0) - 1, -1)
        for place in nearby:
            new = posts[place]
            if place in taken or new.author != old.author:
                continue
            if _has_same_time(old, new) or (
                letters in letters_of(new) and letters != letters_of(new)
            ):
                found[index] = place
                taken.add(place)
                break
    return found


def _unique_pairs(old_keys: Sequence[Hashable], new_keys: Sequence[Hashable]) -> dict[int, int]:
    old_counts, new_counts = Counter(old_keys), Counter(new_keys)
    place_of = {key: place for place, key in enumerate(new_keys)}
    return {
        index: place_of[key]
        for index, key in enumerate(old_keys)
        if old_counts[key] == new_counts[key] == 1
    }


def _nearest(places: Sequence[int], neighbour: int, step: int) -> int | None:
    index = bisect_right(places, neighbour) if step > 0 else bisect_left(places, neighbour) - 1
    return places[index] if 0 <= index < len(places) else None


def _in_turn(
    game: SavedGame,
    entries: Sequence[InboxPost],
    posts: Sequence[Post],
    places: dict[int, int],
    steady: set[str],
) -> set[str]:
    """The old ids of the posts that were found ahead of all that is known to have followed them."""
    place_of = {post.id: place for place, post in enumerate(posts)}
    results = set(game.result_markers)
    is_result = [not results.isdisjoint(map(without_part, markers_in(post))) for post in posts]
    result = is_result.index(True) if any(is_result) else len(posts)
    in_turn, limit = set(), len(posts)
    for index, entry in reversed(list(enumerate(entries))):
        if entry.post.id in steady:
            limit = min(limit, place_of[entry.post.id])
        elif index in places and places[index] < (min(limit, result) if entry.played else limit):
            in_turn.add(entry.post.id)
    return in_turn
