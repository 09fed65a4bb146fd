"""The log as events: each action becomes an `Acted`, and those that came to nothing take their place among the rest."""

from collections.abc import Iterator

from msgspec.structs import replace

from rtd_bot.model.events import Acted, Event, Judging, NotCounted, Ruling
from rtd_bot.model.notes import note
from rtd_bot.rules.actions.base import HANDLERS
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.round.event_log import notice


def round_events(game: RoundContext, hidden: set[DeclaredAction]) -> list[Event]:
    """`hidden` are the actions that no player may learn of."""
    not_begun = {
        name: [act for act in acts if not act.begun] for name, acts in game.declared.items()
    }
    events: list[Event] = []
    for entry in game.log.entries:
        if isinstance(entry, DeclaredAction):
            waiting = not_begun.get(entry.actor.name, [])
            while waiting and waiting[0].nth < entry.nth:
                events += _came_to_nothing(game, waiting.pop(0))
            events += _events_of(entry, secret=entry in hidden)
        else:
            events.append(entry)
    for waiting in not_begun.values():
        for act in waiting:
            events += _came_to_nothing(game, act)
    return events


def _came_to_nothing(game: RoundContext, act: DeclaredAction) -> Iterator[Event]:
    name = act.actor.name
    secret = act.order.private or act.actor.secret or not game.watched(act.actor)
    if act.status == "replaced":
        why = note("later_post_stands")
        yield NotCounted(
            actor=name,
            words=act.written.text,
            why=why,
            entry=name,
            post=act.order.post,
            secret=secret,
        )
    elif not act.needless:
        yield from _events_of(act, secret=secret)


def _events_of(act: DeclaredAction, *, secret: bool) -> Iterator[Event]:
    name, order = act.actor.name, act.order
    acted = _acted(act, secret=secret)
    if act.hidden_reading and not secret:
        yield from _with_reading_hidden(act, acted)
        return
    yield acted
    if act.status == "taken":
        for text in act.rulings:
            yield Ruling(
                actor=name, text=text, entry=name, post=order.post, secret=secret or order.private
            )
        for text in act.advice:
            yield notice(order, text, "advice")


def _acted(act: DeclaredAction, *, secret: bool) -> Acted:
    assert act.status in ("taken", "ignored", "refused")
    is_npc = act.actor.player is None
    by_a_player = not is_npc or bool(act.action.actor)
    may_be_quoted = by_a_player and not act.order.private
    leads_to_a_secret = act.room is not None and act.room.secret
    return Acted(
        actor=act.actor.name,
        verb=act.verb,
        target=None if leads_to_a_secret else act.named,
        type=act.slot,
        status=act.status,
        summary=HANDLERS[act.verb].summary(act),
        words=act.quote or (act.written.text if may_be_quoted else ""),
        reason=act.reason,
        npc=is_npc,
        nth=act.nth,
        outlook=act.outlook,
        entry=act.actor.name,
        post=act.order.post,
        secret=secret,
    )


def _with_reading_hidden(act: DeclaredAction, acted: Acted) -> Iterator[Event]:
    """The players learn that the action was heard, and the GM how it was read."""
    on_arrival = note("reading_on_arrival", who=acted.actor, summary=acted.summary)
    facts = tuple(filter(None, (on_arrival, acted.outlook, acted.reason, *act.rulings)))
    yield Judging(actor=acted.actor, facts=facts, commands=(), entry=acted.entry, secret=True)
    heard = replace(
        acted, verb=act.written.verb, target=None, summary=note("acts_on_arrival"), outlook=None
    )
    yield replace(heard, status="taken", reason=None) if acted.status == "refused" else heard
