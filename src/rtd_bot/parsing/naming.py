"""Finding the game's names among the words of a sentence."""

from typing import NamedTuple

from rtd_bot.game.names import singulars, words_of
from rtd_bot.parsing.cast import CHARACTERS, Cast, Entry
from rtd_bot.parsing.lexicon import known_verb, lexicon, noun_kinds

_PEOPLE = frozenset({"being", "vague"})
_THINGS = frozenset({"scenery", "way", "blade", "gun", "weapon", "garment", "drink", "food", "light"})
_LONGEST_NAME = 8


class Named(NamedTuple):
    """Some words that fit one or more names."""

    length: int
    entries: tuple[Entry, ...]
    spelt: str
    """The words as the names spell them."""
    unsure: bool = False
    """It took a pet form or a guess at a spelling to fit."""


def name_at(words: list[str], index: int, cast: Cast) -> Named | None:
    """The name that starts at one of a sentence's folded words, if any does."""
    parts, unsure = _parts(words[index], cast, after_article=index > 0 and words[index - 1] in ("the", "a", "an"))
    fitting = [entry for entry in cast.entries(parts[0]) if _holds(entry, parts)] if parts else []
    if not fitting:
        owned = cast.account(words[index])
        common = known_verb(words[index]) or noun_kinds(words[index]) or words[index] in lexicon().small
        kind = "self" if owned in cast.scene.speaker else "player"
        return Named(1, (Entry(kind, owned, (), ""),), owned) if owned and not common else None
    length, spelt = 1, list(parts)
    for ahead in range(index + 1, min(len(words), index + _LONGEST_NAME)):
        if words[ahead] in lexicon().small and any(words[ahead] in entry.words for entry in fitting):
            continue  # The "of" in Hall of Mirrors is part of the name only if more of it follows.
        more = _parts(words[ahead], cast, after_article=False)[0]
        still = [entry for entry in fitting if _holds(entry, more)] if more and more[0] not in spelt else []
        if not still:
            break
        fitting, length, spelt = still, ahead - index + 1, [*spelt, *more]
    following = words[index + length] if index + length < len(words) else ""
    before = words[index - 1] if index else ""
    fitting = [entry for entry in fitting if _is_meant(entry, spelt, before, following, cast)]
    # "goblin" is the Goblin before it is the Goblin King, and the Cave Goblin before it is the Goblin Den.
    best: dict[str, int] = {}
    for entry in fitting:
        best[entry.kind] = max(best.get(entry.kind, 0), _rank(entry, spelt))
    entries = tuple(entry for entry in fitting if _rank(entry, spelt) == best[entry.kind])
    return Named(length, entries, " ".join(spelt), unsure) if entries else None


def _parts(word: str, cast: Cast, *, after_article: bool) -> tuple[tuple[str, ...], bool]:
    """A word as names would spell it, and whether that was a guess."""
    parts = (word,) if word.isalpha() else words_of(word)
    if len(parts) != 1:
        emoji = len(word) == 1
        return (tuple(part for part in parts if cast.entries(part)) if emoji else parts), False
    if cast.entries(parts[0]):
        return parts, False
    if word in lexicon().small or known_verb(word) or noun_kinds(word):
        return (), False
    if respelt := cast.respelt(parts[0]):
        return (respelt,), False
    longer = cast.lengthened(parts[0])
    if longer and not (after_article and cast.entries(longer)[0].kind != "npc"):
        return (longer,), True
    return (), False


def _holds(entry: Entry, parts: tuple[str, ...] | list[str]) -> bool:
    whole = "".join(entry.words)
    return all(any(form in entry.words or form == whole for form in singulars(part)) for part in parts)


def _has_head(entry: Entry, spelt: list[str]) -> bool:
    return any(form in (entry.head, "".join(entry.words)) for part in spelt for form in singulars(part))


def _rank(entry: Entry, spelt: list[str]) -> int:
    whole = len(spelt) >= len([word for word in entry.words if not word.isdigit() and word not in lexicon().small])
    return 2 if whole else int(_has_head(entry, spelt))


def _is_meant(entry: Entry, spelt: list[str], before: str, following: str, cast: Cast) -> bool:
    """Tell "the old man" from "the old door", and "the goblin" from "the goblin camp"."""
    then = noun_kinds(following) if following not in lexicon().small else frozenset()
    character = entry.kind in CHARACTERS
    if all(part.isdigit() for part in spelt):
        return False
    if _has_head(entry, spelt):
        if entry.kind == "room" and len(spelt) == 1 and "any-room" in noun_kinds(spelt[0]):
            return len(entry.words) == 1
        owns = entry.kind == "npc" and before in ("the", "a", "an", "some") and then & {"scenery", "way"}
        return not (owns and "body" not in then and not known_verb(following) and not cast.entries(following))
    if character and len(spelt) == 1 and noun_kinds(spelt[0]) & _THINGS and not noun_kinds(spelt[0]) & _PEOPLE:
        return bool(then & _PEOPLE)
    if then & (_PEOPLE if character else {"way"} if entry.kind == "room" else {"vague", *noun_kinds(entry.head)}):
        return not cast.entries(following) or "any-room" in then
    if entry.kind in ("player", "self") and before not in ("the", "a", "an"):
        return True
    return not (then - {"body", "blow"} or cast.entries(following))
