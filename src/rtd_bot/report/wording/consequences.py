"""What befell characters and things. A consequence that its action's summary has told already gets no words."""

from rtd_bot.english import counted, listed, signed, tallied
from rtd_bot.model import consequences as kinds
from rtd_bot.model.items import Effect
from rtd_bot.report.wording import Wordings

_IMPACTS = {"plain": "", "critical": "A critical hit! ", "glancing": "A glancing blow: "}


def hit_points(hp: int, max_hp: int | None) -> str:
    """The books keep how far below nothing a blow went, but the table sees 0."""
    return f"{max(hp, 0)}/{max_hp} HP"


def _left(hp: int | None, max_hp: int | None) -> str:
    return "" if hp is None else f" ({hit_points(hp, max_hp)})"


def _damaged(
    who: str,
    amount: int,
    hp: int | None,
    max_hp: int | None,
    impact: str,
    attacker: str | None,
    cause: str | None,
) -> str:
    source = f" from {cause}" if cause else ""
    return f"{_IMPACTS[impact]}{who} takes {amount} damage{source}{_left(hp, max_hp)}."


def _recoiled(who: str, amount: int, hp: int | None, max_hp: int | None, landed: bool) -> str:
    how = "overdoes it" if landed else "is caught by their own blow"
    return f"{who} {how} and takes {amount} damage{_left(hp, max_hp)}."


def _extra_damaged(who: str, amount: int, total: int, attacker: str | None, impact: str) -> str:
    so_far = f" ({total} in all)" if total > amount else ""
    return f"{_IMPACTS[impact]}{who} takes {amount} damage{so_far}."


def _slain(who: str, loot: tuple[str, ...]) -> str:
    return f"{who} is slain, and drops {listed(tallied(loot))}." if loot else f"{who} is slain."


def _effect_ended(who: str, effect: str, cured: bool) -> str:
    return f"{who} is rid of {effect}." if cured else f"{effect} wears off {who}."


def _guarded(who: str, bonus: int) -> str:
    return f"{who} has {signed(bonus)} to dodge this round." if bonus else "It makes no odds."


def _helped(who: str, helper: str, bonus: int) -> str:
    return (
        f"{who} has {signed(bonus)} to their action this round."
        if bonus
        else f"It is no help to {who}."
    )


def _moved(who: str, left: str | None, room: str | None, rolled: bool) -> str:
    if not rolled:
        return ""
    return f"{who} gets away from {left}." if left else f"{who} gets away."


def _took(who: str, item: str, amount: int, wanted: int) -> str:
    return f"Others are quicker, and {who} gets only {amount} of {item}." if amount < wanted else ""


def _equipped(who: str, item: str, displaced: tuple[str, ...], rolled: bool) -> str:
    if displaced:
        return f"{item} takes the place of {listed(displaced)}."
    return f"{item} is ready." if rolled else ""


def describe_effect(effect: Effect) -> str:
    """`Poisoned (2 damage a round, all rolls -1, 3 rounds)`."""
    traits = [f"{effect.damage} damage a round"] if effect.damage else []
    traits += [f"{kind} rolls {signed(bonus)}" for kind, bonus in effect.rolls.items()]
    traits += [f"{stat.title()} {signed(bonus)}" for stat, bonus in effect.stats.items()]
    if effect.immobile:
        traits.append("immobile")
    if effect.rounds:
        traits.append(counted(effect.rounds, "round"))
    return f"{effect.name} ({', '.join(traits)})" if traits else effect.name


def _effect(
    name: str,
    damage: int,
    rolls: tuple[str, ...],
    roll_bonuses: tuple[int, ...],
    stats: tuple[str, ...],
    stat_bonuses: tuple[int, ...],
    immobile: bool,
    rounds: int | None,
) -> str:
    by_roll = dict(zip(rolls, roll_bonuses, strict=True))
    by_stat = dict(zip(stats, stat_bonuses, strict=True))
    effect = Effect(
        name=name, rolls=by_roll, stats=by_stat, rounds=rounds, damage=damage, immobile=immobile
    )
    return describe_effect(effect)


def _lost_hp(who: str, amount: int, impact: str, cause: str | None = None, **_: object) -> str:
    how = " (critical)" if impact == "critical" else ""
    source = f" from {cause}" if cause else ""
    return f"{who} −{amount} HP{how}{source}"


def _contest_in_short(stat: str, notes: tuple[str, ...], outcome: str, margin: int) -> str:
    """To follow the name of whoever rolled."""
    how = ", ".join([stat.title(), *notes])
    if outcome == "tie":
        return f"loses on a tie ({how})"
    if not margin:
        return f"just wins ({how})"
    return f"{'wins' if outcome == 'win' else 'loses'} by {abs(margin)} ({how})"


