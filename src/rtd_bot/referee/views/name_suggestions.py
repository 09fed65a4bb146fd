"""The names that a game has so far, which a form suggests."""

from typing import NamedTuple

from rtd_bot.model.state import State
from rtd_bot.model.verbs import STATS
from rtd_bot.rules.economy.counters import CounterKinds

_ROLL_TO_DODGE_NUMBERS = ("hp", "max hp", "pp", "max pp", "attack", "spirit", "defense")


class NameSuggestions(NamedTuple):
    things: list[str]
    """Items and money."""
    effects: list[str]
    rooms: list[str]
    numbers: list[str]
    """Counters, and the numbers of a sheet."""


def name_suggestions(state: State) -> NameSuggestions:
    characters, counters = state.characters.values(), CounterKinds.of(state).by_key.values()
    items = {item.name for item in state.items.values()}
    items |= {item for who in characters for item in who.items}
    stats = _ROLL_TO_DODGE_NUMBERS if state.settings.has("roll to dodge") else STATS
    return NameSuggestions(
        things=[counter.name for counter in counters if counter.money] + sorted(items),
        effects=sorted({effect.name for who in characters for effect in who.effects}),
        rooms=list(state.rooms),
        numbers=[*(counter.name for counter in counters), *stats],
    )
