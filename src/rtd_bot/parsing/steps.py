"""Clauses as steps: each with its meaning, once its pronouns have been given something to point to."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rtd_bot.game.verbs import VERBS
from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.clauses import Clause
from rtd_bot.parsing.frames import Sense, sense_of
from rtd_bot.parsing.things import Thing, mentioned

PEOPLE = frozenset({"npc", "player", "being", "vague", "self", "listener", "pleading"})
_NOT_SOLID = PEOPLE | {"body", "expression", "pointing", "number", "adjective"}
_BLOCKS = frozenset({"scenery", "unknown", "way", "food"})
"""A pronoun does not point past such a thing: in "find the door and kick it", no earlier goblin is kicked."""


@dataclass
class Step:
    clause: Clause
    sense: Sense

    @property
    def solid(self) -> bool:
        """It is done to some thing, unlike "stand up" or "turn to Todd"."""
        things = (*self.clause.objects, *(thing for _, thing in self.clause.complements if thing))
        return any(thing.kinds - _NOT_SOLID for thing in things)


class Interpreter:
    """Reads the clauses of one post in order, and remembers what they were about."""

    def __init__(self, text: str, prose: str, cast: Cast) -> None:
        self._text, self._prose, self._cast = text, prose, cast
        self._earlier: list[Thing] = []

    def steps(self, clause: Clause) -> Iterator[Step]:
        """One step, or one for each thing in a list: "equip the sword and the shield"."""
        if not clause.verb:
            yield Step(clause, self._fragment(clause))
            return
        first = self._sense(clause, clause.objects)
        yield Step(clause, first)
        for thing in clause.listed[:10] if first.meaning in VERBS and first.object else ():
            sense = self._sense(clause, [thing])
            if sense.meaning == first.meaning and thing.names:
                yield Step(clause, sense)
        aimed_at = (thing for word, thing in clause.complements if thing and word in ("to", "at", "toward"))
        self._earlier = [*self._earlier[-4:], *(t for t in (*clause.objects[:1], *aimed_at) if t.kinds & _BLOCKS)]

    def _fragment(self, clause: Clause) -> Sense:
        """ "To the lake!" and "sword to the goblin's face" need no verb."""
        if clause.formula or clause.void or not clause.complements:
            return Sense("thought")
        verb = "apply" if clause.objects else "go"
        if clause.objects and "skill" in clause.objects[0].kinds:
            verb = "cast"
        sense = sense_of(Clause(0, 0, "", verb), clause.objects, clause.complements, self._cast)
        aimed = clause.complements[-1][0] in ("to", "into", "at", "on", "against")
        return sense if sense.meaning in VERBS and sense.object and aimed else Sense("thought")

    def _sense(self, clause: Clause, objects: list[Thing]) -> Sense:
        things = (*objects, *(thing for _, thing in clause.complements if thing))
        pronoun = next((thing for thing in things if "pointing" in thing.kinds), None)
        sense = self._pointed(clause, objects, pronoun) if pronoun else sense_of(clause, objects, clause.complements, self._cast)
        if sense.meaning in ("attack", "help") and not sense.object:
            kind = "npc" if sense.meaning == "attack" else "player"
            nearby = (thing for thing in self._mentioned(clause.verb_at) if kind in thing.kinds and not thing.unsure)
            if thing := next(nearby, None):
                return sense._replace(object=thing.called(frozenset({kind})), thing=thing)
        if sense.meaning == "attack" and sense.thing and "player" in sense.thing.kinds and "npc" not in sense.thing.kinds:
            if "soft" in clause.shades:
                return Sense("gesture")
            if sense.thing.unsure:
                return Sense("effort")
        return sense

    def _mentioned(self, before: int) -> Iterator[Thing]:
        return islice(mentioned(self._text, self._prose, before, self._cast), 6)

    def _pointed(self, clause: Clause, objects: list[Thing], pronoun: Thing) -> Sense:
        """The meaning with the likeliest thing in the pronoun's place."""
        word = pronoun.words.lower()
        candidates: list[Thing] = []
        for thing in sorted((*self._mentioned(pronoun.start), *self._earlier), key=lambda thing: -thing.start):
            person = bool(thing.kinds & {"npc", "player"})
            if (word in ("him", "her", "'im") and not person) or (word == "it" and thing.kinds == {"player"}):
                continue
            candidates.append(thing)
            if not thing.names:
                break
        senses = [self._with(clause, objects, pronoun, thing) for thing in candidates]
        counted = [sense for sense in senses if sense.meaning in VERBS]
        if counted:
            return min(counted, key=_is_unlikely)
        if (candidates and not candidates[-1].names) or word in ("that", "this"):
            return senses[-1] if senses else self._with(clause, objects, pronoun, pronoun._replace(kinds=frozenset({"scenery"})))
        somebody = self._with(clause, objects, pronoun, pronoun._replace(kinds=frozenset({"vague"})))
        return senses[0] if senses and somebody.meaning not in VERBS else somebody

    def _with(self, clause: Clause, objects: list[Thing], pronoun: Thing, thing: Thing) -> Sense:
        objects = [thing if each is pronoun else each for each in objects]
        complements = [(word, thing if each is pronoun else each) for word, each in clause.complements]
        return sense_of(clause, objects, complements, self._cast)


def _is_unlikely(sense: Sense) -> bool:
    """Given the choice, "him" is an enemy to attack and an ally to help."""
    unlikely = {"attack": "player", "help": "npc"}.get(sense.meaning)
    return bool(sense.thing and unlikely in sense.thing.kinds) or not (sense.thing and sense.thing.names)
