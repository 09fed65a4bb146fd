"""A piece that buys, sells or picks up a thing, or hands over money."""

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.lexicon import small_classes
from rtd_bot.parsing.prose.scene.amounts import amount_of, number_of
from rtd_bot.parsing.prose.scene.mentions import Mention
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.subjects import is_an_offer, is_an_order

_FEW_WORDS = 2
_OBJECT_REACH = 4


def deal_for(piece: PostPiece, thing: Mention) -> Action | None:
    """For a speaker who is at the shop."""
    if "carried" in thing.kinds and _is_sold(piece):
        return replace(piece.action("sell", thing.name), amount=amount_of(piece, thing))
    is_a_loan = bool(piece.ally) and piece.says("giving", "offer")  # "Give Todd 5 gold for pies"
    is_no_purchase = piece.says("haggling", "effort", "selling") and not piece.has("me")
    if "ware" not in thing.kinds or is_a_loan or is_no_purchase:
        return None
    if is_payment(piece) or _is_chosen(piece, thing):
        return replace(piece.action("buy", thing.name), amount=amount_of(piece, thing))
    return None


def is_payment(piece: PostPiece) -> bool:
    """Whether it pays the trader: "Wren slaps eight crowns on the counter"."""
    is_handed = bool(piece.named("money")) and piece.says("handing over money")
    last = len(piece.words) - 1
    is_for_a_service = piece.word(last - 1) == "for" and last in piece.telling  # "For directions"
    if piece.ally or piece.says("haggling") or is_for_a_service:
        return False
    return is_handed or piece.says("buying")


def picking_up(piece: PostPiece, thing: Mention) -> Action | None:
    """Of a thing that lies in the room."""
    if piece.vocabulary.in_fight or piece.ally or piece.says("selling", "dropping"):
        return None
    if not (piece.says("taking") or _is_handled(piece, thing)):
        return None
    amount = number_of(piece, thing) or ("all" if "money" in thing.kinds else 1)
    return replace(piece.action("take", thing.name), amount=amount)


def picking_up_all(piece: PostPiece) -> list[Action]:
    vocabulary = piece.vocabulary
    is_taken = piece.says("taking") and piece.says("everything") and not piece.ally
    if is_taken and vocabulary.lying and not vocabulary.in_fight:
        return [replace(piece.action("take"), amount="all")]
    return []


def gift_of(piece: PostPiece, money: Mention, ally: str) -> Action | None:
    """ "3 crowns to Todd". With no number nothing is spent."""
    amount = number_of(piece, money)
    is_addressed = bool(piece.ally) and not piece.has_verb
    if ally and amount and (piece.says("giving") or is_an_offer(piece) or is_addressed):
        return replace(piece.action("give", money.name, ally), amount=amount)
    return None


def _is_sold(piece: PostPiece) -> bool:
    """Not "sell me a rope"."""
    is_bought_back = piece.has("buy") and piece.has("back")
    goods = [each for each in piece.things if "money" not in each.kinds]
    is_barter = len(goods) > 1 and piece.has("for")
    return is_bought_back or (piece.says("selling") and not piece.has("me") and not is_barter)


def _is_chosen(piece: PostPiece, ware: Mention) -> bool:
    is_worn = piece.says("wearing") and not piece.named("money")
    if (is_worn or piece.says("keeping", "eating", "drinking")) and not piece.says("choosing"):
        return False
    if "carried" in ware.kinds:
        return piece.says("one more") or (piece.says("choosing") and amount_of(piece, ware) > 1)
    return piece.says("choosing") or _is_on_a_list(piece, ware)


def _is_on_a_list(piece: PostPiece, ware: Mention) -> bool:
    """ "Two pies and a rope, Hetty my love"."""
    if piece.named("money"):
        return not piece.has_verb and piece.has("on")  # "Last 3 crowns on a pie"
    if piece.has_verb:
        return False
    if number_of(piece, ware) and (ware in piece.things or piece.has("of", "all", "please", "pls")):
        return len(piece.telling) <= _FEW_WORDS + 1
    return ware in piece.things and len(piece.telling) <= _FEW_WORDS


def _is_handled(piece: PostPiece, thing: Mention) -> bool:
    """By its bare name, or by a verb with no other meaning: what else is done with loot?"""
    if thing not in piece.things:
        return False
    names_another_thing = thing.end in piece.telling and not small_classes(piece.word(thing.end))
    is_its_object = 0 < thing.start - piece.verb_at <= _OBJECT_REACH and not names_another_thing
    has_a_meaning = piece.says("keeping", "harmless", "speaking", "effort", "violent", "stunt")
    return piece.says_only("choosing") or (
        is_its_object and is_an_order(piece) and not has_a_meaning
    )
