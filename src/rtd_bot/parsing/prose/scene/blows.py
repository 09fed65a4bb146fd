"""A piece that hits an enemy."""

from msgspec.structs import replace

from rtd_bot.model.name_matching import words_of
from rtd_bot.model.statements import Action
from rtd_bot.parsing.prose.lexicon import is_chatter, is_listed, known_verb, noun_kinds
from rtd_bot.parsing.prose.scene.cues import listed
from rtd_bot.parsing.prose.scene.enemies import (
    describes_an_enemy,
    enemies_named,
    enemy_meant,
    names_an_enemy,
    number_in,
)
from rtd_bot.parsing.prose.scene.pieces import PostPiece
from rtd_bot.parsing.prose.scene.subjects import is_an_order, is_put_as_a_deed

_THEM = ("him", "her", "them")
_ARMS = frozenset({"blade", "gun", "weapon"})
_FEW_WORDS = 2


def attack_in(piece: PostPiece) -> Action | None:
    if not piece.vocabulary.in_fight or _rules_out_a_blow(piece) or not _is_a_blow(piece):
        return None
    enemy = enemy_meant(piece)
    return replace(piece.action("attack", enemy), tool=_weapon(piece), any_one=not enemy)


def is_a_stunt(piece: PostPiece) -> bool:
    """Tripping an enemy, throwing a sack over it or swiping its key is no blow."""
    is_brought_down = piece.says("rough") and piece.says("scenery") and piece.has("down")
    is_over_it = piece.has("over", "on", "onto") and not _weapon(piece)
    is_draped = is_over_it and (piece.says("pouring") or is_brought_down)
    beyond_the_object = piece.words[piece.verb_at + 2 : -1]
    is_pulled_off = piece.says("pulling") and ("off" in beyond_the_object or piece.has("loose"))
    is_for_a_key = any("key" in noun_kinds(piece.word(at)) for at in piece.telling)
    return piece.says("stunt") or is_draped or is_pulled_off or is_for_a_key


def is_a_figure(piece: PostPiece) -> bool:
    """Its violent word is no verb of the speaker's: "lance held high", "waste not want not"."""
    at = piece.first_at
    after = known_verb(piece.word(at + 1))
    is_a_weapon = not noun_kinds(piece.word(at)).isdisjoint(_ARMS)
    is_a_pose = is_a_weapon and after is not None and after.form == "past"
    is_a_saying = piece.all_words[at + 1 : at + 2] == ["not"]
    return (is_a_pose or is_a_saying) and not names_an_enemy(piece)


def _rules_out_a_blow(piece: PostPiece) -> bool:
    if is_a_figure(piece):
        return True
    if is_a_stunt(piece) or piece.says("peaceful") or piece.has("myself") or piece.named("money"):
        return True
    if piece.opens_with("speaking") and not piece.opens_with("violent"):
        return True
    if piece.says("feeling") and not names_an_enemy(piece):
        return True
    is_about_a_remedy = any(each.name in piece.vocabulary.remedies for each in piece.things)
    is_at_an_ally = bool(piece.ally) and not piece.has_listed("beside an ally")
    return is_about_a_remedy or is_at_an_ally


def _is_a_blow(piece: PostPiece) -> bool:
    """The less it says of whom, the more it must say of violence."""
    if enemies_named(piece) or describes_an_enemy(piece):
        is_rough = _is_violent(piece) or _is_armed(piece) or _is_done_to_it(piece)
        return is_rough or _is_the_same_again(piece) or _is_only_a_target(piece)
    if _is_the_same_again(piece) or (piece.has("number") and piece.has("gets")):
        return True
    if piece.has_verb and not is_put_as_a_deed(piece) and not piece.has_listed("fate"):
        return False
    if piece.says("scenery", "door", "stairs") and not piece.has("it", *_THEM):
        return False
    is_for_a_part = piece.says("body") and piece.has("for")  # "Go for the eyes"
    if names_an_enemy(piece) or piece.says("foe", "person") or is_for_a_part:
        is_rough = _is_violent(piece) or _is_plied(piece) or _is_done_to_it(piece)
        return is_rough or _is_only_a_target(piece)
    return _is_a_blow_at_nobody(piece)


def _is_the_same_again(piece: PostPiece) -> bool:
    """ "Same target", "try again on the last one"."""
    is_again_at = piece.has("again") and piece.has("on", "at")
    is_repeated = piece.word(piece.first_at) == "same" or is_again_at
    return is_repeated and piece.says("foe") and not piece.things


def _is_violent(piece: PostPiece) -> bool:
    is_a_blow = piece.says("blow") and (not piece.has_verb or piece.has("at"))
    return piece.says("violent") or is_a_blow


