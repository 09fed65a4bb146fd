"""Roll to Dodge's side of the round."""

from collections.abc import Iterable
from fractions import Fraction

from rtd_bot.english import tidy
from rtd_bot.model.consequences import (
    Damaged,
    Guarded,
    Healed,
    Helped,
    Missed,
    PowerRegained,
    Recoiled,
)
from rtd_bot.model.events import Modifier
from rtd_bot.model.items import Affliction
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Application
from rtd_bot.model.verbs import STATS
from rtd_bot.rules.abilities.own_attack import own_attack
from rtd_bot.rules.actions.base import HANDLERS
from rtd_bot.rules.actions.wielding import means_of_blow
from rtd_bot.rules.commands.arguments import USUAL_RD
from rtd_bot.rules.plugin import Effort, RuleSet
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.roll_to_dodge import combat, tables
from rtd_bot.rules.roll_to_dodge.commands import threaten
from rtd_bot.rules.roll_to_dodge.settings import RollToDodgeSettings
from rtd_bot.rules.roll_to_dodge.vitals import Vitals, health
from rtd_bot.rules.round.declared_action import DeclaredAction
from rtd_bot.rules.world.modifiers import add_buff, explained, modifiers, stat


class RollToDodge(RuleSet):
    needs = "roll to dodge"
    dice_kinds = ("action", "dodge", "resist")
    fields = ("creature", "appearance", "personality")

    @property
    def _settings(self) -> RollToDodgeSettings:
        return RollToDodgeSettings.of(self.game.settings)

    def enrol(self, who: Character, application: Application) -> None:
        fields = {key: tidy(text) for key, text in application.fields.items() if key != "name"}
        if not (fields or who.fields or application.gear or who.name in self.game.state.characters):
            raise Refused(note("application_needs_a_field"))
        who.fields = who.fields | fields

    def judge(self, act: DeclaredAction) -> None:
        actor = act.actor
        if act.verb == "guard" and not _can_guard(actor):
            act.advice.append(note("lacks_guard_skill", who=actor.name))
        if any(name in STATS for name in act.action.stats):
            act.advice.append(note("no_such_stats_here"))

    def outlook(self, act: DeclaredAction) -> Note | None:
        if act.slot != "standard" or act.shares_roll_with or not HANDLERS[act.verb].dice:
            return None
        added = modifiers(
            self.game, act.actor, _kind_of_roll(act), without=act.idle_weapon, act=act
        )
        return note("one_die_outlook", sides=self.game.settings.die, modifiers=explained(added))

    # Actions

    def attempt(self, act: DeclaredAction) -> Effort:
        result = combat.roll_action(self.game, act)
        success = self._settings.success
        return Effort(result >= success, excellent=result == success + 2)

    def attack(self, act: DeclaredAction) -> None:
        game, actor = self.game, act.actor
        result = combat.roll_action(game, act, "attack")
        victim = act.target.name if act.target else act.extra
        if victim is None:
            return
        power = self._power(act)
        multiplier = tables.multiplier(self._settings.attack_table, result)
        act.succeeded = hits = multiplier > 0
        recoil = tables.multiplier(self._settings.recoil_table, result)

        if hits:
            self._land(act, self._blow(act, power * multiplier))
        elif not recoil:
            game.log.say(Missed(who=actor.name, target=victim))
        if recoil:
            harm = tables.damage(power * recoil, stat(game, actor, "defense"))
            now = combat.lose_hp(game, actor, harm)
            game.log.say(
                Recoiled(who=actor.name, amount=harm, hp=now.hp, max_hp=now.max_hp, landed=hits)
            )
        if result in self._settings.attack_rulings:
            game.log.rule(actor, note("attack_ruling", result=combat.result_name(game, result)))

    def _power(self, act: DeclaredAction) -> int:
        """An ability's own `power`, or else Spirit for a skill or a healing, and Attack for any other blow."""
        if act.ability and act.ability.power:
            return act.ability.power
        name = "attack" if act.strikes and not act.skill else "spirit"
        return stat(self.game, act.actor, name, without=act.idle_weapon)

    def _blow(self, act: DeclaredAction, force: Fraction) -> combat.Blow:
        means = means_of_blow(self.game, act)
        piercing = own_attack(act.actor).piercing or any(each.piercing for each in means)
        inflicts = tuple(each.inflicts for each in means if each.inflicts)
        return combat.Blow(act.actor.name, force, piercing, inflicts)

    def _land(self, act: DeclaredAction, blow: combat.Blow) -> None:
        for target in act.reached:
            combat.land(self.game, target, blow)
        if act.extra:
            combat.land_on_extra(self.game, self.game.room_of(act.actor), act.extra, blow)

    def guard(self, act: DeclaredAction) -> None:
        game, actor = self.game, act.actor
        result = combat.roll_action(game, act, _kind_of_roll(act))
        if not _can_guard(actor):
            return
        bonus = tables.entry(self._settings.guard_table, result)
        add_buff(game, actor, "dodge", Modifier(note("guard_modifier"), bonus))
        game.log.say(Guarded(who=actor.name, bonus=bonus))
        if result in self._settings.guard_rulings:
            game.log.rule(actor, note("guard_ruling", result=combat.result_name(game, result)))

    def help(self, act: DeclaredAction) -> None:
        game, helper = self.game, act.actor.name
        bonus = tables.entry(self._settings.help_table, combat.roll_action(game, act))
        if act.target:
            add_buff(
                game, act.target, "action", Modifier(note("help_modifier", helper=helper), bonus)
            )
            game.log.say(Helped(who=act.target.name, helper=helper, bonus=bonus))

    def use_skill(self, act: DeclaredAction) -> None:
        ability = act.ability
        assert ability is not None
        result = combat.roll_action(self.game, act)
        act.succeeded = result >= self._settings.success
        if act.unclear or not act.succeeded:
            return
        if ability.kind == "mends":
            share = tables.multiplier(self._settings.attack_table, result)
            for who in act.helped:
                self.change_hp(who, tables.rounded(self._power(act) * share))
        if ability.inflicts:
            for who in act.reached:
                combat.resist(self.game, who, ability.inflicts)

    # Threats

    def withstands(self, who: Character, threat: str) -> bool:
        return combat.roll_resistance(self.game, who, threat, USUAL_RD) == "unaffected"

    def threaten(self, characters: list[Character], affliction: Affliction) -> None:
        log = self.game.log

        def strike(who: Character) -> None:
            with log.under(log.entry, secret=log.secret or who.hides(affliction.effect.name)):
                combat.resist(self.game, who, affliction)

        threaten(self.game, characters, strike)

    # Hit points and power points

    def change_hp(self, who: Character, change: int, cause: Name | None = None) -> None:
        if who.state == "slain":
            return
        before, log = Vitals.of(who), self.game.log
        now = combat.lose_hp(self.game, who, -change)
        if change < 0:
            log.tell_of(
                who,
                Damaged(who=who.name, amount=-change, hp=now.hp, max_hp=now.max_hp, cause=cause),
            )
        else:
            gained = Vitals.of(who).hp - before.hp
            log.tell_of(who, Healed(who=who.name, amount=gained, hp=now.hp, max_hp=now.max_hp))

    def restore_pp(self, who: Character, amount: int) -> None:
        before = Vitals.of(who)
        pp = min(before.pp + amount, before.max_pp)
        Vitals.change(who, pp=pp)
        self.game.log.say(
            PowerRegained(who=who.name, amount=pp - before.pp, pp=pp, max_pp=before.max_pp)
        )

    def badly_hurt(self, who: Character) -> bool:
        vitals = Vitals.of(who)
        return vitals.hp * 2 < vitals.max_hp

    def hp_was_set(self, who: Character) -> None:
        if who.state == "slain" and Vitals.of(who).hp > 0:
            who.state = "incapacitated"
        combat.judge_state(self.game, who)

    # What is shown

    def facts(self, who: Character) -> Iterable[Note]:
        vitals = Vitals.of(who)
        yield health(who)
        # Where every skill is paid for with a counter, PP would only be clutter.
        skills = map(self.game.skill, who.skills)
        may_need_pp = any(skill.cost or not skill.counter_costs for skill in skills)
        if who.player is not None and (may_need_pp or vitals.pp != vitals.max_pp):
            yield note("power_points", pp=vitals.pp, max_pp=vitals.max_pp)

    def sheet(self, who: Character) -> Iterable[Note]:
        vitals = Vitals.of(who)
        attack, spirit, defense = (
            stat(self.game, who, name) for name in ("attack", "spirit", "defense")
        )
        yield note(
            "fighting_stats",
            attack=attack,
            spirit=spirit,
            defense=defense,
            pp=vitals.pp,
            max_pp=vitals.max_pp,
        )

    def json(self, who: Character) -> dict[str, object]:
        vitals = Vitals.of(who)
        stats = {name: who.stats[name] for name in ("attack", "spirit", "defense")}
        return {"hp": vitals.hp, "max_hp": vitals.max_hp, "pp": vitals.pp, **stats}


def _can_guard(who: Character) -> bool:
    return "guard" in map(fold, who.skills)


def _kind_of_roll(act: DeclaredAction) -> str:
    """Which modifiers bear on an action."""
    if act.strikes:
        return "attack"
    return "guard" if act.verb == "guard" and _can_guard(act.actor) else "action"
