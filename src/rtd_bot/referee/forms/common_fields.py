"""The fields that several forms have: a description, bonuses and a list of items."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import starmap
from typing import Protocol, TypeVar

from rtd_bot.model.items import Trait
from rtd_bot.model.state import State
from rtd_bot.referee.forms.filled_form import FilledForm, Values, signed
from rtd_bot.rules.economy.describing import description_of
from rtd_bot.rules.world.modifiers import ROLLS

_WITH_COPIES = re.compile(r"(?i)(?P<item>.+) [x×] ?(?P<copies>[0-9]{1,9})")


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


_Thing = TypeVar("_Thing", bound=_HasName)


def named(things: Iterable[_Thing], name: str) -> _Thing:
    """Raises KeyError if there is none."""
    return {thing.name: thing for thing in things}[name]


def bonus_keys(state: State) -> list[str]:
    """The words of each bonus that an item or a trait can give in this game."""
    if not state.settings.has("roll to dodge"):
        return ["all roll"]
    return ["attack", "spirit", "defense", *(f"{kind} roll" for kind in ROLLS)]


def bonuses_of(thing: Trait) -> dict[str, int]:
    """By the words of their details."""
    return thing.stats | {f"{kind} roll": bonus for kind, bonus in thing.rolls.items()}


def bonus_values(state: State, thing: Trait) -> Values:
    return {key: signed(bonuses_of(thing).get(key)) for key in bonus_keys(state)}


def description(state: State, name: str) -> str:
    described = description_of(state, name)
    return described.words if described else ""


def read_description(form: FilledForm, name: str) -> None:
    form.command("describe", name).bare_field("description", empty="none")


def item_lines(items: Iterable[str]) -> str:
    return "\n".join(starmap(_line, Counter(items).items()))


def read_items(form: FilledForm, *holders: str) -> None:
    """What has left the list is taken, and what has joined it is given."""
    had, has = _counted(form.shown_lines("items")), _counted(form.typed_lines("items"))
    for verb, difference in (("take", had - has), ("give", has - had)):
        form.command(verb, *holders).add_each("items", starmap(_line, difference.items()))


def _line(item: str, copies: int) -> str:
    return f"{item} x{copies}" if copies > 1 else item


def _counted(lines: Iterable[str]) -> Counter[str]:
    items: Counter[str] = Counter()
    for line in lines:
        if several := _WITH_COPIES.fullmatch(line):
            items[several["item"]] += int(several["copies"])
        else:
            items[line] += 1
    return items
