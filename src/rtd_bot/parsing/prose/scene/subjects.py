"""Whose deed a piece tells."""

from rtd_bot.parsing.prose.lexicon import known_verb, noun_kinds, small_classes
from rtd_bot.parsing.prose.scene.cues import listed
from rtd_bot.parsing.prose.scene.pieces import PostPiece

NARRATORS = ("he", "she", "they")

_POINTING = ("it", "that", "this", "there", "these", "those")


def is_the_speakers(piece: PostPiece) -> bool:
    """Whether it starts with "I" or the character's name."""
    subject = piece.mention_at(piece.first_at)
    return piece.word(piece.first_at) == "i" or (subject is not None and "self" in subject.kinds)


def is_an_order(piece: PostPiece) -> bool:
    """Whether it starts with a plain verb, after an "I" or a "try to" at most."""
    is_first = all(map(piece.is_padding, range(piece.verb_at))) or piece.has("try")
    verb = known_verb(piece.word(piece.verb_at))
    return verb is not None and verb.form == "plain" and is_first


def is_put_as_a_deed(piece: PostPiece) -> bool:
    """Whether nothing but the speaker, or a noise such as "ew", stands before its verb."""
    before = (piece.word(at) for at in piece.telling if at < piece.verb_at)
    has_no_subject = all(word in NARRATORS or _is_a_noise(word) for word in before)
    return has_no_subject or bool(piece.named("self"))


def _is_a_noise(word: str) -> bool:
    return len(word) <= 2 and not small_classes(word)


def is_an_offer(piece: PostPiece) -> bool:
    """ "Todd can have a pie", or the end of "Todd, catch this pie"."""
    has_a_gift = any(each.kinds & {"money", "carried"} for each in piece.things)
    if is_the_speakers(piece) or not has_a_gift:
        return False
    is_for_another = bool(piece.ally) or piece.joint == "," or piece.has("here", "can")
    said = (at for at in piece.telling if piece.word(at) not in ("you", *NARRATORS))
    return is_for_another and "offer" in piece.cues_at(next(said, -1))


def is_held_out(piece: PostPiece) -> bool:
    """ "Here, bone man, have my pie" is not eaten, though it names nobody whom the books know."""
    is_offered = piece.says("offer") and piece.word(0) == "here" and piece.has("my")
    return is_offered and not piece.ally and not piece.has("i", "goes")


def is_anothers(piece: PostPiece, is_story: bool) -> bool:
    """Whether its subject is somebody else, or it tells what is past.

    In a story "he", "she" and the past tense are the speaker's, and so is what a thing of theirs does.
    """
    at = piece.first_at
    word = piece.word(at)
    if piece.mentions and piece.says_only():
        return False
    after_a_name = at + 1 if piece.ally and piece.mention_at(at) else at
    if "somebody else" in piece.cues_at(after_a_name):
        return True
    if is_an_order(piece) and word != "i" and piece.word(piece.verb_at + 1) == "your":
        return True  # "Save your pies"
    if word in NARRATORS:
        return not is_story or piece.has("me", "us", "my")
    if word == "i":
        return _is_past(piece, at + 1) and not is_story
    if word in _POINTING and _is_told(piece, at + 1):
        return True
    is_their_own = bool(piece.things) or piece.opens_with("natural weapon")
    if piece.named("self") or (is_story and is_their_own):
        return False
    if not piece.joint and _is_past(piece, at):
        return True
    return _has_a_named_subject(piece) or _has_any_subject(piece)


def _is_past(piece: PostPiece, at: int) -> bool:
    verb = known_verb(piece.word(at))
    if verb is None or piece.is_padding(at) or noun_kinds(piece.word(at)):
        return False
    return verb.form == "past" and verb.lemma != "head"  # "Headed to the shop" is on its way.


def _is_told(piece: PostPiece, at: int) -> bool:
    """Whether a verb stands here as it does after a subject: "hits", "took", "will"."""
    word = piece.word(at)
    verb = known_verb(word)
    return word in ("will", "hit", "hurt") or (verb is not None and verb.form in ("third", "past"))


def _has_a_named_subject(piece: PostPiece) -> bool:
    at = piece.first_at
    subject = piece.mention_at(at + 1 if piece.word(at) in ("the", "my", *_POINTING) else at)
    if subject is None:
        return False
    if "player" in subject.kinds:
        return piece.has_verb
    after = subject.end + 1 if piece.amount_at(subject.end) else subject.end
    return _is_told(piece, after) and not _is_its_fate(piece, after)


def _has_any_subject(piece: PostPiece) -> bool:
    """Words that are not the speaker stand before a verb such as "took" or "hits"."""
    at = piece.verb_at
    if not _is_told(piece, at) or piece.word(at) in ("hit", "hurt") or _is_its_fate(piece, at):
        return False
    if piece.has("i", "we") or "preposition" in small_classes(piece.word(piece.first_at)):
        return False  # "With a grin, swings"
    is_a_plural = bool(noun_kinds(piece.word(at))) and not piece.word(at + 1)
    has_a_subject = not all(map(piece.is_padding, range(piece.first_at, at)))
    is_done_to_a_thing = any(each.start == at + 1 for each in piece.things)  # "Stress eats pie"
    return has_a_subject and not (is_a_plural or is_done_to_a_thing)


def _is_its_fate(piece: PostPiece, at: int) -> bool:
    """As in "the rat gets the boot" and "hook equipped"."""
    return piece.word(at) in listed("fate") or "wearing" in piece.cues_at(at)
