"""Traders, who sell what they carry and buy from a bottomless purse."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from rtd_bot.model.items import Item
from rtd_bot.model.name_matching import head_word, words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.settings import About, PluginSettings
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.actions.scrambles import in_order_served
from rtd_bot.rules.commands.arguments import FLAG, NATURAL, TEXT, Details, Shape, within
from rtd_bot.rules.economy import SETTINGS_GROUP, counters
from rtd_bot.rules.economy.counters import CounterKind
from rtd_bot.rules.economy.money import money_meant
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import pass_item

_PRICE = re.compile(r"(?P<amount>[0-9][0-9,]{0,11})\s*(?P<money>[^\d.]*)")


class TradeSettings(PluginSettings, frozen=True):
    key = "trade settings"

    selling_share: Annotated[
        int,
        About(
            SETTINGS_GROUP,
            "The share of its price that a trader pays for an item, rounded down.",
            high=100,
            form="percent",
        ),
    ] = 50


class PriceTag(PluginData, frozen=True):
    """Kept on an item."""

    key = "price"

    amount: int | None = None
    money: str = ""
    """Empty for the game's first kind of money."""


class Trader(PluginData, frozen=True):
    """Kept on a character."""

    key = "trader"

    trades: bool = False


class Price(NamedTuple):
    amount: int
    money: CounterKind


def is_trader(who: Character) -> bool:
    return who.player is None and Trader.of(who).trades


def has_price(game: RoundContext, item: str) -> bool:
    return PriceTag.of(game.item(item)).amount is not None


def wares(game: RoundContext, who: Character) -> Counter[str]:
    """How many of each item someone has on sale. What has no price is a trader's own."""
    if not is_trader(who):
        return Counter()
    return Counter({item: n for item, n in Counter(who.items).items() if has_price(game, item)})


def shop_meant(game: RoundContext, phrase: str) -> Room | None:
    """The room that "the shop" means, if the players know of just one with a trader in it."""
    words = words_of(phrase)
    if not words or head_word(words) not in ("shop", "store"):
        return None
    rooms = game.remember("shops", lambda: {who.room for who in game.characters if is_trader(who)})
    known = [game.state.rooms[name] for name in rooms if not game.state.rooms[name].secret]
    return known[0] if len(known) == 1 else None


def price_of(game: RoundContext, item: str) -> Price:
    tag, currencies = PriceTag.of(game.item(item)), counters.currencies(game)
    if tag.amount is None:
        raise Refused(note("has_no_price", item=item))
    if not currencies:
        raise Refused(note("game_has_no_money"))
    return Price(tag.amount, counters.find(game, tag.money) or currencies[0])


def offer_for(game: RoundContext, item: str) -> Price:
    """What a trader pays for one."""
    price, share = price_of(game, item), TradeSettings.of(game.settings).selling_share
    return price._replace(amount=price.amount * share // 100)


def is_open_for_trade(trader: Character) -> bool:
    return is_trader(trader) and trader.state == "standing" and not trader.hostile


class Trade(RulePlugin):
    needs = ""

    def __init__(self, game: RoundContext) -> None:
        super().__init__(game)
        self._queue: list[DeclaredAction] = []
        self._allotted: dict[DeclaredAction, int] = {}

    def item_details(self) -> Shape:
        return {"price": TEXT}

    def define_item(self, item: Item, said: Details) -> Item:
        if "price" not in said.texts:
            return item
        words = said.texts["price"]
        if words.lower() == "none":
            return PriceTag.changed(item, amount=None, money="")
        found = _PRICE.fullmatch(words)
        if found is None:
            raise Refused(note("price_needs_a_number", words=words))
        amount = within(int(found["amount"].replace(",", "")), NATURAL, "price")
        money = money_meant(self.game, found["money"], ())
        if found["money"] and money is None:
            raise Refused(note("price_in_unknown_money", words=found["money"]))
        return PriceTag.changed(item, amount=amount, money=money.name if money else "")

    def character_details(self) -> Shape:
        return {"trader": FLAG, "not trader": FLAG}

    def set_character(self, who: Character, said: Details) -> None:
        if flag := said.last_of("trader", "not trader"):
            Trader.change(who, trades=flag == "trader")

    def queue_up(self, act: DeclaredAction) -> None:
        """A buyer is served as the phase ends, since another may want the last one too."""
        self._queue.append(act)
        self.game.later(lambda: self._serve(act))

    def _allot(self) -> None:
        """Decide how many each of the waiting buyers can have."""
        rivals: dict[tuple[str, str], list[DeclaredAction]] = {}
        for act in self._queue:
            assert act.target is not None and act.item is not None
            rivals.setdefault((act.target.name, act.item), []).append(act)
        self._queue = []
        for (trader, item), buyers in rivals.items():
            left = self.game.state.characters[trader].items.count(item)
            for act in in_order_served(self.game, item, buyers, left):
                self._allotted[act] = min(act.amounts[item], left)
                left -= self._allotted[act]

    def _serve(self, act: DeclaredAction) -> None:
        """The buyer pays only now, and only for what they get."""
        self._allot()
        game, buyer, trader, item = self.game, act.actor, act.target, act.item
        assert trader is not None and item is not None
        amount = min(self._allotted.pop(act, 0), trader.items.count(item))
        act.came_short = amount < act.amounts[item]
        price = price_of(game, item)
        cost = price.amount * amount
        try:
            counters.check_affords(buyer, price.money, cost, item)
        except Refused as refusal:
            game.log.say(refusal.why)
            return
        if act.came_short:
            game.log.say(note("sold_out", who=buyer.name, item=item, got=amount))
        if amount:
            pass_item(game, trader, item, buyer, amount)
        if cost:
            counters.add(game, buyer, price.money, -cost)
            left = counters.balance(buyer, price.money)
            game.log.say(note("pays", who=buyer.name, cost=cost, money=price.money.name, left=left))

    def facts(self, who: Character) -> Iterable[Note]:
        if is_open_for_trade(who):
            stock = [self._ware(item, left) for item, left in wares(self.game, who).items()]
            yield note("status_trader", wares=stock)

    def _ware(self, item: str, left: int) -> Note:
        tag, currencies = PriceTag.of(self.game.item(item)), counters.currencies(self.game)
        money = tag.money or (currencies[0].name if currencies else "")
        return note("ware", item=item, left=left, price=tag.amount, money=money)
