"""From the steps of a post to its actions: which are actions of their own, and which only colour another."""

from dataclasses import dataclass, field
from enum import IntEnum

from rtd_bot.game.orders import Action, Slot
from rtd_bot.game.verbs import VERBS
from rtd_bot.parsing.clauses import REMARK, SOMEONE_ELSE
from rtd_bot.parsing.steps import PEOPLE, Step

TALK = "talk is free, and needs no roll"
GESTURE = "it is a gesture"
EMPHASIS = "it is only emphasis"

_EFFORTS = ("effort", "deed", "step", "pastime")
_WHY = {"talk": TALK, "gesture": GESTURE, "thought": REMARK}


class Strength(IntEnum):
    """How clearly words are set apart as an action."""

    PLAIN = 0
    EMOTE = 1
    MARKED = 2
    DECLARED = 3


@dataclass
class Passage:
    """A stretch of words under one mark, or a sentence under none."""

    start: int
    end: int
    strength: Strength
    slot: Slot | None = None
    steps: list[Step] = field(default_factory=list)
    why: str = ""
    """Why it gave no action."""


@dataclass
class Link:
    """A step that may be an action."""

    step: Step
    passage: Passage
    meaning: str
    start: int
    condition: str = ""

    @property
    def standard(self) -> bool:
        return self.meaning in VERBS and VERBS[self.meaning].slot == "standard"

    @property
    def weak(self) -> bool:
        return self.meaning in ("step", "pastime")


def actions_of(passages: list[Passage], text: str) -> list[tuple[int, int, Action]]:
    """The actions of these passages, each with where its words stand. A passage that gives none is told why."""
    links = [link for passage in passages for link in _links(passage)]
    links = _without_flourishes(_without_repeats(_without_fallbacks(links, text)))
    found = []
    for index, link in enumerate(links):
        passage = link.passage
        same = [other for other in links if other.passage is passage and other.step.clause is not link.step.clause]
        starts = [other.start for other in same]
        start = link.start if any(other < link.start for other in starts) else passage.start
        end = min((other for other in starts if other > link.start), default=passage.end)
        found.append((start, end, _action(link, _tidy(text[start:end], whole=end == passage.end))))
        passage.why = ""
        del index
    return found


def _tidy(words: str, *, whole: bool) -> str:
    parts = words.split()
    while not whole and len(parts) > 1 and parts[-1].lower().strip(",") in ("and", "then", "but", "to", "&", "before", ""):
        parts.pop()
    return " ".join(parts).rstrip("" if whole else ",;")


def _action(link: Link, words: str) -> Action:
    sense, slot = link.step.sense, link.passage.slot
    if link.meaning in _EFFORTS:
        return Action(words, "do", words.rstrip(".!"), "", sense.tool, slot, (), link.condition, tagged=False)
    # A place that is no room is left in the player's own words for the GM to rule on.
    where = words.rstrip(".!") if link.meaning == "move" and not sense.object else sense.object
    return Action(words, link.meaning, where, sense.target, sense.tool, slot, (), link.condition, tagged=False)


def _links(passage: Passage) -> list[Link]:
    links: list[Link] = []
    before: Step | None = None
    social = any(step.sense.meaning in ("talk", "gesture") and not step.clause.void for step in passage.steps)
    for step in passage.steps:
        meaning, why = _weigh(step, before, passage.strength, social=social)
        if meaning:
            link = Link(step, passage, meaning, step.clause.start, step.clause.condition)
            # "Attack after drawing my sword" draws first.
            links.insert(len(links) - (step.clause.link == "AFTER" and bool(links)), link)
        passage.why = why if why and passage.why in ("", REMARK) else passage.why or "it is part of another action"
        before = step if step.clause.verb else before
    return links


def _weigh(step: Step, before: Step | None, strength: Strength, *, social: bool) -> tuple[str, str]:
    """What a step counts as under a mark of this strength, or else why it does not."""
    clause, meaning = step.clause, step.sense.meaning
    if clause.void:
        return "", clause.void
    if clause.subject == "epithet" and not (meaning in VERBS and step.sense.thing and step.sense.thing.names):
        return "", SOMEONE_ELSE
    if clause.link == "TO" and before and not _purpose_counts(before, step):
        return "", ""
    if "lead: to avoid" in clause.leads:
        return "deed", ""
    tried = bool(clause.leads & {"lead: try", "lead: roll"})
    if meaning == "dodge" and "lead: ready" in clause.leads:
        return "guard", ""
    if tried and meaning not in VERBS and (meaning != "talk" or "lead: roll" in clause.leads):
        return "effort" if meaning == "effort" else "deed", ""
    if meaning in _WHY:
        return "", _WHY[meaning]
    if any("number" in thing.kinds for thing in clause.objects[:1]) or (clause.form == "past" and not clause.subject):
        return "", REMARK
    if meaning in ("step", "pastime") and (strength <= Strength.EMOTE or social) and not (meaning == "step" and step.solid):
        return "", GESTURE
    return meaning, ""


