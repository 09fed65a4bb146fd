"""Named counters, such as Gold or Mana: what each is, and how much of it a character or a room has."""

import unicodedata
from collections.abc import Iterable
from functools import partial

from msgspec import Struct, field

from rtd_bot.model.name_matching import fold, singulars, words_of
from rtd_bot.model.notes import Name, Note, note
from rtd_bot.model.plugin_data import PluginData
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.commands.arguments import NATURAL, Details, Shape
from rtd_bot.rules.plugin import RulePlugin
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext

MOST_COUNTERS = 30
HIGHEST = 999_999_999
"""The most that a counter with no `max` holds."""
XP = "XP"

_CURRENCIES = frozenset(
    {"gold", "silver", "copper", "coin", "credit", "dollar", "gp", "money", "cash"}
)
_SHEET_WORDS = frozenset({"actions", "x", "in", "level", "hostile", "friendly", "neutral"})


class CounterKind(Struct, frozen=True, omit_defaults=True):
    name: str
    money: bool = False
    start: int = 0
    max: int = HIGHEST
    resets: bool = False
    """A rest brings it back to its start."""
    hidden: bool = False
    """Only the GM is told of it."""


class CounterKinds(PluginData, frozen=True):
    """Kept on the state."""

    key = "counter kinds"

    by_key: dict[str, CounterKind] = field(default_factory=dict)
    """By folded name."""


class Balances(PluginData, frozen=True):
    """Kept on a character, or for money on a room."""

    key = "balances"

    by_name: dict[str, int] = field(default_factory=dict)


def kinds(game: RoundContext) -> Iterable[CounterKind]:
    return CounterKinds.of(game.state).by_key.values()


def currencies(game: RoundContext) -> list[CounterKind]:
    return [kind for kind in kinds(game) if kind.money]


def hidden_names(game: RoundContext) -> list[str]:
    return [kind.name for kind in kinds(game) if kind.hidden]


def find(game: RoundContext, phrase: str) -> CounterKind | None:
    """The counter of that name, in the singular or the plural."""
    if exact := CounterKinds.of(game.state).by_key.get(fold(phrase)):
        return exact
    forms = set(singulars(fold(phrase)))
    return next((kind for kind in kinds(game) if forms & set(singulars(fold(kind.name)))), None)


def find_or_draft(game: RoundContext, phrase: str) -> CounterKind:
    """The counter of that name, or else what it would be on first use. This changes nothing, and may refuse."""
    if known := find(game, phrase):
        return known
    name = XP if fold(phrase) == fold(XP) else proper_name(phrase)
    if not (words_of(name) and all(map(_fits_in_a_name, name))):
        raise Refused(note("counter_name_needs_letters", name=name))
    if name != XP and _is_on_every_sheet(game, fold(name)):
        raise Refused(note("counter_name_reserved", name=name))
    check_room_for(game, [name])
    is_money = is_a_word_for_money(words_of(name)[-1])
    return CounterKind(
        name.title() if name.islower() else name,
        money=is_money,
        hidden=game.log.secret and not is_money and name != XP,
    )


def check_room_for(game: RoundContext, names: Iterable[str]) -> None:
    """Raise Refused if the game would have too many counters with these. XP is not counted."""
    keys = {*CounterKinds.of(game.state).by_key, *map(fold, names)}
    if len(keys - {fold(XP)}) > MOST_COUNTERS:
        raise Refused(note("too_many_counters", most=MOST_COUNTERS))


def is_a_word_for_money(word: str) -> bool:
    return not _CURRENCIES.isdisjoint(singulars(fold(word)))


def _fits_in_a_name(character: str) -> bool:
    """Digits and signs would be read as part of an amount."""
    return character in " '" or unicodedata.category(character)[0] in "LM"


def _is_on_every_sheet(game: RoundContext, key: str) -> bool:
    return key in _SHEET_WORDS or any(key in each.character_details() for each in game.plugins)


def balance(holder: Character | Room, kind: CounterKind) -> int:
    """An NPC can pay for its skills as anyone can, but has only the money and XP that it was given."""
    starts_empty = isinstance(holder, Room) or kind.money or kind.name == XP
    return Balances.of(holder).by_name.get(kind.name, 0 if starts_empty else kind.start)


def space(holder: Character | Room, kind: CounterKind) -> int:
    """How much more the holder can take."""
    return (HIGHEST if isinstance(holder, Room) else kind.max) - balance(holder, kind)


