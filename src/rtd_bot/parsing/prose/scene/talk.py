"""Which pieces of a post are only talk: questions, remarks, plans, and what others do."""

from rtd_bot.parsing.prose.lexicon import is_off_topic, known_verb, noun_kinds, small_classes
from rtd_bot.parsing.prose.scene.cues import listed, starts_with
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.subjects import (
    NARRATORS,
    is_an_offer,
    is_an_order,
    is_anothers,
    is_the_speakers,
)

_CARRIES_ON = ("and", "while", "whilst", "as")
_LONGEST_PRAISE = 4


def mark_talk(sentence: list[PostPiece], *, asks: bool, is_story: bool) -> None:
    """`asks`: it ends on a question mark. `is_story`: the post's "he" or "she" is the speaker."""
    is_a_question = asks and _is_all_a_question(sentence)
    rest_is_talk = False
    for at, piece in enumerate(sentence):
        if piece.joint == "but" or starts_with(piece.words, 0, "this time"):
            rest_is_talk = False
        rest_is_talk = rest_is_talk or _rules_out_the_rest(piece)
        carries_on = at > 0 and _carries_on_talk(sentence[at - 1], piece)
        piece.is_talk = is_a_question or rest_is_talk or carries_on or _is_talk(piece, is_story)


def is_a_condition(piece: PostPiece) -> bool:
    return "condition" in piece.cues_at(piece.first_at) or piece.joint == "otherwise"


def is_question(piece: PostPiece) -> bool:
    """By its first words, since many leave out the mark."""
    at = piece.first_at
    if starts_with(piece.words, at, "request") or goes_along(piece):
        return False
    if piece.word(at) == "do" and piece.mention_at(at + 1):
        return piece.word(at + 1).endswith("s")  # "Do pies go off"
    return starts_with(piece.words, at, "question")


def goes_along(piece: PostPiece) -> bool:
    """As "wait for me", "what Todd said" and "where Todd goes I go" do."""
    names = {at for each in piece.named("player") for at in each.places}
    words = [word for at, word in enumerate(piece.all_words) if at not in names]
    said = [word for word in words if word == "too" or "filler" not in small_classes(word)]
    return " ".join(dict.fromkeys(said)) in listed("me too")


def _is_all_a_question(sentence: list[PostPiece]) -> bool:
    """A question mark may only show doubt, as in "I guess I'll look for a torch?"."""
    starts_with_an_order = len(sentence) > 1 and sentence[0].verb_at == 0
    if starts_with_an_order or any(map(is_question, sentence)):
        return False  # Each piece then speaks for itself.
    return not any(piece.has_listed("request") or is_the_speakers(piece) for piece in sentence)


def _rules_out_the_rest(piece: PostPiece) -> bool:
    """ "Next round, ...", "maybe ...", "if it wakes, ..."."""
    is_for_later = piece.says("another time") and piece.says_only("another time")
    if is_for_later and not piece.mentions:
        return True
    is_undecided = piece.has("or") and piece.says("supposing") and not piece.has("two", "whatever")
    return is_undecided or piece.opens_with("supposing") or is_a_condition(piece)


def _carries_on_talk(before: PostPiece, piece: PostPiece) -> bool:
    """ "Don't stab it and run" forbids both, and "Todd, stab it" is said to Todd."""
    if is_the_speakers(piece):
        return False
    calls_an_ally = before.ally and not before.joint and before.says_only() and not before.things
    if calls_an_ally:
        return not is_an_offer(piece)
    if not before.is_talk or piece.joint not in _CARRIES_ON:
        return False
    if is_question(before) or (before.says("denial") and before.has_verb):
        return True
    # "The rope is heavy and ..." may go on to a deed.
    return not (piece.has_verb and before.says("remark", "denial"))


def _is_talk(piece: PostPiece, is_story: bool) -> bool:
    waits = piece.says("waiting") and piece.says_only("waiting") and not piece.has("waiting")
    if waits or goes_along(piece) or is_an_offer(piece) or piece.words[-1] == "mine":
        return False
    if is_question(piece) or _is_denied(piece) or _is_for_another_time(piece):
        return True
    if _is_a_remark(piece) and not piece.has_listed("request"):
        return True
    return _is_praise(piece) or _is_about_the_table(piece) or is_anothers(piece, is_story)


def _is_a_remark(piece: PostPiece) -> bool:
    """An "is" after the verb of an order is in a clause of its own: "tell him the mill is shut"."""
    after = known_verb(piece.word(piece.place_of("remark") + 1))
    if after and after.form == "ing" and (is_the_speakers(piece) or piece.has("we")):
        return False  # "We are going upstairs"
    is_a_deed = is_an_order(piece) or is_the_speakers(piece) or piece.word(0) in NARRATORS
    is_a_sum = piece.amount_at(piece.first_at) > 0
    has_is = piece.has("is", "are", "was", "were") and piece.says("remark")
    is_a_statement = has_is and (is_a_sum or not is_a_deed) and not piece.has("see")
    return is_a_statement or piece.opens_with("remark")


def _is_denied(piece: PostPiece) -> bool:
    """Not so "to the mill no items", where a name comes first."""
    names = [*piece.named("room"), *piece.named("skill")]
    comes_after = any(each.end == piece.place_of("denial") for each in names)
    return piece.opens_with("denial") and not comes_after


def _is_for_another_time(piece: PostPiece) -> bool:
    if piece.joint == "before":
        return piece.word(0) in ("i", "we") or not piece.has_verb
    # "A pie for later" is bought now.
    return piece.says("another time") and piece.word(piece.place_of("another time") - 1) != "for"


def _is_praise(piece: PostPiece) -> bool:
    """As "nice hit, Todd" is, and "nice, hit it again" is not."""
    if "praise" not in piece.cues_at(0) or len(piece.words) > _LONGEST_PRAISE:
        return False
    is_praised = bool(known_verb(piece.word(1))) or any(each.start == 1 for each in piece.things)
    return is_praised and not piece.says("referring back", "foe")


def _is_about_the_table(piece: PostPiece) -> bool:
    first = min((each.start for each in piece.mentions), default=-1)
    if first >= 0 and (piece.verb_at <= first or piece.named("skill")):
        return False  # "Stab the rat for my action"
    if piece.has("hp") and (piece.says("resting") or is_an_order(piece)):
        return False  # "Hit the low HP one"
    nouns = (piece.words[at] for at in piece.telling if not piece.cues_at(at))
    words = [word for word in piece.words if word != "rn"]
    return is_off_topic(words) or any("table-talk" in noun_kinds(noun) for noun in nouns)
