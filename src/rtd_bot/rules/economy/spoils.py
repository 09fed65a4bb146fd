"""In a campaign, a beaten enemy can be looted though it is not slain."""

from functools import partial

from rtd_bot.model.notes import note
from rtd_bot.model.state import Character
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.ways import all_keys
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.world.inventory import pass_item


class Spoils(RulePlugin):
    needs = ""

    def fell(self, who: Character) -> None:
        game = self.game
        if who.hostile and who.player is None:
            # Another blow of the same phase may yet slay it.
            game.later(partial(self._drop_everything, who))

    def _drop_everything(self, who: Character) -> None:
        game, loot = self.game, who.items
        is_campaign = counters.currencies(game) or all_keys(game.state)
        if who.state != "incapacitated" or not is_campaign:
            return
        for item in loot:
            pass_item(game, who, item, game.room_of(who))
        if loot:
            game.log.tell_of(who, note("spoils_fall", who=who.name, loot=loot))
        counters.drop_money(game, who)
