"""A piece that hits an enemy."""

from msgspec.structs import replace

from rtd_bot.model.name_matching import words_of
from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.lexicon import is_chatter, is_listed, noun_kinds
from rtd_bot.parsing.prose.scene.cues import listed
from rtd_bot.parsing.prose.scene.enemies import enemy_meant, names_an_enemy, number_in
from rtd_bot.parsing.prose.scene.pieces import PostPiece

_THEM = ("it", "him", "her", "them")
_FEW_WORDS = 2


def attack_in(piece: PostPiece) -> Action | None:
    if not piece.vocabulary.in_fight or _rules_out_a_blow(piece) or not _is_a_blow(piece):
        return None
    enemy = enemy_meant(piece)
    return replace(piece.action("attack", enemy), tool=_weapon(piece), any_one=not enemy)


def is_a_stunt(piece: PostPiece) -> bool:
    """Tripping an enemy, throwing a sack over it or knocking its hat off is no blow."""
    is_draped = piece.says("pouring") and piece.has("over", "on", "onto") and not _weapon(piece)
    beyond_the_object = piece.words[piece.verb_at + 2 : -1]
    is_pulled_off = piece.says("pulling") and ("off" in beyond_the_object or piece.has("loose"))
    return piece.says("stunt") or is_draped or is_pulled_off or _reaches_for_loot(piece)


def _reaches_for_loot(piece: PostPiece) -> bool:
    """ "Swipe his key"."""
    is_loot = any("key" in noun_kinds(piece.word(at)) for at in piece.telling)
    return is_loot and not piece.says("pouring")


def _rules_out_a_blow(piece: PostPiece) -> bool:
    if is_a_stunt(piece) or piece.says("peaceful") or piece.has("myself"):
        return True
    if piece.opens_with("speaking") and not piece.opens_with("violent"):
        return True
    if piece.says("feeling") and not names_an_enemy(piece):
        return True
    is_about_a_remedy = any(each.name in piece.vocabulary.remedies for each in piece.things)
    is_at_an_ally = bool(piece.ally) and not piece.has_listed("beside an ally")
    return is_about_a_remedy or is_at_an_ally


def _is_a_blow(piece: PostPiece) -> bool:
    is_violent = piece.says("violent") or (
        piece.says("blow") and (not piece.has_verb or piece.has("at"))
    )
    is_armed = bool(_weapon(piece)) or piece.says("natural weapon")
    if names_an_enemy(piece):
        return is_violent or is_armed or _is_only_a_target(piece) or _is_done_to_it(piece)
    if piece.says("scenery", "door", "stairs") and not piece.has(*_THEM):
        return False
    if piece.says("foe", "person", "body"):
        is_plied = is_armed and (piece.says("rough") or not piece.says("wearing"))
        return is_violent or is_plied or _is_done_to_it(piece)
    return _is_a_blow_at_nobody(piece, is_violent=is_violent, is_armed=is_armed)


def _is_a_blow_at_nobody(piece: PostPiece, *, is_violent: bool, is_armed: bool) -> bool:
    """ "Stab stab stab" and "talons" are, and "I'm hurting" and "hook out" are not."""
    if piece.has("am", "hurt", "hurts", "die") and not piece.has("at"):
        return False
    if is_armed and piece.says("wearing"):
        return is_violent and piece.has("at", "with")
    if is_armed:
        return (
            is_violent
            or piece.says("rough")
            or piece.has("with")
            or piece.says_only("natural weapon")
        )
    is_short = len({piece.word(at) for at in piece.telling}) <= _FEW_WORDS
    is_an_order = piece.vocabulary.has_doors and piece.telling[:1] == [piece.verb_at]
    return is_violent and (is_short or is_an_order or piece.has("at") or piece.says_only("violent"))


def _is_done_to_it(piece: PostPiece) -> bool:
    """No list has all the words for hitting, and there are few for doing an enemy anything else."""
    if not piece.telling or piece.things or piece.says("speaking", "scenery"):
        return False
    is_singled_out = names_an_enemy(piece) or piece.has(*_THEM[1:])
    if piece.has("take") and not piece.has("from"):  # "I'll take the one on the left"
        return is_singled_out or piece.has("one", "whichever")
    if piece.has("give", "gives"):
        return is_singled_out and piece.has("a", "what")  # "Give him a good hiding"
    if piece.says("rough") and (piece.has("for", "after") or not piece.says("harmless")):
        is_aimed = piece.has_listed("aimed") or piece.says("person") or piece.has("whichever")
        return is_singled_out or is_aimed
    return piece.vocabulary.has_doors and not piece.says("harmless") and _is_an_order(piece)


def _is_an_order(piece: PostPiece) -> bool:
    """Whether it starts with a verb, or a word that no list has, and that has an object."""
    at = piece.telling[0]
    word = piece.word(at)
    if is_chatter([word]) or any(each.start < at for each in piece.named("npc")):
        return False
    has_an_object = piece.word(at + 1) in listed("after a verb") or number_in(piece) > 0
    return has_an_object and (at == piece.verb_at or not is_listed(word))


def _is_only_a_target(piece: PostPiece) -> bool:
    """ "Rat 2 again" picks one. "Ugh, rats" does not."""
    if number_in(piece):
        return not piece.has_verb and len(piece.telling) <= _FEW_WORDS + 1
    enemies = piece.named("npc")
    is_plural = any(piece.word(each.end - 1) not in words_of(each.name) for each in enemies)
    return bool(enemies) and not is_plural and piece.says_only("with an ally")


def _weapon(piece: PostPiece) -> str:
    for thing in piece.named("carried"):
        is_arms = noun_kinds(piece.word(thing.end - 1)) & {"blade", "gun", "weapon"}
        if is_arms or thing.name in piece.vocabulary.weapons:
            return thing.name
    return ""
