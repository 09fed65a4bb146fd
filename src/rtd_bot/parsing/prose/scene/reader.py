"""A post read by the scene, from its sentences to its actions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rtd_bot.model.statements import LeftOut
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import PostText, Range
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.scene.colour import without_colour
from rtd_bot.parsing.prose.scene.context import PostPieces
from rtd_bot.parsing.prose.scene.deeds import effort_in, is_a_search
from rtd_bot.parsing.prose.scene.merge import merged
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.post import PostInScene
from rtd_bot.parsing.prose.scene.readings import PlacedAction
from rtd_bot.parsing.prose.scene.review import reviewed
from rtd_bot.parsing.prose.scene.subjects import is_an_order, is_put_as_a_deed
from rtd_bot.parsing.prose.scene.ways import destination, move_in
from rtd_bot.parsing.result import Found

_LONGEST = 500
"""In characters. In a longer post a stray word says too little."""


class SceneReading(NamedTuple):
    actions: list[Found]
    lost: list[Found]
    """Beside the actions, a `LeftOut` for words that seem to be one more but gave none."""


def with_scene(
    found: list[Found], source: PostText, text: str, sentences: Sequence[Range], known: KnownNames
) -> SceneReading:
    """`found` has the grammar's actions in these sentences of the text."""
    is_short = sum(end - start for start, end in sentences) <= _LONGEST
    if not is_short or not known.vocabulary.reads_scene:
        return SceneReading(found, [])
    pieces = PostPieces(source, text, sentences, known)
    known = _follow_the_move(pieces, known)
    parsed = reviewed([PlacedAction.of(each, pieces.own) for each in found], pieces)
    readings = merged(parsed, PostInScene(pieces).actions(), pieces.own, known)
    readings = without_colour([*readings, *_first_effort(pieces, readings)], text, known)
    actions = [Found(each.start, each.end, each.action) for each in readings]
    return SceneReading(actions, list(_lost(pieces, readings)))


def _follow_the_move(pieces: PostPieces, known: KnownNames) -> KnownNames:
    """What comes after a move is read by the room that it leads to. Return that room's names."""
    for at, piece in enumerate(pieces.own):
        move = move_in(piece) if pieces.declares(piece) else None
        if move and (way := destination(move, known.vocabulary)):
            there = KnownNames(known.vocabulary.arriving_by(way))
            for later in pieces.own[at + 1 :]:
                later.known = there
            return there
    return known


def _first_effort(pieces: PostPieces, readings: list[PlacedAction]) -> list[PlacedAction]:
    """One that the grammar passed over. In a story, it is the grammar that knows a gesture."""
    has_talk = any(each.is_talk and not each.joint for each in pieces.own)
    has_a_roll = any(each.action.verb in ("attack", "do", "guard", "help") for each in readings)
    for piece in (each for each in pieces.own if not each.is_talk):
        is_free = not piece.is_explained and all(each.core is not piece for each in readings)
        is_searching = is_a_search(piece) and bool(readings or not pieces.speech)
        is_the_next = is_an_order(piece) and piece.joint == "then" and pieces.is_short
        is_the_only = pieces.is_short and not has_talk and _stands_alone(piece, pieces, readings)
        if is_free and not has_a_roll and (is_searching or is_the_next):
            return [PlacedAction.at(piece, piece.action("do", piece.text))]
        if is_the_only and (effort := effort_in(piece)):
            return [PlacedAction.at(piece, effort)]
    return []


def _stands_alone(piece: PostPiece, pieces: PostPieces, readings: list[PlacedAction]) -> bool:
    """Whether it is put as an order, and nothing but a flourish was read from the post."""
    if any(each.action.verb != "do" or piece in each.pieces for each in readings):
        return False
    starts_with_its_verb = piece.verb_at == 0 and not piece.joint and not pieces.is_story
    return is_an_order(piece) or starts_with_its_verb


def _lost(pieces: PostPieces, readings: list[PlacedAction]) -> Iterator[Found]:
    """A post that has an action is not shown to the GM as left out, but a part of it may be."""
    if not readings or not pieces.is_short:
        return
    actions = [each.action for each in readings]
    used = {name for each in actions for name in (each.object, each.target, each.tool)}
    has_a_blow = any(each.verb in ("attack", "use") for each in actions)
    for piece in pieces.own:
        is_quoted = any(piece in each.pieces and each.action.verb == "do" for each in readings)
        is_read = piece.is_explained or any(each.core is piece for each in readings)
        is_left = not (piece.is_talk or is_read or is_quoted)
        if is_left and _seems_an_action(piece, used, has_a_blow=has_a_blow):
            left_out = LeftOut(piece.text, reasons.NOT_UNDERSTOOD, marked=True)
            yield Found(piece.start, piece.end, left_out)


def _seems_an_action(piece: PostPiece, used: set[str], *, has_a_blow: bool) -> bool:
    """Only the GM is told, so a false alarm costs little."""
    if not piece.has_verb or not is_put_as_a_deed(piece) or piece.says("slight"):
        return False
    if piece.says("violent") and not has_a_blow:
        return True
    if piece.things:
        is_only_held = piece.says("keeping")
        return not is_only_held and any(thing.name not in used for thing in piece.things)
    has_an_object = piece.verb_at < len(piece.words) - 1
    return has_an_object and piece.says("taking", "buying", "haggling", "effort")