def _purpose_counts(main: Step, purpose: Step) -> bool:
    """ "Rush over to help Todd" is help, but "tell Todd to attack" is talk and "drink it to heal" is one action."""
    meaning = main.sense.meaning
    of_somebody = any(thing.kinds & (PEOPLE | {"pointing"}) - {"self"} for thing in main.clause.objects)
    if meaning == "thought" or (meaning == "talk" and main.clause.complements):
        return meaning == "talk" and purpose.sense.meaning == "effort"
    if (of_somebody and meaning != "step") or meaning in ("attack", "help", "guard", "wait", "effort", "give"):
        return False
    named = purpose.sense.meaning in ("attack", "help", "guard") or bool(purpose.sense.thing and purpose.sense.thing.names)
    return named or meaning not in VERBS


def _without_fallbacks(links: list[Link], text: str) -> list[Link]:
    """Of "A if B, otherwise C" the action is A, and all the rest is its condition."""
    kept: list[Link] = []
    for link in links:
        clause, last = link.step.clause, kept[-1] if kept else None
        branches = last and link.condition and link.condition != last.step.clause.condition
        rival = last and branches and (last.condition or _slot(last) == _slot(link) or link.meaning == "wait")
        if last and (clause.fallback or rival):
            words = " ".join(text[clause.start : clause.end].split())
            last.condition = f"{last.condition}; {words}" if last.condition else words
        else:
            kept.append(link)
    return kept


def _slot(link: Link) -> str | None:
    return VERBS[link.meaning].slot if link.meaning in VERBS else "standard"


def _without_repeats(links: list[Link]) -> list[Link]:
    """One action is often said twice: "grab the shield and strap it on", "flee, and run to the lake"."""
    kept: list[Link] = []
    for link in links:
        sense = link.step.sense
        for earlier in kept if link.meaning in VERBS else ():
            was = earlier.step.sense
            vague = not (was.thing and was.thing.names) or not (sense.thing and sense.thing.names)
            if earlier.meaning == link.meaning and (was.object == sense.object or (vague and link.meaning != "equip")):
                earlier.step = earlier.step if was.thing and was.thing.names else link.step if sense.object else earlier.step
                break
            fetched = earlier.meaning == "equip" and link.meaning in ("use", "give", "drop", "eat") and was.object == sense.object
            wielded = earlier.meaning == "use" and link.step.clause.link == "TO" and link.meaning in ("attack", "guard")
            if fetched or wielded:
                tool = was.object if wielded else sense.tool
                earlier.meaning, earlier.step = link.meaning, Step(link.step.clause, sense._replace(tool=tool))
                break
        else:
            kept.append(link)
    return kept


def _without_flourishes(links: list[Link]) -> list[Link]:
    """Leave out what only leads up to an action or follows it through, so that it does not take the action's slot."""
    kept: list[Link] = []
    waits = [link for link in links if link.meaning == "wait"]
    for index, link in enumerate(links):
        later = [other for other in links[index + 1 :] if other.meaning not in ("wait", "dodge")]
        if link.meaning in ("wait", "dodge"):
            drop = any(not other.weak for other in (*kept, *later))
        elif link.meaning in _EFFORTS:
            drop = (link.weak and bool(waits)) or _is_flourish(link, kept, later)
        else:
            drop = False
        if not drop:
            kept.append(link)
        elif later and later[0].passage is link.passage and not any(_slot(other) == "standard" for other in kept):
            later[0].start = min(later[0].start, link.start)
    return kept


def _is_flourish(link: Link, kept: list[Link], later: list[Link]) -> bool:
    if link.passage.slot:
        kept, later = ([other for other in some if other.passage is link.passage] for some in (kept, later))
    efforts = [other for other in kept if other.meaning in _EFFORTS]
    if efforts and (link.weak or not _set_apart(efforts[-1], link)):
        return True
    if link.weak:
        return bool(later) or any(other.standard for other in kept) or (bool(kept) and not link.step.solid)
    if link.meaning == "effort":
        return False
    if before := next((other for other in kept if other.standard), None):
        return not _set_apart(before, link) or link.passage.strength < before.passage.strength
    after = next((other for other in later if other.standard or other.passage.strength > link.passage.strength), None)
    return after is not None and not (after.passage is link.passage and after.step.clause.link == "THEN" and link.step.solid and False)


def _set_apart(first: Link, second: Link) -> bool:
    return first.passage is not second.passage or second.step.clause.link == "THEN"
