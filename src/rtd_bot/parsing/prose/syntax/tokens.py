"""The words of one sentence, and what can be told of each by looking ahead."""

import re
from functools import lru_cache

from rtd_bot.model.name_matching import fold
from rtd_bot.model.verbs import VERBS
from rtd_bot.parsing.name_index import CHARACTERS, KnownNames
from rtd_bot.parsing.post_text import SPEECH, Range
from rtd_bot.parsing.prose.lexicon import (
    VerbForm,
    is_listed,
    known_verb,
    lexicon,
    looks_like_verb,
    matches,
    misspelt_verb,
    noun_kinds,
    small_classes,
    stems,
)
from rtd_bot.parsing.prose.money import counter_called, price_apart
from rtd_bot.parsing.prose.syntax.names import NameMatch, name_at

MOST_WORDS = 150
"""Of one sentence. What follows is kept as the action's text, but not parsed."""

ANOTHER = ("one", "another")
"""These start an effort that has no verb: "One more shove"."""
PAUSES = frozenset(",;:…—–")
SUBJECTS = frozenset({"speaker", "narrator", "party"})
PRONOUNS = SUBJECTS | {"reflexive", "listener", "pleading", "pointing", "indefinite", "there"}
PLACES = frozenset({"preposition", "particle"})
HELPERS = frozenset({"auxiliary", "modal"})

_TOKEN = re.compile(
    r"@[\w.=/+-]{1,200}+:[\w.-]*\w|/me\b|[-=]>|(?<= )>(?= )|\d{1,3}(?:,\d{3}){1,2}\b"
    r"|[,;:…—–&+→]|\.\.++|-++(?!\w)|--++|[\u2600-\u27bf\U0001f300-\U0001faff]"
    r"|(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e])++(?:['’-][^\W_]++)*+(?:(?<=in)['’])?"
)
_STRETCHED = re.compile(r"([a-z])\1{2,}+")
_LONGEST_SENTENCE = 3000
_SUFFIXES = {
    "n't": "not",
    "'ll": "will",
    "'m": "am",
    "'d": "would",
    "'re": "are",
    "'ve": "have",
    "'s": "'s",
}
_ARROWS = ("->", "=>", "→")
_LINKS = frozenset({"and", "then", "else"})
_CLAUSE_CLASSES = (
    SUBJECTS | HELPERS | _LINKS | {"if", "while", "not", "cancel", "rethink", "again", "later"}
)
_CLAUSE_WORDS = ("it", "you", "as", "before", "after")
_OPENS_OBJECT = frozenset({"determiner", "pointing", "reflexive", "indefinite"})
_OBJECTS = frozenset(
    {"blade", "gun", "weapon", "implement", "shield", "garment", "light", "drink", "food", "being"}
)
_ALSO_VERBS = ("do", "down", "back", "free", "open", "have", "be", "close")


@lru_cache(maxsize=2048)
def _spelt_out(token: str) -> tuple[str, ...]:
    if token == ">":
        return ("->",)
    if token[0] in ".-…" and token != "->":
        return (",",)
    if token[0].isdigit():
        token = token.replace(",", "")
    word = _unstretched(fold(token) or token)
    if word in lexicon().contractions:
        return tuple(lexicon().contractions[word])
    ending = next((end for end in _SUFFIXES if word.endswith(end) and word != end), None)
    return (word.removesuffix(ending), _SUFFIXES[ending]) if ending else (word,)


def _unstretched(word: str) -> str:
    """ "Awaaaay" is "away"."""
    if not _STRETCHED.search(word):
        return word
    spellings = (_STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word))
    return next(filter(is_listed, spellings), word)


