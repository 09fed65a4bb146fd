"""What a clause means, by the table in frames.txt."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from rtd_bot.game.names import fold, words_of
from rtd_bot.game.verbs import VERBS
from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.clauses import Clause
from rtd_bot.parsing.grammars import shipped
from rtd_bot.parsing.lexicon import lexicon
from rtd_bot.parsing.things import Thing

Complements = list[tuple[str, Thing | None]]

_ANY = frozenset({"*"})
_TABLE_VERBS = {"attack": "attack-idiom", "move": "go", "do": "effort", "unequip": "stow", "again": "thought"}


class Part(NamedTuple):
    prepositions: frozenset[str]
    kinds: frozenset[str]
    role: str
    absent: bool


class Frame(NamedTuple):
    classes: frozenset[str]
    parts: tuple[Part, ...]
    meaning: str


class Sense(NamedTuple):
    meaning: str
    """A player's verb, or one of the weights of a `do` that frames.txt explains."""
    object: str = ""
    target: str = ""
    tool: str = ""
    thing: Thing | None = None
    """What the object stands for."""


@cache
def frames() -> tuple[Frame, ...]:
    groups: dict[str, frozenset[str]] = {}

    def expand(choices: str) -> frozenset[str]:
        return frozenset(word for choice in choices.split("/") if choice for word in groups.get(choice, (choice,)))

    def part(text: str) -> Part:
        if text == "alone":
            return Part(frozenset(), _ANY, "", absent=True)
        wanted, _, role = text.lstrip("!").partition("=")
        prepositions, _, kinds = wanted.rpartition(":")
        return Part(expand(prepositions), expand(kinds), role, text.startswith("!"))

    found = []
    for line in shipped("frames.txt").splitlines():
        if "|" in line and not line.startswith("#"):
            classes, parts, meaning = line.split("|")
            found.append(Frame(frozenset(classes.strip().split("/")), tuple(map(part, parts.split())), meaning.strip()))
        elif " = " in line and not line.startswith("#"):
            name, _, choices = line.partition(" = ")
            groups[name] = frozenset(choices.split("/"))
    return tuple(found)


@lru_cache(maxsize=1024)
def _frames_of(classes: frozenset[str]) -> tuple[Frame, ...]:
    return tuple(frame for frame in frames() if frame.classes & classes or frame.classes == _ANY)


def sense_of(clause: Clause, objects: list[Thing], complements: Complements, cast: Cast) -> Sense:
    """The meaning of a clause's verb with these objects and complements, in which pronouns have been replaced."""
    if skill := _skill_as_verb(clause, cast):
        things = (thing for thing in (*objects, *(thing for _, thing in complements)) if thing)
        return Sense("use", skill, next((t.called(t.kinds) for t in things if t.kinds & {"npc", "player", "self"}), ""))
    senses = [_first_fit(*reading, cast) for reading in _readings(clause.verb, objects, complements, cast)]
    # "put it on" before "put", but "run through the tunnel" is no attack and must fall back on "run".
    return next((sense for sense in senses if sense.meaning in VERBS), senses[0])


def _skill_as_verb(clause: Clause, cast: Cast) -> str | None:
    """As in "Fireball the ogre". Guard is a verb of its own, whether or not it is a known skill."""
    named = (entry for entry in cast.entries(clause.verb) if entry.kind == "skill" and len(entry.words) == 1)
    return next((entry.name for entry in named if fold(entry.name) not in VERBS), None)


def _classes(verb: str, cast: Cast) -> frozenset[str]:
    if own := cast.verbs.get(verb):
        return frozenset({_TABLE_VERBS.get(own, own)})
    return lexicon().verbs.get(verb, frozenset())


def _readings(
    verb: str, objects: list[Thing], complements: Complements, cast: Cast
) -> Iterator[tuple[frozenset[str], list[Thing], Complements]]:
    """The verb with each preposition that may belong to it, and then by itself."""
    for index, (preposition, thing) in enumerate(complements[:3]):
        classes = _classes(f"{verb} {preposition.replace('-', ' ')}", cast)
        others = complements[:index] + complements[index + 1 :]
        if classes and thing and not objects and not index:
            yield classes, [thing], others
        elif classes and not thing:
            yield classes, objects, others
    yield _classes(verb, cast) or frozenset({"deed"}), objects, complements


def _first_fit(classes: frozenset[str], objects: list[Thing], complements: Complements, cast: Cast) -> Sense:
    for frame in _frames_of(classes):
        needs = VERBS[frame.meaning].needs if frame.meaning in VERBS else ""
        if needs and needs not in cast.scene.settings.subsystems:
            continue
        roles = _bind(frame, objects, complements)
        if roles is None:
            continue
        names = {role: thing.called(kinds) for role, (thing, kinds) in roles.items()}
        thing = roles["object"][0] if "object" in roles else None
        instrument = next((thing for word, thing in complements if word in ("with", "using") and thing), None)
        tool = roles["tool"][0] if "tool" in roles else instrument
        carried = tool.called(frozenset({"carried"})) if tool and "carried" in tool.kinds else ""
        return Sense(frame.meaning, names.get("object", ""), names.get("target", ""), carried, thing)
    return Sense("deed")


def _bind(
    frame: Frame, objects: list[Thing], complements: Complements
) -> dict[str, tuple[Thing, frozenset[str]]] | None:
    """The thing in each role, if the clause has all that the frame asks for."""
    roles: dict[str, tuple[Thing, frozenset[str]]] = {}
    taken = 0
    for part in frame.parts:
        candidates: list[Thing | None]
        if part.prepositions:
            candidates = [thing for word, thing in complements if word in part.prepositions]
        else:  # Roles take the direct objects in order: "give Todd the rope".
            candidates = [*objects[taken : taken + 1]] if part.role else [*objects[: taken + 1]]
        fitting = [t for t in candidates if not part.kinds or (t and (part.kinds == _ANY or part.kinds & t.kinds))]
        if bool(fitting) == part.absent:
            return None
        if part.role and fitting[0]:
            roles[part.role] = (fitting[0], part.kinds)
            taken += not part.prepositions
    return roles
