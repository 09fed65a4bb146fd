"""Finds the brackets of a rolled round that were meant as changes and book nothing, and are news to the GM."""

from collections.abc import Sequence

from rtd_bot.model.events import Notice
from rtd_bot.model.round_record import Round
from rtd_bot.model.statements import Mistake


def unheard_brackets(
    record: Round, before: Round | None, unheard: Sequence[Notice]
) -> list[Notice]:
    """The GM knows of those in the version `before`, except for the `unheard` ones."""
    heard = {notice.text for notice in _wrong_brackets(before)} if before else set()
    heard -= {notice.text for notice in unheard}
    stopped = _posts_whose_resolve_was_stopped(record)
    return [
        notice
        for notice in _wrong_brackets(record)
        if notice.text not in heard and notice.post not in stopped
    ]


def _wrong_brackets(record: Round) -> list[Notice]:
    notices = (event for event in record.events if isinstance(event, Notice))
    codes = ("bracket_not_booked", "bracket_passed_over")
    return [notice for notice in notices if notice.text.code in codes]


def _posts_whose_resolve_was_stopped(record: Round) -> set[str]:
    return {
        order.post
        for order in record.orders
        if isinstance(order.what, Mistake) and order.what.message.code == "resolve_was_stopped"
    }
