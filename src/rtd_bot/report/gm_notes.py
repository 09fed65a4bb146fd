"""What of a closed round is for the GM alone."""

from collections.abc import Container, Iterable

from rtd_bot.markup.document import Document
from rtd_bot.model.events import Acted, Event, Notice, Ruling
from rtd_bot.model.round_record import Round
from rtd_bot.model.state import State
from rtd_bot.report import not_counted, sections
from rtd_bot.report.blocks import Section, document, paragraph, prose, section
from rtd_bot.report.entries import entry
from rtd_bot.report.stories import public, stories
from rtd_bot.report.table_rulings import with_table_rulings_joined
from rtd_bot.report.templates import gm_tag


def gm_notes(record: Round, *, answered: Container[str] = ()) -> Document | None:
    """Secret rolls, rulings, words that were left out, and the answers to the GM's commands. None if there are none.

    `answered` are the segments of posts whose notices a receipt has told already.
    """
    secret = [event for event in record.events if event.secret]
    withheld = [event for event in public(record.events) if _is_for_the_gm(event, record.end)]
    left_out = [*not_counted.for_gm(record.events, rolled=True), *not_counted.for_gm(withheld)]
    untold = [event for event in (*secret, *withheld) if event.post not in answered]
    rulings = sections.rulings(with_table_rulings_joined(withheld))
    found = document(
        f"For the GM's eyes only: round {record.number}",
        [
            *map(entry, stories(record, secret)),
            section("Rulings", [*rulings, *_how_to_word_an_injury(withheld)]),
            section("Not counted", left_out),
            section("Notices", sections.notices(untold)),
            sections.standings(secret),
        ],
    )
    return found if found.entries else None


def _how_to_word_an_injury(events: Iterable[Event]) -> Section:
    rulings = (event.text for event in events if isinstance(event, Ruling))
    injury = next((each for each in rulings if each.code == "injury_to_word"), None)
    if injury is None:
        return ()
    tag = gm_tag("injury", str(injury.facts["who"]), "Bad knee", "hinders climb")
    return (paragraph(prose(f"Word an injury as in {tag}.")),)


def for_the_table(events: Iterable[Event], state: State) -> tuple[Event, ...]:
    """The events that a public post tells."""
    return tuple(event for event in public(events) if not _is_for_the_gm(event, state))


def _is_for_the_gm(event: Event, state: State) -> bool:
    """Whether an event that is no secret is still none of the players' business."""
    if state.layout == "log":
        return False
    if isinstance(event, Ruling):
        # In GM-less play a player rules on the result, and has only the post to go by.
        return state.acting_gm is None
    if isinstance(event, Notice):
        return event.kind != "answer" and event.account in state.gms
    return isinstance(event, Acted) and event.npc and event.status != "taken"
