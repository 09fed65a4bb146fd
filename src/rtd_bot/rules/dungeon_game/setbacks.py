"""Setbacks: small lasting debuffs, which several sub-systems give."""

from typing import Literal

from rtd_bot.game.state import Character
from rtd_bot.game.things import Effect
from rtd_bot.rules.conditions import add_effect
from rtd_bot.rules.game import Game

SLEPT_OFF = ("setback", "skipped meal")


def set_back(
    game: Game, who: Character, name: str, kind: Literal["setback", "skipped meal", "hunger", "wound"]
) -> None:
    add_effect(game, who, Effect(name=name, rolls={"all": game.settings.setback}, kind=kind))
