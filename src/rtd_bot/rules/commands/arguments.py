"""Reading a command's details: `hp 20, hostile, in Start Room`."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from rtd_bot.model.items import Effect
from rtd_bot.model.notes import Note, note
from rtd_bot.model.settings import MOST, MOST_DICE
from rtd_bot.model.statements import Detail
from rtd_bot.rules.refusal import Refused, did_you_mean
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.modifiers import ROLLS


class Number(NamedTuple):
    low: int = -MOST
    high: int = MOST
    many: int = 1
    """How many numbers the detail holds: `light 2/2` has two."""


FLAG, TEXT = "flag", "text"
ANY, NATURAL, POSITIVE, DICE = Number(), Number(0), Number(1), Number(0, MOST_DICE)
Shape = Mapping[str, Number | str]
"""The details that a command takes, by their words. The key of a bare number is empty."""

_SYNONYMS = {
    "defence": "defense",
    "round": "rounds",
    "die": "dice",
    "d": "dice",
    "hour": "hours",
    "h": "hours",
    "action": "actions",
    "maxhp": "max hp",
    "heal": "heals",
    "strike": "strikes",
    "mend": "mends",
    "×": "x",
    "resistance": "resist roll",
    "resistance roll": "resist roll",
    **{kind: f"{kind} roll" for kind in ("guard", "dodge", "resist", "all")},
}
BONUSES: Shape = {f"{kind} roll": ANY for kind in ROLLS} | dict.fromkeys(
    ("attack", "spirit", "defense"), ANY
)
EFFECT: Shape = {**BONUSES, "rd": POSITIVE, "rounds": POSITIVE, "damage": NATURAL, "immobile": FLAG}
USUAL_RD = 4


class Details:
    """What a command's details say, checked against its shape."""

    def __init__(
        self, details: Iterable[Detail], shape: Shape, unadvertised: Container[str] = ()
    ) -> None:
        self._unadvertised = unadvertised
        """Details that are taken, but that this game has no use for."""
        self.numbers: dict[str, int] = {}
        self.pairs: dict[str, tuple[int, ...]] = {}
        self.texts: dict[str, str] = {}
        """The last text of each key."""
        self.all_texts: dict[str, list[str]] = {}
        self.flags: list[str] = []
        self.ability: dict[str, Any] = {}
        """What `split_ability` took out of the details, where the command used it."""
        for detail in details:
            self._read(detail, shape)

    def _read(self, detail: Detail, shape: Shape) -> None:
        key = key_of(detail, shape)
        kind = shape.get(key)
        if isinstance(kind, Number):
            if len(detail.numbers) != kind.many:
                raise Refused(note("detail_needs_numbers", given=detail.text, count=kind.many))
            self.pairs[key] = tuple(within(number, kind, key) for number in detail.numbers)
            self.numbers[key] = detail.numbers[0]
            return
        if kind == FLAG and not detail.numbers:
            self.flags.append(key)
            return
        first, text = split_word(detail.text)
        if shape.get(first) == TEXT and text:
            self.texts[first] = text
            self.all_texts.setdefault(first, []).append(text)
        elif shape.get(first) == TEXT:
            raise Refused(note("detail_needs_words", detail=first))
        else:
            known = [word for word in shape if word not in self._unadvertised]
            hint = (
                _way_to_say(key, shape)
                or did_you_mean(key, known)
                or did_you_mean(first, known)
                or note("details_taken", details=known)
            )
            raise Refused(note("no_such_detail", given=detail.text, hint=hint))

    def last_of(self, *flags: str) -> str | None:
        return next((flag for flag in reversed(self.flags) if flag in flags), None)

    def only(self, *keys: str) -> dict[str, int]:
        return {key: self.numbers[key] for key in keys if key in self.numbers}

    def rolls(self) -> dict[str, int]:
        return {
            kind: self.numbers[f"{kind} roll"] for kind in ROLLS if f"{kind} roll" in self.numbers
        }

    def stats(self) -> dict[str, int]:
        return self.only("attack", "spirit", "defense")


def _way_to_say(words: str, shape: Shape) -> Note | None:
    """For what GMs often ask of a sheet or an ability in words that it does not take."""
    first, is_a_sheet = words.partition(" ")[0], "hostile" in shape
    if is_a_sheet and first in ("sells", "carries", "drops", "has", "wields"):
        return note("hint_give")
    if is_a_sheet and first in ("knows", "skill", "skills", "casts"):
        return note("hint_teach")
    if is_a_sheet and first == "level":
        return note("hint_level")
    if "power" in shape and words in ("damage", "deals damage", "dmg"):
        return note("hint_power", takes_attack="attack" in shape)
    if "mends" in shape and first == "heals" and first not in shape:
        return note("hint_mends")
    if first == "restores" and first in shape:
        return note("hint_restores")
    return None


def key_of(detail: Detail, shape: Shape) -> str:
    """A detail's words as a shape spells them."""
    words = " ".join(re.sub(r"[:=+\-−/_]|(?<=\w)\.", " ", detail.words).split()).replace(
        "rolls", "roll"
    )
    return words if words in shape else _SYNONYMS.get(words, words)


def split_word(text: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as it was written."""
    first, *rest = re.split(r"[\s:=]+", text.strip(), maxsplit=1)
    return first.lower(), "".join(rest)


def within(number: int, limits: Number = ANY, what: str = "") -> int:
    """The number, if it is within the limits. `what` is the key of its detail."""
    if abs(number) > MOST:
        raise Refused(note("number_too_large", most=MOST))
    if not limits.low <= number <= limits.high:
        high = None if limits.high == MOST else limits.high
        raise Refused(note("number_out_of_range", detail=what, low=limits.low, high=high))
    return number


def _plugin_stats(game: RoundContext) -> list[str]:
    return [stat for plugin in game.all_plugins for stat in plugin.effect_stats]


def effect_shape(game: RoundContext) -> Shape:
    return {**EFFECT, **dict.fromkeys(_plugin_stats(game), ANY)}


def read_effect(
    game: RoundContext, name: str, details: Iterable[Detail]
) -> tuple[Effect, int | None]:
    """An effect, and its RD if it has one."""
    said = Details(details, effect_shape(game))
    effect = Effect(
        name=proper_name(name),
        rolls=said.rolls(),
        stats=said.stats() | said.only(*_plugin_stats(game)),
        rounds=said.numbers.get("rounds"),
        damage=said.numbers.get("damage", 0),
        immobile="immobile" in said.flags,
    )
    return effect, said.numbers.get("rd")
