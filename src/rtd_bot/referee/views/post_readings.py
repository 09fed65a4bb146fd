"""Each public post of a round, with how the bot read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rtd_bot.markup.spans import Span
from rtd_bot.model.events import Acted, Event, Hinted, NotCounted
from rtd_bot.model.orders import Order
from rtd_bot.model.state import State
from rtd_bot.model.statements import Application, Presence
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.result import Found
from rtd_bot.play.open_round import OpenRound, ParsedSegment
from rtd_bot.play.saved_game import Revision, SavedGame
from rtd_bot.play.segments import Segment, segments_of
from rtd_bot.play.status import explain
from rtd_bot.referee.views.highlights import Stretch, highlighted
from rtd_bot.referee.views.rulings import RulingView
from rtd_bot.report.wording import word
from rtd_bot.rules import round_context, vocabularies

NOBODY = ""
"""Stands for a character's name where a post's author plays none."""


@dataclass
class PostReading:
    id: str
    """As the events that answer it name it."""
    account: str
    author: str
    text: list[Stretch]
    number: str = ""
    """The post's number, at a venue that shows one."""
    edited: bool = False
    carried: bool = False
    """It is from an undone round, or from before the bot took over, and is known by its orders."""
    signs_up: bool = False
    """It stands in the sign-up thread."""
    is_a_result: bool = False
    """It holds a message of the bot's, as a rule pasted by the GM."""
    events: list[Event | RulingView] = field(default_factory=list)
    """Its actions, rulings, hints, uncounted words and notices."""
    other_orders: Sequence[str] = ()
    """How each order that is no action was read."""
    passed_over: Sequence[tuple[str, str]] = ()
    """Words that no event tells of, such as speech or a quotation, each with why they are no order."""

    @property
    def was_answered(self) -> bool:
        return bool(self.events or self.other_orders)

    @property
    def has_uncounted_words(self) -> bool:
        return any(each.fate != "counted" and each.words.strip() for each in self.text)


def post_readings(game: SavedGame, opened: OpenRound, events: Sequence[Event]) -> list[PostReading]:
    """The posts in their order. Their `events` are left for the caller to fill in."""
    public = [parsed for parsed in opened.segments if not parsed.segment.entry.private]
    return [
        *_carried_posts(game.carried, events),
        *_sign_ups(opened),
        *(_reading(parsed, events) for parsed in public),
    ]


def by_character(state: State, posts: Sequence[PostReading]) -> dict[str, list[PostReading]]:
    """An account that plays several characters has its posts under the first."""
    played: dict[str, str] = {}
    for who in state.characters.values():
        if who.player and who.player not in state.gms and who.state != "slain":
            played.setdefault(who.player, who.name)
    by_name: dict[str, list[PostReading]] = {}
    for post in posts:
        by_name.setdefault(played.get(post.account, NOBODY), []).append(post)
    return by_name


def played_posts(game: SavedGame, revision: Revision) -> list[PostReading]:
    """The posts that the last round was rolled from, as they read now. One that is only a sheet is left out."""
    record = revision.record
    vocabulary_of = vocabularies(round_context(record).state)
    sheets = {order.post for order in record.orders if isinstance(order.what, Application)}
    sheets -= {
        order.post for order in record.orders if not isinstance(order.what, Application | Presence)
    }
    played = (
        entry for entry in game.inbox if not entry.private and entry.played_before < entry.played
    )
    posts = [
        _marked_post(segment, vocabulary_of(entry.post.author_id), record.events)
        for entry in played
        for segment in segments_of(entry, entry.played_before, min(entry.played, entry.size))
    ]
    carried = _carried_posts(revision.carried, record.events)
    return [
        post for post in (*carried, *posts) if post.id not in sheets or post.has_uncounted_words
    ]


def _marked_post(
    segment: Segment, vocabulary: Vocabulary | None, events: Sequence[Event]
) -> PostReading:
    post, reading = segment.entry.post, segment.reading(vocabulary)
    statements = [
        Found(start - segment.start, end - segment.start, what)
        for start, end, what in segment.items(vocabulary)
    ]
    taken = _taken_words(events, segment.id)
    return PostReading(
        id=segment.id,
        account=post.author_id,
        author=post.author,
        text=highlighted(segment.spans, statements, reading.in_character, taken),
        number=post.id if post.id.isdigit() else "",
        edited=bool(segment.entry.earlier),
        is_a_result=bool(segment.markers),
    )


def _taken_words(events: Sequence[Event], post: str) -> list[str]:
    actions = (each for each in events if isinstance(each, Acted) and each.post == post)
    return [action.words for action in actions if action.status == "taken"]


def _reading(parsed: ParsedSegment, events: Sequence[Event]) -> PostReading:
    reading = _marked_post(parsed.segment, parsed.vocabulary, events)
    own_events = [event for event in events if event.post == reading.id]
    told = {event.words for event in own_events if isinstance(event, Acted | Hinted | NotCounted)}
    for explained in explain(OpenRound(parsed.orders, (parsed,)), events, private=True):
        reading.other_orders = [word(how) for words, how in explained.taken if words not in told]
        # The parser left these out, but the GM may since have counted some of them.
        reading.passed_over = [
            (words, word(why))
            for words, why in explained.left_out
            if not any(each and each in words for each in told)
        ]
    return reading


def _sign_ups(opened: OpenRound) -> Iterator[PostReading]:
    """Of a post in the sign-up thread, only the application is kept."""
    for segment, _, orders in opened.segments:
        if segment.entry.origin == "sign-up":
            post, words = segment.entry.post, "\n".join(order.what.text for order in orders)
            text = [Stretch((Span(words),), "counted")]
            yield PostReading(segment.id, post.author_id, post.author, text, signs_up=True)


def _carried_posts(orders: Sequence[Order], events: Sequence[Event]) -> Iterator[PostReading]:
    """Of such a post there remain its orders, and as a rule its words in character."""
    public = (order for order in orders if not order.private and order.origin != "console")
    by_post = groupby(public, lambda order: (order.post, order.account, order.author))
    for (post, account, author), own_orders in by_post:
        statements = [order.what for order in own_orders]
        said = [each for each in statements if not isinstance(each, Presence)]
        if not said:
            continue
        whole = next((each.words for each in statements if isinstance(each, Presence)), "")
        if not all(each.text in whole for each in said):
            whole = "\n".join(dict.fromkeys(each.text for each in said))
        starts = [whole.index(each.text) for each in said]
        found = [
            Found(at, at + len(each.text), each) for at, each in zip(starts, said, strict=True)
        ]
        text = highlighted((Span(whole),), found, whole, _taken_words(events, post))
        yield PostReading(post, account, author, text, carried=True)
