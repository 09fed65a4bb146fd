"""The commands with which the GM judges an action before the dice fall."""

import re

from rtd_bot.english import brief
from rtd_bot.model.name_matching import fold, match
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Detail
from rtd_bot.model.verbs import STATS
from rtd_bot.rules.commands.arguments import (
    ANY,
    DICE,
    FLAG,
    NATURAL,
    TEXT,
    Details,
    Number,
    Shape,
    within,
)
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.email_dungeon import GROUP, RULES
from rtd_bot.rules.email_dungeon.judgement import Opposition, change_judgement, judgement, verb_of
from rtd_bot.rules.email_dungeon.settings import EmailDungeonSettings
from rtd_bot.rules.email_dungeon.state import Features
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext

OPPOSITION: Shape = {"dice": DICE, "tn": NATURAL}
_LOSSES = ("prevented", "thwarted", "deceived")
_NO_BONUS = note("bonus_is_for_players")
_VERSUS = re.compile(r"(?:^|\s)(?:vs\.?|versus|against|by)(?:\s+|$)", re.IGNORECASE)
_DICE_OR_NUMBER = re.compile(r"(?:tn\s*)?(\d{1,9})|(\d{1,9})\s*(?:dice|die|d6?)", re.IGNORECASE)


def read_stat(phrase: str) -> str:
    stat = match(phrase, (*STATS, "cobble")).name
    if stat is None:
        raise Refused(note("no_such_stat", words=brief(phrase), stats=STATS))
    return stat


def read_opposition(said: Details) -> Opposition:
    if "dice" in said.numbers and "tn" in said.numbers:
        raise Refused(note("dice_or_static_only"))
    return Opposition(said.numbers.get("dice"), said.numbers.get("tn"))


def _opponent(call: Call, phrase: str, near: str) -> Opposition:
    """A character, or else a trap in the room `near`."""
    game = call.game
    traps = {trap.name: trap for trap in Features.of(game.state.rooms[near]).traps}
    name = match(phrase, traps).name
    if name is None or game.names.exactly(phrase) or game.first_edition:
        return Opposition(who=game.names.character(phrase))
    trap = traps[name]
    is_secret = call.order.private and not trap.found
    return Opposition(trap.dice, trap.static, trap="" if is_secret else name)


def _checked_bonus(call: Call, amount: int | None) -> int:
    most = EmailDungeonSettings.of(call.game.settings).max_bonus
    if amount is None or not 0 <= amount <= most:
        raise Refused(
            note("bonus_out_of_range", most=most, penalty=amount is not None and amount < 0)
        )
    return amount


def _players(call: Call) -> list[Character]:
    characters = call.living()
    if any(who.player is None for who in characters):
        raise Refused(_NO_BONUS)
    return characters


@command(
    GROUP,
    "[gm judge Caesar: charisma vs Ogre, +2, risky]",
    "[gm judge Caesar: vs 3 dice]",
    "[gm judge Caesar: safe]",
    one_round=True,
    needs=RULES,
)
def judge(call: Call) -> None:
    """Change any of these in a roll, and leave the rest: the stat; what it is up against (`vs` a character, a trap,
    dice or a number); the bonus; and whether the character rolls for injury (`risky`) or does not (`safe`)."""
    characters = call.living()
    call.needs_details()
    parts: dict[str, object] = {}
    for detail in call.command.details:
        own, *versus = _VERSUS.split(detail.text, maxsplit=1)
        if versus:
            parts |= {"stat": read_stat(own)} if own else {}
            parts["opposition"] = _read_versus(call, versus[0], characters[0].room)
        else:
            parts |= _read_part(call, detail)
    if parts.get("bonus") and any(who.player is None for who in characters):
        raise Refused(_NO_BONUS)
    change_judgement(call, characters, **parts)


def _read_versus(call: Call, phrase: str, near: str) -> Opposition:
    if not phrase:
        raise call.wrong(note("versus_needs_opponent"))
    counted = _DICE_OR_NUMBER.fullmatch(phrase)
    if counted is None:
        return _opponent(call, phrase.strip('"“”'), near)
    if counted[1]:
        return Opposition(static=within(int(counted[1]), NATURAL, "tn"))
    return Opposition(dice=within(int(counted[2]), DICE, "dice"))


