"""Everything that the round is made of. Importing a module here registers its verbs and commands."""

from rtd_bot.rules.actions import efforts, items, moving
from rtd_bot.rules.commands import cast, dice, game, people, places, things
from rtd_bot.rules.dungeon_game import day, eating, fear, light, repairs, sleep, travel, wear, wounds
from rtd_bot.rules.email_dungeon import injury, judgements, points, scenes, towns, traps
from rtd_bot.rules.email_dungeon.rules import EmailDungeon
from rtd_bot.rules.parts import Part
from rtd_bot.rules.roll_to_dodge import threats
from rtd_bot.rules.roll_to_dodge.rules import RollToDodge

WITHOUT_PARTS = (efforts, items, moving, game, dice, places, cast, things, people, threats)
PARTS: tuple[type[Part], ...] = (
    RollToDodge,
    judgements.Judgements,
    EmailDungeon,
    injury.Injuries,
    scenes.Scenes,
    traps.Traps,
    points.ActionPoints,
    towns.Plans,
    fear.Fear,
    light.Light,
    day.Day,
    eating.Eating,
    travel.Travel,
    sleep.Sleeping,
    wear.WearAndTear,
    repairs.Repairs,
    wounds.Wounds,
)
"""Hooks are called in this order."""
