"""What each piece of a post does, after what the pieces before it have done."""

from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.scene.amounts import amount_of
from rtd_bot.parsing.prose.scene.blows import attack_in
from rtd_bot.parsing.prose.scene.context import PostPieces
from rtd_bot.parsing.prose.scene.deeds import deed_in
from rtd_bot.parsing.prose.scene.items import handling, wearing_all
from rtd_bot.parsing.prose.scene.mentions import Mention
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.pronouns import is_for_another, pet_meant, things_meant
from rtd_bot.parsing.prose.scene.trade import (
    deal_for,
    gift_of,
    is_payment,
    picking_up,
    picking_up_all,
)
from rtd_bot.parsing.prose.scene.ways import move_in


class SeenAction(NamedTuple):
    piece: PostPiece
    action: Action


class PostInScene:
    def __init__(self, pieces: PostPieces) -> None:
        self._pieces = pieces
        self._in_hand: list[str] = []
        """What the post has bought or picked up so far."""

    def actions(self) -> list[SeenAction]:
        found = []
        for piece in filter(self._pieces.declares, self._pieces.own):
            for action in self._actions_in(piece):
                found.append(SeenAction(piece, action))
                if action.verb in ("buy", "take"):
                    self._in_hand.append(action.object)
        if self._pieces.is_at_shop and not self._in_hand:
            found += self._paid_for() or ([] if found else self._ordered_aloud())
        return found

    def _actions_in(self, piece: PostPiece) -> list[Action]:
        ally, move = self._ally_of(piece), move_in(piece)
        enters_shop = move is not None and move.object == piece.vocabulary.shop
        at_shop = piece.vocabulary.at_shop or enters_shop
        handled = (self._done_with(piece, it, ally, at_shop=at_shop) for it in things_meant(piece))
        actions = [action for action in handled if action]
        if not actions and not piece.things:
            actions = wearing_all(piece) or picking_up_all(piece)
        only_unlocks = any(each.verb == "unlock" for each in actions) and not piece.says("going")
        if move and not only_unlocks:
            return [move, *actions] if enters_shop else [*actions, move]
        deed = None if actions else deed_in(piece, ally) or attack_in(piece)
        return [deed] if deed else actions

    def _ally_of(self, piece: PostPiece) -> str:
        """Whom a piece names, or who was just spoken to or of: "Todd, you're hurt, have a pie"."""
        if not piece.ally and (pet := pet_meant(piece)):
            return pet
        if piece.ally or not is_for_another(piece):
            return piece.ally
        others = (*self._pieces.unmarked, *self._pieces.speech, *self._pieces.own)
        earlier = [each for each in others if each.ally and each.start < piece.start]
        return max(earlier, key=lambda each: each.start).ally if earlier else ""

    def _done_with(
        self, piece: PostPiece, thing: Mention, ally: str, *, at_shop: bool
    ) -> Action | None:
        if "money" in thing.kinds and (gift := gift_of(piece, thing, ally)):
            return gift
        if thing.name in self._in_hand and (action := _done_with_a_new_thing(piece, thing, ally)):
            return action
        if thing.name in piece.vocabulary.lying and (taken := picking_up(piece, thing)):
            return taken
        if at_shop and (deal := deal_for(piece, thing)):
            return deal
        return handling(piece, thing, ally) if thing.kinds & {"carried", "skill"} else None

    def _paid_for(self) -> list[SeenAction]:
        """A payment that does not say what for buys the wares that the post and its speech name."""
        pieces = self._pieces
        payment = next((each for each in pieces.own if not each.is_talk and is_payment(each)), None)
        if payment is None:
            return []
        amounts: dict[str, int] = {}
        for piece in (*pieces.speech, *pieces.unmarked, *pieces.own):
            if not piece.says("denial", "another time"):
                for ware in piece.surely_named("ware"):
                    if "carried" not in ware.kinds:
                        amounts.setdefault(ware.name, amount_of(piece, ware))
        return [
            SeenAction(payment, replace(payment.action("buy", ware), amount=amount))
            for ware, amount in amounts.items()
        ]

    def _ordered_aloud(self) -> list[SeenAction]:
        """To tell a trader "Two ropes, please" is to buy them. No other speech is an action."""
        speech = self._pieces.speech
        is_an_order = any(each.has_listed("ordering") or _is_counted(each) for each in speech)
        pieces = (*speech, *self._pieces.own)
        if not is_an_order or any(each.ally or each.says("haggling", "effort") for each in pieces):
            return []
        named = [(each, ware) for each in speech if not each.is_talk for ware in each.things]
        deals = [(each, deal_for(each, it)) for each, it in named if "carried" not in it.kinds]
        return [SeenAction(piece, deal) for piece, deal in deals if deal]


def _is_counted(piece: PostPiece) -> bool:
    return bool(piece.things) and (piece.amount_at(0) > 0 or piece.word(0) == "one")


def _done_with_a_new_thing(piece: PostPiece, thing: Mention, ally: str) -> Action | None:
    """The books do not say yet what it is, so only the plainest words count."""
    if "money" in thing.kinds or piece.says("buying"):
        return None
    if ally and piece.says("giving"):
        return piece.action("give", thing.name, ally)
    if piece.says("eating", "drinking"):
        return piece.action("use", thing.name)
    is_pulled_on = piece.has("over") and piece.has("head")
    is_a_place = piece.word(piece.place_of("wearing")) == "on" and piece.says("scenery")
    is_worn = (
        (piece.says("wearing") and not is_a_place) or piece.has("hold", "holding") or is_pulled_on
    )
    return piece.action("equip", thing.name) if is_worn and piece.has_verb else None
