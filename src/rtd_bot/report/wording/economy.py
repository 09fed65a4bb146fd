"""Counters and money, trade, rest, talents, levels, doors and descriptions."""

from rtd_bot.english import listed, quoted, sentence, signed, tallied
from rtd_bot.report.templates import number_title, with_sign
from rtd_bot.report.wording import Wordings

_MOST_NAMED = 8


def _counter_changes(who: str, change: int, asked: int, counter: str, now: int) -> str:
    if not change:
        return f"{who}'s {counter} stays at {now}."
    verb = "gains" if change > 0 else "loses"
    short = "" if change == asked else f", not {abs(asked)}"
    return f"{who} {verb} {abs(change)} {counter}{short} (now {now})."


def _counter_changes_in_short(who: str, change: int, asked: int, counter: str, now: int) -> str:
    short = "" if change == asked else f"not {abs(asked)}, "
    return f"{who} {with_sign(change)} {counter} ({short}now {now})"


def _not_on_sale(words: str, on_sale: tuple[str, ...]) -> str:
    if not on_sale:
        return "Nothing is on sale here."
    lead = f"No {quoted(words)} is on sale here." if words else "Say what to buy."
    return f"{lead} There is {listed(on_sale)}."


def _sold_out(who: str, item: str, got: int) -> str:
    if got:
        return f"Others are quicker, and {who} gets and pays for only {got} of {item}."
    return f"The last {item} is gone before {who} is served."


def _ware(item: str, left: int, price: int, money: str) -> str:
    lot = item if left == 1 else f"{item} ×{left}"
    return f"{lot} ({price} {money})" if money else f"{lot} ({price})"


def _talent(
    trait: str, bonus: int, fields: tuple[str, ...], successes: int, needed: int | None
) -> str:
    progress = f" ({successes}/{needed} to rise)" if successes and needed else ""
    return f"{trait} {signed(bonus)} to {listed(fields, 'or')}{progress}"


def _some(names: tuple[str, ...]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} characters"


def _xp_gained(names: tuple[str, ...], amount: int) -> str:
    if len(names) == 1:
        return f"{names[0]} gains {amount} XP."
    return f"{_some(names)} gain {amount} XP each."


def _reaches_level(names: tuple[str, ...], level: int, gains: tuple[str, ...]) -> str:
    verb = "reaches" if len(names) == 1 else "reach"
    news = f"{_some(names)} {verb} level {level}"
    return f"{news}: {', '.join(gains)}." if gains else f"{news}."


def _level_gain(number: str, amount: int) -> str:
    return f"{number_title(number)} {signed(amount)}"


def _effort_may_unlock(tags: tuple[str, ...]) -> str:
    commands = listed((f"`{tag}`" for tag in tags), "or")
    return f"The way stays locked, unless you say {commands}."


def _way_is_locked(there: str | None, who: str) -> str:
    way = f"The way to {there}" if there else "That way"
    return f"{way} is locked, and {who} has no key to it."


