"""Rolls, blows, resistance and hit points."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.model.consequences import (
    Damaged,
    Dodged,
    EffectGained,
    ExtraDamaged,
    Fell,
    Impact,
    Rose,
)
from rtd_bot.model.die_names import HAZARD
from rtd_bot.model.events import Modifier, Rolled, Ruling
from rtd_bot.model.items import Affliction
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.roll_to_dodge import tables
from rtd_bot.rules.roll_to_dodge.settings import RollToDodgeSettings
from rtd_bot.rules.roll_to_dodge.vitals import ShownHp, Vitals, shown_hp
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world import extras
from rtd_bot.rules.world.effects import add_effect, immobile, slay
from rtd_bot.rules.world.modifiers import modifiers, stat, total


class Blow(NamedTuple):
    attacker: str | None
    """None for a hazard."""
    force: Fraction
    piercing: bool = False
    inflicts: tuple[Affliction, ...] = ()


def result_name(game: RoundContext, result: int) -> str:
    return tables.entry(RollToDodgeSettings.of(game.settings).names, result)


def _roll(
    game: RoundContext, who: str, kind: str, added: tuple[Modifier, ...], against: str = ""
) -> tuple[Rolled, int]:
    """One die as an event, which is not logged yet, and its result on the table."""
    dice = game.dice.roll(who, kind, game.settings.die, against=against)
    roll_total, result = tables.read(game.settings, dice[0].value, total(added))
    name = result_name(game, result)
    rolled = Rolled(
        actor=who,
        kind=kind,
        dice=dice,
        base=dice[0].value,
        modifiers=added,
        total=roll_total,
        outcome=name.lower(),
        title=name,
    )
    return rolled, result


def roll_action(game: RoundContext, act: DeclaredAction, roll: str = "action") -> int:
    """Roll for an action, and return its result. `roll` says which modifiers bear on it."""
    added = modifiers(game, act.actor, roll, without=act.idle_weapon, act=act)
    rolled, result = _roll(game, act.actor.name, "action", added)
    game.log.add(rolled)
    _, unmodified = tables.read(game.settings, rolled.base, 0)
    for plugin in game.plugins:
        plugin.attempted(act, succeeded=result >= RollToDodgeSettings.of(game.settings).success)
        if unmodified == 1:
            plugin.fumbled(act)
        if result == 1:
            plugin.slipped(act)
    return result


def land(game: RoundContext, target: Character, blow: Blow) -> None:
    """The target dodges as best it can, and takes what is left."""
    helpless = immobile(target) or target.state != "standing"
    result = _roll_dodge(
        game, target.name, modifiers(game, target, "dodge"), blow, helpless=helpless
    )
    if share := tables.dodge_share(game.settings, result, helpless=helpless):
        defense = 0 if blow.piercing else stat(game, target, "defense")
        harm = tables.damage(blow.force, defense, share)
        now = lose_hp(game, target, harm)
        impact = _impact(share)
        game.log.say(
            Damaged(
                who=target.name,
                amount=harm,
                hp=now.hp,
                max_hp=now.max_hp,
                impact=impact,
                attacker=blow.attacker,
            )
        )
        for affliction in blow.inflicts:
            resist(game, target, affliction)
    else:
        game.log.say(Dodged(who=target.name, attacker=blow.attacker))
    if not helpless and (ruling := _dodge_ruling(game, target.name, result)):
        game.log.rule(target, ruling)


def land_on_extra(game: RoundContext, room: Room, name: str, blow: Blow) -> None:
    """A creature with no sheet dodges with a bare die, has no Defense, and takes no effects."""
    result = _roll_dodge(game, name, (), blow, helpless=False)
    if share := tables.dodge_share(game.settings, result, helpless=False):
        harm = tables.damage(blow.force, 0, share)
        so_far = extras.book_attack(game, room, name, harm).damage
        game.log.say(
            ExtraDamaged(
                who=name, amount=harm, total=so_far, impact=_impact(share), attacker=blow.attacker
            )
        )
    else:
        game.log.say(Dodged(who=name, attacker=blow.attacker))
    if ruling := _dodge_ruling(game, name, result):
        game.log.add(Ruling(actor=name, text=ruling))


def _roll_dodge(
    game: RoundContext, who: str, added: tuple[Modifier, ...], blow: Blow, *, helpless: bool
) -> int:
    rolled, result = _roll(game, who, "dodge", added, against=blow.attacker or HAZARD)
    game.log.add(replace(rolled, caption=note("dodge_caption", who=who, helpless=helpless)))
    return result


def _dodge_ruling(game: RoundContext, who: str, result: int) -> Note | None:
    if result not in RollToDodgeSettings.of(game.settings).dodge_rulings:
        return None
    return note("dodge_ruling", result=result_name(game, result), who=who)


def _impact(share: Fraction) -> Impact:
    if share == 1:
        return "plain"
    return "critical" if share > 1 else "glancing"


def roll_resistance(game: RoundContext, who: Character, threat: str, rd: int) -> str:
    """`threat` goes into the die's label, and so into the caption that a reader checks the die by."""
    rolled, result = _roll(game, who.name, "resist", modifiers(game, who, "resist"), against=threat)
    outcome = tables.resistance(game.settings, result, rd)
    caption = note("resist_caption", who=who.name, threat=threat, rd=rd)
    game.log.add(
        replace(
            rolled, outcome=outcome, title=note("resist_title", outcome=outcome), caption=caption
        )
    )
    return outcome


