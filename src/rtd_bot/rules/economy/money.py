"""Money among belongings. It is a counter, but it changes hands as items do."""

import re
from collections.abc import Collection, Iterable, Mapping

from rtd_bot.model.name_matching import match, words_of
from rtd_bot.model.state import Character, Room
from rtd_bot.model.statements import Action
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.counters import CounterKind
from rtd_bot.rules.round.context import RoundContext

_COIN_WORDS = frozenset({"coin", "coins", "piece", "pieces", "money", "cash", "gp", "of"})
_SAYS_ONE = re.compile(r"(?i)\b(?:x?1|one|an?|single)\b")


def money_meant(game: RoundContext, phrase: str, items: Collection[str]) -> CounterKind | None:
    """The money that a phrase means, unless it fits one of the items as well. Plain "coins" are the first kind."""
    by_name = {kind.name: kind for kind in counters.currencies(game)}
    if not by_name or not words_of(phrase):
        return None
    found = match(phrase, (*items, *by_name))
    if found.names:
        is_item = found.name is None or found.name in items
        return None if is_item else by_name[found.names[0]]
    if is_any_money(phrase):
        return next(iter(by_name.values()))
    telling = " ".join(word for word in words_of(phrase) if word not in _COIN_WORDS)
    return by_name.get(match(telling, by_name).name or "")


def is_any_money(phrase: str) -> bool:
    """As "coins" is, which names no one kind."""
    return bool(words_of(phrase)) and _COIN_WORDS.issuperset(words_of(phrase))


def as_money(game: RoundContext, holder: Character | Room, name: str) -> CounterKind | None:
    """The money that a name among the holder's belongings stands for, if it is no item."""
    kind = next((kind for kind in counters.currencies(game) if kind.name == name), None)
    return kind if kind and name not in holder.items else None


def money_among(
    game: RoundContext, holder: Character | Room, names: Iterable[str]
) -> tuple[str, ...]:
    return tuple(name for name in names if as_money(game, holder, name))


def with_money(
    game: RoundContext, holder: Character | Room, items: Mapping[str, int]
) -> Mapping[str, int]:
    """How many of each thing the holder has, given how many of each item."""
    purse = {
        kind.name: amount
        for kind in counters.currencies(game)
        if kind.name not in items and (amount := counters.balance(holder, kind))
    }
    return {**items, **purse} if purse else items


def names_no_sum(action: Action) -> bool:
    """An action's amount is 1 both for "one gold" and for "the gold"."""
    return action.amount == 1 and not _SAYS_ONE.search(action.text)


def pay(
    game: RoundContext,
    payer: Character | Room,
    kind: CounterKind,
    payee: Character | Room,
    amount: int,
) -> None:
    """The payer must have that much, and the payee must have space for it."""
    counters.add(game, payer, kind, -amount)
    counters.add(game, payee, kind, amount)
