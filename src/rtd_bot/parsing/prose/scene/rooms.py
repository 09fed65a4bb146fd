"""The room that a piece heads for, by a word of its name or as "the shop"."""

from rtd_bot.parsing.prose.scene.pieces import PostPiece

_OBJECT_REACH = 3
_BESIDE_A_ROOM = ("shop", "going", "with an ally", "towards", "up", "down", "in", "back", "on")


def room_named(piece: PostPiece) -> str:
    """Nothing if the piece only leaves it or speaks of it."""
    for at, room in _rooms_by_place(piece).items():
        is_left = _follows(piece, at, "away from")
        if room != piece.vocabulary.here and not is_left and _heads_for(piece, at):
            return room
    return ""


def _rooms_by_place(piece: PostPiece) -> dict[int, str]:
    vocabulary = piece.vocabulary
    rooms = piece.surely_named("room")
    places = {room.start: room.name for room in rooms if not _is_a_verb(piece, room.start)}
    if vocabulary.shop:
        traders = [each.start for each in piece.named("npc") if each.name in vocabulary.traders]
        shops = [at for at in range(len(piece.words)) if "shop" in piece.cues_at(at)]
        places |= dict.fromkeys([*traders, *shops], vocabulary.shop)
    return places


def _is_a_verb(piece: PostPiece, at: int) -> bool:
    """As in "square up" and "Wren squares her shoulders"."""
    return piece.word(at - 1) != "the" and piece.word(at + 1) in ("up", "my", "his", "her", "their")


def _follows(piece: PostPiece, at: int, cue: str) -> bool:
    """Whether the cue stands before this place, with at most a "the" between."""
    return cue in piece.cues_at(at - 1) | piece.cues_at(at - 2)


def _heads_for(piece: PostPiece, at: int) -> bool:
    if piece.says_only(*_BESIDE_A_ROOM) or piece.word(0) == "off":
        return _is_a_goal_by_itself(piece, at)
    if piece.says("door"):
        is_opened = piece.says("opening") and not piece.vocabulary.locked_exits
        return is_opened or piece.says("going", "in")
    if not piece.has_verb and len(piece.telling) <= 1 and at == piece.first_at:
        return piece.mention_at(at) in piece.named("room")  # "Market sq"
    if piece.says("staying") and not piece.says("going"):
        return False
    if _follows(piece, at, "towards") or piece.says("stairs"):
        return True
    if _follows(piece, at, "arriving") and piece.has_verb and not piece.says("work", "keeping"):
        return True
    return at - piece.verb_at <= _OBJECT_REACH and piece.says("going", "visiting")


def _is_a_goal_by_itself(piece: PostPiece, at: int) -> bool:
    """ "The library" is, and "A library!" is not. "Hetty's" is her shop, and "cheers Hetty" is not."""
    if piece.word(at - 1) == "a" and not piece.says("going"):
        return False
    is_a_person = piece.mention_at(at) in piece.named("npc")
    return not is_a_person or piece.word(at).endswith("s") or _follows(piece, at, "towards")
