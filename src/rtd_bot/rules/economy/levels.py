"""XP and levels. XP is a counter, and an NPC's own XP is what it is worth."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from msgspec import Struct, field
from msgspec.structs import replace

from rtd_bot.model.consequences import Fell, Rose, Slain
from rtd_bot.model.events import Happened
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import Note, note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Detail
from rtd_bot.rules.commands.adjustments import Adjustments, adjust_sheet, sheet_limits
from rtd_bot.rules.commands.arguments import NATURAL, POSITIVE, Details, Shape, split_word
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.economy import GROUP, counters
from rtd_bot.rules.economy.counters import XP
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext

HIGHEST_LEVEL = 100

_BEFORE_A_SKILL = ("skill", "learns", "learn", "teach")


class Level(Struct, frozen=True, omit_defaults=True):
    number: int
    xp: int = 0
    """The total that it takes."""
    gains: dict[str, int] = field(default_factory=dict)
    """As `Adjustments.amounts`."""
    skills: tuple[str, ...] = ()


class Ladder(PluginData, frozen=True):
    """Kept on the state."""

    key = "levels"

    levels: tuple[Level, ...] = ()
    """Lowest first."""


class Rank(PluginData, frozen=True):
    """Kept on a character."""

    key = "rank"

    level: int = 1


@command(
    GROUP, "[gm level 2: xp 50, max hp +10, attack +2]", "[gm level 3: xp 120, skill Firebolt]"
)
def level(call: Call) -> None:
    """Make or add to a level: the total `xp` that it takes, what it adds to the numbers of a sheet or to counters,
    and each `skill` that it teaches."""
    game, number = call.game, _number(call)
    call.needs_details()
    by_number = {each.number: each for each in Ladder.of(game.state).levels}
    new = _with_details(game, by_number.get(number, Level(number)), call.command.details)
    if not new.xp:
        raise call.wrong(note("level_needs_xp"))
    by_number[number] = new
    levels = tuple(by_number[each] for each in sorted(by_number))
    for lower, higher in pairwise(levels):
        if lower.xp >= higher.xp:
            raise Refused(note("levels_out_of_order", lower=lower.number, higher=higher.number))

    Ladder.change(game.state, levels=levels)
    # Made now, so that the limit on counters cannot refuse one in the middle of a round.
    for name in (XP, *new.gains):
        if name not in sheet_limits(game) and not counters.find(game, name):
            counters.define(game, replace(counters.find_or_draft(game, name), hidden=False))


def _number(call: Call) -> int:
    words = call.subject()
    if words not in map(str, range(2, HIGHEST_LEVEL + 1)):
        raise call.wrong(note("level_needs_a_number", most=HIGHEST_LEVEL))
    return int(words)


def _with_details(game: RoundContext, old: Level, details: Iterable[Detail]) -> Level:
    thresholds, gains, skills = [], [], list(old.skills)
    for detail in details:
        first, rest = split_word(detail.text)
        if fold(detail.words) == fold(XP):
            thresholds.append(detail)
        elif first in _BEFORE_A_SKILL and rest:
            skills.append(game.skill(proper_name(rest)).name)
        elif fold(detail.text) in (*game.state.skills, "guard"):
            skills.append(game.skill(detail.text).name)
        elif detail.numbers:
            gains.append(detail)
        else:
            raise Refused(note("level_detail_unknown", given=detail.text))
    return replace(
        old,
        xp=Details(thresholds, {"xp": POSITIVE}).numbers.get("xp", old.xp),
        gains=old.gains | Adjustments(game, gains).amounts,
        skills=tuple(dict.fromkeys(skills)),
    )


def _is_a_fall_or_rise(event: object) -> bool:
    return isinstance(event, Happened) and isinstance(event.text, Fell | Rose | Slain)


class Levels(RulePlugin):
    needs = ""

    def __init__(self, game: RoundContext) -> None:
        super().__init__(game)
        self._earned: Counter[tuple[str, str]] = Counter()
        """By room and entry, so that one blow that fells several is told as one gain."""

    def character_details(self) -> Shape:
        return {"xp": NATURAL}

    def set_character(self, who: Character, said: Details) -> None:
        if "xp" in said.numbers:
            counters.put(self.game, who, counters.find_or_draft(self.game, XP), said.numbers["xp"])

    def fell(self, who: Character) -> None:
        """An NPC's XP is given out once, however often it gets up again."""
        game = self.game
        kind = counters.find(game, XP)
        if kind is None or who.player is not None or not (worth := counters.balance(who, kind)):
            return
        counters.put(game, who, kind, 0)
        self._earned[who.room, game.log.entry] += worth
        game.later(partial(self._share_out, who.room, kind))

    def _share_out(self, room: str, kind: counters.CounterKind) -> None:
        game, worth = self.game, self._earned.pop((room, self.game.log.entry), 0)
        winners = [who for who in game.players() if who.room == room] if worth else []
        for who in winners:
            counters.add(game, who, kind, worth)
        if winners:
            text = note("xp_gained", names=[who.name for who in winners], amount=worth)
            game.log.say(text, secret=kind.hidden)

    def end_phase(self) -> None:
        game = self.game
        levels, kind = Ladder.of(game.state).levels, counters.find(game, XP)
        if not levels or kind is None:
            return
        players = game.players()
        for step in levels:
            below = [who for who in players if Rank.of(who).level < step.number]
            if risers := [who for who in below if counters.balance(who, kind) >= step.xp]:
                game.log.say(self._news(risers, step))
                for who in risers:
                    self._promote(who, step)

    def _news(self, risers: list[Character], reached: Level) -> Note:
        hidden = counters.hidden_names(self.game)
        gains = [
            note("level_gain", number=name, amount=amount)
            for name, amount in reached.gains.items()
            if name not in hidden
        ]
        names = [who.name for who in risers]
        return note(
            "reaches_level", names=names, level=reached.number, gains=[*gains, *reached.skills]
        )

    def _promote(self, who: Character, reached: Level) -> None:
        Rank.change(who, level=reached.number)
        known = set(map(fold, who.skills))
        who.skills += tuple(name for name in reached.skills if fold(name) not in known)

        events = self.game.log.entries
        told = len(events)
        adjust_sheet(self.game, who, reached.gains)
        # The news of the level has listed each gain already.
        events[told:] = filter(_is_a_fall_or_rise, events[told:])

    def facts(self, who: Character) -> Iterable[Note]:
        if who.player is not None and Ladder.of(self.game.state).levels:
            yield note("status_level", level=Rank.of(who).level)

    def sheet(self, who: Character) -> Iterable[Note]:
        levels = Ladder.of(self.game.state).levels
        ahead = [step for step in levels if step.number > Rank.of(who).level]
        if who.player is not None and ahead:
            yield note("sheet_next_level", level=ahead[0].number, xp=ahead[0].xp)
