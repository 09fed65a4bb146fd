"""Turns a bracket into the commands that it stands for, or refuses all of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from rtd_bot.model.name_matching import How, fold, match, without_article
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST_DICE
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Bracket, Change, Command, Detail
from rtd_bot.rules.bookkeeping.effect_details import (
    CONDITIONS,
    effect_details,
    is_condition,
    without_duration,
)
from rtd_bot.rules.bookkeeping.names import item_named, number_named, people_named, split_people
from rtd_bot.rules.commands.adjustments import Adjustments
from rtd_bot.rules.commands.arguments import Number, read_effect, within
from rtd_bot.rules.refusal import Refused, did_you_mean
from rtd_bot.rules.round.applications import proper_name
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.effects import ailments

_RECIPIENT = re.compile(r"(?P<thing>.+) (?P<word>for|to|from|on) (?P<name>.+?)(?: each)?")
_TIMES = re.compile(r"^[x×] ")
_COPIES = re.compile(r"(?i) [x×] ?[0-9]+$")
_NEW_COUNTER = re.compile(r"[^\W\d_]{2,}(?:['’]s)?(?: [^\W\d_]{2,})?")
_NAMES_NO_COUNTER = frozenset(
    {
        *("at", "each", "for", "from", "if", "in", "is", "it", "of", "on", "or", "per", "to"),
        *("bonus", "penalty", "modifier", "roll", "rolled", "damage", "more", "degrees", "left"),
        *("turn", "turns", "round", "rounds", "gmt", "utc"),
    }
)
_NAMES_NO_EFFECT = ("about", "maybe", "no", "ok", "roughly", "say", "wait", "well", "yes")
_COINS = re.compile(r"(?i)^(gold|silver|copper) (?:coins?|pieces?)$")
_LONGEST_EFFECT, _LONGEST_ITEM = 3, 7
"""In words. More is a remark."""


class NoName(Refused):
    """A change that says nothing of whose it is, where nobody is narrated."""


@dataclass
class _DescribedEffect:
    name: str
    people: Sequence[Character]
    details: list[Detail] = field(default_factory=list)


def commands_for(
    game: RoundContext, bracket: Bracket, narrated: Sequence[Character]
) -> list[Command]:
    """Each has one subject. `narrated` are those whom a change with no name is for."""
    if not bracket.changes:
        raise Refused(note("bracket_unreadable"))
    return _Translation(game, bracket.changes, narrated).commands()


class _Translation:
    def __init__(
        self, game: RoundContext, changes: Sequence[Change], narrated: Sequence[Character]
    ) -> None:
        self._game, self._changes, self._narrated = game, changes, narrated
        self._people = narrated
        """Whom the next change is for. A name before one change holds for those after it."""
        self._listed: list[Character] = []
        """Names that wait for their change, as the first does in `Todd, Ardella: -3 hp`."""
        self._commands: list[Command] = []
        self._lifted: Counter[tuple[str, str]] = Counter()
        """By room and item, how many copies the bracket takes from a floor."""
        self._effects: list[_DescribedEffect] = []
        self._early_details: list[Detail] = []
        """Those that stand before their effect's name."""
        self._describes_an_effect = any(map(effect_details, changes)) or any(
            without_duration(change.before)[1] for change in changes if not change.mark
        )

    def commands(self) -> list[Command]:
        for change in self._changes:
            self._read(self._without_label(change))
        if self._listed:
            raise Refused(note("bracket_part_unread", part=self._listed[0].name))
        if self._early_details:
            raise Refused(note("bracket_effect_needs_a_name"))
        for effect in self._effects:
            self._add_effect(effect)
        return self._commands

    def _read(self, change: Change) -> None:
        details = effect_details(change, with_stats=self._describes_an_effect)
        if details and self._effects:
            self._effects[-1].details += details
        elif details:
            self._early_details += details
        elif not change.mark:
            self._read_words(change)
        elif change.amount is not None:
            self._read_amount(change)
        else:
            self._name_people(change.before)
            people, name = self._recipients(change.after)
            if change.mark == "->":
                self._move(people, name)
            elif change.mark == "+":
                self._gain(change, people, name)
            else:
                self._lose(change, people, name)

    # Whose change it is

    def _without_label(self, change: Change) -> Change:
        """What stands before a colon is a name, or else the `HP` of `HP: -3`, or an effect."""
        label = change.label
        if not label:
            return change
        if change.amount is not None and not (change.before or change.after):
            return replace(change, before=label)
        if is_condition(label) and not people_named(self._game, label):
            self._begin_effect(label, self._people)
        else:
            self._name_people(label)
        return change

    def _name_people(self, words: str) -> None:
        if not words:
            return
        people = self._narrated if fold(words) == "you" else people_named(self._game, words)
        if not people:
            raise self._nobody(words)
        self._people, self._listed = [*self._listed, *people], []

    def _nobody(self, words: str) -> Refused:
        public = (who.name for who in self._game.characters if not who.secret)
        hint = did_you_mean(words, public, is_name=True)
        return Refused(note("bracket_names_nobody", words=words, hint=hint))

    def _recipients(self, words: str) -> tuple[Sequence[Character], str]:
        """Whom `hp for Todd` is for, and the words without that. `Key to the Crypt` is all one name."""
        found = _RECIPIENT.fullmatch(words)
        if not found or self._game.names.room_exactly(without_article(found["name"])):
            return self._people, words
        people = people_named(self._game, found["name"])
        names_a_source = found["word"] == "from" and self._people
        if people and not names_a_source:
            return people, found["thing"]
        if found["word"] == "for" and found["name"][0].isupper():
            raise self._nobody(found["name"])
        if people:
            raise Refused(note("bracket_part_unread", part=words))
        return self._people, words

    def _add(self, verb: str, people: Sequence[Character], *details: Detail) -> None:
        if not people:
            raise NoName(note("bracket_needs_a_name"))
        for name in dict.fromkeys(who.name for who in people):
            command = Command.of(verb, [name], [detail.text for detail in details])
            self._commands.append(replace(command, details=details))

    # Numbers

    def _read_amount(self, change: Change) -> None:
        """`-4 hp`, `HP -4`, `Todd -4 hp` or `Todd HP -4`."""
        game = self._game
        if change.after and not _RECIPIENT.fullmatch(f"… {change.after}"):
            self._name_people(change.before)
            words = _TIMES.sub("", change.after)
        else:
            words = f"{self._without_people(change.before)} {change.after}".strip()
        people, words = self._recipients(words)
        amount = within(change.number)
        if fold(words) in ("damage", "dmg") and amount < 0:
            words = "hp"

        name = number_named(game, words)
        if name is None and (item := item_named(game, words)):
            copies = within(abs(amount), Number(1, MOST_DICE), "x")
            text = f"{item} x{copies}" if copies > 1 else item
            if amount > 0:
                self._lift_from_floor(people, item, copies)
            self._add("give" if amount > 0 else "take", people, Detail(text))
            return
        words = _COINS.sub(r"\1", words)
        if name is None and not _could_be_a_new_counter(change, words):
            raise Refused(note("bracket_part_unread", part=change.text))
        detail = Detail(f"{name or words} {amount:+}", fold(name or words), (amount,))
        Adjustments(game, [detail])  # Refuses a slip for a name, and the other rule set's numbers.
        if name is None and amount <= 0 and not self._makes_counter(words):
            raise Refused(note("bracket_counter_unknown", words=words))
        self._add("adjust", people, detail)

    def _without_people(self, words: str) -> str:
        """Take in the name with which the words begin, unless all of them name something that is counted."""
        if number_named(self._game, words) or item_named(self._game, words):
            return words
        people, rest = split_people(self._game, words)
        if people and (rest or self._game.names.exactly(words)):
            self._people, self._listed = [*self._listed, *people], []
            return rest
        name, _, last_word = words.rpartition(" ")
        if name and number_named(self._game, last_word):
            raise self._nobody(name)
        return words

    def _makes_counter(self, words: str) -> bool:
        adjusted = (each.details[0].words for each in self._commands if each.verb == "adjust")
        return fold(words) in adjusted

    # Items and rooms

    def _gain(self, change: Change, people: Sequence[Character], words: str) -> None:
        name, duration = without_duration(words)
        is_an_effect = is_condition(name) and not item_named(self._game, name)
        if is_an_effect or duration or self._is_described_next(change):
            self._begin_effect(name, people, duration)
        else:
            name = self._item_name(change, words)
            bare = _COPIES.sub("", name)
            copies = "".join(filter(str.isdecimal, name[len(bare) :]))[:7]
            self._lift_from_floor(people, bare, int(copies or 1))
            self._add("give", people, Detail(name.title() if _is_plain(name) else name))

    def _lift_from_floor(self, people: Sequence[Character], name: str, copies: int) -> None:
        """What someone gains comes from their room's floor, as far as it lies there."""
        for who in people:
            room = self._game.state.rooms.get(who.room)
            if room is None or self._game.names.exactly(room.name):
                continue  # A `take` would be from the character of that name.
            lying = [item for item in room.items if fold(item) == fold(name)]
            lifted = min(copies, len(lying) - self._lifted[room.name, fold(name)])
            if lifted > 0:
                self._lifted[room.name, fold(name)] += lifted
                text = f"{lying[0]} x{lifted}" if lifted > 1 else lying[0]
                command = Command.of("take", [room.name], [text])
                self._commands.append(replace(command, details=(Detail(text),)))

    def _is_described_next(self, change: Change) -> bool:
        following = self._changes[self._changes.index(change) + 1 :]
        return bool(
            following and effect_details(following[0], with_stats=self._describes_an_effect)
        )

    def _lose(self, change: Change, people: Sequence[Character], words: str) -> None:
        game, name = self._game, self._item_name(change, words)
        bare = _COPIES.sub("", name)
        if not people:
            raise NoName(note("bracket_needs_a_name"))
        for who in people:
            as_item, as_ailment = match(bare, who.items).how, match(bare, ailments(game, who)).how
            if as_item == as_ailment == How.NONE and not self._may_yet_come_by(bare):
                raise Refused(note("has_no_such", who=who.name, phrase=bare))
            is_ailment = as_ailment < as_item or (as_item == How.NONE and is_condition(bare))
            self._add("cure" if is_ailment else "take", [who], Detail(name))

    def _may_yet_come_by(self, name: str) -> bool:
        """In a preview the dice have yet to say who will have what."""
        return self._game.previewing and bool(is_condition(name) or item_named(self._game, name))

    def _item_name(self, change: Change, words: str) -> str:
        """`+three hp` and `+Gold` lack their numbers, and are no items."""
        game, name = self._game, without_article(words)
        if len(name.split()) > _LONGEST_ITEM:
            raise Refused(note("bracket_part_unread", part=change.text))
        last_word = name.split()[-1]
        is_counted = number_named(game, name) or number_named(game, last_word) in ("hp", "pp")
        if is_counted and not item_named(game, name):
            raise Refused(note("bracket_needs_a_number", part=change.text))
        return proper_name(name)

    def _move(self, people: Sequence[Character], words: str) -> None:
        rooms = self._game.state.rooms
        if match(words, rooms).names:
            self._add("move", people, Detail(self._game.names.room(words).name))
            return
        name = proper_name(without_article(words) if words[0].islower() else words)
        if not name[0].isalpha() or len(name.split()) > _LONGEST_ITEM:
            raise Refused(note("bracket_part_unread", part=words))
        name = name.title() if _is_plain(name) else name
        self._add("move", people, Detail(name), Detail("new", "new"))

    # Effects

    def _read_words(self, change: Change) -> None:
        """Words with no sign are a name in a list of names, or an effect."""
        game = self._game
        if people := people_named(game, change.before):
            self._listed += people
            return
        name, duration = without_duration(change.before)
        people, rest = split_people(game, name)
        if people and rest:
            self._people, self._listed = [*self._listed, *people], []
            name = re.sub(r"^(?:is|are) (?:now )?", "", rest)
        is_a_remark = fold(name) in _NAMES_NO_EFFECT or re.search(r"[0-9]", name)
        is_a_name = 0 < len(name.split()) <= _LONGEST_EFFECT and not is_a_remark
        is_described = len(self._changes) > 1 and (duration or self._is_described_next(change))
        if not (is_a_name and (is_condition(name) or is_described or self._early_details)):
            raise Refused(note("bracket_part_unread", part=change.text))
        stands_alone = len(self._changes) == 1 and not duration
        if stands_alone and not (change.label and fold(name) in CONDITIONS):
            raise Refused(note("bracket_part_unread", part=change.text))
        self._begin_effect(name, self._people, duration)

    def _begin_effect(
        self, name: str, people: Sequence[Character], details: Sequence[Detail] = ()
    ) -> None:
        self._effects.append(_DescribedEffect(name, people, [*self._early_details, *details]))
        self._early_details = []

    def _add_effect(self, effect: _DescribedEffect) -> None:
        name = effect.name[:1].upper() + effect.name[1:]
        read_effect(self._game, name, effect.details)  # Refuses a number past its limits.
        self._add("effect", effect.people, Detail(name), *effect.details)


def _could_be_a_new_counter(change: Change, words: str) -> bool:
    """`Shells +5` could, but not `COVID-19` or `+1 for effort`."""
    is_joined_to_sign = re.search(r"\w[-+−–—]", change.text) and not change.after
    is_a_remark = not _NAMES_NO_COUNTER.isdisjoint(fold(words).split())
    return bool(_NEW_COUNTER.fullmatch(words)) and not (is_joined_to_sign or is_a_remark)


def _is_plain(name: str) -> bool:
    """Whether it is in lower case, and `title` would not spoil it as it does "Todd'S" or "X2"."""
    return name.islower() and name.replace(" ", "").isalpha()
