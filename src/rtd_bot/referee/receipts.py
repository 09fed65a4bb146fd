"""In a chat room each action gets a receipt: a reaction if it was read as meant, or else one short reply."""

import zlib
from collections.abc import Iterator, Sequence

from rtd_bot.game.events import Acted, Event, Hinted, Notice, Ruling
from rtd_bot.game.orders import Action, Application, Command, Order, Roster
from rtd_bot.markup.document import Document
from rtd_bot.play.explain import guide_for
from rtd_bot.play.open_round import OpenRound
from rtd_bot.play.table import Entry
from rtd_bot.report.messages import plain
from rtd_bot.report.status import status
from rtd_bot.rules import Plan
from rtd_bot.store.head import Head, Parcel
from rtd_bot.venues.base import Letter

READ = "✅"

# After downtime the room is not flooded: whatever older receipts would have said is in the result.
_MOST_AT_ONCE = 20
_QUESTIONS = ("status", "guide", "sheet")


def acknowledge(head: Head, opened: OpenRound, plan: Plan) -> None:
    """Queue what has not been said yet about each part of a post in the open round."""
    events: dict[str, list[Event]] = {}
    for event in plan.events:
        events.setdefault(event.post, []).append(event)
    parts = {heard.part.id: (heard.part.entry, heard.orders) for heard in opened.heard}
    parts |= {f"{entry.post.id}+edit": (entry, ()) for entry in head.game.inbox if entry.altered}
    said = {}
    fresh: list[Parcel] = []
    for id, (entry, orders) in parts.items():
        if not entry.post.id.startswith("private-"):
            told = said[id] = list(head.receipts.get(id, ()))
            fresh += _receipts(head, plan, entry, orders, events.get(id, ()), told)
    head.receipts = {id: told for id, told in said.items() if told}
    head.outbox += fresh[-_MOST_AT_ONCE:]


def _receipts(
    head: Head, plan: Plan, entry: Entry, orders: Sequence[Order], events: Sequence[Event], told: list[str]
) -> Iterator[Parcel]:
    def is_new(words: str) -> bool:
        mark = f"{zlib.crc32(words.encode(errors='replace')):08x}"
        if mark not in told:
            told.append(mark)
            return True
        return False

    def parcel(document: Document, reaction: str = "") -> Parcel:
        letter = Letter(
            marker=head.game.draw_marker(),
            document=document,
            quiet=True,
            reply_to=entry.post.id,
            reaction=reaction,
            whisper_to=entry.post.author_id if entry.private else "",
        )
        return Parcel(kind="receipt", letter=letter, state="queued", split=bool(reaction))

    visible = [event for event in events if entry.private or not event.secret]
    asked = {order.what.verb for order in orders if isinstance(order.what, Action)}
    remarks = list(dict.fromkeys(filter(None, map(_remark, visible))))
    answers = [event.text for event in visible if isinstance(event, Notice) and event.kind == "answer"]
    lines = [*filter(is_new, remarks), *(answers if answers and is_new("sheet") else ())]
    if lines:
        yield parcel(plain(*lines))
    if "status" in asked and is_new("status"):
        yield parcel(status(plan.state.title, head.game.state.round + 1, plan.events, private=False))
    if "guide" in asked and is_new("guide"):
        yield parcel(guide_for(plan.state.settings))
    if _took_effect(entry, orders) and not any(map(_went_wrong, visible)) and is_new(READ):
        yield parcel(plain(), READ)


def _remark(event: Event) -> str:
    if isinstance(event, Acted) and event.status != "taken":
        return f"{event.status.capitalize()}: {event.actor} {event.summary}. {event.reason}"
    if isinstance(event, Hinted):
        return f"That did not count as an action. To act, write a tag such as `!{event.fix or 'do pry the gem loose'}`."
    if isinstance(event, Ruling) or (isinstance(event, Notice) and event.kind != "answer"):
        return event.text
    return ""


def _went_wrong(event: Event) -> bool:
    return bool(_remark(event)) and not (isinstance(event, Notice) and event.kind == "advice")


def _took_effect(entry: Entry, orders: Sequence[Order]) -> bool:
    said = (order.what for order in orders)
    return any(attempt.verb == "narrate" and not attempt.problem for attempt in entry.obeyed) or any(
        isinstance(what, Command | Application | Roster) or (isinstance(what, Action) and what.verb not in _QUESTIONS)
        for what in said
    )
