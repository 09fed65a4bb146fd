"""Commands about NPCs and the numbers on a sheet."""

from collections.abc import Iterable
from itertools import count, islice, takewhile

from msgspec.structs import replace

from rtd_bot.english import tidy
from rtd_bot.model.consequences import Revived
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.settings import MOST, MOST_DICE, SUBSYSTEMS
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Detail
from rtd_bot.rules.abilities.details import split_ability
from rtd_bot.rules.commands.adjustments import ACTIONS, Adjustments, adds
from rtd_bot.rules.commands.arguments import (
    FLAG,
    TEXT,
    Details,
    Number,
    Shape,
    split_word,
)
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.commands.item_lists import looks_like_several
from rtd_bot.rules.commands.subjects import room_meant
from rtd_bot.rules.economy import counters
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import check_free, new_character, proper_name
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.renaming import rename_in_place
from rtd_bot.rules.round.sheet_changes import changes_explained
from rtd_bot.rules.world.effects import slay
from rtd_bot.rules.world.extras import extra_called, forget_extra, take_over_extras
from rtd_bot.rules.world.secrets import note_secrecy

_WORDS = ("creature", "appearance", "personality")
_STANCES = ("hostile", "friendly", "neutral")
_SHEET: Shape = {
    "actions": ACTIONS,
    **dict.fromkeys(_STANCES, FLAG),
    **dict.fromkeys(("in", *_WORDS), TEXT),
}


def _sheet_shape(game: RoundContext) -> Shape:
    shape: dict[str, Number | str] = {}
    for plugin in game.all_plugins:
        shape |= plugin.character_details()
    return {**shape, **_SHEET}


class SheetChanges:
    """The details that `set`, `npc` and `add` share. Making one checks them, and `apply` cannot fail."""

    def __init__(self, call: Call, details: Iterable[Detail], more: Shape | None = None) -> None:
        game = call.game
        shape = {**_sheet_shape(game), **(more or {})}
        switched_off = [plugin for plugin in game.all_plugins if plugin not in game.plugins]
        unused = [key for plugin in switched_off for key in plugin.character_details()]
        unused += map(fold, counters.hidden_names(game))
        own, ability = split_ability(call, details, shape)
        self.call = call
        self.given = Details(own, shape, unused)
        self.given.ability = ability
        for plugin in game.all_plugins:
            plugin.check_character(self.given)
        self.room = game.names.room(self.given.texts["in"]) if "in" in self.given.texts else None
        # A sub-system may yet be switched on, but the other rule set's numbers are most likely a mistake.
        other_rules = [plugin for plugin in switched_off if plugin.needs not in SUBSYSTEMS]
        their_keys = [key for plugin in other_rules for key in plugin.character_details()]
        self._useless = [key for key in their_keys if key in self.given.numbers]

    def apply(self, characters: list[Character]) -> None:
        game, given = self.call.game, self.given
        for who in characters:
            who.fields = who.fields | {
                key: tidy(given.texts[key]) for key in _WORDS if key in given.texts
            }
            who.actions = given.numbers.get("actions", who.actions)
            if stance := given.last_of(*_STANCES):
                who.hostile = stance == "hostile" and who.player is None
            if self.room and who.room != self.room.name:
                game.place(who, self.room)
            for plugin in game.all_plugins:
                plugin.set_character(who, given)
        if self._useless:
            self.call.advise(
                note("details_unused", rules=game.settings.rules, details=self._useless)
            )


@command(
    "NPCs",
    "[gm npc Cave Goblin: hp 20, attack 9, defense 1, in Start Room, hostile]",
    "[gm npc Rat: x3, hp 4]",
    "[gm npc Viper: creature snake, piercing, inflicts Poisoned, rd 4, 3 rounds, damage 2]",
    "[gm npc Ogre: strength 4, charisma 1, wisdom 2]",
)
def npc(call: Call) -> None:
    """Make or update an NPC, or numbered copies. It takes the details of `set`; `hp` sets the maximum too. A new NPC
    takes over the damage of the extra that its name or its `creature` fits."""
    game = call.game
    changes = SheetChanges(
        call, call.command.details, {"hp": Number(1, MOST), "x": Number(1, MOST_DICE)}
    )
    copies = changes.given.numbers.get("x", 1)
    names = [name for subject in call.subjects() for name in _npc_names(call, subject, copies)]
    for name in names:
        known = game.names.exactly(name)
        if known and known.player is not None:
            raise Refused(note("is_no_npc", who=known.name))
        if not known:
            check_free(game, name)
    characters, new = [], []
    for name in names:
        who = game.names.exactly(name)
        is_new = who is None
        if who is None:
            who = new_character(game, name, None)
            who.secret = call.order.private
            game.names.add(who)
            new.append(who)
            if looks_like_several(name):
                call.advise(note("several_taken_for_one", name=name, example="[gm npc Wolf: x3]"))
        for plugin in game.all_plugins:
            plugin.define_npc(who, changes.given, is_new=is_new)
        characters.append(who)
    changes.apply(characters)
    take_over_extras(game, new, placed=changes.room is not None)