WORDING: Wordings = {
    # Counters
    "counter_changes": _counter_changes,
    "counter_level": lambda counter, value, most: (
        f"{counter} {value}/{most}" if most else f"{counter} {value}"
    ),
    "counter_starts": "Everyone has {start} {counter}.",
    "sheet_counters": "Counters: {counters:list}",
    "money_on_the_ground": "{amount} {counter} on the ground",
    "cannot_afford": "{what} costs {cost} {counter}, and {who} has {has}.",
    "cannot_pay_hidden_cost": "{who} cannot pay what {what} costs.",
    "counter_name_needs_letters": "A counter's name is made of letters, and {name:quoted} is not.",
    "counter_name_reserved": "{name:quoted} means something else on a sheet. Give the counter another name.",
    "too_many_counters": "A game has at most {most} counters.",
    "counter_starts_past_max": "It cannot start at {start} with a max of {most}.",
    "money_cannot_be_hidden": "Money cannot be hidden, since the players must know what they can spend.",
    # Money
    "say_how_much": "Say how much, as in “{verb} 5 {counter}” or “{verb} all {counter}”.",
    "has_too_little_money": lambda who, has, counter: (
        f"{who} has {f'only {has}' if has else 'no'} {counter}."
    ),
    "no_space_for_money": lambda who, left, counter: (
        f"{who} has room for {left or 'no'} more {counter}."
    ),
    "room_holds_only_money": "{counter} is no money, so it cannot lie in a room.",
    "sum_of_money": "{amount} {counter}",
    "spoils_fall": lambda who, loot: f"{who} drops {listed(tallied(loot))}.",
    "money_falls": "{who} leaves {amount} {counter}.",
    # Trade
    "buys": lambda what, trader: f"buys {what} from {trader}" if trader else f"buys {what}",
    "sells": lambda what, trader: f"sells {what} to {trader}" if trader else f"sells {what}",
    "asks_to_buy": "asks {trader} for {what}",
    "pays": "{who} pays {cost} {money} ({left} left).",
    "no_deal": "No deal is made.",
    "no_trader_here": "Nobody here trades.",
    "will_not_trade": "{who} will not trade.",
    "not_on_sale": _not_on_sale,
    "too_few_on_sale": "{who} has only {left} of {item}.",
    "sold_out": _sold_out,
    "has_no_price": "{item} has no price, until the GM gives it one.",
    "would_pay_nothing": "{who} would pay nothing for that.",
    "game_has_no_money": "This game has no money, until the GM says `[gm counter Gold: money]`.",
    "price_needs_a_number": "{words:quoted} is no price. Write `price 8`, or `price none`.",
    "price_in_unknown_money": "No money is called {words:quoted}. Make it first: `[gm counter Gold: money]`.",
    "status_trader": lambda wares: f"sells {listed(wares)}" if wares else "trader",
    "ware": _ware,
    "trader_has_unpriced": "{who} will not sell {items:or}, for want of a `price`.",
    # Rest
    "no_rest_in_peril": "{who} cannot rest in peril.",
    "rest_restores_nothing": "{who} has nothing to regain by a rest.",
    "rest_heals_nothing": "A rest brings back no HP.",
    # Talents
    "talent_rises": "With practice, {who}'s {trait} rises to {bonus:+}.",
    "talent_too_wide": "A talent counts for at most {most} things.",
    "talent_needs_words": "Say what the talent counts for, as in `+1 to lock or window`.",
    "sheet_talents": "Talents: {talents:list}",
    "sheet_secret_talents": "Secret talents: {talents:list}",
    "sheet_talent": _talent,
    # Levels
    "xp_gained": _xp_gained,
    "reaches_level": _reaches_level,
    "level_gain": _level_gain,
    "status_level": "level {level}",
    "sheet_next_level": "Level {level} takes {xp} XP.",
    "level_needs_a_number": "A level is a number from 2 to {most}.",
    "level_needs_xp": "Say how much `xp` the level takes.",
    "level_detail_unknown": "{given:quoted} is no number to add and no known skill. Put `skill` before a new one.",
    "levels_out_of_order": "Level {higher} must take more XP than level {lower}, since `xp` is the total.",
    # Doors
    "a_door": "a door",
    "door_to": "the door to {room}",
    "way_is_locked": _way_is_locked,
    "way_unlocked": "{key} turns in the lock, and the way stays open.",
    "effort_may_unlock": _effort_may_unlock,
    "stays_locked": "The way stays locked.",
    "nothing_to_unlock": "There is no such locked door here.",
    "has_no_key": "{who} has no key that fits. `[do pick the lock]` tries without one.",
    "which_door": "Several doors could be meant. Name the room behind one.",
    "way_appears": "A hidden way leads from {here} to {there}.",
    "key_is_nowhere": "A way is locked by {key}, but nobody has it and it lies in no room.",
    "ways_out": "leads to {ways:and}",
    "way_out": lambda room, locked: f"{room} (locked)" if locked else room,
    # Descriptions
    "description": lambda name, words: f"{name} — {sentence(words)}",
    "description_too_long": "The description has {length} characters, and the most is {most}.",
    "describe_which": "{words:quoted} fits several names. Write the whole of one.",
    "described_ahead": "Nothing is called {name:quoted} yet. The description waits until something is.{hint:more}",
}

SHORT: Wordings = {
    "counter_changes": _counter_changes_in_short,
    "pays": "{who} −{cost} {money} (now {left})",
}
STANDS_OUT = {"reaches_level"}
