"""Reading the items that the GM gives or takes: `Rope, Bread x3, 2 healing potions`."""

import re

from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.rules.commands.arguments import Number, within
from rtd_bot.rules.commands.base import Call
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.known_items import item_called

_COPIES = re.compile(r"(?i)(?:^|\s)[x×] ?([0-9]+)$")
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_COUNTED = re.compile(rf"(?i)(?P<count>[0-9]{{1,9}}|{'|'.join(_COUNTS)})[x×]? (?P<name>.+)")
_ARTICLE = re.compile(r"(?:^| and )an? ")


def item_names(call: Call, texts: list[str]) -> list[str]:
    """A name for each copy. `Bread x3` and `Bread, x3` are both three."""
    names: list[str] = []
    for text in (part for whole in texts for part in _plainly(call.game, whole)):
        copies = _COPIES.search(text)
        name = text[: copies.start()] if copies else text
        if name:
            names.append(proper_name(name))
        if copies and names:
            count = within(int(copies[1][:9]), Number(1, MOST_DICE), "x")
            names += [names[-1]] * (count - 1)
    if texts and not names:
        raise call.wrong(note("item_missing"))
    return names


def _plainly(game: RoundContext, text: str) -> list[str]:
    """`2 ropes` is `Rope x2` in a game that has a Rope, and `a rope and a lamp` is two items."""
    counted, has_article = _COUNTED.fullmatch(text), _ARTICLE.match(text)
    if game.first_edition or not (counted or has_article) or item_called(game, text):
        return [text]
    if counted is None:
        return [item_called(game, name) or name for name in _ARTICLE.split(text) if name]
    name, count = item_called(game, counted["name"]), counted["count"].lower()
    if name is None:
        return [text]
    return [f"{name} x{_COUNTS.get(count, count)}"]


def looks_like_several(name: str) -> bool:
    """As `3 Arrows` does, and `10 Foot Pole` does not."""
    return bool(_COUNTED.fullmatch(name)) and name.endswith("s")
