"""The grammar's actions, put right by the scene: talk is struck out, and a wrong verb is changed."""

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.lexicon import is_chatter, is_listed
from rtd_bot.parsing.prose.scene.blows import attack_in, is_a_figure, is_a_stunt
from rtd_bot.parsing.prose.scene.context import PostPieces
from rtd_bot.parsing.prose.scene.cues import listed
from rtd_bot.parsing.prose.scene.deeds import effort_in
from rtd_bot.parsing.prose.scene.enemies import is_a_nickname, names_an_enemy
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.readings import PlacedAction, is_sure, strikes
from rtd_bot.parsing.prose.scene.subjects import is_held_out
from rtd_bot.parsing.prose.scene.talk import is_a_condition, is_question


def reviewed(parsed: list[PlacedAction], pieces: PostPieces) -> list[PlacedAction]:
    kept = [each for each in parsed if not _is_talk(each, pieces)]
    for reading in kept:
        if reading.core:
            reading.action = _corrected(reading.action, _deciding(reading, reading.core))
    return kept


def _deciding(reading: PlacedAction, core: PostPiece) -> PostPiece:
    """Of "jump on its back and ride it", that is the stunt."""
    is_a_run_up = reading.action.verb == "attack" and not core.says("violent")
    stunts = (piece for piece in reading.pieces if is_a_run_up and is_a_stunt(piece))
    return next(stunts, core)


def _is_talk(reading: PlacedAction, pieces: PostPieces) -> bool:
    action, core = reading.action, reading.core
    if core is None or (action.condition and any(map(is_a_condition, reading.pieces))):
        return False
    is_told = pieces.is_story and not core.has("have", "i")
    if (is_told or not pieces.is_short) and not is_question(core):
        return False  # The grammar knows better what a story or a long post declares.
    if action.verb == "do" and not action.heals:
        if not core.vocabulary.has_doors:
            return is_question(core)  # In a narrated world, any words may be an effort.
        return not any(map(_declares_a_deed, reading.pieces))
    is_at_nobody = strikes(action, core.vocabulary) and not core.vocabulary.in_fight
    is_only_named = not core.has_verb and len(core.words) <= 2  # "Ooh, Fireball!"
    return core.is_talk or (is_at_nobody and is_only_named)


def _declares_a_deed(piece: PostPiece) -> bool:
    """It starts with a verb, or with an unknown word that has an object."""
    if piece.is_talk or not piece.telling:
        return False
    at = piece.telling[0]
    word = piece.word(at)
    if is_chatter([word]):
        return effort_in(piece) is not None
    has_an_object = piece.word(at + 1) in listed("after a verb") or bool(piece.mention_at(at + 1))
    is_a_verb = at == piece.verb_at or (has_an_object and not is_listed(word))
    return is_a_verb or effort_in(piece) is not None


def _corrected(action: Action, piece: PostPiece) -> Action:
    vocabulary = piece.vocabulary
    if _is_only_an_effort(action, piece):
        return replace(action, verb="do", object=action.text, any_one=False, amount=1)
    is_dealt = action.verb == "give" and action.object in vocabulary.weapons and vocabulary.in_fight
    if is_dealt and not piece.ally and piece.says("body"):  # "Give it the axe to the face"
        return replace(
            action, verb="attack", object="", target="", tool=action.object, any_one=True
        )
    is_handed_over = piece.says("giving") and piece.has("to") and bool(piece.ally)
    if action.verb == "use" and action.object in vocabulary.charms and is_handed_over:
        return replace(action, verb="give")
    if action.verb == "use" and action.object in vocabulary.gear:
        if not action.target:
            return replace(action, verb="equip")
        if names_an_enemy(piece):  # "Apply sword to rat"
            blow = replace(action, verb="attack", object=action.target, tool=action.object)
            return replace(blow, target="")
    if action.verb == "attack" and _means_the_enemy(action.object, piece):
        return replace(action, object="", any_one=True)
    if strikes(action, vocabulary) and action.target and _means_the_enemy(action.target, piece):
        return replace(action, target="")
    return action


def _means_the_enemy(phrase: str, piece: PostPiece) -> bool:
    """A made-up name does, and so does a "him" that the grammar took for somebody who is not here."""
    known, vocabulary = piece.known, piece.vocabulary
    if not vocabulary.in_fight or known.knows(phrase, ("player",)):
        return False
    if known.knows(phrase, ("npc",)):
        return phrase in vocabulary.traders and not piece.named("npc")
    return is_a_nickname(phrase, known)


def _is_only_an_effort(action: Action, piece: PostPiece) -> bool:
    known, vocabulary = piece.known, piece.vocabulary
    match action.verb:
        case "attack":
            return _is_no_blow(action, piece)
        case "rest":
            return not piece.says("resting") or piece.opens_with("speaking")
        case "move" if not is_sure(action, known):
            return piece.says("door") and piece.says("violent", "rough")
        case "help":
            return piece.says("door") or bool(piece.named("money"))
        case "use" | "unequip" if action.object in (*vocabulary.charms, *vocabulary.bombs):
            is_used = piece.says("using") and not piece.has("wrap", "wraps")
            return piece.says("keeping") and not is_used
        case "use":
            return is_held_out(piece)
        case "unlock":
            return vocabulary.has_doors and not vocabulary.locked_exits and not piece.things
        case "buy":
            return piece.says("haggling", "effort") and not piece.says("buying")
        case "take" if action.object in vocabulary.money:
            return piece.has("my")  # "Take my money"
        case "take":
            return piece.says("stunt") and not is_sure(action, known)
        case "drop" if not is_sure(action, known):
            return names_an_enemy(piece)
        case "drop":
            return action.object in vocabulary.money and vocabulary.at_shop and piece.has("down")
    return False


def _is_no_blow(action: Action, piece: PostPiece) -> bool:
    """A stunt, a word to the enemy, a kick at a door, or "finish off the pie"."""
    known, vocabulary = piece.known, piece.vocabulary
    if known.knows(action.object, ("player",)):
        return False
    if known.knows(action.object, ("carried",)) or is_a_figure(piece):
        return True
    if not vocabulary.in_fight:
        is_at_a_lock = bool(vocabulary.locked_exits) and action.object in ("", "it")
        return is_at_a_lock or piece.says("door", "haggling")
    is_avoided = piece.has("try") and piece.has("not")  # "Try not to get hit"
    is_doubtful = is_a_stunt(piece) or piece.opens_with("speaking") or is_avoided
    return is_doubtful and attack_in(piece) is None
