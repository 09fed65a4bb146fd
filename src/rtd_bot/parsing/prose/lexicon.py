"""The word lists of grammar/, and the forms that their words take."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rtd_bot.model.name_matching import is_close, singulars
from rtd_bot.parsing.grammars import sections

Form = Literal["plain", "third", "past", "ing"]
LexiconEntry = tuple[tuple[str, ...], frozenset[str]]
"""The words after the first, and the headings that they stand under."""
Entries = dict[str, list[LexiconEntry]]
"""By first word, longest first."""

NOTHING: frozenset[str] = frozenset()
SET_PHRASES = frozenset({"exclamation", "opener", "greeting", "cancel", "rethink", "again"})

_MY = dict.fromkeys(("his", "her", "its", "their", "your"), "my")
_MY |= dict.fromkeys(
    ("himself", "herself", "itself", "themselves", "themself", "yourself"), "myself"
)
_ENDINGS: tuple[tuple[str, str, Form], ...] = (
    *(("ies", "y", "third"), ("s", "", "third"), ("es", "", "third")),
    *(("ied", "y", "past"), ("ed", "e", "past"), ("ed", "", "past")),
    *(
        ("ing", "e", "ing"),
        ("ing", "", "ing"),
        ("ying", "ie", "ing"),
        ("in'", "e", "ing"),
        ("in'", "", "ing"),
    ),
)
_DIGITS = re.compile(r"x?([0-9]{1,6})x?")
_VERB_SHAPE = re.compile(r".{3,}(?:ify|i[sz]e|ate)$|(?:re|un|de|dis|out|over|counter)-?(.{3,})")
_WORTH_RESPELLING = {
    "attack",
    "strike",
    "shoot",
    "throw",
    "guard",
    "help",
    "use",
    "drink",
    "equip",
    "go",
    "effort",
}


class VerbForm(NamedTuple):
    lemma: str
    form: Form


class Lexicon:
    def __init__(self) -> None:
        small, verbs, nouns = sections("words.txt"), sections("verbs.txt"), sections("nouns.txt")
        short_forms = _pairs(small.pop("contractions"))
        self.contractions = {short: long.split() for short, long in short_forms}
        self.irregular = dict(_pairs(verbs.pop("irregular")))
        groups = [entry.split("/") for entry in nouns.pop("synonyms")]
        self.synonyms = {word: group for group in groups for word in group}
        self.numbers = {word: int(value) for word, value in _pairs(small.pop("numbers"))}
        self.off_topic = by_first_word(with_headings({"off-topic": small.pop("off-topic")}))
        self.real_life = by_first_word(with_headings({"real-life": small.pop("real-life")}))
        self.chatter = by_first_word(with_headings({"chatter": small.pop("chatter")}))
        self.small = by_first_word(with_headings(small))
        self.lead_ins = by_first_word(
            with_headings(
                {name: verbs.pop(name) for name in list(verbs) if name.startswith("lead-in")}
            )
        )
        self.speech_verbs = frozenset(verbs.pop("speech"))
        self.reporting_verbs = frozenset(verbs.pop("reporting"))
        self.verbs = with_headings(verbs)
        self.nouns = with_headings(nouns)
        particles = {*small["preposition"], *small["particle"]}
        phrases = {entry: entry.split(" ", 1) for entry in self.verbs if " " in entry}
        idioms = [entry for entry, (_, rest) in phrases.items() if rest not in particles]
        self.idioms = by_first_word({entry: self.verbs[entry] for entry in idioms})
        """Verbs of several words, but for those with one preposition, which a clause may split."""
        self.first_words = {first for first, rest in phrases.values() if rest in particles}


@cache
def lexicon() -> Lexicon:
    return Lexicon()


def _pairs(entries: list[str]) -> list[tuple[str, str]]:
    return [(left, right) for left, _, right in (entry.partition(" = ") for entry in entries)]


def with_headings(lists: dict[str, list[str]]) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for heading, words in lists.items():
        only = frozenset((heading,))
        for word in words:
            found[word] = found[word] | only if word in found else only
    return found


def by_first_word(headings: dict[str, frozenset[str]]) -> Entries:
    found: Entries = {}
    for entry in sorted(headings, key=lambda entry: -entry.count(" ")):
        first, *rest = entry.split()
        found.setdefault(first, []).append((tuple(rest), headings[entry]))
    return found


def matches(entries: Entries, first: str, words: list[str], index: int) -> list[LexiconEntry]:
    """The entries that start with `first` and go on as the words after `index` do."""
    if first not in entries:
        return []
    second = words[index + 1] if index + 1 < len(words) else ""
    seconds = (second, _MY.get(second))
    return [
        (rest, headings)
        for rest, headings in entries[first]
        if not rest or (rest[0] in seconds and _follow(rest, words, index + 1))
    ]


def _follow(wanted: tuple[str, ...], words: list[str], index: int) -> bool:
    if index + len(wanted) > len(words):
        return False
    return all(want in (words[at], _MY.get(words[at])) for at, want in enumerate(wanted, index))


@lru_cache(maxsize=2048)
def stems(word: str) -> tuple[VerbForm, ...]:
    """Each verb of which the word could be a form, whether or not any list has it."""
    found = [VerbForm(word, "plain")]
    if word in lexicon().irregular:
        found.append(VerbForm(lexicon().irregular[word], "past"))
    elif word == "has":
        found.append(VerbForm("have", "third"))
    for ending, restored, form in _ENDINGS:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) + len(restored) > 1:
            found.append(VerbForm(stem + restored, form))
            if form != "third" and not restored and stem[-2:] == stem[-1] * 2:
                found.append(VerbForm(stem[:-1], form))
    return tuple(found)


@lru_cache(maxsize=2048)
def known_verb(word: str) -> VerbForm | None:
    """The listed verb of which the word is a form.

    A hyphen does not matter: "head-butts", "drop-kick".
    """
    words = lexicon()
    for spelling in dict.fromkeys((word, word.replace("-", ""), word.rpartition("-")[2])):
        for verb in stems(spelling):
            if verb.lemma in words.verbs:
                return verb
    with_preposition = (verb for verb in stems(word) if verb.lemma in words.first_words)
    return next((verb for verb in with_preposition if not small_classes(verb.lemma)), None)


@lru_cache(maxsize=2048)
def small_classes(word: str) -> frozenset[str]:
    """The headings of one word in words.txt, but for those that it has only as a set phrase."""
    rest, classes = lexicon().small.get(word, [((), NOTHING)])[-1]
    return NOTHING if rest else classes - SET_PHRASES


def amount_of(word: str) -> int | Literal["all"] | None:
    """How many a determiner says: "5", "five", "5x", "all of"."""
    if word.partition(" ")[0] in ("all", "every"):
        return "all"
    digits = _DIGITS.fullmatch(word)
    return int(digits[1]) if digits else lexicon().numbers.get(word)


def is_listed(word: str) -> bool:
    return bool(small_classes(word) or known_verb(word) or noun_kinds(word))


def is_off_topic(words: list[str]) -> bool:
    """Whether a sentence's folded words speak of the forum or of real life."""
    return _has_entry(lexicon().off_topic, words)


