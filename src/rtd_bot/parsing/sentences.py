"""Where the sentences of a post's prose start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rtd_bot.parsing.chains import Passage, Strength
from rtd_bot.parsing.lexicon import known_verb, lexicon
from rtd_bot.parsing.source import Range

_END = re.compile(
    r"[\n\x1e]++|(?<!\.)(?<!\b[MD]r)(?<!\bMrs)(?<!\b[MS][st])(?<!\bvs)(?<!\b[A-Z])\.(?=[\s*_]|$)"
    r"|(?<!\.)\.\.++(?= *+(?:[A-Z][a-z]|[\n\x1e]|$))|[!?。！？]++| \| "
)
_LAST_WORD = re.compile(r"([^\W\d_]+(?:['’]\w+)?)[ *_]*$")
_GOVERNING = {"determiner", "speaker", "party", "narrator", "listener", "preposition", "auxiliary", "modal", "not"}
_GOVERNING |= {"and", "then", "else", "if", "while"}
_WORD = re.compile(r"\w")


def sentences(text: str, marks: list[Passage]) -> Iterator[Range]:
    cuts = {0, len(text), *(end.end() for end in _END.finditer(text))}
    for mark in marks:
        if _stands_apart(mark, text, cuts):
            cuts.add(mark.start)
            following = text[mark.end : mark.end + 8].lstrip("*_ ")
            if mark.strength != Strength.MARKED or (following[:1].isupper() and " " in text[mark.start : mark.end]):
                cuts.add(mark.end)
    for start, end in pairwise(sorted(cuts)):
        if first := _WORD.search(text, start, end):
            yield first.start(), start + len(text[start:end].rstrip("\n\x1e |"))


def _stands_apart(mark: Passage, text: str, cuts: set[int]) -> bool:
    """Whether marked words start afresh, and do not carry on the sentence around them as in "we should **run**"."""
    words = text[mark.start : min(mark.end, mark.start + 60)].split()
    lead_in = text[max(mark.start - 30, 0) : mark.start]
    if mark.strength == Strength.DECLARED or lead_in.lower().endswith(("/me ", "/em ", "/emote ")):
        return True
    if not (before := _LAST_WORD.search(lead_in)):
        return not lead_in.rstrip("*_ ").endswith(",") or words[0].istitle() or mark.strength == Strength.EMOTE
    verb, previous = known_verb(words[0].lower()), before[1].lower().replace("’", "'")
    if len(words) < 2 or not (verb or words[0] == "I"):
        return False
    if mark.strength == Strength.EMOTE:
        return bool(verb and verb.form == "third") and previous not in ("he", "she", "it", "and") and not before[1].istitle()
    reports = (said := known_verb(previous)) and lexicon().verbs.get(said.lemma, frozenset()) & {"talk", "thought"}
    if words[0].istitle() and words[0] != "I":
        return not reports and previous not in ("to", "not", "the", "should", "you")
    governs = any(not rest and classes & _GOVERNING for rest, classes in lexicon().small.get(previous, ()))
    ends_sentence = mark.end in cuts or not text[mark.end : mark.end + 3].strip("*_ .!\n\x1e") or text[mark.end] in ".!\n"
    plain = not verb or verb.form == "plain"
    return ends_sentence and plain and not (governs or said or "'" in previous or previous in lexicon().contractions or previous in ("just", "please", "guys", "even"))
