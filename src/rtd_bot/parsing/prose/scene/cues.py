"""Which headings of grammar/scene.txt the words of a piece fall under."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from rtd_bot.model.name_matching import singulars
from rtd_bot.parsing.grammars import sections
from rtd_bot.parsing.prose.lexicon import (
    NOTHING,
    Entries,
    by_first_word,
    known_verb,
    lexicon,
    matches,
    noun_kinds,
    small_classes,
    stems,
    verb_classes,
    with_headings,
)

Cues = frozenset[str]

VERB = "verb"
"""The cue of any word that is used as a verb."""

_PLAIN_LIST = "list: "
_LONGEST_ENTRY = 5
_POSSESSIVES = ("his", "her", "its", "their")


@cache
def listed(heading: str) -> frozenset[str]:
    """The entries under a heading, as they are written."""
    lists = sections("scene.txt")
    return frozenset(lists.get(heading) or lists[_PLAIN_LIST + heading])


def starts_with(words: list[str], at: int, heading: str) -> bool:
    """Whether an entry under the heading starts at this place."""
    stretches = (words[at : at + length + 1] for length in range(_LONGEST_ENTRY))
    return not listed(heading).isdisjoint(map(" ".join, stretches))


@cache
def cues_by_entry() -> dict[str, Cues]:
    lists = sections("scene.txt")
    return with_headings({name: lists[name] for name in lists if not name.startswith(_PLAIN_LIST)})


@cache
def _phrases() -> Entries:
    return by_first_word({entry: cues for entry, cues in cues_by_entry().items() if " " in entry})


def cues_of(words: list[str], names: Collection[int]) -> list[Cues]:
    """The cues of each word, but for those at the places of `names`.

    All the words of a phrase have the phrase's cues.
    """
    found: list[Cues] = []
    while (at := len(found)) < len(words):
        if at in names:
            found.append(NOTHING)
        elif phrases := list(_phrases_at(words, at)):
            longest = max(length for length, _ in phrases)
            cues = NOTHING.union(*(cues for length, cues in phrases if length == longest))
            found += [cues] * longest
        else:
            found.append(_word_at(words, at))
    return found


def _is_a_noun(words: list[str], at: int) -> bool:
    follows_article = at > 0 and words[at - 1] in listed("article")
    return follows_article or words[at + 1 : at + 2] in (["is"], ["was"], ["are"], ["were"])


def _phrases_at(words: list[str], at: int) -> Iterator[tuple[int, Cues]]:
    """The length and the cues of each phrase of any list that starts here."""
    may_be_a_verb = not _is_a_noun(words, at)
    for first in dict.fromkeys(verb.lemma for verb in stems(words[at])):
        is_small = bool(small_classes(first)) and not _is_a_main_verb(first, words[at + 1 :])
        is_a_verb = may_be_a_verb and first in lexicon().verbs and not is_small
        for rest, cues in matches(_phrases(), first, words, at):
            if is_a_verb and "padding" not in cues:
                cues |= _of_verb(verb_classes(" ".join((first, *rest))))
            yield len(rest) + 1, cues
        if may_be_a_verb:
            for rest, classes in matches(lexicon().idioms, first, words, at):
                yield len(rest) + 1, _of_verb(classes)
    for rest, classes in matches(lexicon().small, words[at], words, at):
        if rest and (cues := _through("small", classes)):
            yield len(rest) + 1, cues


def _word_at(words: list[str], at: int) -> Cues:
    word, later = words[at], words[at + 1 :]
    cues = _of_any_word(word)
    if word in _POSSESSIVES and later and _is_owned(later[0]):
        return cues - {"foe"}
    verb = known_verb(word)
    if verb is None or _is_a_noun(words, at) or "padding" in cues:
        return cues
    if small_classes(word) and not _is_a_main_verb(word, later):
        return cues
    if at == 0 and later:
        cues -= {"scenery", "feeling", "body", "door"}  # "Dust him"
    # "Put the apron on" is "put on the apron".
    particles = {*later[:1], *listed("particle").intersection(later[-1:])}
    phrases = [f"{verb.lemma} {particle}" for particle in particles]
    own = NOTHING.union(*(cues_by_entry().get(phrase, NOTHING) for phrase in phrases))
    return cues | own | _of_verb(verb_classes(verb.lemma).union(*map(verb_classes, phrases)))


def _is_owned(word: str) -> bool:
    """After "her": true of "sword", and false of "again" and of a part that may be the enemy's."""
    return not small_classes(word) and not _of_any_word(word) & {"body", "person", "padding"}


def _is_a_main_verb(word: str, later: list[str]) -> bool:
    """ "Have a pie", "down the potion"."""
    has_an_object = bool(later) and "determiner" in small_classes(later[0])
    return word in ("have", "do") and has_an_object


@lru_cache(maxsize=2048)
def _of_any_word(word: str) -> Cues:
    own = cues_by_entry().get(word, NOTHING)
    if classes := small_classes(word):
        return own | _through("small", classes)
    if "padding" in own:
        return own
    verb = known_verb(word)
    forms = [*singulars(word), verb.lemma if verb else word]
    inflected = NOTHING.union(*(cues_by_entry().get(form, NOTHING) for form in forms))
    return (inflected - {"padding"}) | _through("noun", noun_kinds(word))


def _of_verb(classes: frozenset[str]) -> Cues:
    return _through("verb", classes) | {VERB}


@lru_cache(maxsize=2048)
def _through(other_list: str, headings: frozenset[str]) -> Cues:
    """The cues that stand for these headings of another list."""
    entries = (f"{other_list}:{heading}" for heading in headings)
    return NOTHING.union(*(cues_by_entry().get(entry, NOTHING) for entry in entries))


@lru_cache(maxsize=2048)
def other_words(word: str) -> frozenset[str]:
    """The word, and those for the same kind of thing: "hound" for "dog"."""
    groups = (entry.split("/") for entry in listed("same thing"))
    same = next((group for group in groups if word in group), [])
    return frozenset({word, *same, *lexicon().synonyms.get(word, ())})
