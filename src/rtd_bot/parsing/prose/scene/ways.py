"""A piece that goes somewhere: to a room that it names or hints at, or wherever the others go."""

from msgspec.structs import replace

from rtd_bot.model.name_matching import singulars
from rtd_bot.model.statements import Action
from rtd_bot.model.vocabulary import Vocabulary, WayOut
from rtd_bot.parsing.prose.lexicon import is_listed, small_classes
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.rooms import room_named
from rtd_bot.parsing.prose.scene.subjects import is_put_as_a_deed
from rtd_bot.parsing.prose.scene.talk import goes_along

THE_OTHERS = "the others"

_DIRECTIONS = ("up", "down", "in", "back", "on")
_FEW_WORDS = 4


def move_in(piece: PostPiece) -> Action | None:
    vocabulary = piece.vocabulary
    if not vocabulary.has_doors:
        return None
    if room := room_named(piece):
        return piece.action("move", room)
    goes = _goes(piece)
    if goes and (way := _by_its_signs(piece)):
        return piece.action("move", way.room)
    if vocabulary.in_fight:
        return None  # "Charge in" and "back off" are then footwork.
    if vocabulary.at_shop and piece.has("same"):
        return None  # "Same as Todd" is then an order.
    if goes_along(piece) or _goes_with_an_ally(piece):
        return _following(piece)
    if not goes or _stays_in_the_room(piece):
        return None
    direction = next(filter(piece.says, _DIRECTIONS), "")
    ways = _ways_towards(direction, vocabulary)
    if len(ways) == 1 and not piece.says("following"):
        return piece.action("move", ways[0].room)
    is_plain = piece.says_only("going", "company") and not piece.has("run", "pass", "moving")
    is_bound = bool(direction) and len(piece.telling) <= _FEW_WORDS
    return _following(piece) if is_plain or is_bound or piece.says("company", "following") else None


def destination(move: Action, vocabulary: Vocabulary) -> WayOut | None:
    """The way that a move takes. One who follows is taken to join the players next door."""
    if move.follows:
        ways = [way for way in vocabulary.ways if way.has_players]
    else:
        ways = [way for way in vocabulary.ways if way.room == move.object]
    return ways[0] if len(ways) == 1 else None


def _following(piece: PostPiece) -> Action:
    ways = piece.vocabulary.ways
    if len(ways) == 1 and not piece.ally:
        return piece.action("move", ways[0].room)
    fights = [way for way in ways if way.enemies and way.has_players]
    if len(fights) == 1 and piece.has("help", "fight", "boss") and not piece.ally:
        return piece.action("move", fights[0].room)
    leader = piece.ally or THE_OTHERS
    return replace(piece.action("move", leader, leader), follows=True)


def _goes_with_an_ally(piece: PostPiece) -> bool:
    if not piece.ally or piece.things or piece.says("effort"):
        return False
    goes = piece.says("going") or piece.says_only("with an ally", *_DIRECTIONS)
    is_elsewhere = piece.ally not in piece.vocabulary.nearby and piece.says("towards")
    return piece.says("following") or (goes and (is_elsewhere or piece.says("with an ally")))


def _goes(piece: PostPiece) -> bool:
    """It has a verb of going, or says nothing but the way: "up the steps", "in we go"."""
    if piece.says("following"):
        is_a_noun = piece.word(piece.place_of("following") - 1) == "to" and not is_put_as_a_deed(
            piece
        )
        return not is_a_noun and not piece.says("scenery", "effort")
    if piece.says("staying", "effort", "resting"):
        return False
    is_the_door = piece.says("door") and piece.word(piece.place_of("door") - 1) != "a"
    if is_the_door and piece.has("through"):
        return not piece.things  # By whatever verb
    if (piece.says("stairs") and piece.says("up", "down")) or _forces_a_door(piece):
        return True
    if piece.says("going"):
        return not _has_an_object(piece)
    if piece.words == ["back"]:
        return False  # The player is.
    is_telling = piece.says("up", "down", "back", "stairs") or piece.has("forward", "deeper")
    is_telling = is_telling or (piece.says("in") and len(piece.words) > 1)
    is_only_a_way = piece.says_only(*_DIRECTIONS, "stairs", "door", "with an ally")
    return is_telling and is_only_a_way and not piece.things


def _has_an_object(piece: PostPiece) -> bool:
    """As "get my breath back", "leave the key" and "run 3 miles" have."""
    if not piece.has_verb:
        return bool(piece.things) or piece.has_amount
    if any(thing.start < piece.verb_at for thing in piece.things):
        return True  # "The rope comes to 2"
    at = piece.verb_at + 1
    if "going" in piece.cues_at(at) or not piece.word(at):
        return False
    is_a_room = piece.mention_at(at + 1) in piece.named("room")
    if is_a_room or piece.cues_at(at + 1) & {"stairs", "company", "shop"}:
        return False
    is_a_thing = any(each.start == at for each in piece.things) or piece.amount_at(at) > 0
    is_unlisted = not is_listed(piece.word(at)) and not piece.mention_at(at)
    return is_a_thing or is_unlisted or "determiner" in small_classes(piece.word(at))


def _forces_a_door(piece: PostPiece) -> bool:
    """ "Kick the door in" is a way of entering for those who have the key."""
    has_key = any(way.is_locked and way.is_passable for way in piece.vocabulary.ways)
    is_forced = piece.says("violent") or piece.has("push", "pushes")
    return has_key and is_forced and piece.words[-1] in ("in", "through")


def _by_its_signs(piece: PostPiece) -> WayOut | None:
    """The one way that the descriptions tie to a word of the piece."""
    in_fight = piece.vocabulary.in_fight
    if _stays_in_the_room(piece) or (in_fight and not piece.has("up", "down")):
        return None
    nouns = (word for at, word in enumerate(piece.words) if at != piece.verb_at)
    words = {form for word in nouns for form in singulars(word)} - {"up", "down"}
    if not (in_fight or piece.ally or piece.says("following")):
        words.update(filter(piece.says, ("up", "down")))
    if (piece.says("stairs") and piece.place_of("stairs") != piece.verb_at) or piece.has("stairs"):
        words |= {"stairs", "steps"}
    ways = [way for way in piece.vocabulary.ways if not words.isdisjoint(way.signs)]
    return ways[0] if len(ways) == 1 else None


def _stays_in_the_room(piece: PostPiece) -> bool:
    """As "climb on the cart", "go to the door" and "walk up to Todd" do."""
    if piece.word(piece.verb_at) in ("step", "steps") and piece.words[-1] in ("back", "forward"):
        return True
    if piece.says("stairs", "helping"):
        return False
    if piece.says("door"):
        is_elsewhere = piece.says("up", "down") and not piece.vocabulary.locked_exits
        return not (piece.says("in", "back") or is_elsewhere)
    is_to_a_spot = piece.says("scenery") or bool(piece.named("npc"))
    return is_to_a_spot or piece.has("around", "round", "about")


def _ways_towards(direction: str, vocabulary: Vocabulary) -> list[WayOut]:
    ways = vocabulary.ways
    match direction:
        case "in":
            # One who is left behind goes in after the others.
            is_alone = vocabulary.nearby <= set(vocabulary.speaker)
            joined = [way for way in ways if way.has_players and (is_alone or way.enemies)]
            inward = [way for way in ways if way.room in vocabulary.ways_in]
            return joined or [way for way in inward if way.is_passable] or inward
        case "on":
            return [way for way in ways if way.is_new and way.is_passable]
        case "back":
            return [way for way in ways if not way.is_new]
    return []
