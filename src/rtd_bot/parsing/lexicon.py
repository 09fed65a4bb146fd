"""The word lists of grammar/, and the forms that their words take."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rtd_bot.game.names import is_close, singulars
from rtd_bot.parsing.grammars import sections

Form = Literal["plain", "third", "past", "ing"]
Entries = dict[str, list[tuple[tuple[str, ...], frozenset[str]]]]
"""By first word: the remaining words of each entry and its headings, longest first."""

_MY = dict.fromkeys(("his", "her", "its", "their", "your"), "my")
_MY |= dict.fromkeys(("himself", "herself", "itself", "themselves", "themself", "yourself"), "myself")
_ENDINGS: tuple[tuple[str, str, Form], ...] = (
    *(("ies", "y", "third"), ("s", "", "third"), ("es", "", "third")),
    *(("ied", "y", "past"), ("ed", "e", "past"), ("ed", "", "past")),
    *(("ing", "e", "ing"), ("ing", "", "ing"), ("ying", "ie", "ing"), ("in'", "e", "ing"), ("in'", "", "ing")),
)


class Verb(NamedTuple):
    lemma: str
    form: Form


class Lexicon:
    def __init__(self) -> None:
        small, verbs = sections("words.txt"), sections("verbs.txt")
        self.contractions = {short: long.split() for short, long in _pairs(small.pop("contractions"))}
        self.irregular = dict(_pairs(verbs.pop("irregular")))
        self.small = _entries(small)
        self.leads = _entries({name: verbs.pop(name) for name in list(verbs) if name.startswith("lead")})
        self.speech_verbs = frozenset(verbs.pop("speech"))
        self.verbs = _headings(verbs)
        self.nouns = _headings({name.replace(" ", "-"): words for name, words in sections("nouns.txt").items()})
        particles = set(small["preposition"]) | set(small["particle"])
        self.idioms: Entries = {}
        """Verbs of several words, but for those with one preposition, which a clause may split."""
        self.first_words = set()
        for entry, classes in self.verbs.items():
            first, *rest = entry.split()
            self.first_words.add(first)
            if rest and not (len(rest) == 1 and rest[0] in particles):
                self.idioms.setdefault(first, []).append((tuple(rest), classes))
        for idioms in self.idioms.values():
            idioms.sort(key=lambda idiom: -len(idiom[0]))


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def _pairs(entries: list[str]) -> list[tuple[str, str]]:
    return [(left, right) for left, _, right in (entry.partition(" = ") for entry in entries)]


def _headings(lists: dict[str, list[str]]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for heading, words in lists.items():
        only = frozenset((heading,))
        for word in words:
            found[word] = found[word] | only if word in found else only
    return found


def _entries(lists: dict[str, list[str]]) -> Entries:
    found: Entries = {}
    for entry, headings in sorted(_headings(lists).items(), key=lambda item: -item[0].count(" ")):
        first, *rest = entry.split()
        found.setdefault(first, []).append((tuple(rest), headings))
    return found


def matches(entries: Entries, first: str, words: list[str], index: int) -> list[tuple[int, frozenset[str]]]:
    """The entries that start with `first` and go on as the words after `index` do: their lengths and headings."""
    return [
        (len(rest) + 1, headings)
        for rest, headings in entries.get(first, ())
        if not rest
        or (
            index + len(rest) < len(words)
            and all(want in (word, _MY.get(word)) for want, word in zip(rest, words[index + 1 :], strict=False))
        )
    ]


@lru_cache(maxsize=8192)
def stems(word: str) -> tuple[Verb, ...]:
    """Each verb of which the word could be a form, whether or not any list has it."""
    found = [Verb(word, "plain")]
    if word in lexicon().irregular:
        found.append(Verb(lexicon().irregular[word], "past"))
    elif word == "has":
        found.append(Verb("have", "third"))
    for ending, restored, form in _ENDINGS:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) + len(restored) > 1:
            found.append(Verb(stem + restored, form))
            if form != "third" and not restored and stem[-2:] == stem[-1] * 2:
                found.append(Verb(stem[:-1], form))
    return tuple(found)


@lru_cache(maxsize=8192)
def known_verb(word: str) -> Verb | None:
    """The listed verb of which the word is a form. A hyphen does not matter: "head-butts", "drop-kick"."""
    words = lexicon()
    for spelling in (word, word.replace("-", ""), word.rpartition("-")[2]) if "-" in word else (word,):
        for verb in stems(spelling):
            if verb.lemma in words.verbs:
                return verb
    return next((verb for verb in stems(word) if verb.lemma in words.first_words and verb.lemma not in words.small), None)


@lru_cache(maxsize=2048)
def misspelt_verb(word: str) -> Verb | None:
    """The verb for which an unknown word is a slip. A short word with one letter changed is likelier another word."""
    for verb in stems(word) if 3 < len(word) < 24 else ():
        for known in _weighty_verbs().get(word[0], ()):
            swapped = len(known) != len(verb.lemma) or len(known) > 5 or sorted(known) == sorted(verb.lemma)
            if swapped and is_close(verb.lemma, known):
                return Verb(known, verb.form)
    return None


@cache
def _weighty_verbs() -> dict[str, list[str]]:
    weighty = {"attack", "strike", "shoot", "throw", "guard", "help", "use", "drink", "equip", "go", "effort", "draw"}
    found: dict[str, list[str]] = {}
    for verb, classes in lexicon().verbs.items():
        if classes & weighty and " " not in verb:
            found.setdefault(verb[0], []).append(verb)
    return found


@lru_cache(maxsize=8192)
def noun_kinds(word: str) -> frozenset[str]:
    nouns = lexicon().nouns
    return next((nouns[form] for form in singulars(word) if form in nouns), frozenset())
