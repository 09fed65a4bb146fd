"""The actions `buy` and `sell`."""

from collections import Counter

from msgspec.structs import replace

from rtd_bot.model.name_matching import match
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character
from rtd_bot.rules.actions.amounts import keep_number_in_name, means_everything, wanted
from rtd_bot.rules.actions.base import ActionHandler, acted_on, find_carried, find_target
from rtd_bot.rules.economy import counters
from rtd_bot.rules.economy.counters import CounterKind
from rtd_bot.rules.economy.trade import (
    Trade,
    has_price,
    is_open_for_trade,
    is_trader,
    offer_for,
    price_of,
    wares,
)
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.inventory import pass_item
from rtd_bot.rules.world.known_items import known_items
from rtd_bot.rules.world.name_index import MOST_LISTED, one_of


def _traders_near(game: RoundContext, who: Character) -> list[Character]:
    def find() -> list[Character]:
        return [each for each in game.occupants(who.room) if is_trader(each)]

    return [each for each in game.remember(("traders", who.room), find) if each is not who]


def _traders_meant(game: RoundContext, act: DeclaredAction) -> list[Character]:
    """The trader whom an action names, or else all in the room. Words such as "the shop" name nobody."""
    if act.action.target:
        find_target(game, act, act.action.target)
        act.unclear, act.rulings = False, []
    named = [act.target] if act.target else _traders_near(game, act.actor)
    if not named:
        raise Refused(note("no_trader_here"))
    traders = [each for each in named if is_open_for_trade(each) and each is not act.actor]
    if not traders:
        raise Refused(note("will_not_trade", who=named[0].name))
    return traders


def _as_effort(act: DeclaredAction) -> None:
    act.action = replace(act.action, verb="do", object=act.action.as_tag(), target="", amount=1)


class Buy(ActionHandler):
    verb = "buy"

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """Prose such as "buy us some time" is an ordinary effort."""
        on_sale = [item for each in _traders_near(game, act.actor) for item in wares(game, each)]
        keep_number_in_name(act, on_sale)
        phrase = act.action.object
        if act.action.tagged or not phrase or match(phrase, on_sale).names:
            return
        if not any(has_price(game, item) for item in known_items(game, phrase)):
            _as_effort(act)

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        traders = _traders_meant(game, act)
        stocks = [(each, wares(game, each)) for each in traders]
        on_sale = list(dict.fromkeys(item for _, stock in stocks for item in stock))
        phrase = act.action.object
        act.item = one_of(phrase, on_sale)
        if not phrase and len(on_sale) == 1:
            act.item = on_sale[0]
        if act.item is None:
            raise Refused(note("not_on_sale", words=phrase, on_sale=on_sale[:MOST_LISTED]))

        act.target, stock = next((each, stock) for each, stock in stocks if act.item in stock)
        act.amounts = wanted(act, stock)
        amount, price = act.amounts[act.item], price_of(game, act.item)
        if amount > stock[act.item]:
            left = stock[act.item]
            raise Refused(note("too_few_on_sale", who=act.target.name, item=act.item, left=left))
        what = note("item_amount", item=act.item, amount=amount)
        counters.check_affords(act.actor, price.money, price.amount * amount, what)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        game.plugin(Trade).queue_up(act)

    def failure(self, act: DeclaredAction) -> Note:
        return note("no_deal")

    def summary(self, act: DeclaredAction) -> Note:
        trader = act.target.name if act.target else None
        if act.came_short:
            return note("asks_to_buy", what=_goods(act), trader=trader)
        return note("buys", what=_goods(act), trader=trader)


class Sell(ActionHandler):
    verb = "sell"

    def recast(self, game: RoundContext, act: DeclaredAction) -> None:
        """Prose such as "sell him a story" is an ordinary effort."""
        keep_number_in_name(act, act.actor.items)
        phrase = act.action.object
        if act.action.tagged or not phrase or match(phrase, act.actor.items).names:
            return
        if not known_items(game, phrase):
            _as_effort(act)

    def judge(self, game: RoundContext, act: DeclaredAction) -> None:
        seller = act.actor
        act.target = _traders_meant(game, act)[0]
        if means_everything(act.action):
            act.amounts = Counter(item for item in seller.items if has_price(game, item))
        else:
            find_carried(act)
            act.amounts = wanted(act, Counter(seller.items))
        if not act.amounts:
            raise Refused(note("has_nothing_to", who=seller.name, verb=self.verb))

        earned: Counter[CounterKind] = Counter()
        for item, amount in act.amounts.items():
            if amount > (carried := seller.items.count(item)):
                raise Refused(note("carries_too_few", who=seller.name, item=item, carried=carried))
            offer = offer_for(game, item)
            earned[offer.money] += offer.amount * amount
        if not earned.total():
            raise Refused(note("would_pay_nothing", who=act.target.name))
        for money, amount in earned.items():
            counters.check_has_space(seller, money, amount)

    def perform(self, game: RoundContext, act: DeclaredAction) -> None:
        assert act.target is not None
        for item, amount in act.amounts.items():
            offer = offer_for(game, item)
            pass_item(game, act.actor, item, act.target, amount)
            counters.change(game, act.actor, offer.money, offer.amount * amount)

    def failure(self, act: DeclaredAction) -> Note:
        return note("no_deal")

    def summary(self, act: DeclaredAction) -> Note:
        trader = act.target.name if act.target else None
        return note("sells", what=_goods(act), trader=trader)


def _goods(act: DeclaredAction) -> Note | str:
    """Where no item was found, the trader's name must not stand in for one."""
    goods = acted_on(act) if act.item or act.amounts else act.public_object
    return goods or note("something")
