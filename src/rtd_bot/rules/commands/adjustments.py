"""Adding to the numbers of a sheet and to counters, or taking from them."""

import re
from collections.abc import Iterable, Mapping

from rtd_bot.model.name_matching import fold, is_close
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE, SUBSYSTEMS
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Detail
from rtd_bot.rules.commands.arguments import BONUSES, Details, Number, key_of, within
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy import counters
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.roll_to_dodge.vitals import Vitals
from rtd_bot.rules.round.context import RoundContext

ACTIONS = Number(0, MOST_DICE)
_SIGNED = re.compile(r"(?P<sign>[-+−–]) ?[0-9][0-9,]*+")
_BESIDE_A_NAME = re.compile(r"(?i)^(?:to|on) | each$")
SHEET_SYNONYMS = {
    **dict.fromkeys(("health", "hps", "hit points", "hit point", "hitpoints"), "hp"),
    **dict.fromkeys(("max health", "maximum hp", "hp max"), "max hp"),
    "power points": "pp",
    "maxpp": "max pp",
    "atk": "attack",
    "def": "defense",
    "str": "strength",
    "cha": "charisma",
    "wis": "wisdom",
}


def adds(detail: Detail) -> bool:
    """Whether it is words and one number with a plus."""
    signed = _SIGNED.search(detail.text)
    return signed is not None and signed["sign"] == "+" and len(detail.numbers) == 1


def sheet_limits(game: RoundContext) -> dict[str, Number]:
    """The numbers that a sheet has under any rules, each with its limits. Counters are not among them."""
    limits = {"actions": ACTIONS}
    for plugin in game.all_plugins:
        for key, kind in plugin.character_details().items():
            if isinstance(kind, Number) and key != "xp" and not counters.find(game, key):
                limits[key] = kind
    return limits


def sheet_key(game: RoundContext, words: str) -> str | None:
    """The number of a sheet that the words name. A counter of that name goes first."""
    if counters.find(game, words):
        return None
    limits = sheet_limits(game)
    key = key_of(Detail(words, fold(words)), limits)
    key = SHEET_SYNONYMS.get(key, key)
    return key if key in limits else None


class Adjustments:
    """Details such as `hp -5` and `Gold +3`. Making one checks them, and `apply` cannot fail."""

    def __init__(self, game: RoundContext, details: Iterable[Detail]) -> None:
        self._game = game
        self.amounts: dict[str, int] = {}
        """By the key of a sheet's number, or by a counter's name."""
        for detail in details:
            words = " ".join(_SIGNED.sub(" ", detail.text).split()).strip(":=! ")
            if not (words and _SIGNED.search(detail.text) and len(detail.numbers) == 1):
                raise Refused(note("adjustment_needs_a_sign", given=detail.text))
            name = self._name(_BESIDE_A_NAME.sub("", words))
            self.amounts[name] = within(self.amounts.get(name, 0) + within(detail.numbers[0]))
        counters.check_room_for(game, self.amounts.keys() - sheet_limits(game).keys())

    def _name(self, words: str) -> str:
        game = self._game
        if key := sheet_key(game, words):
            if _is_of_other_rules(game, key):
                raise Refused(note("details_unused", rules=game.settings.rules, details=[key]))
            return key
        if known := counters.find(game, words):
            return known.name
        if key_of(Detail(words, fold(words)), BONUSES) in BONUSES:
            raise Refused(note("roll_bonus_is_no_number", words=words))
        # A slip of the finger must not make a new counter.
        if name := slip_for(game, words):
            raise Refused(note("counter_looks_like_a_slip", words=words, like=name))
        return counters.find_or_draft(game, words).name

    def apply(self, who: Character) -> None:
        adjust_sheet(self._game, who, self.amounts)


def slip_for(game: RoundContext, words: str) -> str | None:
    """The number of a sheet, or the counter, whose name is all but these words."""
    typed = fold(words)
    for name in (*sheet_limits(game), *(kind.name for kind in counters.kinds(game))):
        # Two letters are too few for `is_close`, but "hpp" and "ph" can be nothing else.
        has_same_letters = len(name) == 2 and set(typed) == set(fold(name))
        if has_same_letters or is_close(typed, fold(name)):
            return name
    return None


def _is_of_other_rules(game: RoundContext, key: str) -> bool:
    """A sub-system may yet be switched on, but the other rule set's numbers are a mistake."""
    keepers = [plugin for plugin in game.all_plugins if key in plugin.character_details()]
    usable = (plugin in game.plugins or plugin.needs in SUBSYSTEMS for plugin in keepers)
    return bool(keepers) and not any(usable)


def adjust_sheet(game: RoundContext, who: Character, amounts: Mapping[str, int]) -> None:
    """Add each amount, as far as the limits of its number allow, and say so."""
    limits = sheet_limits(game)
    # A maximum goes first, so that the number under it can rise as well.
    for name in sorted(amounts, key=lambda name: not name.startswith("max ")):
        amount = amounts[name]
        if name == "hp":
            game.rules.change_hp(who, amount)
        elif name in limits:
            _adjust_number(game, who, name, amount, limits[name])
        else:
            counters.change(game, who, counters.find_or_draft(game, name), amount)


def _adjust_number(
    game: RoundContext, who: Character, key: str, amount: int, limits: Number
) -> None:
    numbers = {"actions": who.actions, **who.stats}
    for plugin in game.all_plugins:
        numbers |= plugin.sheet_numbers(who)
    before = numbers.get(key, 0)
    now = max(limits.low, min(before + amount, numbers.get(f"max {key}", limits.high)))

    said = Details([Detail(key, key, (now,))], {key: limits})
    who.actions = said.numbers.get("actions", who.actions)
    for plugin in game.all_plugins:
        plugin.set_character(who, said)
    shown = None if key == "max hp" and Vitals.of(who).hidden else now
    text = note("sheet_number_changes", who=who.name, number=key, change=now - before, now=shown)
    game.log.say(text, secret=who.player is None)


@command("stats", "[gm adjust Todd: hp -5, Gold +3]", "[gm adjust everyone: max hp +10]")
def adjust(call: Call) -> None:
    """Add to the numbers of a sheet or to counters, or take from them. A counter is made on first use."""
    characters = call.living()
    call.needs_details()
    adjustments = Adjustments(call.game, call.command.details)
    for who in characters:
        adjustments.apply(who)
