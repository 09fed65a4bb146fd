"""The rulings that a result on the table calls for, such as an Overshoot. A fight has many, all alike."""

from collections.abc import Sequence

from rtd_bot.model.events import Event, Ruling
from rtd_bot.model.notes import Note, note

_ROLLS = {"attack_ruling": "attack", "dodge_ruling": "dodge", "guard_ruling": "guard"}


def with_table_rulings_joined(events: Sequence[Event]) -> list[Event]:
    """If there are several, they give way to one for each result, which comes last and names every roll."""
    alike = [each for each in events if isinstance(each, Ruling) and each.text.code in _ROLLS]
    if len(alike) < 2:
        return list(events)
    by_result: dict[str, list[Note]] = {}
    for ruling in alike:
        roll = note("roll_of", who=ruling.actor, kind=_ROLLS[ruling.text.code])
        by_result.setdefault(str(ruling.text.facts["result"]), []).append(roll)
    joined = [
        Ruling(actor="", text=note("table_rulings", result=result, rolls=rolls))
        for result, rolls in by_result.items()
    ]
    replaced = set(map(id, alike))
    return [*(each for each in events if id(each) not in replaced), *joined]
