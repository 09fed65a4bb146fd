"""Where the sentences of a post's prose start and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rtd_bot.parsing.post_text import SPEECH, Range
from rtd_bot.parsing.prose.lexicon import known_verb, lexicon, small_classes, verb_classes
from rtd_bot.parsing.prose.passages import Passage, Strength

MOST_SENTENCES = 60
"""That are parsed, of one post."""

_END = re.compile(
    rf"[\n{SPEECH}]++|\.(?<!\.\.)(?<!\b[MD]r\.)(?<!\bMrs\.)(?<!\b[MS][st]\.)(?<!\bvs\.)(?<!\bv\.)(?<!\b[A-Z]\.)(?=[\s*_]|$)"
    r"(?!(?<=\b[Nn]o\.) [0-9])"
    rf"|\.(?<!\.\.)\.++(?= *+(?:[A-Z][a-z]|[\n{SPEECH}]|$))|[!?。！？]++| \| "
)
_LAST_WORD = re.compile(r"([^\W\d_]+(?:['’]\w+)?)[ *_]*$")
_GOVERNING = {
    "determiner",
    "speaker",
    "party",
    "narrator",
    "listener",
    "preposition",
    "auxiliary",
    "modal",
    "not",
}
_GOVERNING |= {"and", "then", "else", "if", "while", "indefinite"}
_WORD = re.compile(r"/me |[\w⚔🗡🔪👊🛡]")
_LIST_NUMBER = re.compile(r"\d{1,2}[):] ++(?=\w)")


def sentences(text: str, marks: list[Passage]) -> Iterator[Range]:
    cuts = {0, len(text), *(end.end() for end in _END.finditer(text))}
    for mark in marks:
        if _stands_apart(mark, text):
            cuts.add(mark.start)
            following = text[mark.end : mark.end + 8].lstrip("*_ ")
            has_words = " " in text[mark.start : mark.end]
            if mark.strength != Strength.MARKED or (following[:1].isupper() and has_words):
                cuts.add(mark.end)
    for start, end in pairwise(sorted(cuts)):
        if first := _WORD.search(text, start, end):
            number = _LIST_NUMBER.match(text, first.start(), end)
            opening = number.end() if number else first.start()
            yield opening, start + len(text[start:end].rstrip(f"\n{SPEECH} |"))


def _stands_apart(mark: Passage, text: str) -> bool:
    """Whether marked words start afresh, and do not carry on the sentence around them as in "we
    should **run**".
    """
    words = mark.words(text, 60).split()
    lead_in = text[max(mark.start - 30, 0) : mark.start]
    if mark.strength == Strength.DECLARED or lead_in.lower().endswith(("/me ", "/em ", "/emote ")):
        return True
    if not (before := _LAST_WORD.search(lead_in)):
        follows_comma = lead_in.rstrip("*_ ").endswith(",")
        return not follows_comma or words[0].istitle() or mark.strength == Strength.EMOTE
    verb, previous = known_verb(words[0].lower()), before[1].lower().replace("’", "'")
    if len(words) < 2 or not (verb or words[0] == "I"):
        return False
    if mark.strength == Strength.EMOTE:
        has_subject = previous in ("he", "she", "it", "and") or before[1].istitle()
        return bool(verb and verb.form == "third") and not has_subject
    earlier_verb = known_verb(previous)
    if words[0].istitle() and words[0] != "I":
        reports = earlier_verb and verb_classes(earlier_verb.lemma) & {"talk", "thought"}
        return not reports and previous not in ("to", "not", "the", "should", "you")
    following = text[mark.end - 1 : mark.end + 3].strip("*_ ")
    ends_sentence = len(following) < 2 or not set(following[:2]).isdisjoint(f".!\n{SPEECH}")
    is_order = not verb or verb.form == "plain"
    return ends_sentence and is_order and not earlier_verb and not _governs(previous)


def _governs(word: str) -> bool:
    """Whether a verb that follows this word belongs to its clause."""
    is_short_form = "'" in word or word in lexicon().contractions
    leads_to_verb = word in ("just", "please", "guys", "even")
    return is_short_form or leads_to_verb or bool(small_classes(word) & _GOVERNING)
