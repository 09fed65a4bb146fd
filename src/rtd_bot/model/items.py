"""What characters carry, know and suffer, and what joins rooms."""

from typing import Any, Literal

from msgspec import Struct

from rtd_bot.model.plugin_data import restore_types


class _Thing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str


class Trait(_Thing, frozen=True, kw_only=True):
    rolls: dict[str, int] = {}
    """A modifier for each of action, attack, guard, dodge, resist and all."""
    stats: dict[str, int] = {}
    """What it adds to the numbers of a sheet, such as Attack."""


class Effect(Trait, frozen=True, kw_only=True):
    rounds: int | None = None
    """None lasts until it is cured."""
    damage: int = 0
    immobile: bool = False
    kind: Literal["effect", "setback", "skipped meal", "hunger", "mood", "wound"] = "effect"
    """Says what else ends it: sleep ends a setback, a meal ends hunger."""


class Affliction(Struct, frozen=True):
    """An effect that its victim may resist."""

    effect: Effect
    rd: int


class Ability(Trait, frozen=True, kw_only=True):
    """What an item, a skill and a character's own attack have in common. An own attack has no name."""

    kind: Literal["", "strikes", "mends"] = ""
    power: int = 0
    """It takes the place of the user's Attack or Spirit."""
    hits_all: bool = False
    piercing: bool = False
    inflicts: Affliction | None = None
    grants: Effect | None = None
    summons: str = ""
    cooldown: int = 0
    """For how many rounds after a use it cannot be used."""
    charges: int = 0
    """0 is no limit."""
    cost: int = 0
    """PP."""
    counter_costs: dict[str, int] = {}
    """By the counter's name."""
    secret: bool = False
    """It was defined only in private, so the players know of it only if they have it or see it."""

    @property
    def is_limited(self) -> bool:
        return bool(self.cooldown or self.charges or self.cost or self.counter_costs)

    @property
    def is_harmful(self) -> bool:
        """It is aimed at a foe, and whatever good it does goes to its user."""
        return self.kind == "strikes" or (self.inflicts is not None and not self.kind)

    @property
    def is_rolled(self) -> bool:
        """Using it is a Standard action, even outside peril."""
        return True


class Item(Ability, frozen=True, kw_only=True):
    slot: str = ""
    heals: int = 0
    restores: int = 0
    """PP."""
    counter_gains: dict[str, int] = {}
    """How much it restores of each counter, by the counter's name."""
    cures: str = ""
    consumable: bool = False
    plugins: dict[str, Any] = {}
    """What each rule set and sub-system keeps here: see `PluginData`."""

    def __post_init__(self) -> None:
        restore_types(self.plugins)

    @property
    def is_remedy(self) -> bool:
        return bool(self.heals or self.restores or self.counter_gains or self.cures or self.grants)

    @property
    def is_harmful(self) -> bool:
        """A sleeping powder inflicts its effect when it is used, but a poisoned blade only with a blow."""
        if self.kind or not self.inflicts:
            return self.kind == "strikes"
        is_gear = bool(self.slot or self.stats or self.rolls)
        return (self.consumable or self.is_limited) and not (is_gear or self.is_remedy)

    @property
    def is_rolled(self) -> bool:
        return bool(self.kind or self.summons or self.is_harmful)


class Skill(Ability, frozen=True, kw_only=True):
    pass


class Link(Struct, frozen=True, omit_defaults=True):
    fatigue: int = 0
    ways: int = 1
    """How many separate connections join the two rooms."""
