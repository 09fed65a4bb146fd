"""Everything that the round is made of. Importing a module here registers its verbs and commands."""

from rtd_bot.rules.actions import efforts, items, moving
from rtd_bot.rules.commands import cast, dice, game, people, places, things
from rtd_bot.rules.parts import Part
from rtd_bot.rules.roll_to_dodge import threats
from rtd_bot.rules.roll_to_dodge.rules import RollToDodge

MODULES = (efforts, items, moving, game, dice, places, cast, things, people, threats)
PARTS: tuple[type[Part], ...] = (RollToDodge,)
