"""The command that makes a counter or changes what it is."""

from msgspec.structs import replace

from rtd_bot.model.notes import note
from rtd_bot.rules.commands.arguments import FLAG, NATURAL, POSITIVE, Details, Shape
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy import GROUP, counters
from rtd_bot.rules.economy.counters import HIGHEST, CounterKind
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext

_COUNTER: Shape = {
    "start": NATURAL,
    "max": POSITIVE,
    **dict.fromkeys(("money", "resets on rest", "hidden", "shown"), FLAG),
    **dict.fromkeys(("not money", "never resets", "no max"), FLAG),
}


@command(
    GROUP,
    "[gm counter Gold: money, start 10]",
    "[gm counter Mana: start 2, max 2, resets on rest]",
)
def counter(call: Call) -> None:
    """Make or update a counter that every character has: its `start` and `max`, whether it is `money`, whether it
    `resets on rest` to its start, and whether it is `hidden` from the players or `shown`."""
    game, said = call.game, Details(call.command.details, _COUNTER)
    new_kinds = [_as_said(game, subject, said) for subject in call.subjects()]
    counters.check_room_for(game, [kind.name for kind in new_kinds])
    for kind in new_kinds:
        is_new = not counters.find(game, kind.name)
        counters.define(game, kind)
        if is_new and kind.start and not kind.hidden and game.players():
            game.log.announce(note("counter_starts", start=kind.start, counter=kind.name))


def _as_said(game: RoundContext, name: str, said: Details) -> CounterKind:
    old = counters.find(game, name) or replace(counters.find_or_draft(game, name), hidden=False)
    kind = replace(
        old,
        money=old.money or "money" in said.flags,
        resets=old.resets or "resets on rest" in said.flags,
        **said.only("start", "max"),
    )
    if "not money" in said.flags:
        kind = replace(kind, money=False)
    if "never resets" in said.flags:
        kind = replace(kind, resets=False)
    if "no max" in said.flags:
        kind = replace(kind, max=HIGHEST)
    if visibility := said.last_of("hidden", "shown"):
        kind = replace(kind, hidden=visibility == "hidden")
    # "max 3, resets on rest" can only mean that it begins full.
    if kind.resets and not kind.start and "start" not in said.numbers and kind.max < HIGHEST:
        kind = replace(kind, start=kind.max)
    if kind.start > kind.max:
        raise Refused(note("counter_starts_past_max", start=kind.start, most=kind.max))
    if kind.money and kind.hidden:
        raise Refused(note("money_cannot_be_hidden"))
    return kind
