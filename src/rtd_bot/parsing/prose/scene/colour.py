"""Beside a sure action, most other words only say how it is done. They must not take its roll."""

from itertools import pairwise

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.prose.scene.blows import is_a_stunt
from rtd_bot.parsing.prose.scene.deeds import effort_in, is_a_search
from rtd_bot.parsing.prose.scene.pieces import PostPiece, words_between
from rtd_bot.parsing.prose.scene.readings import PlacedAction, is_sure, strikes
from rtd_bot.parsing.prose.scene.subjects import is_an_order


def without_colour(
    readings: list[PlacedAction], text: str, known: KnownNames
) -> list[PlacedAction]:
    """In the post's order. The words of what is left out go to a neighbour, which quotes them."""
    kept = sorted(readings, key=_order)
    for reading in list(kept):
        others = [each for each in kept if each is not reading]
        if others and _is_colour(reading, others, known):
            _fold_away(reading, kept, text)
    for before, reading in pairwise(kept):
        _keep_behind(before, reading)
    return kept


def _order(reading: PlacedAction) -> tuple[int, bool]:
    """In one piece, what the scene adds to the grammar's move is done before leaving."""
    return reading.place, reading.is_parsed and reading.action.verb == "move"


def _keep_behind(before: PlacedAction, reading: PlacedAction) -> None:
    """Actions are played by where they start, and the grammar's may take in an earlier one."""
    if reading.start <= before.start and reading.core:
        if reading.core is not before.core:
            reading.action = replace(reading.action, text=reading.core.text)
        reading.start = max(reading.core.start, before.start)
        reading.end = max(reading.end, reading.core.end)


def _is_colour(reading: PlacedAction, others: list[PlacedAction], known: KnownNames) -> bool:
    action = reading.action
    if action.condition and action.verb != "equip":
        return False
    if action.verb == "attack" and any(_stands_for(each, reading, known) for each in others):
        return True
    sure = [each for each in others if is_sure(each.action, known)]
    is_explained = reading.core is not None and reading.core.is_explained
    if action.heals:
        return bool(sure) and _heals_nobody(reading)
    if action.verb in ("guard", "help") and _is_said_to_others(reading, sure):
        return True
    if is_sure(action, known):
        return _settles_the_bill(action, sure, known)
    if not sure:
        return action.verb == "do" and any(_is_the_same_effort(reading, each) for each in others)
    if action.verb == "do":
        return not any(_is_an_effort(piece, sure) for piece in reading.pieces)
    if action.verb == "move":
        moves_anyway = any(each.action.verb == "move" for each in sure)
        return moves_anyway or known.vocabulary.in_fight or not _goes(reading)
    if action.verb in ("take", "equip") and _is_a_figure_of_speech(reading):
        return True
    return action.verb in ("attack", "wait", "help") or is_explained or not action.object


def _settles_the_bill(action: Action, others: list[PlacedAction], known: KnownNames) -> bool:
    """Buying pays by itself, so "she hands over nine crowns for it" must not pay again."""
    vocabulary = known.vocabulary
    is_a_payment = action.verb == "give" and action.object in vocabulary.money
    is_to_the_trader = not action.target or action.target in vocabulary.traders
    return is_a_payment and is_to_the_trader and any(each.action.verb == "buy" for each in others)


def _is_said_to_others(reading: PlacedAction, sure: list[PlacedAction]) -> bool:
    """ "Protect him at all costs" is no guard beside a blow, and "go up to help" is only a move."""
    if reading.action.verb == "guard":
        blows = (each for each in sure if each.action.verb == "attack")
        return any(not blow.is_parsed for blow in blows)
    moves = (each for each in sure if each.action.verb == "move")
    return any(each.core is reading.core and not each.core.ally for each in moves if each.core)


def _heals_nobody(reading: PlacedAction) -> bool:
    """As "treat myself to a pie" and "nurses her jaw" do beside another action."""
    core = reading.core
    if core is None:
        return False
    is_a_gesture = core.has("nurse", "nurses", "nursing")
    return is_a_gesture or core.says("buying") or (core.is_explained and not reading.action.target)


