"""Where a sentence is cut into pieces: at each comma, "and" and "then", and where one was left out."""

from collections.abc import Iterator

from rtd_bot.parsing.name_index import THINGS, KnownNames
from rtd_bot.parsing.post_text import Range
from rtd_bot.parsing.prose.lexicon import known_verb, small_classes
from rtd_bot.parsing.prose.money import counter_called
from rtd_bot.parsing.prose.scene.cues import listed, starts_with
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.spelling import spelt_out, without_lead_in
from rtd_bot.parsing.prose.syntax.tokens import split_words

_SUBJECTS = ("i", "we", "he", "she", "they")
_FORM_AFTER = {"i": "plain", "he": "third", "she": "third"}
_GOVERNING = frozenset({"if", "while", "auxiliary", "modal", "not"})


def pieces_of(text: str, sentence: Range, known: KnownNames) -> list[PostPiece]:
    words, places = split_words(text, *sentence, known)
    words = [spelt_out(words, at) for at in range(len(words))]
    for at, (_, end) in enumerate(places):
        is_bracketed = words[at].isdigit() and text[end : end + 2] == ") "
        if is_bracketed and "(" not in text[sentence[0] : end]:
            words[at] = ","  # "1) buy a rope 2) leave"
    if words[:2] == ["me", "and"] and len(words) > 3:  # "Me and Rex go up"
        words, places = ["we", *words[3:]], [places[0], *places[3:]]
    pieces = []
    for first, last in _stretches(words, known):
        place = (places[first][0], places[last - 1][1])
        joint = words[first - 1] if first else ""
        pieces.append(PostPiece(without_lead_in(words[first:last]), place, joint, text, known))
    return pieces


def _stretches(words: list[str], known: KnownNames) -> Iterator[Range]:
    first = 0
    for at in range(len(words)):
        if _is_a_joint(words, at):
            if at > first:
                yield first, at
            first = at + 1
        elif at > first + 1 and _starts_afresh(words, at, known):
            yield first, at
            first = at
    if first < len(words):
        yield first, len(words)


def _is_a_joint(words: list[str], at: int) -> bool:
    word, after = words[at], "".join(words[at + 1 : at + 2])
    if word == "as":
        return after in _SUBJECTS
    if " ".join(words[max(at - 1, 0) : at + 1]) in listed("no joint"):
        return False
    return word in listed("joint") or (not word[0].isalnum() and word != "'s")


def _starts_afresh(words: list[str], at: int, known: KnownNames) -> bool:
    """People leave out their commas: "buy apron wear apron", "wait for me I am coming"."""
    word, before = words[at], words[at - 1]
    if word in listed("order"):
        is_last = at + 1 == len(words)
        return not is_last and _is_a_thing(before, known)
    is_governed = bool(small_classes(before) & _GOVERNING) or before in listed("governing")
    is_long_enough = at + 2 < len(words)
    is_an_opening = _starts_a_deed(words, at) or starts_with(words, at, "fresh start")
    return is_an_opening and is_long_enough and not is_governed


def _starts_a_deed(words: list[str], at: int) -> bool:
    """ "I climb", "she climbs"."""
    verb = known_verb("".join(words[at + 1 : at + 2]))
    return verb is not None and verb.form == _FORM_AFTER.get(words[at])


def _is_a_thing(word: str, known: KnownNames) -> bool:
    is_money = counter_called(word, known.vocabulary.money) is not None
    is_ending = any(name.lower().endswith(word) for name in known.vocabulary.gear)
    return is_money or is_ending or any(entry.kind in THINGS for entry in known.entries(word))
