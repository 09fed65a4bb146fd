"""Which parts of a campaign a game uses. The verbs of the others stay out of its prose and its guide."""

from rtd_bot.model.state import State
from rtd_bot.rules.economy.counters import CounterKinds
from rtd_bot.rules.economy.trade import is_trader
from rtd_bot.rules.economy.ways import Doorways


def parts_in_use(state: State) -> frozenset[str]:
    """As `Verb.part` names them."""
    counters = CounterKinds.of(state).by_key.values()
    # Any campaign of Roll to Dodge has power points to regain.
    has_power_points = bool(counters) and state.settings.rules == "roll to dodge"
    in_use = {
        "trade": any(map(is_trader, state.characters.values())),
        "locks": any(Doorways.of(room).locks for room in state.rooms.values()),
        "rest": has_power_points or any(counter.resets for counter in counters),
    }
    return frozenset(part for part, is_used in in_use.items() if is_used)
