"""What a character's abilities do, for its sheet, and what a trader's wares do, for the status."""

from collections.abc import Iterable, Iterator

from rtd_bot.model.items import Ability, Item
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.state import Character
from rtd_bot.rules.abilities.limits import abilities_of, called
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.describing import description_of
from rtd_bot.rules.economy.trade import is_open_for_trade, wares
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.effects import effect_note


class AbilitySheets(RulePlugin):
    needs = ""

    def sheet(self, who: Character) -> Iterable[Note]:
        for ability in abilities_of(self.game, who):
            if _needs_explaining(ability) and not _is_a_mystery(ability):
                yield _described(self.game, ability, called(who, ability))

    def gm_sheet(self, who: Character) -> Iterable[Note]:
        for ability in abilities_of(self.game, who):
            if _needs_explaining(ability) and _is_a_mystery(ability):
                yield _described(self.game, ability, called(who, ability))

    def facts(self, who: Character) -> Iterable[Note]:
        """Of a ware that was defined in private, shoppers know only its description."""
        if not is_open_for_trade(who):
            return
        game = self.game
        for name in wares(game, who):
            item = game.item(name)
            if _does_something(item) and not item.secret:
                yield _described(game, item, name)
            elif description := description_of(game.state, name):
                yield note("ware_described", item=name, words=description.words)

    def json(self, who: Character) -> dict[str, object]:
        return {"skills": list(who.skills)}


def _needs_explaining(ability: Ability) -> bool:
    """A plain skill is listed with its cost in PP already."""
    has_limits = ability.cooldown or ability.charges or ability.counter_costs
    does_more = ability.power or ability.hits_all or ability.grants or ability.summons
    return bool(has_limits or does_more)


def _is_a_mystery(ability: Ability) -> bool:
    """Carrying an item does not tell a player what the GM defined in private."""
    return isinstance(ability, Item) and ability.secret


def _does_something(item: Item) -> bool:
    return bool(
        item.kind
        or item.inflicts
        or _needs_explaining(item)
        or item.is_remedy
        or any(_bonuses(item))
    )


def _bonuses(ability: Ability) -> Iterator[Note]:
    for stat, bonus in ability.stats.items():
        yield note("stat_bonus", stat=stat, bonus=bonus)
    for kind, bonus in ability.rolls.items():
        yield note("roll_bonus", kind=kind, bonus=bonus)


def _remedies(ability: Ability, hidden_counters: list[str]) -> Iterator[Note]:
    if not isinstance(ability, Item):
        return
    remedies: dict[str, int | str]
    remedies = {"heals": ability.heals, "restores": ability.restores, "cures": ability.cures}
    yield from (note("remedy", verb=verb, what=what) for verb, what in remedies.items() if what)
    for counter, amount in ability.counter_gains.items():
        if counter not in hidden_counters:
            yield note("restores_counter", amount=amount, counter=counter)


def _described(game: RoundContext, ability: Ability, name: Name) -> Note:
    hidden = counters.hidden_names(game)
    costs = [
        note("counter_cost", amount=amount, counter=counter)
        for counter, amount in ability.counter_costs.items()
        if counter not in hidden
    ]
    return note(
        "ability_in_full",
        name=name,
        plain=[*_bonuses(ability), *_remedies(ability, hidden)],
        kind=ability.kind,
        power=ability.power,
        hits_all=ability.hits_all,
        piercing=ability.piercing,
        inflicts=effect_note(ability.inflicts.effect) if ability.inflicts else None,
        grants=effect_note(ability.grants) if ability.grants else None,
        summons=ability.summons,
        cooldown=ability.cooldown,
        charges=ability.charges,
        pp=ability.cost,
        costs=costs,
    )
