"""An action with the pieces that it was read from, and how sure it is."""

from msgspec import Struct

from rtd_bot.model.statements import Action
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.name_index import THINGS, KnownNames
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.ways import THE_OTHERS
from rtd_bot.parsing.result import Found

_CUES_OF_A_VERB = {"attack": ("violent", "rough"), "rest": ("resting",), "help": ("helping",)}


class PlacedAction(Struct, eq=False):
    start: int
    end: int
    action: Action
    pieces: list[PostPiece]
    """All that it covers. The grammar's action takes in the fragments around it."""
    core: PostPiece | None = None
    """The one that says it."""
    is_parsed: bool = False
    """The grammar found it."""

    @classmethod
    def of(cls, found: Found, pieces: list[PostPiece]) -> "PlacedAction":
        assert isinstance(found.what, Action)
        own = [piece for piece in pieces if found.start < piece.end and piece.start < found.end]
        return cls(found.start, found.end, found.what, own, _core(own, found.what), is_parsed=True)

    @classmethod
    def at(cls, piece: PostPiece, action: Action) -> "PlacedAction":
        return cls(piece.start, piece.end, action, [piece], piece)

    @property
    def place(self) -> int:
        """Where it stands in the post's order."""
        return self.core.start if self.core else self.start


def _core(pieces: list[PostPiece], action: Action) -> PostPiece | None:
    cues = _CUES_OF_A_VERB.get(action.verb, ())
    by_cue = [each for cue in cues for each in pieces if each.says(cue)]
    naming = [each for each in pieces if any(it.name == action.object for it in each.mentions)]
    with_verbs = [each for each in pieces if each.has_verb]
    fitting = by_cue or naming or with_verbs or pieces
    return next((each for each in fitting if not each.is_talk), next(iter(fitting), None))


def strikes(action: Action, vocabulary: Vocabulary) -> bool:
    """Whether it uses a skill or a bomb on the enemy."""
    is_skill = action.object in vocabulary.skills and action.object not in vocabulary.mends
    return action.verb == "use" and (is_skill or action.object in vocabulary.bombs)


def is_sure(action: Action, known: KnownNames) -> bool:
    """Whether the rules will find what it acts on."""
    vocabulary = known.vocabulary
    match action.verb:
        case "do":
            return action.heals and bool(vocabulary.mends)
        case "wait":
            return False
        case "move" if action.follows:
            return action.target == THE_OTHERS or known.knows(action.target, ("player", "npc"))
        case "move":
            return action.object != vocabulary.here and known.knows(action.object, ("room",))
        case "attack":
            return vocabulary.in_fight or action.object not in ("", "the fight", "fight")
        case "help":
            return known.knows(action.object, ("player", "npc"))
        case "buy":
            return known.knows(action.object, ("ware",))
        case "take" if action.object in (*vocabulary.wares, *vocabulary.carried):
            return action.object in vocabulary.lying
        case "take" | "give" | "drop" if action.amount == "all" and not action.object:
            return True
        case "use" | "take" | "give" | "drop" | "equip" | "unequip":
            return action.object in vocabulary.money or known.knows(action.object, THINGS)
    return True
