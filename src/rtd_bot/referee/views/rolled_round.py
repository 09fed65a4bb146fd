"""A rolled round: each section with its dice, what was left out of it, and its narration."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rtd_bot.markup.document import Document
from rtd_bot.markup.spans import text_of
from rtd_bot.model.events import (
    Acted,
    Event,
    Happened,
    Hinted,
    Narrated,
    NotCounted,
    Notice,
    Rolled,
    Ruling,
)
from rtd_bot.model.orders import Order
from rtd_bot.model.rolls import name_of, rolls_of
from rtd_bot.model.round_record import Round
from rtd_bot.model.statements import Command
from rtd_bot.play.corrections import play_again
from rtd_bot.referee.session import Update
from rtd_bot.referee.views.fingerprints import digest
from rtd_bot.referee.views.post_readings import PostReading, by_character, played_posts
from rtd_bot.referee.views.rulings import Remedy, Rulings, RulingView
from rtd_bot.report.dice.notation import outcome, verdict
from rtd_bot.report.entries import caption
from rtd_bot.report.gm_notes import gm_notes
from rtd_bot.report.passages import narration_of, passage_keys
from rtd_bot.report.stories import public, stories


class RollView(NamedTuple):
    event: Rolled
    caption: str
    outcome: str
    owner: str = ""
    """Whose dice they are. The dice that oppose an action belong to its actor."""
    name: str = ""
    """As `override` and `reroll` name this roll and no other. Empty for the owner's only action."""
    die_names: tuple[str, ...] = ()
    """As they name each of its dice."""


@dataclass
class SectionView:
    """The opening, the closing, or one character's share of the round."""

    subject: str
    """As `narrate` names it."""
    place: Literal["opening", "character", "closing"] = "character"
    posts: list[PostReading] = field(default_factory=list)
    lines: list[Event | RollView | RulingView] = field(default_factory=list)
    left_out: list[Event] = field(default_factory=list)
    """Its ignored and refused actions, its hints, and its words that were not counted."""
    posted: bool = False
    """Its player posted in this round."""
    ordered: bool = False
    """The GM said what it does."""
    narration: str = ""
    others_concerned: list[str] = field(default_factory=list)
    """The other characters whom a ruling on it may be about."""
    ways_to_open: list[Remedy] = field(default_factory=list)

    @property
    def is_character(self) -> bool:
        return self.place == "character"

    @property
    def title(self) -> str:
        return self.subject if self.is_character else self.place.capitalize()

    @property
    def ruling_count(self) -> int:
        """Of those that are not settled."""
        return sum(isinstance(line, RulingView) and line.is_open for line in self.lines)

    @property
    def narration_version(self) -> str:
        return digest(self.narration)


class GivenCommand(NamedTuple):
    text: str
    id: str
    """Empty if it cannot be removed."""


class RolledRoundView(NamedTuple):
    number: int
    layout: str
    sections: list[SectionView]
    secrets: Document | None
    """What is for the GM alone, and stands in no section."""
    commands: list[GivenCommand]
    """What the GM added to the round once the dice had fallen."""

    @property
    def ruling_count(self) -> int:
        return sum(section.ruling_count for section in self.sections)


def last_round_view(update: Update) -> RolledRoundView:
    game, revision = update.game, update.rounds.last()
    record = revision.record
    rulings = Rulings(
        record.end,
        record.events,
        rolled=True,
        round_id=record.seed,
        ticked_off=update.game_file.settled_rulings,
    )
    sections = _sections(_without_bookings(record) if game.drafted else record, rulings)
    posts = by_character(record.end, played_posts(game, revision))
    for section in sections:
        section.posts = posts.get(section.subject, [])
    return RolledRoundView(
        number=record.number,
        layout=record.end.layout,
        sections=sections,
        secrets=_secrets(record, {section.subject for section in sections}),
        commands=[
            GivenCommand(order.what.text, order.post)
            for order in revision.amendments
            if isinstance(order.what, Command) and not _has_its_own_control(order.what)
        ],
    )


def _without_bookings(record: Round) -> Round:
    """Less the news that its brackets brought about, which a draft shows apart since it changes as the GM types."""
    others = [order for order in record.orders if not _has_brackets(order)]
    if len(others) == len(record.orders):
        return record
    unbooked = play_again(record, others).events
    events = (each for each in record.events if not isinstance(each, Happened) or each in unbooked)
    return replace(record, events=tuple(events))


