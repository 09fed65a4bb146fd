"""A piece that uses a skill, or uses, wears or hands over what the speaker carries."""

from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.scene.amounts import amount_of
from rtd_bot.parsing.prose.scene.blows import is_a_stunt
from rtd_bot.parsing.prose.scene.enemies import enemy_meant, names_an_enemy
from rtd_bot.parsing.prose.scene.mentions import Mention, kinds_of_name
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.subjects import is_an_offer, is_held_out

_FEW_WORDS = 2
_OBJECT_REACH = 3
_OTHER_USES = ("harmless", "speaking", "giving", "selling", "buying", "effort", "taking")


def handling(piece: PostPiece, thing: Mention, ally: str) -> Action | None:
    """What the piece does with a thing of the speaker's. `ally` is whom it names or is said to."""
    vocabulary = piece.vocabulary
    if "skill" in thing.kinds:
        is_meant = not thing.is_hinted or piece.says("using") or piece.has("try")
        return _skill_use(piece, thing.name, ally) if is_meant else None
    if thing in piece.things[1:] and any("money" in each.kinds for each in piece.things):
        return None  # "Give Todd 5 gold for pies"
    if ally and _is_given(piece, thing):
        return replace(piece.action("give", thing.name, ally), amount=amount_of(piece, thing))
    if is_held_out(piece):
        return None
    if piece.says("dropping") and piece.says("left here") and not vocabulary.in_fight:
        return piece.action("drop", thing.name)
    if thing.name in vocabulary.gear:
        return piece.action("equip", thing.name) if _is_put_on(piece) else None
    if thing.name in vocabulary.keys:
        return piece.action("unlock") if _is_turned(piece) else None
    if _is_set_off(piece, thing, ally):
        return piece.action("use", thing.name, ally)
    return None


def wearing_all(piece: PostPiece) -> list[Action]:
    """ "Gear up", "equip everything"."""
    is_all = piece.says("all gear") and not (piece.has("both") and piece.earlier_things)
    if is_all and piece.says("wearing") and piece.says_only("wearing", "all gear", "giving"):
        return [piece.action("equip", name) for name in piece.vocabulary.spare_gear]
    return []


def _skill_use(piece: PostPiece, skill: str, ally: str) -> Action | None:
    if piece.says("saving"):
        return None
    if skill in piece.vocabulary.mends:
        return piece.action("use", skill, ally)
    is_at_a_foe = piece.vocabulary.in_fight and (not ally or names_an_enemy(piece))
    return piece.action("use", skill, enemy_meant(piece)) if is_at_a_foe else None


def _is_given(piece: PostPiece, thing: Mention) -> bool:
    """A pie "for Todd" is a gift. A bell "for Todd" is rung, and a pie "down Todd" is eaten."""
    is_worked = _is_a_charm(piece, thing)
    if _is_fed(piece) or piece.has("at") or (is_worked and piece.has("for", "on", "over", "with")):
        return False
    is_addressed = piece.has("to", "for") and not piece.has_verb
    return piece.says("giving") or is_an_offer(piece) or is_addressed


def _is_fed(piece: PostPiece) -> bool:
    eaters = [each.start for each in piece.named("player") if piece.word(each.end) != "'s"]
    eaters += [at for at, word in enumerate(piece.words) if word == "me"]
    return piece.says("mouth") or any(piece.word(at - 1) in ("in", "into", "down") for at in eaters)


def _is_put_on(piece: PostPiece) -> bool:
    is_at_a_foe = piece.says("violent", "rough") and piece.says("foe", "body")
    is_swung = is_at_a_foe or names_an_enemy(piece)
    is_in_use = is_swung or piece.says("effort", "scenery", "guarding") or piece.has("with")
    is_tended = piece.says("keeping") and not piece.has("hand", "ready", "grip", "grips", "hold")
    if is_in_use or is_tended or piece.has("away", "off", "down"):
        return False
    return piece.says("wearing") or (piece.has("put") and len(piece.telling) == 1)


def _is_turned(piece: PostPiece) -> bool:
    is_at_a_lock = bool(piece.vocabulary.locked_exits)
    return is_at_a_lock and (piece.says("turning a key", "unlocking") or piece.says_only())


def _is_set_off(piece: PostPiece, thing: Mention, ally: str) -> bool:
    """Whether a bomb is thrown, a remedy taken, or a charm worked."""
    vocabulary = piece.vocabulary
    if piece.says("keeping") and not piece.says("eating", "drinking"):
        return False
    if thing.name in vocabulary.bombs:
        is_thrown = _is_used(piece, thing) or names_an_enemy(piece) or piece.says("foe")
        return vocabulary.in_fight and is_thrown and not ally
    if _is_a_charm(piece, thing):
        return _is_worked(piece, thing)
    if thing.name in vocabulary.remedies:
        is_for_a_foe = piece.has("at") or names_an_enemy(piece) or is_a_stunt(piece)
        return (_is_used(piece, thing) or _is_fed(piece)) and not is_for_a_foe
    return False


def _is_a_charm(piece: PostPiece, thing: Mention) -> bool:
    """A bell that heartens is rung, but a tonic that does is drunk."""
    is_swallowed = kinds_of_name(thing.name) & {"food", "drink", "medicine"}
    return thing.name in piece.vocabulary.charms and not is_swallowed


def _is_used(piece: PostPiece, thing: Mention) -> bool:
    """By a verb of using, by one that has no other meaning, or by its bare name: "pie time"."""
    if piece.says("using"):
        return True
    if thing not in piece.things:
        return False
    if piece.has_verb and not piece.says_only("going"):
        is_its_object = 0 < thing.start - piece.verb_at <= _OBJECT_REACH
        return is_its_object and not thing.is_hinted and not piece.says(*_OTHER_USES)
    return len(piece.telling) <= _FEW_WORDS and (piece.vocabulary.in_fight or not thing.is_hinted)


def _is_worked(piece: PostPiece, thing: Mention) -> bool:
    """There are many ways to sound a horn, and nothing else is done with one."""
    is_named = thing in piece.things
    if thing.is_hinted:
        is_only_spoken_of = piece.says("violent", "rough") or piece.has("let")
        is_wanted = piece.vocabulary.in_fight and is_named and not is_only_spoken_of
        return is_wanted or piece.says("calling")
    is_beside_the_point = piece.says("going", "violent", "speaking", "stunt", "selling")
    is_its_object = is_named and piece.verb_at < thing.start
    return _is_used(piece, thing) or (is_its_object and not is_beside_the_point)
