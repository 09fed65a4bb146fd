"""The parts of a post that differ between the layouts `story`, `brief` and `log`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.markup.document import Block
from rtd_bot.model.consequences import Consequence
from rtd_bot.model.dice import Die
from rtd_bot.model.events import Attendance, Event, Rolled
from rtd_bot.model.notes import Note
from rtd_bot.model.round_record import Round
from rtd_bot.model.state import State
from rtd_bot.report import not_counted, sections
from rtd_bot.report.blocks import Section, about, section, small, spans_of
from rtd_bot.report.dice.notation import small_print
from rtd_bot.report.entries import entry
from rtd_bot.report.stories import Story, rolls_in, stories, stories_with_hazards
from rtd_bot.report.story_entries import StoryEntries
from rtd_bot.report.wording import in_short, word

_CHANGES_A_LINE = 8
"""A long result can be split between lines."""


class Entries(NamedTuple):
    sections: list[Section]
    rolls: list[Rolled]
    """In the order shown, which the small print follows."""


class PostLayout(ABC):
    def __init__(self, record: Round, *, chat: bool = False) -> None:
        self.record, self.chat = record, chat

    @abstractmethod
    def stories(self, events: Sequence[Event]) -> list[Story]: ...

    @abstractmethod
    def entries(self, told: Sequence[Story]) -> Entries: ...

    @abstractmethod
    def news(self, what: Note | Consequence) -> str:
        """The words in which an entry tells a consequence."""

    @abstractmethod
    def to_mend(self, events: Sequence[Event]) -> list[Section]:
        """What players wrote in vain, and the answers to their questions."""

    @abstractmethod
    def ending(self, events: Sequence[Event], due: str) -> list[Section]:
        """The status, the roster and who is awaited."""

    def small_print(self, rolls: Sequence[Rolled], choices: Sequence[Die]) -> Section:
        return small_print(self.record, rolls, choices)


class LogLayout(PostLayout):
    """A list of every roll and consequence. Stored games that were played in it keep its wording."""

    def stories(self, events: Sequence[Event]) -> list[Story]:
        return stories(self.record, events)

    def entries(self, told: Sequence[Story]) -> Entries:
        return Entries([*map(entry, told)], rolls_in(told))

    def news(self, what: Note | Consequence) -> str:
        return word(what)

    def to_mend(self, events: Sequence[Event]) -> list[Section]:
        return [
            section("Not counted", not_counted.for_players(events)),
            section("Notices", sections.notices(events)),
        ]

    def ending(self, events: Sequence[Event], due: str) -> list[Section]:
        return [
            sections.standings(events, only_changed=self.chat),
            sections.roster(events),
            sections.next_round(events, self.record.number, due),
        ]


class StoryLayout(PostLayout):
    """The GM's prose leads, and the books are folded away."""

    is_brief = False

    def stories(self, events: Sequence[Event]) -> list[Story]:
        return stories_with_hazards(self.record, events)

    def entries(self, told: Sequence[Story]) -> Entries:
        entries = StoryEntries(self.record, brief=self.is_brief)
        return Entries([*map(entries.entry, told)], entries.rolls)

    def news(self, what: Note | Consequence) -> str:
        return in_short(what)

    def to_mend(self, events: Sequence[Event]) -> list[Section]:
        return [sections.answers(events), tuple(not_counted.one_line_each(events, self.record.end))]

    def ending(self, events: Sequence[Event], due: str) -> list[Section]:
        status = (
            small(*about(line.name, sections.in_a_row(line.facts)))
            for line in sections.status_lines(events)
        )
        return [
            sections.roster(events),
            self._next_round(events, due),
            _folded("Status", status),
        ]

    def _next_round(self, events: Sequence[Event], due: str) -> Section:
        """Nobody is missed in a first round that only gathers the cast.

        A brief names the awaited only if some are not.
        """
        who, record = sections.attendance(events), self.record
        if not record.start.round and not who.acted:
            who = replace(who, missing=())
        everyone = self.is_brief and len(who.awaited) == len(_places(record.end))
        who = replace(who, awaited=() if everyone else who.awaited)
        events = [who if isinstance(event, Attendance) else event for event in events]
        return sections.next_round(events, record.number, due)

    def small_print(self, rolls: Sequence[Rolled], choices: Sequence[Die]) -> Section:
        lines = small_print(self.record, rolls, choices)
        return _folded("Dice", lines) if len(lines) > 1 else lines


class BriefLayout(StoryLayout):
    """A story for one screen of a phone: of the status and the roster, only what changed."""

    is_brief = True

    def ending(self, events: Sequence[Event], due: str) -> list[Section]:
        has_moved = _places(self.record.start) != _places(self.record.end)
        return [
            tuple(self._changes(events)),
            sections.roster(events) if has_moved else (),
            self._next_round(events, due),
        ]

    def _changes(self, events: Sequence[Event]) -> Iterator[Block]:
        """Several to a line. An NPC's death has had its headline, and its numbers no longer matter."""
        dead = {name for name, who in self.record.end.characters.items() if who.state == "slain"}
        changes = [
            about(line.name, sections.in_a_row(line.news))
            for line in sections.status_lines(events)
            if line.news and not (line.npc and line.name in dead)
        ]
        for start in range(0, len(changes), _CHANGES_A_LINE):
            first, *others = changes[start : start + _CHANGES_A_LINE]
            yield small(first, *(spans_of("; ", change) for change in others))


def layout_of(record: Round, *, chat: bool = False) -> PostLayout:
    layouts: dict[str, type[PostLayout]] = {
        "log": LogLayout,
        "story": StoryLayout,
        "brief": BriefLayout,
    }
    return layouts[record.end.layout](record, chat=chat)


def _folded(title: str, blocks: Iterable[Block]) -> Section:
    return tuple(replace(block, fold=title) for block in blocks)


def _places(state: State) -> dict[str, str]:
    return {name: who.room for name, who in state.characters.items() if who.player is not None}
