"""A closed round as the players read it."""

from collections.abc import Container

from rtd_bot.markup.document import Document
from rtd_bot.model.events import Notice
from rtd_bot.model.round_record import Round
from rtd_bot.report import sections
from rtd_bot.report.blocks import document
from rtd_bot.report.gm_notes import for_the_table
from rtd_bot.report.layouts import layout_of
from rtd_bot.report.stories import choice_dice


def result(
    record: Round, *, chat: bool = False, due: str = "", answered: Container[str] = ()
) -> Document:
    """`due` is the next deadline in words. The questions of the `answered` segments have had their reply."""
    layout = layout_of(record, chat=chat)
    events = [
        event
        for event in for_the_table(record.events, record.end)
        if not (isinstance(event, Notice) and event.kind == "answer" and event.post in answered)
    ]
    entries = layout.entries(layout.stories(events))
    return document(
        f"Round {record.number}",
        [
            sections.passage(events, "opening"),
            *entries.sections,
            sections.passage(events, "closing"),
            *layout.to_mend(events),
            *layout.ending(events, due),
            layout.small_print(entries.rolls, choice_dice(record)),
        ],
    )