def split_words(
    text: str,
    start: int,
    end: int,
    known: KnownNames,
) -> tuple[list[str], list[Range]]:
    """The folded words and marks between two offsets, with short forms spelt out, and where each
    stands.
    """
    words: list[str] = []
    places: list[Range] = []
    for token in _TOKEN.finditer(text, start, min(end, start + _LONGEST_SENTENCE)):
        spelt = price_apart(token[0], known.vocabulary.money) or _spelt_out(token[0])
        if token[0] == "lets" and _is_told(words, text[token.end() : token.end() + 4]):
            spelt = ("lets",)
        if token[0].isdigit() and _is_bare_number(words, text[token.start() - 1], known):
            spelt = ("number", *spelt)
        for word in spelt:
            if not _is_adverb(word, known):
                # After a lone verb an arrow points at its object, as a colon does. Anywhere else it
                # means "then".
                points = word in _ARROWS and len(words) == 1 and known_verb(words[0])
                words.append(":" if points else word)
                places.append(token.span())
        if len(words) >= MOST_WORDS:
            break
    return words, places


def _is_bare_number(before: list[str], sign: str, known: KnownNames) -> bool:
    """True of "hit #2" in a fight, and false of "hit rat #2"."""
    return sign == "#" and known.vocabulary.in_fight and not (before and known.entries(before[-1]))


def _is_told(before: list[str], after: str) -> bool:
    """Whether a "lets" is that of "she lets fly", and not a careless "let's"."""
    has_subject = any(not small_classes(word) - SUBJECTS for word in before)
    return has_subject and before[-1] not in PAUSES and after.split()[:1] != ["go"]


def _is_adverb(word: str, known: KnownNames) -> bool:
    if len(word) < 5 or not word.endswith("ly") or word in lexicon().small:
        return False
    if known_verb(word) or noun_kinds(word) or word in known.verbs:
        return False
    return not (known.entries(word) or known.respelt(word))


def _is_action(verb: str) -> bool:
    """A player's verb is a verb of prose too, whether or not verbs.txt lists it."""
    return verb in VERBS and VERBS[verb].slot in ("standard", "simple")