def _has_brackets(order: Order) -> bool:
    return isinstance(order.what, Command) and bool(order.what.brackets)


def _has_its_own_control(command: Command) -> bool:
    return command.verb == "narrate" or (command.verb, command.subjects) == ("setting", ("layout",))


def _secrets(record: Round, subjects: set[str]) -> Document | None:
    def is_in_a_section(event: Event) -> bool:
        if isinstance(event, Notice):
            return event.text.code.startswith("bracket_") and event.post in narrations
        return isinstance(event, Hinted | NotCounted | Ruling) and event.actor in subjects

    narrations = _posts_with(record, "narrate")
    others = tuple(event for event in record.events if not is_in_a_section(event))
    return gm_notes(replace(record, events=others))


def _sections(record: Round, rulings: Rulings) -> list[SectionView]:
    """The opening, those who have a share in the result, the other players, and the closing."""
    opening, closing = passage_keys(record)
    sections = {opening: SectionView(opening, "opening"), closing: SectionView(closing, "closing")}

    def section(subject: str) -> SectionView:
        return sections.setdefault(subject, SectionView(subject))

    told = [event for event in public(record.events) if not isinstance(event, Narrated)]
    for story in stories(record, told, own_aftermath=True):
        subject = closing if story.last else story.name or opening
        section(subject).lines += [
            _line(record, rulings, each, story.name) for each in story.events
        ]

    posters = {order.account for order in record.orders if not order.private}
    for who in record.end.characters.values():
        if who.player and who.state != "slain":
            section(who.name).posted = who.player in posters
    for event in record.events:
        if isinstance(event, Ruling) and event.secret and event.actor in sections:
            sections[event.actor].lines.append(rulings.as_shown(event))
    for event in _left_out(record):
        subject = event.actor if event.actor in record.end.characters else closing
        section(subject).left_out.append(event)
    for subject, words in narration_of(record).items():
        section(subject).narration = words
    for each in sections.values():
        each.ordered = _was_ordered(record, each)
        each.others_concerned = _others_concerned(record, each)
        each.ways_to_open = rulings.ways_to_open(each.subject)

    last = sections.pop(closing)
    return [*sections.values(), last]


def _line(
    record: Round, rulings: Rulings, event: Event, name: str
) -> Event | RollView | RulingView:
    return _roll_view(record, event, name) if isinstance(event, Rolled) else rulings.as_shown(event)


def _was_ordered(record: Round, section: SectionView) -> bool:
    orders = _posts_with(record, "act")
    return any(isinstance(line, Acted) and line.post in orders for line in section.lines)


def _posts_with(record: Round, verb: str) -> set[str]:
    return {
        order.post
        for order in record.orders
        if isinstance(order.what, Command) and order.what.verb == verb
    }


def _left_out(record: Round) -> Iterator[Acted | Hinted | NotCounted]:
    for event in record.events:
        match event:
            case Hinted() | NotCounted() | Acted(status="ignored" | "refused"):
                yield event


def _others_concerned(record: Round, section: SectionView) -> list[str]:
    ruled_on = [line.event.actor for line in section.lines if isinstance(line, RulingView)]
    targets = [line.target for line in section.lines if isinstance(line, Acted) and line.target]
    names = dict.fromkeys([*ruled_on, *targets])
    return [name for name in names if name != section.subject and name in record.end.characters]


def _roll_view(record: Round, event: Rolled, name: str) -> RollView:
    # The dice are drawn beside the words, so arithmetic that only repeats them is left out.
    plain = event.total == event.base and not event.modifiers
    words = verdict(event) if plain else text_of(outcome(event))
    if not event.dice:
        return RollView(event, caption(event, name), words)
    first = event.dice[0]
    roll_name = name_of(rolls_of(record.dice, first.who), first)
    rendered = roll_name.render()
    if roll_name.is_whole_kind:
        rendered = rendered.removeprefix("action")
    places = range(1, len(event.dice) + 1)
    by_place = tuple(roll_name._replace(place=place).render() for place in places)
    die_names = by_place if len(event.dice) > 1 else (rendered,)
    return RollView(event, caption(event, name), words, first.who, rendered, die_names)
