"""Reading the details that items, skills and characters' own attacks share: `strikes, power 16, cooldown 2`."""

import re
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from rtd_bot.model.items import Ability, Affliction
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.statements import Detail
from rtd_bot.rules.commands.arguments import (
    EFFECT,
    FLAG,
    NATURAL,
    TEXT,
    USUAL_RD,
    Details,
    Shape,
    effect_shape,
    key_of,
    read_effect,
    split_word,
    within,
)
from rtd_bot.rules.commands.base import Call
from rtd_bot.rules.commands.item_lists import looks_like_several
from rtd_bot.rules.economy import counters
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext

AnyAbility = TypeVar("AnyAbility", bound=Ability)

_NUMBERS = ("power", "cooldown", "charges", "cost")
ATTACK: Shape = {
    **dict.fromkeys(_NUMBERS, NATURAL),
    **dict.fromkeys(("strikes", "piercing", "hits all", "hits one"), FLAG),
    **dict.fromkeys(("inflicts", "grants", "summons"), TEXT),
}
"""The details of a character's own attack."""
ABILITY: Shape = {**ATTACK, "mends": FLAG}

_OPENS_AN_EFFECT = {
    "inflicts": "inflicts",
    "inflict": "inflicts",
    "grants": "grants",
    "grant": "grants",
}
_TAKES_BACK: dict[str, dict[str, Any]] = {
    "strikes nothing": {"kind": "", "power": 0},
    "inflicts nothing": {"inflicts": None},
    "grants nothing": {"grants": None},
    "summons nothing": {"summons": ""},
    "cures nothing": {"cures": ""},
    "not piercing": {"piercing": False},
    "not consumable": {"consumable": False},
    "no slot": {"slot": ""},
}
_COUNTER_COST = re.compile(r"(?i)costs?[\s:=]+\+?[\d,]+\s*(?P<counter>[^\d\s,].*)")


def split_ability(
    call: Call, details: Iterable[Detail], shape: Shape
) -> tuple[list[Detail], dict[str, Any]]:
    """The details that are left for the command itself, and the fields of an ability that the others set."""
    kept, taken_back = _split_taken_back(call.game, details, shape)
    rest, fields = _split_effects(call.game, kept, shape)
    own: list[Detail] = []
    shared: list[Detail] = []
    for detail in rest:
        if "cost" in shape and (cost := _COUNTER_COST.fullmatch(detail.text)):
            _read_cost(call, fields, cost["counter"], within(detail.numbers[0], NATURAL, "cost"))
        elif _is_shared(detail, shape):
            if "+" in detail.text and detail.numbers:
                raise Refused(note("ability_number_is_no_bonus", given=detail.text))
            shared.append(detail)
        else:
            own.append(detail)
    return own, taken_back | fields | _plain_fields(Details(shared, ABILITY))


def redefined(ability: AnyAbility, fields: dict[str, Any]) -> AnyAbility:
    """The ability with the fields that `split_ability` read. A `power` that does not mend strikes."""
    costs = ability.counter_costs | fields.get("counter_costs", {})
    costs = {counter: amount for counter, amount in costs.items() if amount}
    new = replace(ability, **(fields | {"counter_costs": costs}))
    return replace(new, kind="strikes") if new.power and not new.kind else new


def _split_taken_back(
    game: RoundContext, details: Iterable[Detail], shape: Shape
) -> tuple[list[Detail], dict[str, Any]]:
    """Take out each detail such as `not piercing`, if the command takes the word that it denies."""
    kept: list[Detail] = []
    fields: dict[str, Any] = {}
    for detail in details:
        words = fold(detail.text)
        is_taken = any(word in shape for word in words.split())
        if words in _TAKES_BACK and is_taken and not game.first_edition:
            fields |= _TAKES_BACK[words]
        else:
            kept.append(detail)
    return kept, fields


def _is_shared(detail: Detail, shape: Shape) -> bool:
    key = key_of(detail, ABILITY)
    if split_word(detail.text)[0] == "summons":
        key = "summons"
    return key in ABILITY and key in shape


def _plain_fields(said: Details) -> dict[str, Any]:
    fields: dict[str, Any] = dict(said.only(*_NUMBERS))
    if kind := said.last_of("strikes", "mends"):
        fields["kind"] = kind
    if reach := said.last_of("hits all", "hits one"):
        fields["hits_all"] = reach == "hits all"
    if "piercing" in said.flags:
        fields["piercing"] = True
    if "summons" in said.texts:
        fields["summons"] = _creature(said.texts["summons"])
    return fields


def _creature(words: str) -> str:
    if looks_like_several(words):
        raise Refused(note("summons_one_at_a_time", words=words))
    name = proper_name(re.sub(r"^an? ", "", words))
    return name.title() if name.islower() else name


def _read_cost(call: Call, fields: dict[str, Any], phrase: str, amount: int) -> None:
    if fold(phrase) == "pp":
        fields["cost"] = amount
        return
    counter = counters.find_or_draft(call.game, phrase).name
    fields.setdefault("counter_costs", {})[counter] = amount
    if amount and not counters.find(call.game, phrase):
        call.advise(note("cost_in_unknown_counter", counter=counter))


def _split_effects(
    game: RoundContext, details: Iterable[Detail], shape: Shape
) -> tuple[list[Detail], dict[str, Any]]:
    """Take out `inflicts NAME` and `grants NAME`, each with the details after it that describe the effect."""
    own: list[Detail] = []
    names: dict[str, str] = {}
    described: dict[str, list[Detail]] = {}
    latest = ""
    for detail in details:
        first, rest = split_word(detail.text)
        if rest and _OPENS_AN_EFFECT.get(first) in shape:
            latest = _OPENS_AN_EFFECT[first]
            names[latest], *rd = re.split(r"(?i)\s+rd\s*(\d{1,9})$", rest)
            described[latest] = [Detail(rest, "rd", (int(rd[0]),))] if rd else []
        elif latest and _describes_effect(game, detail, shape, granted=latest == "grants"):
            described[latest].append(detail)
        else:
            own.append(detail)

    fields: dict[str, Any] = {}
    if "inflicts" in names:
        effect, given_rd = read_effect(game, names["inflicts"], described["inflicts"])
        fields["inflicts"] = Affliction(effect, given_rd or USUAL_RD)
    if "grants" in names:
        fields["grants"], given_rd = read_effect(game, names["grants"], described["grants"])
        if given_rd:
            raise Refused(note("granted_effect_has_no_rd"))
    return own, fields


def _describes_effect(game: RoundContext, detail: Detail, shape: Shape, *, granted: bool) -> bool:
    """After `inflicts`, `attack +3` is still the weapon's own, and `attack -3` is the effect's."""
    key = key_of(detail, EFFECT)
    if key not in effect_shape(game):
        return False
    weakens = any(number < 0 for number in detail.numbers) and not game.first_edition
    return granted or weakens or key not in shape or key.endswith(" roll")