STANDS_OUT = {kinds.Fell, kinds.Slain, kinds.Revived}

# The entry says whether an action succeeded, and these say no more than that.
_SAID_ALREADY = (
    kinds.Moved,
    "does_not_get_to_use_it",
    "fumbles_with",
    "still_has",
    "still_lying_there",
    "still_in_room",
)

SHORT: Wordings = {
    **dict.fromkeys(_SAID_ALREADY, ""),
    "contest_result": _contest_in_short,
    kinds.Damaged: _lost_hp,
    kinds.ExtraDamaged: _lost_hp,
    kinds.Recoiled: "{who} −{amount} HP (own blow)",
    kinds.Missed: "{who} misses {target}",
    kinds.Dodged: "{who} unhurt",
    kinds.Healed: lambda who, amount, **_: (
        f"{who} +{amount} HP" if amount else f"{who} regains no HP"
    ),
    kinds.ClungToLife: "{who} clings to life",
    kinds.PowerSpent: "{who} −{amount} PP",
    kinds.PowerRegained: "{who} +{amount} PP",
    kinds.EffectGained: lambda who, effect: f"{who} is under {describe_effect(effect)}",
}

WORDING: Wordings = {
    kinds.Damaged: _damaged,
    kinds.Recoiled: _recoiled,
    kinds.ExtraDamaged: _extra_damaged,
    kinds.Missed: "{who} misses.",
    kinds.Dodged: "{who} is untouched.",
    kinds.Healed: lambda who, amount, hp, max_hp: f"{who} regains {amount} HP{_left(hp, max_hp)}.",
    kinds.ClungToLife: lambda who, hp, max_hp: f"{who} clings to life{_left(hp, max_hp)}.",
    kinds.PowerSpent: "{skill} costs {amount} PP ({pp}/{max_pp}).",
    kinds.PowerRegained: "{who} regains {amount} PP ({pp}/{max_pp}).",
    kinds.Fell: "{who} falls, incapacitated.",
    kinds.Rose: "{who} is standing again.",
    kinds.Slain: _slain,
    kinds.Revived: "{who} is revived.",
    kinds.EffectGained: lambda who, effect: f"{who} is now under {describe_effect(effect)}.",
    kinds.EffectEnded: _effect_ended,
    kinds.Guarded: _guarded,
    kinds.Helped: _helped,
    kinds.Moved: _moved,
    kinds.Gave: "",
    kinds.Dropped: "",
    kinds.Took: _took,
    kinds.UsedUp: "{item} is used up.",
    kinds.Equipped: _equipped,
    kinds.Unequipped: "",
    kinds.TurnedHostile: "{who} turns hostile.",
    kinds.WentAway: "{who} has missed {missed:# round}, and is not awaited until they post.",
    "effect_in_full": _effect,
    "earlier_blows": "earlier blows",
    # Roll to Dodge's rolls
    "dodge_caption": lambda who, helpless: (
        f"{who} cannot dodge" if helpless else f"{who} tries to dodge"
    ),
    "resist_caption": "{who} tries to resist {threat} (RD {rd})",
    "resist_title": lambda outcome: (
        "Unaffected" if outcome == "unaffected" else f"{outcome.title()} Affected"
    ),
    "in_the_way_of": lambda who, source: f"{who} is in the way of {source or 'a hazard'}.",
    "attack_ruling": "{result}: the GM may say what else comes of it.",
    "dodge_ruling": "{result} on the dodge: the GM may say where it lands {who}.",
    "guard_ruling": "{result} on the guard: the GM may say what so firm a stance costs.",
    "table_rulings": lambda result, rolls: (
        f"{result} on {listed(list(dict.fromkeys(rolls)))}: the GM may say what else comes of it."
    ),
    "roll_of": "{who}'s {kind}",
    "one_die_outlook": lambda sides, modifiers: f"d{sides}{modifiers or ''}",
    # Modifiers
    "guard_modifier": "Guard",
    "help_modifier": "{helper}'s help",
    "unseen_source": "something unseen",
    "joint_modifier": "{names:and}",
    "modifier": "{name} {value:+}",
    "modifiers_explained": "{total:+} ({each:list})",
    # Status lines and sheets
    "hit_points": hit_points,
    "power_points": "{pp}/{max_pp} PP",
    "fighting_stats": "Attack {attack}, Spirit {spirit}, Defense {defense}, PP {pp}/{max_pp}",
    "npc_is_in": "in {room}",
    "room_in_peril": "in peril",
    "on_the_ground": lambda items: f"on the ground: {', '.join(tallied(items))}",
    "extra_has_taken": "{damage} damage taken",
}
