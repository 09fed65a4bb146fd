"""Which enemy a piece means: by name, by number, or by a name of the player's own making."""

import re

from rtd_bot.model.name_matching import head_word, singulars, words_of
from rtd_bot.parsing.name_index import THINGS, KnownNames
from rtd_bot.parsing.prose.lexicon import noun_kinds
from rtd_bot.parsing.prose.scene.cues import listed, other_words
from rtd_bot.parsing.prose.scene.pieces import PostPiece

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_DIGITS = re.compile(r"[a-z#]?([0-9]{1,3})(?:s|st|nd|rd|th)?")


def names_an_enemy(piece: PostPiece) -> bool:
    return describes_an_enemy(piece) or bool(enemies_named(piece) or _numbered(piece))


def describes_an_enemy(piece: PostPiece) -> bool:
    return any(_is_its_kind(word, piece.known) for word in piece.words)


def enemy_meant(piece: PostPiece) -> str:
    """The one enemy in the room that the piece's words and numbers fit. Nothing if several do."""
    fitting = _numbered(piece) or _told_apart(piece) or enemies_named(piece)
    return fitting[0] if len(fitting) == 1 else ""


def is_a_nickname(phrase: str, known: KnownNames) -> bool:
    """Whether words that name nobody stand for an enemy in the room, and for no new creature.

    "Flour man" does. Where the GM has built a world with doors, so does any word that no list has.
    """
    words = words_of(phrase)
    if not words:
        return True
    head = head_word(words)
    if known.is_creature(head):
        return False  # The rules know whom that means.
    is_vague = head in listed("person") or head in listed("foe")
    if is_vague or "body" in noun_kinds(head) or _is_its_kind(head, known):
        return True
    is_a_thing = head in listed("scenery") or known.knows(phrase, THINGS)
    is_listed = bool(noun_kinds(head) & {"being", "scenery", "door"})
    return known.vocabulary.has_doors and not (is_a_thing or is_listed)


def number_in(piece: PostPiece) -> int:
    """The 2 of "rat two", "r2" and "the second". 0 if there is none."""
    return next(filter(None, (_number_at(piece, at) for at in range(len(piece.words)))), 0)


def _number_at(piece: PostPiece, at: int) -> int:
    before, word, after = piece.word(at - 1), piece.word(at), piece.word(at + 1)
    if word in _ORDINALS:
        is_of_an_enemy = any(each.start == at + 1 for each in piece.named("npc"))
        is_of_a_thing = any(each.start == at + 1 for each in piece.things)
        picks_one = (before in ("the", "that") or after == "one") and after != "time"
        return _ORDINALS[word] if is_of_an_enemy or (picks_one and not is_of_a_thing) else 0
    digits = _DIGITS.fullmatch(word)
    number = int(digits[1]) if digits else piece.amount_at(at)
    if before == "number" or any(each.end == at for each in piece.named("npc")):
        return 1 if word == "one" else number
    counts_something = after in listed("counted") or piece.mention_at(at + 1) is not None
    if counts_something or before in ("round", "a", "another"):
        return 0
    return number if digits or (not after and word != "both") else 0


def _is_its_kind(word: str, known: KnownNames) -> bool:
    """Whether it is what a sheet calls the creature, or another word for that."""
    others = (other for form in singulars(word) for other in other_words(form))
    return "catchall" in noun_kinds(word) or any(map(known.is_creature, others))


def enemies_named(piece: PostPiece) -> list[str]:
    return [each.name for each in piece.named("npc") if each.name in piece.vocabulary.enemies]


def _told_apart(piece: PostPiece) -> list[str]:
    """ "The same one", "whichever is lowest"."""
    vocabulary = piece.vocabulary
    is_the_same = piece.has("same")
    if is_the_same and vocabulary.last_target in vocabulary.enemies:
        return [vocabulary.last_target]
    is_the_weakest = is_the_same or not listed("weakest").isdisjoint(piece.all_words)
    return [vocabulary.weakest] if is_the_weakest and vocabulary.weakest else []


def _numbered(piece: PostPiece) -> list[str]:
    ending = f" {number_in(piece)}"
    enemies = enemies_named(piece) or piece.vocabulary.enemies
    return [name for name in enemies if name.endswith(ending)]