def _is_a_figure_of_speech(reading: PlacedAction) -> bool:
    """ "She gathers her robes", "if this misses I'm taking up golf"."""
    core = reading.core
    return core is not None and (core.is_talk or core.has("my", "his", "her"))


def _goes(reading: PlacedAction) -> bool:
    core = reading.core
    if core is None or core.has_amount or core.ally:
        return False
    return core.says("going") and not core.says("body")


def _stands_for(other: PlacedAction, attack: PlacedAction, known: KnownNames) -> bool:
    """Whether another action is all that the words of an attack meant.

    "Big punch. Haymaker" is one blow, "sic the dog on him" one call, and "jump on it and steal
    the hat" one stunt.
    """
    action = other.action
    if strikes(action, known.vocabulary):
        return True
    if action.verb == "use":
        is_set_on = attack.core is not None and attack.core.has("get")  # "Get her, boy!"
        is_called = is_set_on or other.core is attack.core
        return action.object in known.vocabulary.charms and is_called
    is_a_run_up = attack.core is not None and attack.core.says("rough") and not attack.action.tool
    return action.verb == "do" and is_a_run_up and any(map(is_a_stunt, other.pieces))


def _is_the_same_effort(effort: PlacedAction, other: PlacedAction) -> bool:
    """Of two plain efforts the second, or one that only says what the other is about, is none."""
    is_idle = not _has_an_effort(effort)
    if other.action.verb == "wait":
        return is_idle
    is_in_turn = any(piece.joint == "then" for piece in (*effort.pieces, *other.pieces))
    is_the_second = other.place < effort.place and _has_an_effort(other)
    return other.action.verb == "do" and (is_idle or is_the_second) and not is_in_turn


def _has_an_effort(reading: PlacedAction) -> bool:
    return any(effort_in(piece) for piece in reading.pieces if not piece.is_talk)


def _is_an_effort(piece: PostPiece, sure: list[PlacedAction]) -> bool:
    """Whether a piece deserves a die of its own beside these actions."""
    if piece.is_talk or piece.says("slight", "buying", "remark"):
        return False
    if piece.says("haggling") and piece.vocabulary.at_shop and not piece.ally:
        return piece.has_verb and not piece.says("referring back")
    if piece.is_explained or piece.verb_at >= len(piece.words) - 1:
        return False
    if _is_in_turn(piece, sure):
        return True
    if _is_about_their_thing(piece, sure):
        return False
    if piece.says("effort") or is_a_search(piece):
        return True
    if not is_an_order(piece) or _is_on_the_way(piece, sure):
        return False
    is_slight = bool(piece.things) or piece.says("going", "taking", "keeping")
    return effort_in(piece) is not None or not (is_slight or piece.vocabulary.has_doors)


def _is_in_turn(piece: PostPiece, sure: list[PlacedAction]) -> bool:
    """An order that "then" parts from the others is meant as a deed of its own."""
    later = [each.core for each in sure if each.core and each.place > piece.start]
    is_parted = piece.joint == "then" or (bool(later) and later[0].joint == "then")
    only_goes = piece.says("going", "waiting") and not piece.says("work")
    return is_parted and is_an_order(piece) and not only_goes and not _is_on_the_way(piece, sure)


def _is_on_the_way(piece: PostPiece, sure: list[PlacedAction]) -> bool:
    """As "push the door open" is beside a move."""
    leaves = any(each.action.verb == "move" for each in sure)
    return leaves and piece.says("door", "stairs")


def _is_about_their_thing(piece: PostPiece, readings: list[PlacedAction]) -> bool:
    """As "test its balance" is beside "buy a sword"."""
    objects = {each.action.object for each in readings}
    return any(thing.name in objects for thing in piece.things)


def _fold_away(reading: PlacedAction, kept: list[PlacedAction], text: str) -> None:
    at = kept.index(reading)
    neighbour = kept[at - 1] if at else kept[1]
    neighbour.start = min(neighbour.start, reading.start)
    neighbour.end = max(neighbour.end, reading.end)
    words = words_between(text, neighbour.start, neighbour.end)
    neighbour.action = replace(neighbour.action, text=words.rstrip(",;"))
    kept.remove(reading)
