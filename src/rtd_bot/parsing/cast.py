"""The scene's names, as a post's words can refer to them."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rtd_bot.game.names import How, fold, is_close, match, singulars, words_of
from rtd_bot.game.scene import Scene

CHARACTERS = ("self", "npc", "player")
THINGS = ("carried", "loot", "skill")

_MYSELF = ("me", "myself", "self", "himself", "herself", "themselves", "itself")
_SLIGHT = frozenset({"the", "of", "a", "an", "and", "in", "on", "to", "at", "with", "for", "from", "de", "von", "van"})
_PET_ENDINGS = re.compile(r"(?:ster|ie|ey|y|o|a|s)$")


class Entry(NamedTuple):
    """One way to call somebody or something."""

    kind: str
    name: str
    words: tuple[str, ...]
    head: str
    """The word that says what it is, or nothing where any of its words will do."""


class _Index:
    """The entries of one kind, by each of their words."""

    def __init__(self, kind: str, spellings: Sequence[tuple[str, str]]) -> None:
        self.by_word: dict[str, list[Entry]] = {}
        self.by_initial: dict[str, list[str]] = {}
        self.long: dict[str, list[list[str]]] = {}
        """Names of several words, as typed, by their first."""
        for spelling, name in spellings:
            words = words_of(spelling)
            plain = [word for word in words if not word.isdigit()] or ["", *words]
            head = next((plain[n - 1] for n, word in enumerate(plain) if n and word in _SLIGHT), plain[-1])
            entry = Entry(kind, name, words, head)
            for word in {*words, "".join(words)} - _SLIGHT - {""}:
                if word not in self.by_word:
                    self.by_initial.setdefault(word[0], []).append(word)
                self.by_word.setdefault(word, []).append(entry)
            if len(typed := re.findall(r"[,:;&/+]|[^\s,:;&/+]+", fold(spelling))) > 1:
                self.long.setdefault(typed[0], []).append(typed)


@lru_cache(maxsize=256)
def _names_index(kind: str, names: tuple[str, ...]) -> _Index:
    return _Index(kind, [(name, name) for name in names])


@lru_cache(maxsize=64)
def _aliases_index(kind: str, pairs: tuple[tuple[str, str], ...]) -> _Index:
    return _Index(kind, pairs)


@lru_cache(maxsize=64)
def _by_folded(pairs: tuple[tuple[str, str], ...]) -> dict[str, str]:
    return {fold(key).lstrip("@"): value for key, value in pairs}


class Cast:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.verbs = _by_folded(tuple(scene.settings.verbs.items()))
        """The table's own verbs."""
        self._names = {
            "self": scene.speaker,
            "npc": scene.npcs,
            "player": scene.players,
            "carried": scene.carried,
            "skill": scene.skills,
            "loot": scene.loot,
            "room": scene.rooms,
        }

    @cached_property
    def _nicknames(self) -> dict[str, str]:
        return _by_folded(tuple(self.scene.settings.nicknames.items()))

    @cached_property
    def _accounts(self) -> dict[str, str]:
        return _by_folded(tuple(self.scene.mentions.items()))

    @cached_property
    def _indexes(self) -> list[_Index]:
        indexes = [_names_index(kind, names) for kind, names in self._names.items() if names]
        for kind, names in self._names.items() if self._nicknames else ():
            meant = ((nickname, match(name, names)) for nickname, name in self._nicknames.items())
            pairs = tuple((nickname, found.names[0]) for nickname, found in meant if found.sure or found.copies)
            indexes.append(_aliases_index(kind, pairs))
        return indexes

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word of every name."""
        return frozenset().union(*(index.by_word for index in self._indexes))

    def entries(self, word: str) -> list[Entry]:
        """Every name that has this folded word, or its singular."""
        for form in singulars(word):
            if found := [entry for index in self._indexes for entry in index.by_word.get(form, ())]:
                return found
        return []

    def account(self, word: str) -> str | None:
        """The character of the account that has this name or id."""
        word = word.lstrip("@")
        return None if word.isdigit() else self._accounts.get(word)

    def respelt(self, word: str) -> str | None:
        """The word of a name for which this unknown word is a slip."""
        candidates = (known for index in self._indexes for known in index.by_initial.get(word[:1], ()))
        return next((known for known in candidates if any(is_close(form, known) for form in singulars(word))), None)

    def lengthened(self, word: str) -> str | None:
        """The word of a character's name of which this is a short or pet form: "Archie", "gobbo"."""
        stem = re.sub(r"(.)\1$", r"\1", _PET_ENDINGS.sub("", word))
        for index in self._indexes if len(stem) > 2 else ():
            for known in index.by_initial.get(stem[0], ()):
                if known.startswith(stem) and index.by_word[known][0].kind in CHARACTERS:
                    return known
        return None

    def within_names(self, words: Sequence[str]) -> set[int]:
        """Which of the folded words are part of a whole name, like the "to" of Stairway to Heaven."""
        inside: set[int] = set()
        for start, word in enumerate(words):
            for index in self._indexes:
                for name in index.long.get(word, ()):
                    if list(words[start : start + len(name)]) == name:
                        inside.update(range(start, start + len(name)))
        return inside

    def knows(self, phrase: str, kinds: Collection[str]) -> bool:
        """Whether the phrase names something of these kinds."""
        phrase = self.character(phrase) if "player" in kinds else self.thing(phrase)
        names = (entry.name for word in words_of(phrase[:200]) for entry in self._near(word) if entry.kind in kinds)
        return match(phrase, names).how < How.LOOSE

    def _near(self, word: str) -> list[Entry]:
        return self.entries(word) or self.entries(self.respelt(word) or self.lengthened(word) or "")

    def thing(self, phrase: str) -> str:
        """The phrase, or the name for which it is the table's nickname."""
        if not self._nicknames:
            return phrase
        return self._nicknames.get(fold(phrase)) or self._nicknames.get(" ".join(words_of(phrase[:200]))) or phrase

    def character(self, phrase: str) -> str:
        """The phrase, or the character that it names as "me", by a nickname or by its player's account."""
        folded = fold(phrase)
        if folded in _MYSELF and self.scene.speaker:
            return self.scene.speaker[0]
        owned = self.account(folded)
        if owned and (phrase.startswith("@") or not any(entry.kind in CHARACTERS for entry in self.entries(folded))):
            return owned
        return self.thing(phrase)

    def split_receiver(self, phrase: str) -> tuple[str, str]:
        """ "Todd the rope" as its receiver and its item. The receiver is empty if the phrase starts with none."""
        words = phrase.split()
        for cut in range(min(len(words) - 1, 4), 0, -1):
            if words[cut - 1].lower() not in _SLIGHT and self.knows(" ".join(words[:cut]), CHARACTERS):
                return " ".join(words[:cut]), " ".join(words[cut:])
        return "", phrase
