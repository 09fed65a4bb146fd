"""Finding the game's names among the words of a sentence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rtd_bot.model.name_matching import fold, singulars, words_of
from rtd_bot.model.verbs import VERBS
from rtd_bot.parsing.name_index import CHARACTERS, KnownNames, NameEntry
from rtd_bot.parsing.prose.lexicon import (
    NOTHING,
    is_listed,
    known_verb,
    lexicon,
    noun_kinds,
    small_classes,
    stems,
)

_PEOPLE = frozenset({"being", "vague"})
_THINGS = frozenset(
    {"scenery", "way", "blade", "gun", "weapon", "garment", "drink", "food", "light"}
)
_ARTICLES = ("the", "a", "an", "that", "this", "some")
_LONGEST_NAME = 8


class NameMatch(NamedTuple):
    """Some words that fit one or more names."""

    length: int
    entries: tuple[NameEntry, ...]
    spelt: str
    """The words as the names spell them."""
    unsure: bool = False
    """It took a pet form or a synonym to fit."""

    @property
    def kind(self) -> str:
        return self.entries[0].kind

    @property
    def has_head(self) -> bool:
        return _has_head(self.entries[0], self.spelt.split())

    @property
    def is_whole(self) -> bool:
        return _is_whole(self.entries[0], self.spelt.split())

    @property
    def is_skill(self) -> bool:
        """The whole name of a skill. Guard is a verb of its own, whether or not it is a known
        skill.
        """
        row = VERBS.get(fold(self.entries[0].name))
        return self.kind == "skill" and self.is_whole and (row is None or bool(row.part))


def name_at(words: list[str], index: int, known: KnownNames) -> NameMatch | None:
    """The name that starts at one of a sentence's folded words, if any does."""
    if words[index].endswith("ing") and (skill := _skill_in_use(words, index, known)):
        return skill
    if _is_everyday(words[index]) and not known.entries(words[index]):
        return None
    before = words[index - 1] if index else ""
    parts, unsure = _parts(words[index], known, after_article=before in _ARTICLES)
    # The index keeps only so many names a word, so "rat 77" is found by its second.
    keys = (*parts, *words[index + 1 : index + 2]) if parts else ()
    entries = (entry for key in keys for entry in known.entries(key))
    fitting = list(dict.fromkeys(entry for entry in entries if _holds(entry, parts)))
    if not fitting:
        return _account(words[index], known)
    length, spelt = 1, list(parts)
    for ahead in range(index + 1, min(len(words), index + _LONGEST_NAME)):
        if _is_filling(words[ahead], fitting):
            continue  # The "of" in Hall of Mirrors is part of the name only if more of it follows.
        more = _parts(words[ahead], known, after_article=False)[0]
        is_new = more and more[0] not in spelt
        still = [entry for entry in fitting if _holds(entry, more)] if is_new else []
        if not still:
            break
        fitting, length, spelt = still, ahead - index + 1, [*spelt, *more]
    following = words[index + length] if index + length < len(words) else ""
    skills = (entry for entry in fitting if entry.kind == "skill")
    if phrasal := [entry for entry in skills if entry.words[length:] == (following,)]:
        return NameMatch(length + 1, tuple(phrasal), " ".join((*spelt, following)))  # Patch Up
    fitting = [entry for entry in fitting if _is_meant(entry, spelt, before, following, known)]
    return NameMatch(length, _best(fitting, spelt), " ".join(spelt), unsure) if fitting else None


def _skill_in_use(words: list[str], index: int, known: KnownNames) -> NameMatch | None:
    """ "A blessing" is the skill Bless, though "a healing potion" is not the skill Heal."""
    following = words[index + 1] if index + 1 < len(words) else ""
    is_described = noun_kinds(following) and not small_classes(following)
    if not known.vocabulary.skills or is_described or known.entries(words[index]):
        return None
    for verb in stems(words[index]):
        for entry in known.entries(verb.lemma):
            if entry.kind == "skill" and entry.words == (verb.lemma,):
                return NameMatch(1, (entry,), verb.lemma)
    return None


def _is_filling(word: str, entries: list[NameEntry]) -> bool:
    if word == "'s":
        return any("'s " in fold(entry.name) for entry in entries)
    return bool(small_classes(word)) and any(word in entry.words for entry in entries)


def _account(word: str, known: KnownNames) -> NameMatch | None:
    """A player's account names their character, unless it is an everyday word."""
    owned = known.account(word)
    if not owned or is_listed(word):
        return None
    kind = "self" if owned in known.vocabulary.speaker else "player"
    return NameMatch(1, (NameEntry(kind, owned, (), ""),), owned)


@lru_cache(maxsize=2048)
def _is_everyday(word: str) -> bool:
    """Most words are: listed, so that they are no slip for a name, and no other word for one."""
    has_synonym = any(form in lexicon().synonyms for form in singulars(word))
    return word.isalpha() and is_listed(word) and not has_synonym