def _read_part(call: Call, detail: Detail) -> dict[str, object]:
    flags = dict.fromkeys((*STATS, "cobble", "risky", "safe"), FLAG)
    if not detail.numbers and (stat := match(detail.text, STATS).name):
        return {"stat": stat}
    said = Details([detail], {**flags, **OPPOSITION, "bonus": ANY, "": ANY}, ("", "cobble"))
    if said.flags:
        return {"stat" if said.flags == ["cobble"] else "risk": said.flags[0]}
    if said.only(*OPPOSITION):
        return {"opposition": read_opposition(said)}
    return {"bonus": _checked_bonus(call, detail.numbers[0])}


@command(GROUP, "[gm bonus Caesar: 2]", one_round=True, needs=RULES)
def bonus(call: Call) -> None:
    """Add 0 to 3 to a player's roll, for how well the action fits their Virtues and the story."""
    characters = _players(call)
    if any(
        word in detail.words for detail in call.command.details for word in ("against", "oppos")
    ):
        raise Refused(_NO_BONUS)
    amount = Details(call.command.details, {"": ANY}).numbers.get("")
    change_judgement(call, characters, bonus=_checked_bonus(call, amount))


@command(GROUP, "[gm stat Caesar: wisdom]", one_round=True, needs=RULES)
def stat(call: Call) -> None:
    """Choose the stat of a roll."""
    characters, chosen = call.living(), read_stat(", ".join(call.texts()))
    change_judgement(call, characters, stat=chosen)


@command(
    GROUP,
    "[gm oppose Caesar: 3 dice]",
    "[gm oppose Caesar: tn 6, risky]",
    "[gm oppose Caesar: by Ogre]",
    one_round=True,
    needs=RULES,
)
def oppose(call: Call) -> None:
    """Set what a roll is up against: dice, a static number, a character or a trap. `risky` adds an injury roll."""
    characters = call.living()
    call.needs_details()
    if any("bonus" in detail.words for detail in call.command.details):
        raise Refused(_NO_BONUS)
    said = Details(call.command.details, {**OPPOSITION, "by": TEXT, "risky": FLAG})
    opposition = read_opposition(said)
    if "by" in said.texts:
        named = _opponent(call, said.texts["by"], characters[0].room)
        opposition = opposition._replace(who=named.who, trap=named.trap) if said.numbers else named
    for who in characters:
        if "risky" in said.flags:
            change_judgement(call, [who], risk="risky")
        elif judgement(call.game, who).risk == "risky" and _was_risked_by_oppose(call.game, who):
            change_judgement(call, [who], risk="")
    # `risky` alone leaves the opposition as it is.
    if said.numbers or said.texts or call.game.first_edition:
        change_judgement(call, characters, opposition=opposition)


def _was_risked_by_oppose(game: RoundContext, who: Character) -> bool:
    """A later `oppose` replaces all of an earlier one."""
    return verb_of(judgement(game, who).orders["risk"]) == "oppose"


@command(GROUP, "[gm gear Ardella: -1]", "[gm gear Ardella: +1 die]", one_round=True, needs=RULES)
def gear(call: Call) -> None:
    """Say how likely unlisted gear is to be at hand: a bonus or a penalty, or a die more or less."""
    characters, most = _players(call), EmailDungeonSettings.of(call.game.settings).max_bonus
    call.needs_details()
    said = Details(
        call.command.details, {"": Number(-most, most), "dice": Number(-MOST_DICE, MOST_DICE)}
    )
    change_judgement(call, characters, gear=(said.numbers.get("", 0), said.numbers.get("dice", 0)))


@command(GROUP, "[gm outcome Caesar: thwarted]", needs=RULES, timeless=True)
def outcome(call: Call) -> None:
    """Pick the kind of a loss: `prevented`, `thwarted` (done, but in vain) or `deceived` (done, but they believe it
    is not). It is for this round's loss, or else the last round's."""
    characters, kind = call.characters(), fold(", ".join(call.texts()))
    if kind not in _LOSSES:
        raise Refused(note("no_such_loss", kinds=_LOSSES))
    change_judgement(call, characters, loss=kind)