def put(game: RoundContext, holder: Character | Room, kind: CounterKind, value: int) -> None:
    """Set a balance within its limits, in silence. A counter that is only drafted is made."""
    if fold(kind.name) not in CounterKinds.of(game.state).by_key:
        define(game, kind)
    most = value if isinstance(holder, Room) else kind.max
    balances = Balances.of(holder).by_name | {kind.name: max(0, min(value, most))}
    Balances.change(holder, by_name=balances)


def add(game: RoundContext, holder: Character | Room, kind: CounterKind, amount: int) -> None:
    put(game, holder, kind, balance(holder, kind) + amount)


def change(game: RoundContext, who: Character, kind: CounterKind, amount: int) -> None:
    """Add to a counter or take from it, as far as its limits allow, and say so."""
    before = balance(who, kind)
    add(game, who, kind, amount)
    now = balance(who, kind)
    text = note(
        "counter_changes",
        who=who.name,
        change=now - before,
        asked=amount,
        counter=kind.name,
        now=now,
    )
    game.log.say(text, secret=kind.hidden or who.secret)


def drop_money(game: RoundContext, who: Character) -> None:
    """A fallen character's money lies in the room, with all else that they carried."""
    for kind in currencies(game):
        if amount := balance(who, kind):
            put(game, who, kind, 0)
            add(game, game.room_of(who), kind, amount)
            text = note("money_falls", who=who.name, amount=amount, counter=kind.name)
            game.later(partial(game.log.tell_of, who, text))


def check_affords(who: Character, kind: CounterKind, cost: int, what: Name) -> None:
    if cost <= balance(who, kind):
        return
    if kind.hidden:
        raise Refused(note("cannot_pay_hidden_cost", who=who.name, what=what))
    has = balance(who, kind)
    raise Refused(
        note("cannot_afford", what=what, cost=cost, counter=kind.name, who=who.name, has=has)
    )


def check_has_space(holder: Character | Room, kind: CounterKind, amount: int) -> None:
    if amount > space(holder, kind):
        left = space(holder, kind)
        raise Refused(note("no_space_for_money", who=holder.name, left=left, counter=kind.name))


def define(game: RoundContext, kind: CounterKind) -> None:
    """Make or replace a counter. Those who have had none of it get its start."""
    CounterKinds.change(
        game.state, by_key=CounterKinds.of(game.state).by_key | {fold(kind.name): kind}
    )
    for who in (*game.characters, *game.state.applicants.values()):
        if kind.name in Balances.of(who).by_name:
            put(game, who, kind, balance(who, kind))
        else:
            _give_start(game, who, kind)


def _give_start(game: RoundContext, who: Character, kind: CounterKind) -> None:
    if kind.start and who.player is not None:
        put(game, who, kind, kind.start)


class Counters(RulePlugin):
    needs = ""

    def created(self, who: Character) -> None:
        for kind in kinds(self.game):
            _give_start(self.game, who, kind)

    def character_details(self) -> Shape:
        return dict.fromkeys(CounterKinds.of(self.game.state).by_key, NATURAL)

    def sheet_numbers(self, who: Character) -> dict[str, int]:
        return {fold(kind.name): balance(who, kind) for kind in kinds(self.game)}

    def set_character(self, who: Character, said: Details) -> None:
        for key, kind in CounterKinds.of(self.game.state).by_key.items():
            if key in said.numbers:
                put(self.game, who, kind, said.numbers[key])

    def slain(self, who: Character) -> None:
        drop_money(self.game, who)

    def facts(self, who: Character) -> Iterable[Note]:
        if who.player is None:
            return
        for kind in kinds(self.game):
            if not kind.hidden and (kind.money or kind.max < HIGHEST or balance(who, kind)):
                yield _balance_note(who, kind)

    def room_facts(self, room: Room) -> Iterable[Note]:
        for kind in currencies(self.game):
            if amount := balance(room, kind):
                yield note("money_on_the_ground", amount=amount, counter=kind.name)

    def gm_sheet(self, who: Character) -> Iterable[Note]:
        unlisted = [kind for kind in kinds(self.game) if kind.hidden or who.player is None]
        if held := [_balance_note(who, kind) for kind in unlisted if balance(who, kind)]:
            yield note("sheet_counters", counters=held)

    def json(self, who: Character) -> dict[str, object]:
        return {"counters": {kind.name: balance(who, kind) for kind in kinds(self.game)}}


def _balance_note(who: Character, kind: CounterKind) -> Note:
    most = kind.max if kind.max < HIGHEST else None
    return note("counter_level", counter=kind.name, value=balance(who, kind), most=most)
