"""Abilities and their limits, summons, companions and hidden HP."""

from rtd_bot.english import brief, counted, listed
from rtd_bot.report.templates import gm_tag
from rtd_bot.report.wording import Wordings

_MOST_NAMED = 4
_LONGEST_OF_A_WARE = 100
_HEALTH = ("near death", "badly wounded", "wounded", "scratched", "unhurt")


def _ability(
    name: str,
    plain: tuple[str, ...],
    kind: str,
    power: int,
    hits_all: bool,
    piercing: bool,
    inflicts: str | None,
    grants: str | None,
    summons: str,
    cooldown: int,
    charges: int,
    pp: int,
    costs: tuple[str, ...],
) -> str:
    prices = [f"{pp} PP", *costs] if pp else list(costs)
    details = {
        **dict.fromkeys(plain, True),
        kind: kind,
        f"power {power}": power,
        "hits all": hits_all,
        "piercing": piercing,
        f"inflicts {inflicts}": inflicts,
        f"grants {grants}": grants,
        f"summons {summons}": summons,
        f"cooldown {cooldown}": cooldown,
        counted(charges, "charge"): charges,
        f"costs {' and '.join(prices)}": prices,
    }
    told = ", ".join(words for words, applies in details.items() if applies)
    return f"{name}: {told}" if told else name


def _all_reached(names: tuple[str, ...], harmful: bool) -> str:
    if len(names) <= _MOST_NAMED:
        return listed(names)
    return "every foe" if harmful else "every ally"


def _not_your_companion(words: str, own: tuple[str, ...]) -> str:
    yours = f" You can order {listed(own, 'or')}." if own else ""
    return f"{words} is no companion of yours, so the order does not count.{yours}"


def _go_along(names: tuple[str, ...]) -> str:
    return f"{listed(names)} {'goes' if len(names) == 1 else 'go'} along."


WORDING: Wordings = {
    # Definitions
    "granted_effect_has_no_rd": "What an ability `grants` is not resisted, so it takes no `rd`.",
    "ability_number_is_no_bonus": "{given:quoted} adds to nothing. Give the whole number, with no plus.",
    "summons_one_at_a_time": "{words:quoted} is more than one creature. Name one, as in `summons Wolf`.",
    "cost_in_unknown_counter": lambda counter: (
        f"There is no counter {counter} yet, so nobody can pay this. "
        f"{gm_tag('counter', counter, 'start 5')} makes one."
    ),
    "item_cost_is_no_price": lambda item: (
        f"A `cost` is paid each time that {item} is used. What a trader asks is its `price`."
    ),
    "ability_in_full": _ability,
    "stat_bonus": "{stat:title} {bonus:+}",
    "roll_bonus": "{kind} rolls {bonus:+}",
    "remedy": "{verb} {what}",
    "restores_counter": "restores {amount} {counter}",
    "restores_unknown_counter": lambda counter: (
        f"There is no counter {counter}. {gm_tag('counter', counter, 'start 5')} makes one."
    ),
    "ware_described": lambda item, words: f"{item}: {brief(words, _LONGEST_OF_A_WARE).rstrip('.')}",
    "counter_cost": "{amount} {counter}",
    "own_attack": "{who}'s attack",
    # Using one
    "no_charges_left": "{ability} has no charges left.",
    "cooling_down": "{ability} is cooling down, and is ready in round {round}.",
    "weapon_not_ready": "{why} It adds nothing to this attack.",
    "charge_spent": "{ability} has {left:# charge} left.",
    "recharged": "{who} has {abilities:and} ready again.",
    "all_reached": _all_reached,
    "too_many_to_reach": "It reaches the first {most}, and the GM says what befalls the rest.",
    "charges": "{ability} {left}/{most} charges",
    "ready_in_round": "{ability} ready in round {round}",
    "sheet_limits": "Limits: {limits:list}",
    # Summons
    "is_summoned": "{who} appears at {by}'s side.",
    "too_many_summons": "{who} can keep no more than {most} summoned at once.",
    "already_summoned": "{who} has already been summoned, and {item} brings only one at a time.",
    "summons_cannot_summon": "{who} was summoned, and so cannot summon.",
    # Companions
    "becomes_companion": "{who} follows {owner}.",
    "companions_go_along": _go_along,
    "status_follows": "follows {owner}",
    "not_your_companion": _not_your_companion,
    "follows_only_players": "A companion follows a player character, and {words:quoted} is none.",
    "companion_cannot_be_hostile": "A companion cannot be `hostile`.",
    # Hidden HP
    "hidden_health": lambda quarters: _HEALTH[quarters],
    "hidden_hit_points": "Hidden from the players: {hp}/{max_hp} HP",
}

SHORT: Wordings = {
    "charge_spent": "{ability}: {left:# charge} left",
    "is_summoned": "{who} appears",
}