def _parts(word: str, known: KnownNames, *, after_article: bool) -> tuple[tuple[str, ...], bool]:
    """A word as names would spell it, and whether that was a guess."""
    parts = (word,) if word.isalpha() else words_of(word)
    if len(parts) != 1:
        emoji = len(word) == 1
        return (tuple(part for part in parts if known.entries(part)) if emoji else parts), False
    entries = known.entries(parts[0])
    is_own_word = any(entry.kind in CHARACTERS or _has_head(entry, [parts[0]]) for entry in entries)
    if not is_own_word and (other := _synonym(parts[0], known)):
        return (other,), True
    if entries:
        return parts, False
    if is_listed(word):
        return (), False
    if respelt := known.respelt(parts[0]):
        return (respelt,), False
    longer = known.lengthened(parts[0])
    if longer and not (after_article and known.entries(longer)[0].kind != "npc"):
        return (longer,), True
    return (), False


def _synonym(word: str, known: KnownNames) -> str | None:
    """ "The mutt" is the Hound. A player's character is never meant by such a guess."""
    others = (other for form in singulars(word) for other in lexicon().synonyms.get(form, ()))
    for other in others:
        entries = known.entries(other)
        heads = [entry for entry in entries if entry.kind == "npc" or entry.head == other]
        if heads and all(entry.kind not in ("player", "self") for entry in entries):
            return other
    return None


def _holds(entry: NameEntry, parts: Sequence[str]) -> bool:
    spellings = {*entry.words, "".join(entry.words)}
    return all(not spellings.isdisjoint(singulars(part)) for part in parts)


def _has_head(entry: NameEntry, spelt: list[str]) -> bool:
    # The rum is as much the Bottle of Rum as the bottle is.
    contents = (
        entry.words[-1] if entry.kind in ("carried", "loot", "ware") and "of" in entry.words else ""
    )
    heads = (entry.head, contents, "".join(entry.words))
    return any(form in heads for part in spelt for form in singulars(part))


def _is_whole(entry: NameEntry, spelt: list[str]) -> bool:
    telling = [word for word in entry.words if not word.isdigit() and not small_classes(word)]
    return len(spelt) >= len(telling) or spelt == ["".join(entry.words)]


def _best(entries: list[NameEntry], spelt: list[str]) -> tuple[NameEntry, ...]:
    """ "Goblin" is the Goblin before it is the Cave Goblin, and that before it is the Goblin King
    or the Goblin Den.
    """
    ranks = {it: 2 if _is_whole(it, spelt) else int(_has_head(it, spelt)) for it in entries}
    best: dict[str, int] = {}
    for entry, rank in ranks.items():
        best[entry.kind] = max(best.get(entry.kind, 0), rank)
    least = min(max(best.values()), 1)
    return tuple(
        entry
        for entry, rank in ranks.items()
        if rank == best[entry.kind] and (rank >= least or entry.kind in CHARACTERS)
    )


def _is_meant(
    entry: NameEntry,
    spelt: list[str],
    before: str,
    following: str,
    known: KnownNames,
) -> bool:
    """Tell "the old man" from "the old door", and "the goblin" from "the goblin camp"."""
    then = NOTHING if small_classes(following) else noun_kinds(following)
    own = noun_kinds(spelt[0]) if len(spelt) == 1 else NOTHING
    character = entry.kind in CHARACTERS
    if all(part.isdigit() for part in spelt):
        return False
    if _has_head(entry, spelt):
        if entry.kind == "room" and "any-room" in own:
            return len(entry.words) == 1
        owns = entry.kind == "npc" and before in _ARTICLES and then & {"scenery", "way"}
        is_own_word = "body" in then or known_verb(following) or known.entries(following)
        return not owns or bool(is_own_word)
    if entry.kind in ("player", "self") and before in _ARTICLES and own & _PEOPLE:
        return False  # "The goblin" is not the Goblin Slayer.
    if character and own & _THINGS and not own & _PEOPLE:
        return bool(then & _PEOPLE)
    if then & _kinds_like(entry):
        return not known.entries(following) or "any-room" in then
    if entry.kind in ("player", "self") and before not in _ARTICLES:
        return True
    if not character:  # A fire is no Fire Axe, and the mine cart is not the Mine Entrance.
        return not own & {"adjective", "scenery", "body"} and (
            bool(small_classes(following)) or not following.isalpha()
        )
    return not (then - {"body", "blow"} or known.entries(following))


def _kinds_like(entry: NameEntry) -> frozenset[str]:
    """The kinds of noun that can stand for this name's head, as "man" does in "the old man"."""
    if entry.kind in CHARACTERS:
        return _PEOPLE
    return frozenset({"way"}) if entry.kind == "room" else noun_kinds(entry.head) | {"vague"}
