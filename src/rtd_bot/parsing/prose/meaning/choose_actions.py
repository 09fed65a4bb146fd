"""From the clauses of a post to its actions: which are actions of their own, and which are only
part of another.
"""

from msgspec import Struct
from msgspec.structs import replace

from rtd_bot.model.statements import Action
from rtd_bot.model.verbs import VERBS
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.lexicon import verb_classes
from rtd_bot.parsing.prose.meaning.frames import TRADING
from rtd_bot.parsing.prose.meaning.interpret import ClauseMeaning
from rtd_bot.parsing.prose.meaning.weigh_clause import EFFORTS, WEAK, weigh
from rtd_bot.parsing.prose.passages import Passage, Strength

_MOST_CHOICES = 100
"""More than the rules take from one character in a round, so that it is they who say what was too
much.
"""
_MOTION = ("go", "sneak", "pounce", "lunge", "feat")
_MOVES_ITEMS = ("give", "take", "drop", "buy", "sell")
_NEEDS_NO_DRAWING = ("use", "give", "drop", "eat", "sell", "unlock")
_NO_BRANCH = ("when ", "once ", "as soon as ")
"""These say what comes next, and not what to do instead."""
_JOINING = ("and", "then", "but", "to", "&", "n", "+", "before", "")


class _Choice(Struct):
    """A clause that may be an action."""

    meant: ClauseMeaning
    passage: Passage
    meaning: str
    start: int
    condition: str = ""

    @property
    def slot(self) -> str | None:
        if self.uses_a_skill:
            return "standard"
        return VERBS[self.meaning].slot if self.meaning in VERBS else "standard"

    @property
    def uses_a_skill(self) -> bool:
        thing = self.meant.sense.thing
        return self.meaning == "use" and thing is not None and "skill" in thing.kinds

    @property
    def standard(self) -> bool:
        """A Standard action with a verb of its own."""
        return self.meaning in VERBS and self.slot == "standard"

    @property
    def weak(self) -> bool:
        return self.meaning in WEAK


def actions_of(passages: list[Passage], text: str) -> list[tuple[int, int, Action]]:
    """The actions of these passages, each with where its words stand.

    A passage that gives none is told why.
    """
    choices = [choice for passage in passages for choice in _choices(passage)][:_MOST_CHOICES]
    choices = _without_repeats(_without_payments(_without_fallbacks(choices, text)))
    choices = _without_fillers(choices)
    found = []
    for index, choice in enumerate(choices):
        passage = choice.passage
        starts = [other.start for other in choices if other.passage is passage]
        start = choice.start if min(starts) < choice.start else passage.start
        end = min((other for other in starts if other > choice.start), default=passage.end)
        words = " ".join(text[start:end].split())
        # Actions are put in order by where they start, and the drawing of "attack after drawing"
        # must come first.
        start = min([start, *(other.start for other in choices[index + 1 : index + 2])])
        own_words = words if end == passage.end else _without_joint(words)
        found.append((start, end, _action(choice, own_words)))
        passage.why = None
    return found


def idle_sentences(passage: Passage) -> list[Passage]:
    """The sentences of a passage in which no clause counts, each with the reason."""
    sentences: list[Passage] = []
    for meant in passage.meanings[:_MOST_CHOICES]:
        if meant.clause.link == "END" or not sentences:
            start, end = meant.clause.start, meant.clause.end
            sentences.append(Passage(start, end, passage.strength, passage.slot))
        sentences[-1].meanings.append(meant)
        sentences[-1].end = max(sentences[-1].end, meant.clause.end)
    return [sentence for sentence in sentences if not _choices(sentence) and sentence.why]


def _without_joint(words: str) -> str:
    parts = words.split()
    while len(parts) > 1 and parts[-1].lower().strip(",") in _JOINING:
        parts.pop()
    return " ".join(parts).rstrip(",;")


def _action(choice: _Choice, words: str) -> Action:
    sense = choice.meant.sense
    own_words = words.rstrip(".!")
    action = Action(words, "do", own_words, tool=sense.tool, tagged=False)
    action = replace(action, declared=choice.passage.slot, condition=choice.condition)
    if choice.meaning in EFFORTS and "heals" in sense.flags:
        return replace(action, heals=True, target=sense.target)
    if choice.meaning in EFFORTS:
        return action
    action = replace(action, verb=choice.meaning, object=sense.object, target=sense.target)
    if choice.meaning == "move":
        # A place that is no room is left in the player's words for the GM to rule on.
        follows = "follows" in sense.flags and not sense.named
        leader = sense.target if follows else ""
        if follows and not leader and not choice.meant.clause.acts_on("vague"):
            leader = "the others"
        return replace(action, object=sense.object or own_words, target=leader, follows=follows)
    if "everything" in sense.flags:
        return replace(action, object="", amount="all")
    if sense.thing and choice.meaning in _MOVES_ITEMS:
        return replace(action, amount=sense.thing.amount)
    any_one = bool(sense.thing and sense.thing.any_one)
    return replace(action, any_one=any_one and choice.meaning == "attack")


