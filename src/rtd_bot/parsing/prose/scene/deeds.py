"""A piece that names no thing and no way. It may rest, guard, help, unlock or make an effort."""

from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.scene.blows import is_a_stunt
from rtd_bot.parsing.prose.scene.enemies import names_an_enemy
from rtd_bot.parsing.prose.scene.pieces import PostPiece

MYSELF = ("myself", "herself", "himself", "themself", "self")

_FEW_WORDS = 4


def deed_in(piece: PostPiece, ally: str) -> Action | None:
    """`ally` is whom the piece names or is said to."""
    vocabulary = piece.vocabulary
    if _unlocks(piece):
        return piece.action("unlock")
    if piece.says("mending") and len(vocabulary.mends) == 1 and (ally or piece.has(*MYSELF)):
        return piece.action("use", vocabulary.mends[0], ally)
    if _helps(piece):
        return piece.action("help", piece.ally)
    if _rests(piece):
        return piece.action("rest")
    if piece.says("guarding") and vocabulary.in_fight:
        return piece.action("guard")
    return piece.action("wait") if _waits(piece) else None


def effort_in(piece: PostPiece) -> Action | None:
    """What deserves a die, though the books have no verb for it."""
    is_haggling = piece.vocabulary.at_shop and piece.says("haggling") and piece.has_verb
    is_an_effort = piece.says("effort") or is_a_search(piece) or is_haggling
    if is_an_effort or _is_a_trick(piece) or _is_work(piece):
        return piece.action("do", piece.text)
    return None


def is_a_search(piece: PostPiece) -> bool:
    """ "Peers behind the bins", "a good look around for loot"."""
    is_in_a_place = piece.has("behind", "under", "beneath") and piece.says("scenery")
    is_for_a_thing = piece.has("around", "round") and piece.has("for")
    return piece.says("searching", "effort") and (is_in_a_place or is_for_a_thing)


def _is_a_trick(piece: PostPiece) -> bool:
    """A stunt on an enemy, or any word to one."""
    is_at_a_foe = piece.vocabulary.in_fight and (names_an_enemy(piece) or piece.says("foe"))
    return is_at_a_foe and (piece.says("speaking") or is_a_stunt(piece))


def _is_work(piece: PostPiece) -> bool:
    is_handled = piece.has_verb and not piece.says("going", "staying", "speaking", "slight")
    is_on_a_thing = piece.says("scenery", "door") or piece.has("try", "tries")
    return is_on_a_thing and (is_handled or piece.says("work"))


def _unlocks(piece: PostPiece) -> bool:
    """For one who stands at a locked door with its key: "open it up"."""
    vocabulary = piece.vocabulary
    has_key = not set(vocabulary.keys).isdisjoint(vocabulary.carried)
    if vocabulary.in_fight or not vocabulary.locked_exits or not has_key:
        return False
    if piece.has("with") or piece.says("keeping"):
        return False  # "With a hairpin"
    is_the_door = piece.says("door") or piece.says_only("opening", "unlocking", "up", "foe")
    is_at_the_lock = piece.has("lock") and piece.has_verb and not piece.says("effort")
    return (piece.says("opening", "unlocking") and is_the_door) or is_at_the_lock


def _helps(piece: PostPiece) -> bool:
    sets_up = piece.has("set", "sets") and piece.has("up")
    return bool(piece.ally) and (piece.says("helping") or sets_up) and not piece.named("money")


def _rests(piece: PostPiece) -> bool:
    """Not "the rest of them", and not "rest my hand on it"."""
    if not piece.known.has_verb("rest") or piece.vocabulary.in_fight:
        return False
    if any(not thing.is_hinted for thing in piece.things):
        return False
    at = piece.place_of("resting")
    has_an_object = piece.word(at).startswith("rest") and piece.word(at + 1) in ("my", "his", "her")
    return piece.says("resting") and piece.word(at - 1) != "the" and not has_an_object


def _waits(piece: PostPiece) -> bool:
    """A lone "wait" only starts a remark, and "wait for me" is a move."""
    is_lone = piece.words[piece.first_at :] == ["wait"]
    if not piece.says("waiting") or is_lone or len(piece.telling) > _FEW_WORDS:
        return False
    return piece.has("skip") or not (piece.has("me", "waiting") or piece.says("with an ally"))
