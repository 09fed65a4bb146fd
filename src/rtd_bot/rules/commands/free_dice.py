"""Dice that the GM rolls for no action: for the weather, a table of loot, a rumour."""

import re
from functools import partial

from rtd_bot.english import brief, tidy
from rtd_bot.model.events import Modifier, Rolled
from rtd_bot.model.name_matching import How, fold, match
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.rules.commands.arguments import Number, within
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.round.context import RoundContext

KIND = "free"
_MOST_SIDES = 1000
_UNNAMED = "free dice"
_NOTATION = re.compile(
    r"(?P<count>[0-9]{0,9}) ?d(?P<sides>[0-9]{1,9}+|%)(?: ?(?P<sign>[-+−–]) ?(?P<added>[0-9]{1,9}+))?"
    r"(?:$|[,:]? (?![-+−–])(?:for )?)",
    re.IGNORECASE,
)


@command("dice and orders", "[gm dice: 2d6+1, the weather]", timeless=True)
def dice(call: Call) -> None:
    """Roll dice with the round, in secret if you ask in private. What they are for is their name in `roll`,
    `override` and `reroll`."""
    game, words = call.game, ", ".join(call.values())
    found = _NOTATION.match(words)
    if not found:
        raise call.wrong(note("free_dice_unreadable", given=words))
    count = within(int(found["count"] or 1), Number(1, MOST_DICE), "dice")
    sides = within(int(found["sides"].replace("%", "100")), Number(2, _MOST_SIDES), "sides")
    size = within(int(found["added"] or 0))
    added = size if found["sign"] == "+" else -size

    name = brief(tidy(words[found.end() :])) or _UNNAMED
    if game.names.exactly(name):
        # Its dice must not be taken for the character's.
        name = f"dice for {name}"
    name = name[0].upper() + name[1:]
    game.free_dice[name] = max(sides, game.free_dice.get(name, 0))
    game.threats.append(partial(_roll, game, name, count, sides, added, call.order.private))


def _roll(game: RoundContext, name: str, count: int, sides: int, added: int, secret: bool) -> None:
    fallen = game.dice.roll(name, KIND, sides, count, secret=secret)
    base = sum(die.value for die in fallen)
    game.log.add(
        Rolled(
            actor=name,
            kind=KIND,
            dice=fallen,
            base=base,
            modifiers=(Modifier("", added),) if added else (),
            total=base + added,
            outcome="",
            title=None,
            caption=note("free_dice", name=name, count=count, sides=sides, added=added),
            secret=secret,
        )
    )


def free_dice_meant(game: RoundContext, phrase: str) -> str | None:
    """The name of the round's free dice that a phrase fits better than it fits any character."""
    if not game.free_dice:
        return None
    if fold(phrase) == "dice" and len(game.free_dice) == 1:
        return next(iter(game.free_dice))
    found = match(phrase, game.free_dice)
    as_character = game.names.fitting(phrase, game.state.characters)
    return found.name if found.how < min(as_character.how, How.LOOSE) else None
