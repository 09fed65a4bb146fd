"""Reading prose: marked words become actions, and unmarked ones that look like an action become a guess."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from rtd_bot.game.orders import Action, Guess, Slot
from rtd_bot.game.verbs import VERBS
from rtd_bot.markup.spans import JOINER, Style
from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.chains import EMPHASIS, GESTURE, TALK, Passage, Strength, actions_of
from rtd_bot.parsing.clauses import ASKED, REMARK, SOMEONE_ELSE, SUPPOSED, Clause, read_clauses
from rtd_bot.parsing.frames import Sense
from rtd_bot.parsing.hints import likeliest
from rtd_bot.parsing.marks import find_marks, is_spoken
from rtd_bot.parsing.reading import Found
from rtd_bot.parsing.sentences import sentences
from rtd_bot.parsing.source import Range, Source, blanked, shortened
from rtd_bot.parsing.steps import Interpreter, Step

MOST_SENTENCES = 60
"""Marked ones, of one post."""
SHORT_POST = 200
"""The most characters of prose in a post for which the `plain` mark holds."""

_ASIDE = re.compile(r"\((?!(?:action|standard|simple|free|s)\b)[^()\n]*++\)|(?<![^\s*])//.*|https?://\S++".replace("++\\)", "+\\)"), re.IGNORECASE)
_FORMULA = re.compile(
    r"\b(?:roll(?:s|ing)? (?:to|for)|scra(?:tch|p)|cancel|change|belay|disregard|ignore my|strike that|(?:that|it) back|retract|withdraw my|revised"
    r"|new (?:action|plan)|second thought|forget that|never ?mind|nvm|same|again|repeat|keep|continue)",
    re.IGNORECASE,
)
_NONE = re.compile(r"\W*+(?:none|nothing|n/?a|nil|pass|skip|no action|idle)\b(?! (?:the|my|to|through|across|a)\b)", re.IGNORECASE)
_UNDECIDED = re.compile(r"\W*+(?:tb[ad]|see (?:above|below)|pending|undecided|not sure|idk|dunno)\b", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_WEAKER = {Style.SPOILER: "it is inside a spoiler", Style.SMALL: "it is in small print"}

LeftOut = list[tuple[str, str]]


def read_prose(source: Source, text: str, cast: Cast, left_out: LeftOut, *, acted: bool = False) -> Iterator[Found]:
    """Read the prose of a post, in which all else has been blanked. Once the author has `acted`, hints are spared."""
    return _Prose(source, text, cast, left_out).read(acted=acted)


def read_declared(words: str, cast: Cast, *, slot: Slot | None = None, anything: bool = True) -> list[Action]:
    """Plain words that are known to be an action. Without `anything`, a `do` needs a verb that is in the lists."""
    passage = Passage(0, len(words), Strength.DECLARED if anything else Strength.MARKED, slot)
    interpreter = Interpreter(words, words, cast)
    for start, end in list(sentences(words, []))[:MOST_SENTENCES]:
        passage.steps += (step for clause in read_clauses(words, start, end, cast) for step in interpreter.steps(clause))
    actions = [action for _, _, action in actions_of([passage], words)]
    if not actions and anything and words:
        wanted = slot != "free" or passage.why not in (TALK, GESTURE)
        actions = _declared_anyway(passage, words) or ([Action(words, "do", words, declared=slot)] if wanted and not _NONE.match(words) else [])
    return [replace(action, tagged=True) for action in actions]


def read_aside(source: Source, start: int, end: int, cast: Cast) -> tuple[Action, ...]:
    """What would be an action in OOC words, were they in character."""
    text = source.open[start : min(end, start + 600)]
    part = Source(source.cut(start, start + len(text)))
    found = _Prose(part, part.open, cast, []).read(acted=False)
    actions = (action for _, _, what in found for action in (what.actions if isinstance(what, Guess) else (what,)))
    return tuple(action for action in actions if isinstance(action, Action) and action.verb not in ("do", "cancel") or _is_first_person(action))  # fmt: skip


def _is_first_person(action: object) -> bool:
    return isinstance(action, Action) and action.verb == "do" and bool(re.search(r"(?i)\b(?:tr(?:y|ies)|attempts?|search|action)", action.text))


def _declared_anyway(passage: Passage, text: str) -> list[Action]:
    """An action line is an action even where no verb is known, unless it says that there is none."""
    words = " ".join(text[passage.start : passage.end].split())
    if _NONE.match(words):
        return [Action(words, "wait", tagged=False)] if passage.slot in (None, "standard") else []
    if passage.why not in ("", REMARK, SOMEONE_ELSE, GESTURE) or _UNDECIDED.match(words) or passage.slot == "free":
        return []
    alone = [thing for step in passage.steps[:1] if not step.clause.verb for thing in step.clause.objects[:1]]
    for kind, verb in (("room", "move"), ("skill", "use"), ("drink", "use")):
        if alone and kind in alone[0].kinds and alone[0].names:
            return [Action(words, verb, alone[0].called(alone[0].kinds), declared=passage.slot, tagged=False)]
    return [Action(words, "do", words.rstrip(".!"), declared=passage.slot, tagged=False)]


class _Prose:
    def __init__(self, source: Source, text: str, cast: Cast, left_out: LeftOut) -> None:
        self._source, self._cast, self._left_out = source, cast, left_out
        self._asides = [aside.span() for aside in _ASIDE.finditer(text)] if "(" in text or "//" in text else []
        self._text = blanked(text, self._asides, " ")
        self._interpreter = Interpreter(source.text, self._text, cast)
        self._plain: list[Passage] = []
        self._formulas: list[Clause] = []

    def read(self, *, acted: bool) -> Iterator[Found]:
        marks = self._marks()
        unread = self._read_sentences(marks)
        counted = self._counted([mark for mark in marks if not self._weaker(mark)])
        guesses = [] if counted or acted else self._guesses(unread, marks)
        if guesses and "plain" in self._cast.scene.settings.marks and len(self._text.strip()) <= SHORT_POST:
            counted = [found for found in self._counted(self._plain, explain=False)]
            guesses = [] if counted else guesses
        for mark in marks:
            if why := self._weaker(mark):
                self._leave_out(mark.start, mark.end, why)
        for _, _, guess in guesses:
            self._left_out.append((shortened(guess.text), "it is not marked as an action"))
        yield from (*counted, *guesses, *self._formula_actions(counted, guesses, acted=acted))

    def _weaker(self, mark: Passage) -> str:
        style = self._source.style_at(mark.start)
        return next((why for weak, why in _WEAKER.items() if style & weak), "")

    def _leave_out(self, start: int, end: int, why: str) -> None:
        self._left_out.append((shortened(" ".join(self._text[start : min(end, start + 200)].split())), why))

    def _marks(self) -> list[Passage]:
        marks = find_marks(self._source, self._text, self._cast.scene.settings)
        spoken = [mark for mark in marks[:MOST_SENTENCES] if is_spoken(mark, self._text, self._cast)]
        for mark in spoken:
            self._leave_out(mark.start, mark.end, "it is speech")
        self._text = blanked(self._text, [(mark.start, mark.end) for mark in spoken], "\x1e")
        return [mark for mark in marks if self._text[mark.start] != "\x1e"]

    def _read_sentences(self, marks: list[Passage]) -> list[Range]:
        """Parse the sentences that hold a mark or a set phrase, and return the others."""
        unread, parsed = [], 0
        ends = [mark.end for mark in marks]
        rolled: list[Passage] = []
        for start, end in sentences(self._text, marks):
            first = bisect_right(ends, start)
            here = [mark for mark in marks[first : first + 20] if mark.start < end]
            if JOINER in self._text[max(start - 1, 0) : end]:
                continue
            if not here and not (parsed < MOST_SENTENCES // 2 and _FORMULA.search(self._text, start, end)):
                unread.append((start, end))
            elif (parsed := parsed + 1) <= MOST_SENTENCES:
                rolled += self._read_sentence(start, end, here)
            elif parsed == MOST_SENTENCES + 1:
                self._leave_out(start, end, f"only the first {MOST_SENTENCES} marked sentences of a post are read")
        marks[:] = sorted([*marks[: 4 * MOST_SENTENCES], *rolled], key=lambda mark: mark.start)
        return unread

    def _read_sentence(self, start: int, end: int, marks: list[Passage]) -> list[Passage]:
        """Give each clause to the mark over its verb. Return the passage, if any, that "roll to" makes of the rest."""
        plain = Passage(start, end, Strength.PLAIN)
        declared = any(mark.strength == Strength.DECLARED and mark.start == start for mark in marks)
        for clause in read_clauses(self._text, start, end, self._cast, verb_first=declared and False):
            if clause.formula:
                self._formulas.append(clause)
                continue
            under = (mark for mark in marks if mark.start <= clause.verb_at < mark.end or (clause.leads and mark.start <= clause.start < mark.end))
            passage = next(under, plain)
            steps = list(self._interpreter.steps(clause))
            if passage is not plain and self._is_emphasis(passage, steps[0], (start, end)):
                passage.why, passage = EMPHASIS, plain
            elif passage is not plain and clause.verb and not clause.void:
                # Only the verb may be marked, and then the action's words are those of its whole clause.
                passage.end = max(passage.end, min(clause.end, end)) if len(marks) == 1 else passage.end
            passage.steps += steps
        rolls = [step for step in plain.steps if "lead: roll" in step.clause.leads and not step.clause.void]
        if rolls and "roll to" in self._cast.scene.settings.marks and self._is_roll(rolls[0].clause, end):
            plain.start, plain.strength = rolls[0].clause.start, Strength.MARKED
            plain.steps = plain.steps[plain.steps.index(rolls[0]) :]
            return [plain]
        if plain.steps and not self._source.style_at(start) & int(Style.SPOILER):
            self._plain.append(plain)
        return []

    def _is_roll(self, clause: Clause, end: int) -> bool:
        title = "Roll to Dodge" in self._text[clause.start : end]
        return clause.form != "past" and clause.link != "TO" and not title and (clause.subject or "?" not in self._text[end - 2 : end]) is not False

    def _is_emphasis(self, mark: Passage, step: Step, sentence: Range) -> bool:
        """One stressed word is an action only where it leaves no doubt: "I **stab** the goblin"."""
        clause, sense = step.clause, step.sense
        if mark.strength == Strength.DECLARED or not clause.verb or clause.void:
            return False
        one_word = " " not in self._text[mark.start : mark.end]
        alone = not _LETTER.search(self._text, sentence[0], max(mark.start, sentence[0])) and not _LETTER.search(self._text, mark.end, max(sentence[1], mark.end))
        bare = not clause.objects and not clause.complements and " " not in clause.verb and not clause.leads
        if one_word and not alone:
            named = sense.thing and sense.thing.names and not (sense.meaning == "attack" and "player" in sense.thing.kinds)
            clear = named or (sense.meaning in ("guard", "wait", "effort") and clause.subject != "party")
            return mark.strength == Strength.EMOTE and not (clause.form == "third" and not clause.subject and sense.thing) or not clear
        if one_word and bare:
            noise = sense.meaning in ("deed", "step") or (sense.meaning == "attack" and clause.verb not in ("attack", "fight"))
            return (noise and clause.verb not in ("hide", "climb", "swim", "dig", "sneak", "jump")) or (mark.strength == Strength.EMOTE and clause.form == "plain")
        return clause.subject == "party" and not alone

    def _counted(self, passages: list[Passage], *, explain: bool = True) -> list[Found]:
        found = [Found(*entry) for entry in actions_of(passages, self._text)]
        starts = [each.start for each in found]
        waits = []
        for passage in passages if explain else ():
            if any(passage.start <= start < passage.end for start in starts):
                continue
            if any(passage.start <= formula.start < passage.end for formula in self._formulas):
                continue
            if passage.strength == Strength.DECLARED and (anyway := _declared_anyway(passage, self._text)):
                (waits if anyway[0].verb == "wait" else found).append(Found(passage.start, passage.end, anyway[0]))
            else:
                self._leave_out(passage.start, passage.end, passage.why or EMPHASIS)
        return sorted(found, key=lambda each: each.start) or waits[:1]

    def _guesses(self, unread: list[Range], marks: list[Passage]) -> list[Found]:
        """The words that look most like an action, though they do not count as one."""
        unhidden = [(start, end) for start, end in unread if not self._source.style_at(start) & int(Style.SPOILER)]
        for start, end in likeliest(self._text, unhidden, self._cast):
            self._read_sentence(start, end, [])
        self._plain.sort(key=lambda passage: passage.start)
        doubtful = [mark for mark in marks if self._weaker(mark) or mark.why in (ASKED, SUPPOSED)]
        found = []
        for passage in (*self._plain, *doubtful):
            steps = [Step(_as_if_meant(step.clause), step.sense) for step in passage.steps if _is_likely(step, passage)]
            actions = tuple(action for _, _, action in actions_of([Passage(passage.start, passage.end, Strength.MARKED, steps=steps)], self._text))
            if actions:
                words = shortened(" ".join(self._text[passage.start : min(passage.end, passage.start + 400)].split()), 300)
                found.append(Found(passage.start, passage.end, Guess(words, "plain", actions)))
        named = [each for each in found if any(action.verb != "do" for action in each.what.actions)]  # type: ignore[union-attr]
        return (named or found)[-2:]

    def _formula_actions(self, counted: list[Found], guesses: list[Found], *, acted: bool) -> Iterator[Found]:
        """ "Scratch that" and "same as last turn" need no mark, but must be what the post is about."""
        done = set()
        for clause in self._formulas:
            words = " ".join(self._text[clause.start : clause.end].split())
            more = len(_LETTER.findall(self._text, clause.end, clause.end + 200)) + len(_LETTER.findall(self._text, max(clause.start - 200, 0), clause.start)) > 40
            replaced = any(each.start >= clause.start or each.end > clause.end for each in counted)
            if clause.formula == "again":
                wanted = not counted and not acted and (not more or "same" in words.lower() or "repeat" in words.lower())
            elif clause.formula == "rethink":
                wanted = replaced or acted
            else:
                wanted = replaced or acted or not more or any(each.end > clause.end for each in guesses)
            verb = "again" if clause.formula == "again" else "cancel"
            if wanted and verb not in done and not self._source.style_at(clause.start) & int(Style.SPOILER):
                done.add(verb)
                yield Found(clause.start - (verb == "cancel" and clause.start > 0 and False), clause.end, Action(words, verb, tagged=False))


def _as_if_meant(clause: Clause) -> Clause:
    from dataclasses import replace as changed

    return changed(clause, void="") if clause.verb and clause.subject == "speaker" and clause.void == ASKED else clause


def _is_likely(step: Step, passage: Passage) -> bool:
    """Unmarked words are table talk unless they have the speaker as subject, or the shape of an order."""
    clause, sense = step.clause, step.sense
    if passage.strength > Strength.PLAIN or sense.meaning in VERBS or sense.meaning == "effort" or clause.leads & {"lead: try"}:
        return clause.subject != "epithet" or bool(sense.thing)
    return clause.subject in ("speaker", "narrator", "") and bool(clause.objects or clause.complements or clause.subject)
