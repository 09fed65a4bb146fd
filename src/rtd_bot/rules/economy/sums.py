"""Sums of a counter among the items that the GM gives or takes, as in `[gm give Crypt: Rope, 50 Gold]`."""

import re
from collections import Counter
from collections.abc import Sequence

from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.commands.arguments import POSITIVE, within
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.counters import CounterKind
from rtd_bot.rules.economy.money import is_any_money
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.known_items import item_called

Sums = Counter[CounterKind]

_NUMBER = re.compile(r"(?i)(?:\b[x×] ?|× ?)?(-?[0-9][0-9,]*)")
_AFTER_A_NAME = re.compile(r"(?i)(?: coins?| pieces?)?(?: each)?$")


def split_sums(game: RoundContext, texts: Sequence[str]) -> tuple[Sums, list[str]]:
    """The sums, written `50 Gold`, `Gold x50` or `Gold, x50`, and the texts that name items."""
    sums: Sums = Counter()
    items: list[str] = []
    unnumbered = None
    for text in texts:
        number, name = _NUMBER.search(text), _NUMBER.sub("", text, count=1).strip()
        kind = counters.find(game, name) if name else unnumbered
        if kind is None or not kind.money:
            kind = _counted(game, text, name)
        if kind is None:
            items.append(text)
            unnumbered = None
            continue
        digits = number[1].replace(",", "")[:12] if number else "1"
        amount = within(int(digits), POSITIVE, kind.name)
        # A number by itself takes the place of the 1 that the name before it stood for.
        sums[kind] += amount if name else amount - 1
        unnumbered = None if number else kind
    counters.check_room_for(game, [kind.name for kind in sums])
    return sums, items


def _counted(game: RoundContext, text: str, name: str) -> CounterKind | None:
    """What a text such as `50 xp`, `10gp` or `25 gold coins each` counts, unless the game has such an item."""
    if game.first_edition or not (name and text[0].isdigit()):
        return None
    if item_called(game, text) or item_called(game, name):
        return None
    name = _AFTER_A_NAME.sub("", name)
    if known := counters.find(game, name):
        return known
    if is_any_money(name) and (currencies := counters.currencies(game)):
        return currencies[0]
    is_made_on_first_use = fold(name) == fold(counters.XP) or counters.is_a_word_for_money(name)
    return counters.find_or_draft(game, name) if is_made_on_first_use else None


def check_can_hold(holders: Sequence[Character | Room], sums: Sums) -> None:
    for kind in sums:
        if not kind.money and any(isinstance(holder, Room) for holder in holders):
            raise Refused(note("room_holds_only_money", counter=kind.name))


def check_has(holders: Sequence[Character | Room], sums: Sums) -> None:
    for holder in holders:
        for kind, amount in sums.items():
            if amount > (has := counters.balance(holder, kind)):
                raise Refused(
                    note("has_too_little_money", who=holder.name, has=has, counter=kind.name)
                )


def book_sums(game: RoundContext, holder: Character | Room, sums: Sums, *, sign: int = 1) -> None:
    """As with items, only what a player character gains or loses is told."""
    for kind, amount in sums.items():
        if isinstance(holder, Character) and holder.player is not None:
            counters.change(game, holder, kind, sign * amount)
        else:
            counters.add(game, holder, kind, sign * amount)
