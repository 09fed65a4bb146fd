"""What each piece of a post does, after what the pieces before it have done."""

from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.model.name_matching import words_of
from rtd_bot.model.statements import Action
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.prose.lexicon import noun_kinds
from rtd_bot.parsing.prose.scene.amounts import amount_of
from rtd_bot.parsing.prose.scene.blows import attack_in
from rtd_bot.parsing.prose.scene.context import PostPieces
from rtd_bot.parsing.prose.scene.deeds import MYSELF, deed_in
from rtd_bot.parsing.prose.scene.items import handling, wearing_all
from rtd_bot.parsing.prose.scene.mentions import Mention
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.trade import (
    deal_for,
    gift_of,
    is_payment,
    picking_up,
    picking_up_all,
)
from rtd_bot.parsing.prose.scene.ways import move_in

_MEALS = {"eating": "food", "drinking": "drink"}


class SeenAction(NamedTuple):
    piece: PostPiece
    action: Action


class PostInScene:
    def __init__(self, pieces: PostPieces, vocabulary: Vocabulary) -> None:
        self._pieces, self._vocabulary = pieces, vocabulary
        self._at_shop = vocabulary.at_shop
        self._in_hand: list[str] = []
        """What the post has bought or picked up so far."""

    def actions(self) -> list[SeenAction]:
        found = []
        for piece in self._pieces.own:
            is_read = not piece.is_talk and self._is_trusted(piece)
            actions = self._actions_in(piece) if is_read else []
            for action in actions:
                found.append(SeenAction(piece, action))
                self._keep_track(action)
        if self._at_shop and not self._in_hand:
            found += self._paid_for() or ([] if found else self._ordered_aloud())
        return found

    def _is_trusted(self, piece: PostPiece) -> bool:
        refers_to_a_thing = (
            bool(piece.earlier_things) and piece.says("referring back") and self._pieces.is_short
        )
        return refers_to_a_thing or self._pieces.is_trusted(piece)

    def _actions_in(self, piece: PostPiece) -> list[Action]:
        ally, move = self._ally_of(piece), move_in(piece)
        enters_shop = move is not None and move.object == self._vocabulary.shop
        self._at_shop = self._at_shop or enters_shop
        handled = (self._done_with(piece, thing, ally) for thing in self._things_of(piece))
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
        mends = piece.says("mending") or any(
            it.name in self._vocabulary.mends for it in piece.things
        )
        is_offered = "offer" in piece.cues_at(piece.first_at) and piece.has(
            "a", "my", "this", "one"
        )
        is_for_another = mends or is_offered or piece.says("giving") or piece.has("here", "you")
        is_for_the_speaker = piece.has(*MYSELF) or piece.words[-1] == "me"
        if piece.ally or is_for_the_speaker or not is_for_another:
            return piece.ally
        others = (*self._pieces.unmarked, *self._pieces.speech, *self._pieces.own)
        earlier = [each for each in others if each.ally and each.start < piece.start]
        return max(earlier, key=lambda each: each.start).ally if earlier else ""

    def _things_of(self, piece: PostPiece) -> list[Mention]:
        """Those that it names, or else those that its "it" or its bare verb stands for."""
        if piece.things:
            return piece.things
        if piece.says(*_MEALS):
            return self._meal_of(piece)
        if self._vocabulary.in_fight:
            is_meant = piece.has("it", "that", "one") and not piece.says("violent")
            return piece.earlier_things if is_meant else []
        is_bare = (
            piece.has_verb and len(piece.telling) == 1 and piece.verb_at == len(piece.words) - 1
        )
        is_meant = piece.says("referring back") or piece.has_amount or piece.has("mine", "same")
        return piece.earlier_things if is_meant or is_bare else []

    def _meal_of(self, piece: PostPiece) -> list[Mention]:
        """ "Eat it" is what was just named. A bare "eat" is the one food that the speaker has."""
        if piece.earlier_things:
            return piece.earlier_things
        kinds = {kind for cue, kind in _MEALS.items() if piece.says(cue)}
        is_bare = piece.says_only(*_MEALS) or any(
            noun_kinds(word) & kinds for word in piece.words[piece.verb_at + 1 :]
        )
        meals = [name for name in self._vocabulary.remedies if _kinds_of(name) & kinds]
        if is_bare and len(meals) == 1:
            return [Mention(meals[0], frozenset({"carried"}), 0, 0)]
        return []

    def _done_with(self, piece: PostPiece, thing: Mention, ally: str) -> Action | None:
        if "money" in thing.kinds and (gift := gift_of(piece, thing, ally)):
            return gift
        if thing.name in self._in_hand and (action := _done_with_a_new_thing(piece, thing, ally)):
            return action
        if thing.name in self._vocabulary.lying and (taken := picking_up(piece, thing)):
            return taken
        if self._at_shop and (deal := deal_for(piece, thing)):
            return deal
        return handling(piece, thing, ally) if thing.kinds & {"carried", "skill"} else None

    def _keep_track(self, action: Action) -> None:
        """Of where the speaker is, and what they have."""
        vocabulary = self._vocabulary
        if action.verb in ("buy", "take"):
            self._in_hand.append(action.object)
        elif action.verb == "move":
            with_others = [way.room for way in vocabulary.ways if way.has_players]
            self._at_shop = vocabulary.shop in (with_others if action.follows else [action.object])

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
        wares = [(each, ware) for each in speech if not each.is_talk for ware in each.things]
        deals = [
            (each, deal_for(each, ware)) for each, ware in wares if "carried" not in ware.kinds
        ]
        return [SeenAction(piece, deal) for piece, deal in deals if deal]


def _is_counted(piece: PostPiece) -> bool:
    return bool(piece.things) and (piece.amount_at(0) > 0 or piece.word(0) == "one")


def _kinds_of(name: str) -> frozenset[str]:
    return frozenset(kind for word in words_of(name)[-1:] for kind in noun_kinds(word))


def _done_with_a_new_thing(piece: PostPiece, thing: Mention, ally: str) -> Action | None:
    """The books do not say yet what it is, so only the plainest words count."""
    if "money" in thing.kinds or piece.says("buying"):
        return None
    if ally and piece.says("giving"):
        return piece.action("give", thing.name, ally)
    if piece.says("eating", "drinking"):
        return piece.action("use", thing.name)
    is_worn = (
        piece.says("wearing")
        or piece.has("hold", "holding")
        or (piece.has("over") and piece.has("head"))
    )
    return piece.action("equip", thing.name) if is_worn and piece.has_verb else None
