"""What the words of a piece name: things, rooms and characters, by any word that will do."""

from typing import NamedTuple

from rtd_bot.model.name_matching import singulars, words_of
from rtd_bot.parsing.name_index import CHARACTERS, KnownNames, NameEntry
from rtd_bot.parsing.prose.lexicon import is_listed, known_verb, noun_kinds, small_classes
from rtd_bot.parsing.prose.money import counter_called
from rtd_bot.parsing.prose.scene.cues import other_words

_SHORTEST_ENDING = 4
_MOST_ITEMS = 200
_NO_PARTICULAR_THING = ("stuff", "thing", "thingy", "one", "juice", "things", "beer")


class Mention(NamedTuple):
    name: str
    kinds: frozenset[str]
    """Those of `NameEntry`, or "money". An item may be both carried and on sale."""
    start: int
    end: int
    """Places among the words."""
    is_hinted: bool = False
    """The words say what it is or does, as "the dog" does of a whistle that calls one."""

    @property
    def places(self) -> range:
        return range(self.start, self.end)


def mentions_in(words: list[str], known: KnownNames) -> list[Mention]:
    """In order. A word that fits several names, as "rat" does with three rats, gives each."""
    found: dict[str, Mention] = {}
    for at in range(len(words)):
        for mention in _mentions_at(words, at, known):
            earlier = found.get(mention.name)
            if earlier is None or (earlier.is_hinted and not mention.is_hinted):
                found[mention.name] = mention
            elif earlier.end >= at:
                found[mention.name] = earlier._replace(end=mention.end)
    return sorted(found.values(), key=lambda mention: mention.start)


def kinds_of_name(name: str) -> frozenset[str]:
    """What a thing is by the last word of its name: an Eel Pie is food."""
    return frozenset(kind for word in words_of(name)[-1:] for kind in noun_kinds(word))


def _mentions_at(words: list[str], at: int, known: KnownNames) -> list[Mention]:
    word, following = words[at], "".join(words[at + 1 : at + 2])
    word = word.replace("-", "")
    if small_classes(word) or not word.isalpha():
        return []
    if following and (joined := known.entries(word + following)):  # "boat hook"
        return _as_mentions(joined, at, at + 2)
    fitting = _entries_for(word, following, known)
    entries = [each for each in fitting if _is_meant(each, word, following)]
    if entries:
        return _as_mentions(entries, at, at + 1)
    if money := counter_called(word, known.vocabulary.money):
        return [Mention(money, frozenset({"money"}), at, at + 1)]
    opens_a_clause = at == 0 or bool(small_classes(words[at - 1]) - {"determiner"})
    is_a_verb = opens_a_clause and known_verb(word) is not None
    hinted = [] if is_a_verb else _hinted_at(word, known)
    return [each._replace(is_hinted=True) for each in _as_mentions(hinted, at, at + 1)]


def _as_mentions(entries: list[NameEntry], start: int, end: int) -> list[Mention]:
    kinds: dict[str, set[str]] = {}
    for entry in entries:
        kinds.setdefault(entry.name, set()).add(entry.kind)
    return [Mention(name, frozenset(each), start, end) for name, each in kinds.items()]


def _entries_for(word: str, following: str, known: KnownNames) -> list[NameEntry]:
    if entries := known.entries(word) or _ending_in(word, known):
        return entries
    if is_listed(word):
        return []
    spelt = known.respelt(word) or ""
    # "Luck" by itself is no slip for the Lucky Bell.
    return [
        entry
        for entry in known.entries(spelt)
        if entry.head in (spelt, following) or entry.kind in (*CHARACTERS, "room")
    ]


def _ending_in(word: str, known: KnownNames) -> list[NameEntry]:
    """A Boathook is a hook."""
    forms = tuple(form for form in singulars(word) if len(form) >= _SHORTEST_ENDING)
    items = (*known.vocabulary.carried, *known.vocabulary.wares)[:_MOST_ITEMS]
    ends = {last for item in items for last in words_of(item)[-1:] if last.endswith(forms)}
    return [entry for end in sorted(ends) for entry in known.entries(end)]


def _is_meant(entry: NameEntry, word: str, following: str) -> bool:
    """The iron door is not the Iron Key, and "any room" not the Counting Room."""
    if entry.kind == "room":
        return "any-room" not in noun_kinds(word)
    if entry.kind in CHARACTERS or entry.head in singulars(word) or word not in entry.words:
        return True
    is_another_thing = bool(noun_kinds(following)) and not small_classes(following)
    is_everyday = "adjective" in noun_kinds(word)  # "Second time lucky"
    goes_on = following in entry.words or following in _NO_PARTICULAR_THING
    return goes_on or not (is_another_thing or is_everyday)


def _hinted_at(word: str, known: KnownNames) -> list[NameEntry]:
    """The one name that a word describes."""
    vocabulary = known.vocabulary
    forms = {other for form in singulars(word) for other in other_words(form)}
    if any(forms.intersection(words_of(name)) for name in vocabulary.companions[:_MOST_ITEMS]):
        return []  # The dog is here already.
    for signs in (vocabulary.own_signs, vocabulary.room_signs):
        names = {name for form in forms for name in signs.get(form, ())}
        if len(names) == 1:
            name = names.pop()
            entries = known.entries("".join(words_of(name)))
            return [entry for entry in entries if entry.name == name]
    return []
