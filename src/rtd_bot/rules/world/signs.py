"""Words by which players call a thing or a person without its name: "the weapon", "the dwarf"."""

import re
from collections.abc import Iterable

from rtd_bot.model.items import Item
from rtd_bot.model.name_matching import words_of
from rtd_bot.model.state import Character
from rtd_bot.rules.actions.weapons import is_weapon
from rtd_bot.rules.round.context import RoundContext

Signs = dict[str, list[str]]
"""For each word, the names that it fits."""


def signs_by_word(game: RoundContext, items: Iterable[str], people: Iterable[Character]) -> Signs:
    found: Signs = {}
    described = [(name, _of_item(game, game.item(name))) for name in items]
    described += [(who.name, _of_person(who)) for who in people]
    for name, words in described:
        for word in words:
            found.setdefault(word, []).append(name)
    return found


def skill_signs(game: RoundContext, skills: Iterable[str]) -> Signs:
    """A skill that strikes is "my new move", and to spend what it costs is to use it."""
    found: Signs = {}
    for skill in map(game.skill, skills):
        if skill.kind == "strikes":
            for word in ("move", *words_of(" ".join(skill.counter_costs))):
                found.setdefault(word, []).append(skill.name)
    return found


def _of_person(who: Character) -> tuple[str, ...]:
    """ "Badger" of "old badger (retired)", and of "badger, small"."""
    creature = re.split(r"[(,]", who.fields.get("creature", ""))[0]
    return words_of(creature)[-1:]


def _of_item(game: RoundContext, item: Item) -> tuple[str, ...]:
    """What it is for, what it calls and what it grants."""
    uses = {
        "weapon": bool(item.slot) and is_weapon(game, item.name),
        "armour": bool(item.slot) and item.stats.get("defense", 0) > 0,
        "bomb": item.is_harmful and not item.slot,
    }
    granted = item.grants.name if item.grants else ""
    own = [use for use, fits in uses.items() if fits]
    return (*own, *words_of(item.name)[-1:], *words_of(f"{item.summons} {granted}"))