def _choices(passage: Passage) -> list[_Choice]:
    choices: list[_Choice] = []
    before: ClauseMeaning | None = None
    for meant in passage.meanings[:_MOST_CHOICES]:
        meaning, reason = weigh(meant, before, passage)
        if meaning:
            choice = _Choice(meant, passage, meaning, meant.clause.start, meant.clause.condition)
            # "Attack after drawing my sword" draws first.
            choices.insert(-1 if meant.clause.link == "AFTER" else len(choices), choice)
        if reason and passage.why in (None, reasons.REMARK):
            passage.why = reason
        before = meant if meant.clause.verb else before
    if choices:
        passage.why = reasons.PART
    return choices


def _without_fallbacks(choices: list[_Choice], text: str) -> list[_Choice]:
    """Of "A if B, otherwise C" the action is A, and all the rest is its condition."""
    kept: list[_Choice] = []
    for choice in choices:
        clause = choice.meant.clause
        if kept and (clause.fallback or _is_rival(kept[-1], choice)):
            words = " ".join(text[clause.start : clause.end].split())
            kept[-1].condition = "; ".join(filter(None, (kept[-1].condition, words)))
        else:
            kept.append(choice)
    return kept


def _is_rival(first: _Choice, second: _Choice) -> bool:
    """A second branch, as in "Attack it. If it is dead, search it"."""
    if not second.condition or second.condition == first.meant.clause.condition:
        return False
    if second.condition.lower().startswith(_NO_BRANCH):
        return False
    return bool(first.condition) or first.slot == second.slot or second.meaning == "wait"


def _without_payments(choices: list[_Choice]) -> list[_Choice]:
    """Buying pays by itself, so "hand him 8 gold and take the buckler" must not pay twice."""
    if all(choice.meaning not in TRADING for choice in choices):
        return choices
    return [choice for choice in choices if not _settles_the_bill(choice)]


def _settles_the_bill(choice: _Choice) -> bool:
    clause = choice.meant.clause
    if choice.meaning in TRADING or clause.mentions("player"):
        return False
    is_for_another = clause.mentions("npc") and not clause.mentions("trader")
    return not is_for_another and (
        "pay" in choice.meant.classes or clause.mentions("sum", "no-sum")
    )


def _without_repeats(choices: list[_Choice]) -> list[_Choice]:
    """One action is often said twice: "grab the shield and strap it on", "flee, and run to the
    lake".
    """
    kept: list[_Choice] = []
    for choice in choices:
        if kept and _says_what_for(kept[-1], choice):
            continue
        if choice.meaning not in VERBS or not any(_absorbs(earlier, choice) for earlier in kept):
            kept.append(choice)
    return kept


def _says_what_for(earlier: _Choice, choice: _Choice) -> bool:
    """Make one action of "use the key to open the door". To open a chest with it is an effort."""
    was, clause = earlier.meant.sense, choice.meant.clause
    if earlier.meaning != "unlock" or was.object or clause.link != "TO":
        return False
    if choice.meaning == "unlock":
        earlier.meant = ClauseMeaning(clause, choice.meant.sense._replace(tool=was.tool))
    elif not clause.mentions("door", "room"):
        earlier.meaning = "effort"
    return choice.meaning != "move"


def _absorbs(earlier: _Choice, choice: _Choice) -> bool:
    """If the two are one action, make the earlier say all that both do."""
    was, sense = earlier.meant.sense, choice.meant.sense
    vague = not (was.named and sense.named) and choice.meaning not in ("equip", *_MOVES_ITEMS)
    is_another_gift = choice.meaning == "give" and was.target != sense.target
    is_same = (was.object == sense.object or vague) and not is_another_gift
    if earlier.meaning == choice.meaning and is_same:
        if sense.object and not was.named:
            earlier.meant = choice.meant
        elif sense.target and not was.target:  # "Light the bomb and throw it at the troll"
            earlier.meant = earlier.meant._replace(sense=was._replace(target=sense.target))
        return True
    improvised = earlier.meaning == "take" and not was.named and choice.meaning == "attack"
    if improvised and choice.meant.clause.link != "THEN":
        # "Grab a spear and stab him": to take what the game lacks would use up the action.
        earlier.meaning, earlier.meant = choice.meaning, choice.meant
        return True
    fetched = earlier.meaning == "equip" and choice.meaning in _NEEDS_NO_DRAWING
    has_its_key = choice.meaning == "unlock" and earlier.meant.clause.mentions("key")
    if fetched and (
        was.object == sense.object or has_its_key
    ):  # "Pull out the potion and drink it"
        earlier.meaning, earlier.meant = choice.meaning, choice.meant
        return True
    is_purpose = choice.meant.clause.link == "TO" and choice.meaning in ("attack", "guard")
    if earlier.meaning == "use" and is_purpose:
        if was.thing and "skill" not in was.thing.kinds:  # "Use the torch to hit it"
            earlier.meaning = choice.meaning
            earlier.meant = ClauseMeaning(choice.meant.clause, sense._replace(tool=was.object))
        else:
            aimed = was._replace(target=was.target or sense.object)
            earlier.meant = ClauseMeaning(earlier.meant.clause, aimed)
        return True
    return False