def resist(game: RoundContext, who: Character, affliction: Affliction) -> None:
    effect = affliction.effect
    outcome = roll_resistance(game, who, effect.name, affliction.rd)
    if outcome == "unaffected":
        return
    if effect.rounds and outcome == "partly":
        effect = replace(effect, rounds=(effect.rounds + 1) // 2)
    elif effect.rounds and outcome == "badly":
        effect = replace(effect, rounds=effect.rounds * 2)

    def take_hold() -> None:
        if who.state != "slain":
            add_effect(game, who, effect)
            game.log.say(EffectGained(who=who.name, effect=effect))

    game.later(take_hold)


def lose_hp(game: RoundContext, who: Character, amount: int) -> ShownHp:
    """Take HP off, or give a negative amount back, and return what is seen to be left.

    Who is down is judged as the phase ends.
    """
    before = Vitals.of(who)
    Vitals.change(who, hp=min(before.hp - amount, before.max_hp))
    if amount > 0:
        for plugin in game.plugins:
            plugin.damaged(who, amount)
    if _state_by_hp(Vitals.of(who)) != _state_by_hp(before):
        game.deciding_blows[who.name] = (game.log.entry, game.log.secret)
    game.later(lambda: _judge_under_the_deciding_blow(game, who))
    return shown_hp(who)


def _judge_under_the_deciding_blow(game: RoundContext, who: Character) -> None:
    """A fall is told in the entry of whoever brought it about, who may not be the first to have struck."""
    entry, secret = game.deciding_blows.pop(who.name, (game.log.entry, game.log.secret))
    with game.log.under(entry, secret=secret):
        judge_state(game, who)


def _state_by_hp(vitals: Vitals) -> str:
    """At 0 HP a character falls, and a quarter of its maximum below that it is slain."""
    if vitals.hp * 4 <= -vitals.max_hp:
        return "slain"
    return "incapacitated" if vitals.hp <= 0 else "standing"


def judge_state(game: RoundContext, who: Character) -> None:
    due = _state_by_hp(Vitals.of(who))
    if who.state in ("slain", due):
        return
    if due == "slain":
        slay(game, who)
    elif due == "incapacitated":
        game.set_state(who, "incapacitated")
        game.log.tell_fate(who, Fell(who=who.name))
    else:
        game.set_state(who, "standing")
        game.log.tell_fate(who, Rose(who=who.name))
