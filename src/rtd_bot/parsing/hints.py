"""Picking the few unmarked sentences that are worth parsing for a hint. Most of a long post is never parsed."""

import re
from functools import lru_cache

from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.lexicon import known_verb, lexicon
from rtd_bot.parsing.source import Range

MOST_PARSED = 4
_MOST_SCORED = 40
_WORD = re.compile(r"[^\W\d_]+")
_IDLE = frozenset({"talk", "thought", "gesture", "gesture-idiom"})
_TELLING = frozenset({"attack", "strike", "shoot", "throw", "guard", "help", "drink", "equip", "effort", "lunge", "draw"})
_SUBJECTS = frozenset({"i", "he", "she", "im"})


def likeliest(text: str, sentences: list[Range], cast: Cast) -> list[Range]:
    """In the order written. Among equals the later is likelier, since a post tends to end on its action."""
    if len(sentences) <= MOST_PARSED:
        return sentences
    ends = sentences[: _MOST_SCORED // 4] + sentences[max(_MOST_SCORED // 4, len(sentences) - _MOST_SCORED) :]
    scored = sorted((_score(text[start : min(end, start + 400)].lower(), cast), (start, end)) for start, end in ends)
    return sorted(sentence for score, sentence in scored[-MOST_PARSED:] if score > 2)


def _score(sentence: str, cast: Cast) -> int:
    words = _WORD.findall(sentence)
    named = cast.words.intersection(words)
    kinds = {entry.kind for word in named for entry in cast.entries(word)}
    own = "self" in kinds or not _SUBJECTS.isdisjoint(words) or (bool(words) and _weight(words[0]) > 0)
    return 2 * own + max(map(_weight, words), default=0) + 2 * bool(kinds - {"self"}) if own else 0


@lru_cache(maxsize=16384)
def _weight(word: str) -> int:
    verb = None if word in lexicon().small else known_verb(word)
    classes = lexicon().verbs.get(verb.lemma, _IDLE) if verb else _IDLE
    return 2 if classes & _TELLING or word in ("tries", "try", "attempt", "attempts") else 0 if classes & _IDLE else 1