def _is_armed(piece: PostPiece) -> bool:
    return bool(_weapon(piece)) or piece.says("natural weapon")


def _is_plied(piece: PostPiece) -> bool:
    """A weapon is in use: "drive the spear through it", "spear him", "with my spear", "talons"."""
    if not _is_armed(piece):
        return False
    if not piece.has_verb:
        is_the_verb = piece.word(piece.first_at + 1) in listed("after a verb")
        return is_the_verb or piece.has("with") or piece.says_only("natural weapon", "foe", "body")
    is_driven = piece.says("rough") and (piece.has_listed("aimed") or piece.has("gets", "meet"))
    return is_driven or (bool(_weapon(piece)) and piece.has("with") and is_an_order(piece))


def _is_a_blow_at_nobody(piece: PostPiece) -> bool:
    """ "Stab stab stab" and "talons" are, and "I'm hurting" and "spear out" are not."""
    is_suffered = piece.has("am", "hurt", "hurts", "die") and not piece.has("at")
    if is_suffered or piece.says("expression"):
        return False
    if _is_armed(piece) and piece.says("wearing"):
        return _is_violent(piece) and piece.has("at", "with")
    if not _is_violent(piece):
        return _is_plied(piece)
    is_short = len({piece.word(at) for at in piece.telling}) <= _FEW_WORDS
    is_at_a_nickname = piece.vocabulary.has_doors and is_an_order(piece)
    is_aimed = piece.has("at") or (is_at_a_nickname and piece.opens_with("violent"))
    return is_short or is_aimed or _is_armed(piece) or piece.says_only("violent")


def _is_done_to_it(piece: PostPiece) -> bool:
    """No list has all the words for hitting, and there are few for doing an enemy anything else."""
    if not piece.telling or piece.things or piece.says("speaking", "scenery"):
        return False
    is_singled_out = _singles_it_out(piece)
    if piece.has("take") and not piece.has("from"):  # "I'll take the one on the left"
        return is_singled_out or piece.has("whichever") or piece.words[-2:] == ["the", "left"]
    if piece.has("another") and piece.has("on", "at") and piece.named("npc"):
        return True  # "Wind up for another one on the troll"
    if piece.says("going") and piece.has("at") and names_an_enemy(piece):
        return True  # "Roll straight at the rat"
    if piece.has("give", "gives"):  # "Give him a good hiding"
        return (is_singled_out or piece.has(*_THEM)) and piece.has("a", "what")
    if piece.says("rough") and (piece.has("for", "after") or not piece.says("harmless")):
        is_aimed = piece.word(piece.verb_at + 1) in listed("aimed")
        return is_singled_out or is_aimed or piece.says("person") or piece.has("whatever")
    if piece.says("harmless") or not piece.vocabulary.has_doors:
        return False
    is_picked = piece.words[-1] == "it" or piece.has("nearest", "closest", "whichever")
    return (is_singled_out or is_picked) and _starts_with_a_verb(piece)


def _singles_it_out(piece: PostPiece) -> bool:
    """By a name, or by a "him" that is the verb's object. A "her" may be the speaker's own."""
    is_its_object = piece.word(piece.telling[0] + 1) in ("him", "them")
    return names_an_enemy(piece) or piece.words[-1] in _THEM or is_its_object


def _starts_with_a_verb(piece: PostPiece) -> bool:
    """Or with a word that no list has, and that has an object."""
    at = piece.telling[0]
    word = piece.word(at)
    if is_chatter([word]) or any(each.start < at for each in piece.named("npc")):
        return False
    has_an_object = piece.word(at + 1) in listed("after a verb") or number_in(piece) > 0
    return has_an_object and (at == piece.verb_at or not is_listed(word))


def _is_only_a_target(piece: PostPiece) -> bool:
    """ "Rat 2 again" and "r2" pick one. "Ugh, rats" and a lone "two" do not."""
    enemies = piece.named("npc")
    if number_in(piece):
        is_a_label = bool(enemies) or piece.has("number", "again") or not piece.has_amount
        return is_a_label and not piece.has_verb and len(piece.telling) <= _FEW_WORDS + 1
    is_plural = any(piece.word(each.end - 1) not in words_of(each.name) for each in enemies)
    return bool(enemies) and not is_plural and piece.says_only("with an ally")


def _weapon(piece: PostPiece) -> str:
    for thing in piece.named("carried"):
        is_arms = noun_kinds(piece.word(thing.end - 1)) & _ARMS
        if is_arms or thing.name in piece.vocabulary.weapons:
            return thing.name
    return ""
