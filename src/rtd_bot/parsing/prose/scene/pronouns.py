"""What a piece means by "it", by a bare verb, or by "you"."""

from rtd_bot.model.name_matching import words_of
from rtd_bot.parsing.prose.lexicon import noun_kinds
from rtd_bot.parsing.prose.scene.cues import other_words
from rtd_bot.parsing.prose.scene.deeds import MYSELF
from rtd_bot.parsing.prose.scene.mentions import Mention, kinds_of_name
from rtd_bot.parsing.prose.scene.pieces import PostPiece

_MEALS = {"eating": "food", "drinking": "drink"}


def things_meant(piece: PostPiece) -> list[Mention]:
    """Those that it names, or else those that were just named."""
    if piece.things:
        return piece.things
    if piece.says(*_MEALS):
        return piece.earlier_things or _the_one_meal(piece)
    if piece.vocabulary.in_fight:
        is_meant = piece.has("it", "that") and not piece.has("same") and not piece.says("violent")
        return piece.earlier_things if is_meant else []
    is_a_bare_verb = piece.telling == [piece.verb_at] == [len(piece.words) - 1]
    is_meant = piece.says("referring back") or piece.has_amount or piece.has("mine", "same")
    return piece.earlier_things if is_meant or is_a_bare_verb else []


def is_for_another(piece: PostPiece) -> bool:
    """Whether it hands over or heals, and does not say that this is for the speaker."""
    if piece.has(*MYSELF) or piece.words[-1] == "me":
        return False
    if piece.says("mending", "giving") or piece.has("here", "you"):
        return True
    uses_a_cure = any(thing.name in piece.vocabulary.mends for thing in piece.things)
    is_on_somebody = piece.words[-2:] in (["on", "her"], ["on", "him"])
    is_offered = "offer" in piece.cues_at(piece.first_at) and piece.has("a", "my", "this", "one")
    return is_on_somebody or is_offered or (uses_a_cure and not piece.has("on"))


def pet_meant(piece: PostPiece) -> str:
    """The speaker's one companion, by its kind or by a name of their own: "feed Biscuit a pie"."""
    pets = piece.vocabulary.own_companions
    if len(pets) != 1 or not piece.things or not (piece.has("feed", "feeds") or piece.has("on")):
        return ""
    words = {other for word in piece.words for other in other_words(word)}
    is_by_its_kind = not words.isdisjoint(words_of(f"{pets[0].name} {pets[0].creature}"))
    is_fed = piece.word(piece.verb_at) in ("feed", "feeds") and piece.verb_at + 1 in piece.telling
    return pets[0].name if is_by_its_kind or is_fed else ""


def _the_one_meal(piece: PostPiece) -> list[Mention]:
    """A bare "eat" is of the one food that the speaker has."""
    kinds = {kind for cue, kind in _MEALS.items() if piece.says(cue)}
    objects = piece.words[piece.verb_at + 1 :]
    is_vague = piece.says_only(*_MEALS) or any(noun_kinds(word) & kinds for word in objects)
    meals = [name for name in piece.vocabulary.remedies if kinds_of_name(name) & kinds]
    return [Mention(meals[0], frozenset({"carried"}), 0, 0)] if is_vague and len(meals) == 1 else []
