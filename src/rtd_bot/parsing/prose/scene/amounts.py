"""How many of a thing a piece means."""

from rtd_bot.parsing.prose.scene.mentions import Mention
from rtd_bot.parsing.prose.scene.pieces import PostPiece

_REACH = 4
"""In words: "two of your finest pies"."""


def amount_of(piece: PostPiece, thing: Mention) -> int:
    return number_of(piece, thing) or 1


def number_of(piece: PostPiece, thing: Mention) -> int:
    """The number before a name or just after it, unless it is a price. 0 if there is none."""
    for at in _places_before(piece, thing):
        if piece.amount_at(at) and not _is_a_price(piece, at, thing):
            return piece.amount_at(at)
    if thing not in piece.things:
        return 0
    if "money" in thing.kinds and piece.word(thing.start - 1) in ("a", "one"):
        return 1
    return _number_after(piece, thing)


def _places_before(piece: PostPiece, thing: Mention) -> range:
    """Nearest first, and not past another thing. For "I'll take two" it is all of them."""
    if thing not in piece.things:
        return range(len(piece.words) if len(piece.earlier_things) == 1 else 0)
    ends = [each.end for each in piece.things if each.end <= thing.start]
    return range(thing.start - 1, max(thing.start - _REACH, 0, *ends) - 1, -1)


def _number_after(piece: PostPiece, thing: Mention) -> int:
    """ "Pie x2" and "pies 2", but not the 2 of "pie 2 ropes" or "rope = 2"."""
    if piece.word(thing.end) == "x":
        return piece.amount_at(thing.end + 1)
    if "=" in piece.text:
        return 0
    is_marked = "x" in piece.word(thing.end)
    is_last = piece.word(thing.end + 1) in ("", "please", "pls", "of")
    return piece.amount_at(thing.end) if is_marked or is_last else 0


def _is_a_price(piece: PostPiece, at: int, thing: Mention) -> bool:
    is_a_sum = any(each.start == at + 1 and each != thing for each in piece.named("money"))
    is_paid = piece.word(at - 1) == "for" and at + 1 != thing.start
    return is_a_sum or is_paid or piece.word(at + 1) in ("on", "for")
