"""Everything that the round is made of. Importing a module here registers its verbs and commands."""

from rtd_bot.model import chat_settings
from rtd_bot.rules.abilities import commands as ability_commands
from rtd_bot.rules.abilities import companions, limits, own_attack, sheets, summons
from rtd_bot.rules.actions import basic, equipping, handing, moving, taking, using
from rtd_bot.rules.commands import (
    accounts,
    characters,
    declarations,
    dice,
    effects,
    items,
    rooms,
    round,
    settings,
)
from rtd_bot.rules.dungeon_game import (
    day,
    eating,
    fear,
    light,
    repairs,
    sleep,
    travel,
    wear,
    wounds,
)
from rtd_bot.rules.economy import (
    buying_and_selling,
    counter_command,
    counters,
    describing,
    doors,
    levels,
    links,
    rest,
    spoils,
    talents,
    trade,
)
from rtd_bot.rules.email_dungeon import action_points, injury, roll_commands, scenes, towns, traps
from rtd_bot.rules.email_dungeon.judgement import Judgements
from rtd_bot.rules.email_dungeon.rules import EmailDungeon
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.roll_to_dodge import commands
from rtd_bot.rules.roll_to_dodge.rules import RollToDodge
from rtd_bot.rules.roll_to_dodge.vitals import VitalsKeeper
from rtd_bot.rules.round.waitlist import Waitlist

REGISTERING = (
    roll_commands,
    chat_settings,
    basic,
    using,
    equipping,
    handing,
    taking,
    moving,
    settings,
    round,
    dice,
    declarations,
    rooms,
    links,
    rest,
    buying_and_selling,
    counter_command,
    characters,
    items,
    effects,
    accounts,
    commands,
    ability_commands,
)
"""The modules that have verbs, commands or settings, but no plug-in."""

PLUGINS: tuple[type[RulePlugin], ...] = (
    RollToDodge,
    VitalsKeeper,
    Judgements,
    EmailDungeon,
    injury.Injuries,
    scenes.Scenes,
    traps.Traps,
    action_points.ActionPoints,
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
    levels.Levels,
    spoils.Spoils,
    counters.Counters,
    trade.Trade,
    talents.Talents,
    doors.Doors,
    describing.Descriptions,
    own_attack.OwnAttacks,
    limits.Limits,
    sheets.AbilitySheets,
    companions.Companions,
    summons.Summons,
    Waitlist,
)
"""Hooks are called in this order."""
