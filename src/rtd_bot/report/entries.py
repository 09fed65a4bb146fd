"""The story of a round: who did what, what the dice said and what followed, one entry for each character."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rtd_bot.game.dice import Die
from rtd_bot.game.events import Acted, Event, Happened, Narrated, Rolled, Ruling
from rtd_bot.game.record import Round
from rtd_bot.markup.document import Block
from rtd_bot.markup.spans import Span, Style
from rtd_bot.report.notation import outcome
from rtd_bot.report.words import Entry, bold, bullet, italic, narration, paragraph, prose, said, sentence


class Story(NamedTuple):
    """The events under one name. Those of the world at large have none."""

    name: str
    events: tuple[Event, ...]

    @property
    def rolls(self) -> list[Rolled]:
        return [event for event in self.events if isinstance(event, Rolled)]


def public(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple(event for event in events if not event.secret)


def lots(record: Round) -> list[Die]:
    """The public dice that no roll shows, such as the one that picked a monster's prey."""
    rolled = {die.label for event in record.events if isinstance(event, Rolled) for die in event.dice}
    return [die for die in record.dice if die.label not in rolled and die.source != "secret"]


def owner(event: Event) -> str:
    return event.entry or (event.actor if isinstance(event, Acted | Ruling) else "")


def stories(record: Round, events: Sequence[Event]) -> list[Story]:
    """What set the scene, then the players, then the NPCs, then what befell the world."""
    before: list[Event] = []
    by_name: dict[str, list[Event]] = {}
    begun = False
    for event in events:
        if _is_told(event):
            begun = begun or isinstance(event, Acted | Rolled)
            (by_name.setdefault(owner(event), []) if begun or owner(event) else before).append(event)
    after = by_name.pop("", [])
    cast = record.start.characters | record.end.characters
    places = {name: (character.player is None, place) for place, (name, character) in enumerate(cast.items())}
    names = sorted(by_name, key=lambda name: places.get(name, (True, len(places))))
    named = [("", before), *((name, by_name[name]) for name in names), ("", after)]
    return [Story(name, tuple(told)) for name, told in named if told]


def _is_told(event: Event) -> bool:
    if isinstance(event, Acted):
        return event.status == "taken"
    return isinstance(event, Rolled | Happened | Ruling) or (isinstance(event, Narrated) and event.place == "entry")


def entry(story: Story) -> Entry:
    blocks: list[Block] = []
    quoted: set[str] = set()
    for actions, outcomes in _steps(story.events):
        if actions:
            summary = ", then ".join(action.summary for action in actions)
            blocks.append(paragraph(bold(story.name), " ", sentence(summary)))
        elif story.name:
            blocks.append(paragraph(bold(story.name)))
        for words in (said(action.words) for action in actions):
            if words and words not in quoted:
                quoted.add(words)
                blocks.append(Block("quote", (Span(words),)))
        blocks += [told(event, story.name) for event in outcomes]
    narrated = [block for event in story.events if isinstance(event, Narrated) for block in narration(event.text)]
    return (*blocks, *narrated)


def _steps(events: Sequence[Event]) -> Iterator[tuple[list[Acted], list[Rolled | Happened | Ruling]]]:
    """Each run of actions with what followed from it."""
    actions: list[Acted] = []
    outcomes: list[Rolled | Happened | Ruling] = []
    for event in events:
        if isinstance(event, Acted):
            if outcomes:
                yield actions, outcomes
                actions, outcomes = [], []
            actions.append(event)
        elif isinstance(event, Rolled | Happened | Ruling):
            outcomes.append(event)
    yield actions, outcomes


def told(event: Rolled | Happened | Ruling, name: str) -> Block:
    """One line of the entry of `name`."""
    if isinstance(event, Happened):
        return bullet(prose(event.text))
    if isinstance(event, Ruling):
        return bullet(italic("Ruling:"), " ", prose(event.text))
    lead = caption(event, name)
    return bullet(f"{lead}: " if lead else "", outcome(event, Style.PLAIN if lead else Style.BOLD))


def caption(roll: Rolled, name: str) -> str:
    """What is rolled. It names the dice's owner unless the entry does, which lets a reader match them to a label."""
    text = " ".join(roll.caption.split()) or ("" if roll.kind == "action" else roll.kind.capitalize())
    who = roll.dice[0].who if roll.dice else name
    if who == name or who in text:
        return text
    return f"{text} ({who})" if text else who