class Words:
    """Every method takes the index of a word, which may be past the end."""

    def __init__(self, text: str, start: int, end: int, known: KnownNames) -> None:
        self.folded, self.places = split_words(text, start, end, known)
        self.asks = "?" in text[max(start, end - 4) : end]
        self._text, self._known = text, known
        self.follows_speech = text[max(start - 6, 0) : start].rstrip("*_, ").endswith(SPEECH)
        self._names: dict[int, NameMatch | None] = {}
        self._entries: dict[int, list[tuple[int, frozenset[str]]]] = {}

    def word(self, index: int) -> str:
        return self.folded[index] if 0 <= index < len(self.folded) else ""

    def has_capital(self, index: int) -> bool:
        return self._text[self.places[index][0]].isupper()

    def is_titled(self, index: int) -> bool:
        """Whether the word has a capital as a name does, and the word before it has none."""
        is_capitalised = self.has_capital(index) and not self.is_shouted(index)
        return is_capitalised and not self.has_capital(index - 1)

    def is_shouted(self, index: int) -> bool:
        return self._text[slice(*self.places[index])].isupper()

    def has_any(self, index: int, *words: str) -> bool:
        """Whether one of these words stands here or later."""
        return not set(words).isdisjoint(self.folded[index:])

    def name(self, index: int) -> NameMatch | None:
        if index not in self._names:
            is_word = self.word(index) and self.folded[index] not in PAUSES
            named = name_at(self.folded, index, self._known) if is_word else None
            if named and named.length == 1 and self.classes(index):
                # Will and Hope are names only with their capital.
                person = named.kind in CHARACTERS and named.entries[0].words[:1] == (named.spelt,)
                named = named if person and self.has_capital(index) else None
            self._names[index] = named
        return self._names[index]

    def classes(self, index: int) -> frozenset[str]:
        return small_classes(self.word(index))

    def entries(self, index: int) -> list[tuple[int, frozenset[str]]]:
        """The length and headings of each entry of words.txt that starts here, longest first."""
        if index not in self._entries:
            found = matches(lexicon().small, self.word(index), self.folded, index)
            self._entries[index] = [(len(rest) + 1, headings) for rest, headings in found]
        return self._entries[index]

    def kinds(self, index: int) -> frozenset[str]:
        return noun_kinds(self.word(index))

    def is_bomb(self, index: int) -> bool:
        named = self.name(index)
        if not named or not named.has_head or named.kind != "carried":
            return False
        return named.entries[0].name in self._known.vocabulary.bombs

    def is_charm(self, index: int) -> bool:
        named = self.name(index)
        return named is not None and named.entries[0].name in self._known.vocabulary.charms

    def is_money(self, index: int) -> bool:
        return counter_called(self.word(index), self._known.vocabulary.money) is not None

    def verb(self, index: int) -> VerbForm | None:
        word = self.word(index)
        for verb in stems(word):
            if verb.lemma in self._known.verbs:
                return verb
        actions = (verb for verb in stems(word) if _is_action(verb.lemma))
        return known_verb(word) or next(actions, None)

    def has_form(self, index: int, *forms: str) -> bool:
        verb = self.verb(index)
        return verb is not None and verb.form in forms

    def past_fillers(self, index: int) -> int:
        for _ in range(6):
            found = self.entries(index)
            if not found or not found[0][1] & {"filler", "then", "soft", "chosen"}:
                break
            index += found[0][0]
        return index

    def ends_at(self, index: int) -> bool:
        index = self.past_fillers(index)
        word = self.word(index)
        return not word or word in PAUSES or bool(self.classes(index) & _LINKS)

    def object_at(self, index: int) -> bool:
        return bool(self.classes(index) & _OPENS_OBJECT or self.name(index))

    def noun_at(self, index: int) -> bool:
        is_listed_noun = self.kinds(index) and not self.classes(index)
        if self.name(index) or (is_listed_noun and not self.object_at(index + 1)):
            return True
        if self.has_form(index, "ing", "past") and (self.name(index + 1) or self.kinds(index + 1)):
            return True  # "that flying rat"
        is_small = self.classes(index) - {"filler", "chosen"}
        return not (self.ends_at(index) or is_small or self.verb(index))

    def acts_at(self, index: int) -> bool:
        """Whether a verb stands here, as opposed to a noun that is spelt like one."""
        word, named = self.word(index), self.name(index)
        if named and named.is_skill:
            return True
        if not word or word in PAUSES or (named and (named.length > 1 or named.kind in CHARACTERS)):
            return False
        if self.classes(index) and word not in _ALSO_VERBS:
            return False
        if self.verb(index) is None:
            return not named and self._unlisted_verb_at(index)
        is_thing = named or (word != "guard" and self.kinds(index) & _OBJECTS)
        goes_somewhere = not named and bool(self.classes(index + 1) & PLACES)
        return not is_thing or self.object_at(index + 1) or goes_somewhere

    def _unlisted_verb_at(self, index: int) -> bool:
        word = self.word(index)
        if self.kinds(index) or not word.replace("-", "").isalpha():
            return False
        if misspelt_verb(word) or looks_like_verb(word):
            return bool(self.word(index + 1))
        # A word before a bare name is likelier "lovable Todd" than a verb that nobody listed.
        return bool(self.classes(index + 1) & _OPENS_OBJECT)

    def clause_at(self, index: int) -> bool:
        index = self.past_fillers(index)
        if named := self.name(index):
            after = self.past_fillers(index + named.length)
            if self.classes(after) & HELPERS or self.has_form(after, "third", "past"):
                return named.kind in CHARACTERS
            is_readied = named.kind == "carried" and self.word(after) in ("on", "out", "up")
            if is_readied and self.ends_at(after + 1):
                return True
        elif self._opens_clause(index):
            return True
        return self.acts_at(index)

    def _opens_clause(self, index: int) -> bool:
        is_listed_opener = any(classes & _CLAUSE_CLASSES for _, classes in self.entries(index)[:1])
        return is_listed_opener or self.word(index) in _CLAUSE_WORDS
