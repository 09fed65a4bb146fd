"""Which words of a bracket are the game's names. In prose, a name must fit better than in a command."""

import re
from contextlib import suppress

from rtd_bot.model.name_matching import How, fold, head_word, match, singulars, words_of
from rtd_bot.model.notes import note
from rtd_bot.model.state import Character
from rtd_bot.rules.commands.adjustments import sheet_key
from rtd_bot.rules.commands.subjects import characters_meant, means_everyone
from rtd_bot.rules.economy import counters
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.world.known_items import all_item_names
from rtd_bot.rules.world.name_index import MOST_LISTED

_AND = re.compile(r" (?:and|&) ")
_POSSESSIVE = re.compile(r"['’]s?$")
_UNITS = re.compile(r" (?:coins?|pieces?|points?)$", re.IGNORECASE)


def people_named(game: RoundContext, words: str) -> list[Character]:
    """Those whom the words name, such as "Todd and Ardella". Empty if any of them is no name."""
    whole = _people(game, words) or _people(game, _POSSESSIVE.sub("", words))
    if whole or not _AND.search(words):
        return whole
    groups = [_people(game, each) for each in _AND.split(words)]
    return [who for group in groups for who in group] if all(groups) else []


def _people(game: RoundContext, words: str) -> list[Character]:
    if who := game.names.exactly(words):
        return [who]
    if not words[:1].isalpha():
        return []
    fit = game.names.fitting(words, game.state.characters).how
    # "he" is no Helga, but "Hel" is.
    is_near = fit <= How.WORD or (fit <= How.CLOSE and words[:1].isupper() and len(words) > 2)
    if is_near or means_everyone(game, words) or game.names.room_exactly(words):
        with suppress(Refused):
            return characters_meant(game, words)
    return []


def split_people(game: RoundContext, words: str) -> tuple[list[Character], str]:
    """Those who are named at the start of the words, and the rest: "Todd" and "HP"."""
    parts = words.split()
    for length in range(len(parts), 0, -1):
        if people := people_named(game, " ".join(parts[:length])):
            return people, " ".join(parts[length:])
    return [], words


def number_named(game: RoundContext, words: str) -> str | None:
    """The sheet's number or the counter that the words name."""
    for phrase in (words, _UNITS.sub("", words)):
        if kind := counters.find(game, phrase):
            return kind.name
        if key := sheet_key(game, phrase):
            return key
    return counters.XP if fold(words) in ("xp", "exp", "experience") else None


def item_named(game: RoundContext, words: str) -> str | None:
    """The game's item that the words name. "potions" is a Healing Potion, but "gold" is no Gold Ring."""
    found = match(words, all_item_names(game))
    if found.sure:
        return found.names[0]
    if found.how != How.WORD:
        return None
    heads = set(singulars(head_word(words_of(words))))
    fitting = [name for name in found.names if heads & set(singulars(head_word(words_of(name))))]
    if len(fitting) > 1:
        raise Refused(note("name_could_be", words=words, names=fitting[:MOST_LISTED]))
    return fitting[0] if fitting else None
