"""A character's status line and sheet."""

from rtd_bot.english import counted, listed, signed, tallied
from rtd_bot.report.wording import Wordings


def _heading(who: str, room: str, status: tuple[str, ...]) -> str:
    return f"{who}, in {room}: {', '.join(status)}" if status else f"{who}, in {room}"


def _trait(name: str, rolls: tuple[str, ...], bonuses: tuple[int, ...]) -> str:
    modifiers = (
        f"({kind} rolls {signed(bonus)})" for kind, bonus in zip(rolls, bonuses, strict=True)
    )
    return " ".join([name, *modifiers])


def _sheet_changed(
    who: str, gained: tuple[str, ...], lost: tuple[str, ...], now: tuple[str, ...]
) -> str:
    changes = []
    if gained:
        changes.append(f"gains {listed(tallied(gained))}")
    if lost:
        changes.append(f"loses {listed(tallied(lost))}")
    if now:
        changes.append(_is_now(now))
    return f"{who} {listed(changes)}."


def _is_now(facts: tuple[str, ...]) -> str:
    """A status line's facts are no predicates: nobody "is now pick damaged"."""
    if any(map(str.isdigit, facts[0])):
        return f"is now at {listed(facts)}"
    if all(fact.isalpha() for fact in facts):
        return f"is now {listed(facts)}"
    return f"is now listed with “{' · '.join(facts)}”"


WORDING: Wordings = {
    "sheet_changed": _sheet_changed,
    "status_state": "{state}",
    "status_hostile": "hostile",
    "status_effect": lambda name, rounds: (
        f"{name} ({counted(rounds, 'round')})" if rounds else name
    ),
    "status_skills": "knows {skills:list}",
    "status_items": "has {items:list}",
    "status_carrying": "carrying {items:list}",
    "status_banned": "banned",
    "status_away": "away",
    "status_warnings": "{count:# warning}",
    "carried_equipped": "{item} (equipped)",
    "carried_item": lambda item, count: item if count == 1 else f"{item} ×{count}",
    "sheet_heading": _heading,
    "sheet_field": "{label:title}: {words}",
    "sheet_items": lambda items: f"Carries: {', '.join(items) or 'nothing'}",
    "sheet_skills": "Skills: {skills:list}",
    "sheet_skill": lambda name, cost: f"{name} ({cost} PP)" if cost else name,
    "sheet_traits": "Traits: {traits:list}",
    "sheet_trait": _trait,
    "sheet_effects": "Effects: {effects:list}",
}