def _npc_names(call: Call, subject: str, copies: int) -> list[str]:
    """The names that a subject stands for. `Rat` means Rat 1, Rat 2 and so on, where only those exist."""
    name, exists = proper_name(subject), call.game.names.exactly
    numbered = (f"{name} {n}" for n in count(1))
    if copies > 1:
        return list(islice(numbered, copies))
    if exists(name):
        return [name]
    return list(takewhile(exists, numbered)) or [name]


def extra_meant(game: RoundContext, phrase: str) -> str | None:
    """The extra that a GM's phrase names. A character goes first, unless only the extra has that very name."""
    extra = extra_called(game, phrase)
    if extra is None or game.names.exactly(phrase):
        return None
    if fold(extra) == fold(phrase):
        return extra
    try:
        game.names.character(phrase)
    except Refused:
        return extra
    return None


@command("NPCs", "[gm remove Rat 2]")
def remove(call: Call) -> None:
    """Take characters out of the game, with all that they carry; or turn an applicant away; or forget an extra."""
    call.no_details()
    game, state = call.game, call.game.state
    waiting = [name for name in call.subjects() if name in state.applicants]
    extras = [name for name in call.subjects() if name not in waiting and extra_meant(game, name)]
    others = [name for name in call.subjects() if name not in (*waiting, *extras)]
    for name in others:
        # Whoever writes `remove Crypt` does not mean to lose the party.
        if room := room_meant(game, name):
            raise Refused(note("remove_takes_no_room", room=room.name))
    characters = call.named(others)
    for name in extras:
        forget_extra(game, name)
    for who in characters:
        if who.player is not None:
            game.log.say(note("leaves_the_game", who=who.name))
        game.names.remove(who)
        game.ordered.pop(who.name, None)
        game.secret_orders.pop(who.name, None)
    for name in waiting:
        state.applicants.pop(name, None)


@command("NPCs", "[gm rename Puddle: Gary]")
def rename(call: Call) -> None:
    """Give a character or an applicant another name. The old one still works in the posts of this round."""
    game, subject = call.game, call.subject()
    if call.order.corrects:
        # A die's label holds the name, so all of the character's dice would change.
        raise Refused(note("rename_after_the_roll"))
    who = game.state.applicants.get(subject) or game.names.character(subject)
    name = proper_name(", ".join(call.texts()))
    if game.names.exactly(name) is not who:
        check_free(game, name)
    if name != who.name:
        rename_in_place(game, who, name)


@command("NPCs", "[gm alias Archibald: Archie]")
def alias(call: Call) -> None:
    """Give a character other names to answer to."""
    game, who = call.game, call.game.names.character(call.subject())
    aliases = [
        name for name in map(proper_name, call.texts()) if game.names.exactly(name) is not who
    ]
    for name in aliases:
        check_free(game, name)
    for name in aliases:
        if not game.names.exactly(name):
            game.names.add_alias(who, name)
            note_secrecy(game, call.order, who, name)


@command(
    "stats",
    "[gm set Caesar: hp 40, max hp 120, pp 5, attack 15, spirit 9, defense 2]",
    "[gm set Cave Goblin: actions 2, friendly]",
    "[gm set Caesar: strength 2, cobble 3, fatigue 0]",
)
def set_(call: Call) -> None:
    """Change a sheet: any stat; `actions` for more Standard slots; `hostile` or `friendly`; the `fear` that a monster
    brings; `piercing`; what it `inflicts`; or the words of a field, as in `creature Elf`. A number with
    a plus is added, and `-2` is a value."""
    game, characters = call.game, call.characters()
    call.needs_details()
    # In the first edition, +2 was a value too.
    added = [] if game.first_edition else _additions(call)
    values = [detail for detail in call.command.details if detail not in added]
    changes, adjustments = SheetChanges(call, values), Adjustments(game, added)
    # An addition tells of itself, which must not keep the values beside it from being told.
    with changes_explained(game, characters):
        changes.apply(characters)
    with changes_explained(game, characters):
        for who in characters:
            adjustments.apply(who)


def _additions(call: Call) -> list[Detail]:
    """The details that add to a number. A plus in a field's words, or in what is inflicted, does not."""
    shape = _sheet_shape(call.game)
    own, _ = split_ability(call, call.command.details, shape)
    return [each for each in own if adds(each) and shape.get(split_word(each.text)[0]) != TEXT]


@command("stats", "[gm kill Caesar]")
def kill(call: Call) -> None:
    """Slay characters outright. Their players may apply again. An extra is taken off the books."""
    call.no_details()
    extras = [name for name in call.subjects() if extra_meant(call.game, name)]
    others = tuple(name for name in call.subjects() if name not in extras)
    if others:
        without_extras = Call(call.game, call.order, replace(call.command, subjects=others))
        for who in without_extras.living():
            slay(call.game, who)
    for name in extras:
        forget_extra(call.game, name)


@command("stats", "[gm revive Caesar]")
def revive(call: Call) -> None:
    """Put characters back on their feet with full HP. What the slain dropped still lies where they fell."""
    call.no_details()
    for who in call.characters():
        call.game.set_state(who, "standing")
        for plugin in call.game.all_plugins:
            plugin.revived(who)
        call.game.log.tell_fate(who, Revived(who=who.name))
