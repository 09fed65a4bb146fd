"""A sentence's words as they were meant: slips mended, and shorthand spelt out."""

from functools import cache, lru_cache
from itertools import product

from rtd_bot.model.name_matching import is_close
from rtd_bot.parsing.prose.lexicon import (
    is_listed,
    known_verb,
    lexicon,
    misspelt_verb,
    small_classes,
)
from rtd_bot.parsing.prose.scene.cues import cues_by_entry, listed

_SHORTEST_RESPELT = 5
_LEAD_INS = (["going", "to", "go", "ahead", "and"], ["going", "to"], ["go"])
_DIGITS_FOR_WORDS = {"2": "to", "4": "for"}


def spelt_out(words: list[str], at: int) -> str:
    """The "no" of "rat no 3", the "4" of "a pie 4 me", and the "'s" of "the bomb's a waste"."""
    word, after = words[at], "".join(words[at + 1 : at + 2])
    if words[at - 1 : at] in ([":"], [";"]) and word in ("d", "p", "o"):
        return ","  # A smiley
    if word == "has" and after in ("a", "an", "another"):
        is_a_deed = not listed("had").isdisjoint(words[at + 2 : at + 4])
        return "have" if is_a_deed else word
    if word == "no" and after.isdigit():
        return "number"
    if word in ("'s", "its") and after in listed("after is"):
        return "is"
    if word in _DIGITS_FOR_WORDS and after in ("me", "the", "my", "a", "where"):
        return _DIGITS_FOR_WORDS[word]
    return word


def without_lead_in(words: list[str]) -> list[str]:
    """ "Going to rest" and "go buy a rope" go nowhere, and "wait, what" waits for nothing."""
    if len(words) > 2:
        starts_a_question = words[0] == "wait" and words[1] in listed("question")
        if starts_a_question or words[0] == "gm":
            words = words[1:]
    for at, lead_in in product(range(len(words)), _LEAD_INS):
        end = at + len(lead_in)
        if words[at:end] == lead_in and _is_an_errand(lead_in, "".join(words[end : end + 1])):
            return [*words[:at], *words[end:]]
    return words


def _is_an_errand(lead_in: list[str], verb: str) -> bool:
    is_a_verb = known_verb(verb) == (verb, "plain") and not small_classes(verb)
    is_a_set_phrase = " ".join([*lead_in, verb]) in cues_by_entry()
    return is_a_verb and not is_a_set_phrase and verb not in listed("shop")


@lru_cache(maxsize=2048)
def respelt(word: str, *, opens: bool) -> str:
    """The listed word for which this one is a slip: "folow", "eatin". Otherwise itself.

    A word that `opens` its piece is likely a verb, and may be further off.
    """
    if not word.isalpha() or is_listed(word) or word in cues_by_entry():
        return word
    if word.endswith("in") and known_verb(f"{word}g"):
        return f"{word}g"
    slips = (known for known in _by_initial().get(word[0], ()) if _is_slip(word, known))
    verb = misspelt_verb(word) if opens else None
    return next(slips, verb.lemma if verb else word)


def _is_slip(typed: str, word: str) -> bool:
    """A letter is left out, or two are swapped. With one changed it is likelier another word."""
    is_alike = len(typed) == len(word) - 1 or sorted(typed) == sorted(word)
    return len(typed) >= _SHORTEST_RESPELT and is_alike and is_close(typed, word)


@cache
def _by_initial() -> dict[str, list[str]]:
    words = [*sorted(listed("misspelt")), *cues_by_entry(), *lexicon().small, *lexicon().numbers]
    found: dict[str, list[str]] = {}
    for word in filter(str.isalpha, words):
        found.setdefault(word[0], []).append(word)
    return found
