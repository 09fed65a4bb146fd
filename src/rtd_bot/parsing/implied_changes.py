"""The bracket that some words imply: a find in narration, or an effort that succeeded. It is only ever offered."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from rtd_bot.model.statements import Action
from rtd_bot.parsing.changes import find_brackets
from rtd_bot.parsing.grammars import sections
from rtd_bot.parsing.post_text import blanked

_LONGEST_NAME = 4
"""In words."""
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twenty": 20}
_DOORS = ("door", "doors", "doorway", "trapdoor", "hatch", "portcullis", "window")
_ARTICLES = r"an?|the|some|his|her|its|their|my|your|that|this"
_PHRASE = r"(?P<phrase>[\w'’ -]++)"
_FINDS = (
    r"(?: \w+ly| also| do)? (?:finds?|found|picks? up|receives?|obtains?|pockets?|loots?|"
    r"(?:are|is) (?:given|handed)) (?=(?:an?|some|[0-9]+|"
    + "|".join(_COUNTS)
    + r") )"
    + f"(?={_PHRASE})"
)
_TAKES = re.compile(
    r"(?:(?:try|attempt) to )?(?:take|grab|pick up|pocket|snatch|steal|collect|pluck) " + _PHRASE,
    re.IGNORECASE,
)
_GOES = re.compile(
    r"(?:(?:go|head|walk|run|climb|travel|sneak)(?: \w+)? (?:to|into) |enter |"
    r"(?:go|head|walk|run|travel) (?=north|south|east|west|upstairs|downstairs))" + _PHRASE,
    re.IGNORECASE,
)
_UNBRACKETED = re.compile(r"(?<![\w(\[])[-+−–][0-9]{1,7} ?(?:hp|pp|xp|gold)\b", re.IGNORECASE)


def implied_by_narration(words: str, name: str) -> Iterator[str]:
    """For "you find a flare gun", and for a `-3 HP` that lacks its brackets. `name` is whoever is narrated."""
    words = blanked(words, [(start, end) for start, end, _ in find_brackets(words)])
    for found in re.finditer(rf"(?i)\b(?:you|{re.escape(name)}){_FINDS}", words):
        if bracket := _gain(found["phrase"]):
            yield bracket
    yield from (f"({found[0]})" for found in _UNBRACKETED.finditer(words))


def implied_by_effort(action: Action) -> str | None:
    """For an effort that succeeded and changed nothing in the books."""
    if action.verb == "move":
        return _move(action.object)
    if found := _TAKES.match(action.object):
        return _gain(found["phrase"])
    found = _GOES.match(action.object)
    return _move(found["phrase"]) if found else None


def _gain(phrase: str) -> str | None:
    first, _, rest = phrase.partition(" ")
    count = int(first[:7]) if first.isdecimal() else _COUNTS.get(first.lower(), 0)
    name, lists = _name_in(rest if count else phrase), _word_lists()
    thing = name.lower().partition(" of ")[0].rpartition(" ")[2]
    if not name or thing in lists["no items"]:
        return None
    if thing in lists["money"]:
        return f"(+{count} {name})" if count else None
    return f"(+{name} x{count})" if count > 1 else f"(+{name})"


def _move(phrase: str) -> str | None:
    name = _name_in(re.sub(r"(?i)^(?:(?:back|to|into|towards?|through) )+", "", phrase))
    if name.lower().rpartition(" ")[2] in _DOORS:
        return None
    return f"(-> {name})" if name and name.lower() not in _word_lists()["no rooms"] else None


def _name_in(phrase: str) -> str:
    """The thing with which a phrase begins, as a name: "Flare Gun" from "a flare gun under the seat"."""
    words = re.sub(rf"(?i)^(?:{_ARTICLES}) ", "", phrase.strip()).split()
    ends = _word_lists()["ends a name"]
    name = list(takewhile(lambda word: word.lower() not in ends, words))
    if len(name) > _LONGEST_NAME:
        return ""
    return " ".join(word if word == "of" else word[0].upper() + word[1:] for word in name)


@cache
def _word_lists() -> dict[str, list[str]]:
    return sections("implied.txt")
