"""Which of the game's names a phrase means. Characters, rooms, items and skills all go through `match`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class How(IntEnum):
    """The ways in which a phrase can fit a name, best first."""

    EXACT = 1
    ALIAS = 2
    WORD = 3
    """Every word of the phrase is a word of the name, or its plural."""
    PREFIX = 4
    CLOSE = 5
    LOOSE = 6
    """The phrase has words that the name lacks, as "the ugly goblin" has for Cave Goblin."""
    NONE = 7


class Match(NamedTuple):
    names: tuple[str, ...] = ()
    """All that fit equally well, in the order given."""
    how: How = How.NONE
    also: tuple[str, ...] = ()
    """Those that fit less well. Empty for an exact name or an alias, which nothing can rival."""

    @property
    def name(self) -> str | None:
        """The one name that is meant, unless none or several fit."""
        return self.names[0] if len(self.names) == 1 else None

    @property
    def sure(self) -> bool:
        return self.how <= How.ALIAS

    @property
    def copies(self) -> bool:
        """All that fit are numbered copies of one name."""
        return len({fold(unnumbered(name)) for name in self.names}) == 1 and len(self.names) > 1


MOST_SLIPS = 2
"""The most letters that may be wrong in a long word."""
_LONGEST_PHRASE = 200
_ARTICLES = frozenset(
    {
        "the",
        "a",
        "an",
        "my",
        "his",
        "her",
        "its",
        "their",
        "our",
        "your",
        "that",
        "this",
        "these",
        "those",
        "some",
    }
)
_TOO_SLIGHT = _ARTICLES | {
    "of",
    "and",
    "it",
    "him",
    "them",
    "me",
    "us",
    "in",
    "on",
    "to",
    "at",
    "up",
    "all",
    "one",
}
_UNDECOMPOSED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_PLAIN = str.maketrans(
    _UNDECOMPOSED
    | dict.fromkeys("‘’‚‛ʼʻ`´′", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff", "")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
)
# Vowel signs are no `\w`, so a word is whatever lies between spaces and punctuation.
_WORD = re.compile(
    r"\d+|[\u2600-\u27bf\U0001f300-\U0001faff]|[^\s\d!-&(-/:-@\[-`{-~\u2000-\u27bf、。\U0001f300-\U0001faff]+"
)
_NUMBERED = re.compile(r"(?<=\S) #?\d+$")
_REPEATS = re.compile(r"(.)\1+")
_PLURALS = (
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("mice", "mouse"),
    ("es", ""),
    ("s", ""),
)


def fold(text: str) -> str:
    """The text without what never matters: letter case, accents, curly quotes, extra spaces, a closing full stop."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.lower().replace("`", "'").split()).rstrip(". ")


def unnumbered(name: str) -> str:
    """What numbered copies share: "Rat" for "Rat 2"."""
    return _NUMBERED.sub("", name)


_LONGEST_CACHED = 40
"""Names come again and again. Sentences do not, and `watch` would hold on to them for months."""


def words_of(text: str) -> tuple[str, ...]:
    """The words that tell one name from another: no leading article, possessive or punctuation; an emoji by name."""
    return _cached_words(text) if len(text) <= _LONGEST_CACHED else _words_of(text)


def _words_of(text: str) -> tuple[str, ...]:
    words: list[str] = []
    for word in _WORD.findall(fold(text)):
        if len(word) == 1 and unicodedata.category(word) == "So":
            words += unicodedata.name(word, word).lower().removesuffix(" face").split()
        elif word := word.removesuffix("'s").replace("'", ""):
            words.append(word)
    first = next((n for n, word in enumerate(words) if word not in _ARTICLES), 0)
    return tuple(words[first:])


_cached_words = lru_cache(maxsize=8192)(_words_of)


@lru_cache(maxsize=2048)
def singulars(word: str) -> tuple[str, ...]:
    """The word, and each word of which it could be the plural."""
    forms = (word[: -len(many)] + one for many, one in _PLURALS if word.endswith(many))
    return (word, *(form for form in forms if len(form) > 2))


def telling_words(words: Iterable[str]) -> list[str]:
    """Those by which a phrase can fit a name: not "of" or "the"."""
    return [word for word in words if word not in _TOO_SLIGHT]


def without_article(phrase: str) -> str:
    """The phrase as it was written, less a leading "the", "a" or "my"."""
    first, _, rest = phrase.strip().partition(" ")
    return rest if rest and first.lower() in _ARTICLES else phrase.strip()


@lru_cache(maxsize=8192)
def same_creature(one: str, other: str) -> bool:
    """Whether one description could be short for the other, as "crab" is for "giant crab", but not "crab claw"."""
    short, long = sorted((words_of(one), words_of(other)), key=len)
    if not short or _word_fit(head_word(short), head_word(long)) != How.WORD:
        return False
    return all(any(_word_fit(word, part) == How.WORD for part in long) for word in short)


def without_repeats(word: str) -> str:
    """So that "gobblinnn" is "goblin"."""
    return _REPEATS.sub(r"\1", word)


def is_unspaced(word: str) -> bool:
    """Chinese and Japanese put no space between words."""
    return word >= "\u2e80"


def is_close(typed: str, word: str) -> bool:
    """Whether one folded word is a slip for another. The shorter they are the less may differ: "bag" is no "bat"."""
    if typed.isdigit() or word.isdigit() or len(word) < 3:
        return False
    typed = without_repeats(typed) if len(typed) > len(word) + 1 else typed
    if without_repeats(typed) == without_repeats(word):
        return True
    allowed = MOST_SLIPS if min(len(typed), len(word)) >= 7 else 1
    if abs(len(typed) - len(word)) > allowed or len(set(typed) ^ set(word)) > 2 * allowed:
        return False
    if len(word) < 5 and (sorted(typed) != sorted(word) or typed[0] != word[0]):
        return False
    from rapidfuzz.distance import (
        OSA,  # Few runs get this far, and importing it takes longer than matching does.
    )

    return OSA.distance(typed, word, score_cutoff=allowed) <= allowed


def match(
    phrase: str,
    names: Iterable[str],
    aliases: Mapping[str, str] | None = None,
    *,
    loose: bool = False,
) -> Match:
    """Find the names that a phrase could mean.

    `aliases` maps each alias to its name; one for a name that is not in `names` is passed over. With `loose`, a
    phrase may hold words that the name lacks. That suits a player's target, but "mana potion" is no Healing Potion.
    """
    spellings = [(name, name) for name in dict.fromkeys(names)]
    known = {name for name, _ in spellings}
    others = [(alias, name) for alias, name in (aliases or {}).items() if name in known]
    if phrase in known:
        return Match((phrase,), How.EXACT)
    if not phrase.strip():
        return Match()
    for key in (_folded, _run_together) if len(phrase) <= _LONGEST_PHRASE else (fold,):
        wanted = key(phrase)
        for how, pairs in ((How.EXACT, spellings), (How.ALIAS, others)):
            if wanted and (same := [name for spelling, name in pairs if key(spelling) == wanted]):
                return Match(tuple(dict.fromkeys(same)), how)
    if len(phrase) > _LONGEST_PHRASE or _TOO_SLIGHT.issuperset(words := words_of(phrase)):
        return Match()
    fits: dict[str, tuple[How, int]] = {}
    for spelling, name in spellings + others:
        fit = _fit(words, words_of(spelling))
        if fit[0] < (How.NONE if loose else How.LOOSE):
            fits[name] = min(fit, fits.get(name, fit))
    if not fits:
        return Match()
    best = min(fits.values())
    ordered = [name for name, _ in spellings if name in fits]
    return Match(
        tuple(name for name in ordered if fits[name] == best),
        best[0],
        tuple(name for name in ordered if fits[name] != best),
    )


_folded = lru_cache(maxsize=8192)(fold)


@lru_cache(maxsize=8192)
def _run_together(text: str) -> str:
    """So that "fire bolt" is Firebolt and "rat #2" is Rat 2."""
    return "".join(f" {word} " if word.isdigit() else word for word in words_of(text))


@lru_cache(maxsize=16384)
def _fit(phrase: tuple[str, ...], name: tuple[str, ...]) -> tuple[How, int]:
    """How a phrase fits one name, and a rank among fits of that kind: lower is better."""
    if not name:
        return How.NONE, 0
    fits = [min(_word_fit(word, part) for part in name) for word in telling_words(phrase)]
    if (worst := max(fits)) < How.NONE:
        # "rat" means Rat 1 before it means Rat King, and "rats" means Rat.
        whole = len(
            [part for part in name if not part.isdigit() and part not in _TOO_SLIGHT]
        ) <= len(fits)
        return worst, 0 if whole and worst == How.WORD else 1
    if is_close("".join(phrase), "".join(name)) and _numbers(phrase) == _numbers(name):
        return How.CLOSE, 1
    if _numbers(phrase) - _numbers(name) and _numbers(name):
        return How.NONE, 0
    shared = [
        part
        for part in name
        if any(_word_fit(word, part) in (How.WORD, How.CLOSE) for word in phrase)
    ]
    head = head_word(name)
    if head in shared and (
        len(shared) == len(name) or _word_fit(head_word(phrase), head) < How.NONE
    ):
        return How.LOOSE, -len(shared)
    return How.NONE, 0


def _word_fit(word: str, part: str) -> How:
    if word == part or part in singulars(word) or word in singulars(part):
        return How.WORD
    if word.isdigit() or part in _TOO_SLIGHT:
        return How.NONE
    if (len(word) > 1 and part.startswith(word)) or (is_unspaced(word) and word in part):
        return How.PREFIX
    return How.CLOSE if any(is_close(form, part) for form in singulars(word)) else How.NONE


def _numbers(words: tuple[str, ...]) -> set[str]:
    return {word for word in words if word.isdigit()}


def head_word(words: tuple[str, ...]) -> str:
    """The word that says what a thing is: "potion" in both Healing Potion and Potion of Healing."""
    plain = [word for word in words if not word.isdigit()] or list(words)
    return next(
        (plain[n - 1] for n, word in enumerate(plain) if n and word in ("of", "the")), plain[-1]
    )