def _without_fillers(choices: list[_Choice]) -> list[_Choice]:
    """Leave out what only leads up to an action or follows it through, so that it does not take the
    action's slot.
    """
    kept: list[_Choice] = []
    waits = any(choice.meaning == "wait" for choice in choices)
    for index, choice in enumerate(choices):
        later = [other for other in choices[index + 1 :] if other.meaning not in ("wait", "dodge")]
        if choice.meaning in ("wait", "dodge"):
            filler = any(not other.weak for other in (*kept, *later))
        elif choice.meaning in EFFORTS:
            filler = (choice.weak and waits) or _is_filler(choice, kept, later)
        else:
            filler = _is_a_run_up(choice, later)
        has_standard = any(other.slot == "standard" for other in kept)
        if not filler:
            kept.append(choice)
        elif later and later[0].passage is choice.passage and not has_standard:
            later[0].start = min(later[0].start, choice.start)
    return kept


def _is_a_run_up(choice: _Choice, later: list[_Choice]) -> bool:
    """A bare "run" is fleeing, but not in "run to help Todd"."""
    is_bare = choice.meaning == "move" and not choice.meant.clause.complements
    leads_on = bool(later) and later[0].standard and later[0].meant.clause.link in ("TO", "AND")
    return is_bare and leads_on and "run" in choice.meant.classes


def _is_filler(choice: _Choice, kept: list[_Choice], later: list[_Choice]) -> bool:
    others = (*kept, *later)
    strength = choice.passage.strength
    beside_a_clearer_mark = any(other.passage.strength > strength for other in others)
    if beside_a_clearer_mark and choice.meaning != "effort":
        return choice.passage.strength == Strength.EMOTE or choice.weak
    if choice.weak and not choice.passage.slot and any(other.standard for other in later):
        return True  # "Back in the fight! Stab it."
    if choice.weak and not choice.meant.has_object:
        return any(other.passage is choice.passage or not choice.passage.slot for other in others)
    if "lead-in: to avoid" in choice.meant.clause.lead_ins and kept:
        return True  # "Search the desk. Try not to make a mess."
    before = [other for other in kept if other.passage is choice.passage]
    after = [other for other in later if other.passage is choice.passage]
    if before and choice.meant.clause.form == "ing" and choice.meant.clause.link == "PAUSE":
        return True  # "Head north, watching for traps"
    if choice.weak and not before and after and _stands_alone(choice, after[0]):
        return False
    if choice.weak:
        goes_on = before and any("pointing" in thing.kinds for thing in choice.meant.clause.objects)
        return bool(after or goes_on) or any(other.slot == "standard" for other in before)
    if any(other.meaning in EFFORTS for other in before):
        return choice.meant.clause.link not in ("THEN", "END")
    if choice.meaning == "effort":
        return bool(after) and _is_the_spell_of(choice, after[0])
    if any(other.standard for other in before):
        return choice.meant.clause.link != "THEN"
    return any(_leads_up(choice, other) for other in after)


def _is_the_spell_of(effort: _Choice, following: _Choice) -> bool:
    """ "Cast Spark and blast it" is one attack."""
    if following.uses_a_skill and following.meant.clause.link == "AND":
        return not effort.meant.has_object  # "Pray over Todd and bless him"
    is_joined = following.meant.clause.link == "AND" and following.meaning == "attack"
    return is_joined and effort.meant.clause.verb == "cast" and "shoot" in following.meant.classes


def _stands_alone(deed: _Choice, following: _Choice) -> bool:
    """ "Open the chest. Go north." is two actions, though "Open the door. Go north." is one."""
    opens_the_way = deed.meant.clause.mentions("way", "room", "carried")
    starts_sentence = following.meant.clause.link == "END"
    return starts_sentence and following.meaning == "move" and not opens_the_way


def _leads_up(deed: _Choice, action: _Choice) -> bool:
    """ "Leap off the ledge and kick it" is one attack. "Bar the door, then kick it" is two actions."""
    clause = deed.meant.clause
    is_motion = not verb_classes(clause.verb).isdisjoint(_MOTION) and not clause.objects
    if not action.standard:
        return is_motion and action.meaning == "move" and action.meant.clause.link == "AND"
    return is_motion or not deed.meant.has_object or action.meant.clause.link not in ("THEN", "END")