def may_be_real_life(words: list[str]) -> bool:
    """Whether they name something of real life that a story may have too."""
    return _has_entry(lexicon().real_life, words)


def is_chatter(words: list[str]) -> bool:
    """Whether they hold an opinion, thanks, a laugh or the like."""
    return _has_entry(lexicon().chatter, words)


def _has_entry(entries: Entries, words: list[str]) -> bool:
    return any(matches(entries, word, words, index) for index, word in enumerate(words))


def verb_classes(lemma: str) -> frozenset[str]:
    return lexicon().verbs.get(lemma, NOTHING)


def looks_like_verb(word: str) -> bool:
    """Such as "liquefy", "weaponise" or "unbuckle"."""
    shaped = _VERB_SHAPE.match(word)
    return bool(shaped and (not shaped[1] or known_verb(shaped[1])))


@lru_cache(maxsize=2048)
def misspelt_verb(word: str) -> VerbForm | None:
    """The verb for which an unknown word is a slip.

    A short word with one letter changed is likelier another word.
    """
    if not 3 < len(word) < 24:
        return None
    for verb in stems(word):
        for known in _verbs_by_initial().get(word[0], ()):
            is_short_twin = len(known) == len(verb.lemma) <= 5
            swapped = not is_short_twin or sorted(known) == sorted(verb.lemma)
            if swapped and is_close(verb.lemma, known):
                return VerbForm(known, verb.form)
    return None


@cache
def _verbs_by_initial() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for verb, classes in lexicon().verbs.items():
        if classes & _WORTH_RESPELLING and " " not in verb:
            found.setdefault(verb[0], []).append(verb)
    return found


@lru_cache(maxsize=2048)
def noun_kinds(word: str) -> frozenset[str]:
    nouns = lexicon().nouns
    by_ending = nouns["man"] if len(word) > 6 and word.endswith(("man", "men")) else NOTHING
    return next((nouns[form] for form in singulars(word) if form in nouns), by_ending)
