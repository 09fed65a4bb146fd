"""What a noun phrase stands for: one of the game's names, a kind of thing, or something mentioned before."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rtd_bot.game.names import match, words_of
from rtd_bot.parsing.cast import CHARACTERS, Cast
from rtd_bot.parsing.lexicon import lexicon, noun_kinds
from rtd_bot.parsing.naming import Named, name_at
from rtd_bot.parsing.terms import Term, split_words

_LOOK_BACK = 300
_ARMS = frozenset({"blade", "gun", "weapon"})
_CONTAINERS = ("vial", "flask", "bottle", "potion", "elixir", "drink", "brew", "tonic", "liquid", "concoction")
_PRONOUN_KINDS = {"reflexive": "self", "speaker": "self", "narrator": "narrator", "party": "party"}


class Thing(NamedTuple):
    kinds: frozenset[str]
    """Headings of nouns.txt, kinds of name such as `npc`, or a kind of pronoun."""
    words: str
    """As written."""
    names: tuple[tuple[str, str], ...] = ()
    """What to call it as each kind of name."""
    start: int = 0
    unsure: bool = False
    """Too doubtful to be the ally in an attack."""

    def called(self, kinds: frozenset[str]) -> str:
        """What to hand the rules: its name as one of these kinds, or else its words. Nothing for "the creature"."""
        named = [name for kind, name in self.names if kind in kinds] or [name for _, name in self.names]
        return named[0] if named else "" if "vague" in self.kinds and not self.unsure else self.words


def thing_of(terms: Sequence[Term], text: str, cast: Cast) -> Thing:
    words, start = " ".join(text[terms[0].start : terms[-1].end].split()), terms[0].start
    if terms[0].kinds[0] == "PRONOUN" and len(terms) == 1:
        kinds = frozenset(_PRONOUN_KINDS.get(name, name) for name in terms[0].classes - {"determiner"})
        names = (("self", cast.scene.speaker[0]),) if "self" in kinds and cast.scene.speaker else ()
        return Thing(kinds, words, names, start)
    cut = max((n for n, term in enumerate(terms[:-1]) if term.kinds[0] == "POSSESSIVE"), default=None)
    if cut is None:
        return _plain(terms, words, cast)
    owner, owned = _plain(terms[:cut], words, cast), _plain(terms[cut + 1 :], words, cast, mine=False)
    if not owner.kinds & {*CHARACTERS, "being", "vague"} or "self" in owner.kinds:
        return _plain(terms[cut + 1 :], words, cast)._replace(start=start)
    if "body" in owned.kinds:
        return owner
    # The goblin's sword is not the one that the speaker carries.
    kinds = (owned.kinds - {"carried", "skill", "room", "way"} or {"unknown"}) | {"owned"}
    owners = tuple(("owned", name) for _, name in owner.names[:1])
    return Thing(frozenset(kinds), words, tuple(pair for pair in owned.names if pair[0] in kinds) + owners, start)


def _plain(terms: Sequence[Term], words: str, cast: Cast, *, mine: bool = True) -> Thing:
    start = terms[0].start if terms else 0
    if named := next((term.named for term in terms if term.named), None):
        return named_thing(named, words, start, cast)
    nouns = [term.text for term in terms if term.kinds[0] not in ("DETERMINER", "POSSESSIVE")]
    head = next((noun for noun in reversed(nouns) if noun_kinds(noun) - {"adjective"}), None)
    if head is None:
        number = bool(nouns) and all(noun[0].isdigit() for noun in nouns)
        return Thing(frozenset({"number" if number else "unknown"}), words, (), start)
    kinds = noun_kinds(head)
    if mine and (item := _carried_as(head, kinds, cast)) and terms[0].text not in ("a", "an", "another", "some"):
        return Thing(_item_kinds(item) | {"carried"}, words, (("carried", item),), start)
    return Thing(kinds, words, (), start)


def named_thing(named: Named, words: str, start: int, cast: Cast) -> Thing:
    by_kind: dict[str, list[str]] = {}
    for entry in named.entries:
        by_kind.setdefault(entry.kind, []).append(entry.name)
    if "self" in by_kind:
        by_kind.pop("player", None)
    unsure = named.unsure
    if "player" in by_kind and "npc" not in by_kind and cast.scene.npcs:
        exact = any(words_of(name) == words_of(named.spelt) for name in by_kind["player"])
        unsure = unsure or (not exact and bool(match(words, cast.scene.npcs).names))
    kinds = set(by_kind)
    for name in (*by_kind.get("carried", ()), *by_kind.get("loot", ())):
        kinds |= _item_kinds(name)
    if "npc" in by_kind and "player" in by_kind:  # The rules decide between an ally and an enemy.
        by_kind["npc"] = by_kind["player"] = [named.spelt]
    names = tuple((kind, found[0] if len(set(found)) == 1 else named.spelt) for kind, found in by_kind.items())
    return Thing(frozenset(kinds), words, names, start, unsure)


def _item_kinds(name: str) -> frozenset[str]:
    """What kind of thing an item is, by the last word of its name that says: a Potion of Healing is a drink."""
    words = words_of(name)
    words = words[: words.index("of")] if "of" in words[1:] else words
    kinds = next((noun_kinds(word) for word in reversed(words) if noun_kinds(word) - {"adjective"}), frozenset())
    return kinds & {*_ARMS, "implement", "missile", "shield", "garment", "drink", "food", "light", "scenery"}


def _carried_as(word: str, kinds: frozenset[str], cast: Cast) -> str | None:
    """The one carried item that a more general word means: "my blade", "my weapon", "the vial"."""
    if word in ("weapon", "weapons"):
        wanted = _ARMS
    elif word in ("blade", "sword", "steel", "gun", "sidearm", "firearm", "iron", "light", "buckler", *_CONTAINERS):
        wanted = kinds & {"blade", "gun", "drink", "light", "shield"}
    else:
        return None
    fitting = [item for item in dict.fromkeys(cast.scene.carried) if _item_kinds(item) & wanted]
    return fitting[0] if len(fitting) == 1 else None


def mentioned(text: str, prose: str, before: int, cast: Cast) -> Iterator[Thing]:
    """The names in the words just before an offset, latest first. `text` has the quotes and speech that `prose` lacks."""
    words, places = split_words(text, max(before - _LOOK_BACK, 0), before)
    found, index = [], 0
    while index < len(words):
        named = None if words[index] in lexicon().small or not cast.entries(words[index]) else name_at(words, index, cast)
        if named:
            start, end = places[index][0], places[index + named.length - 1][1]
            thing = named_thing(named, text[start:end], start, cast)
            found.append(thing._replace(unsure=thing.unsure or prose[start] != text[start]))
        index += named.length if named else 1
    return (thing for thing in reversed(found) if not thing.kinds <= {"self", "skill"})
