"""The actions under a post's marks. Each mark that gives none is left with the reason."""

from bisect import bisect_right
from itertools import chain, pairwise

from msgspec.structs import replace

from rtd_bot.markup.spans import JOINER, Style
from rtd_bot.model.notes import Note
from rtd_bot.model.statements import Action
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import SPEECH, PostText, Range, blanked
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.declared import declines, without_verb
from rtd_bot.parsing.prose.marking.false_marks import (
    is_heading,
    is_whole_sentence,
    not_meant,
    only_stresses,
)
from rtd_bot.parsing.prose.marking.find import find_marks
from rtd_bot.parsing.prose.meaning.cancel_and_repeat import MAY_HOLD_ONE
from rtd_bot.parsing.prose.meaning.choose_actions import actions_of, idle_sentences
from rtd_bot.parsing.prose.meaning.interpret import Interpreter
from rtd_bot.parsing.prose.meaning.plain_effort import may_be_an_order, plain_effort, states_intent
from rtd_bot.parsing.prose.passages import Passage, Strength
from rtd_bot.parsing.prose.scene import with_scene
from rtd_bot.parsing.prose.sentences import MOST_SENTENCES, sentences
from rtd_bot.parsing.prose.syntax.clauses import Clause, read_clauses
from rtd_bot.parsing.result import Found

_MOST_MARKS = 4 * MOST_SENTENCES
_MOST_IN_A_SENTENCE = 20
_MUTING_STYLES = {Style.SPOILER: reasons.SPOILER, Style.SMALL: reasons.SMALL}
_NEAR_MISSES = (reasons.ASKED, reasons.SUPPOSED, reasons.UNSURE, *_MUTING_STYLES.values())
_NOT_UNDERSTOOD = (reasons.REMARK, reasons.SOMEONE_ELSE, reasons.EMPHASIS)
_WORTH_NAMING = frozenset({"npc", "room", "carried"})


class MarkedProse:
    """What the marks of one post hold. `text` is the post with all but its prose blanked."""

    def __init__(self, source: PostText, text: str, known: KnownNames) -> None:
        self._source, self._known = source, known
        self.text = text
        """With marked speech blanked as well."""
        self.idle: list[Passage] = []
        """The marks that gave no action."""
        self.passed_over: list[Passage] = []
        """The sentences that gave no action, under a mark that gave one."""
        self.formulas: list[Clause] = []
        """Set phrases such as "scratch that", marked or not."""
        self.lost: list[Found] = []
        """Words beside the actions that seem to be one more."""
        self._marks = self._find_marks()
        self._interpreter = Interpreter(source.text, self.text, known)
        if self._marks or MAY_HOLD_ONE.search(self.text):
            self._read_sentences()
        self.actions = self._with_scene(self._count())

    def near_miss(self, mark: Passage) -> tuple[Action, ...]:
        """What an idle mark would be, if it only just fails to count: it is in a spoiler, or is
        "Potion time!".
        """
        if mark.why in _NEAR_MISSES:
            found = actions_of([replace(mark, strength=Strength.MARKED)], self.text)
            return tuple(action for _, _, action in found)
        clauses = [meant.clause for meant in mark.meanings]
        fragments = [each for each in clauses if not each.skip_reason and not each.subject]
        names_something = any(clause.mentions(*_WORTH_NAMING) for clause in fragments)
        is_sentence = self.text[mark.end - 1] in ".!" and mark.strength == Strength.MARKED
        if names_something and is_sentence and mark.why == reasons.REMARK:
            action = without_verb(mark, self.text)
            return (action,) if action else ()
        return ()

    def _find_marks(self) -> list[Passage]:
        """The marks that may hold an action. The words of the others are blanked, as speech is."""
        found = find_marks(self._source, self.text, self._known.vocabulary.settings)
        marks, unread = found[:_MOST_MARKS], found[_MOST_MARKS:]
        for mark in marks:
            mark.why = not_meant(mark, self.text, self._known)
        self.idle += [mark for mark in marks if mark.why]
        self.text = blanked(self.text, [(mark.start, mark.end) for mark in self.idle], SPEECH)
        if unread:
            why = reasons.too_many_marks(_MOST_MARKS)
            self.idle.append(Passage(unread[0].start, unread[-1].end, Strength.MARKED, why=why))
        return [mark for mark in marks if not mark.why]

    def _muted(self, offset: int) -> Note | None:
        style = self._source.style_at(offset)
        return next((reason for muting, reason in _MUTING_STYLES.items() if style & muting), None)

    def _read_sentences(self) -> None:
        """Parse the sentences that hold a mark or a formula."""
        marks, text = list(self._marks), self.text
        ends = [mark.end for mark in marks]
        parsed = 0
        for start, end in sentences(text, marks):
            if JOINER in text[max(start - 1, 0) : end]:
                continue
            first = bisect_right(ends, start)
            here = [mark for mark in marks[first : first + _MOST_IN_A_SENTENCE] if mark.start < end]
            seeks_formula = parsed < MOST_SENTENCES // 2
            if not here and not (seeks_formula and MAY_HOLD_ONE.search(text, start, end)):
                continue
            parsed += 1
            if parsed <= MOST_SENTENCES:
                self._read_sentence(start, end, here)
            else:
                for mark in here:
                    mark.why = reasons.too_many_sentences(MOST_SENTENCES)
        self._marks.sort(key=lambda mark: mark.start)

    def _read_sentence(self, start: int, end: int, marks: list[Passage]) -> None:
        """Give each clause to the mark over its verb."""
        rest = Passage(start, end, Strength.PLAIN)
        for clause in read_clauses(self.text, start, end, self._known):
            if clause.formula:
                if self._muted(clause.start) != reasons.SPOILER:
                    self.formulas.append(clause)
                continue
            meanings = self._interpreter.meanings(clause)
            mark = next((mark for mark in marks if _is_under(clause, mark)), None)
            if mark is None:
                rest.meanings += meanings
            elif reason := only_stresses(mark, meanings[0], self.text, (start, end)):
                mark.why = reason
            else:
                mark.meanings += meanings
                if clause.verb and not clause.skip_reason and len(marks) == 1:
                    # Only the verb may be marked, and then the action's words are those of its
                    # whole clause.
                    mark.end = max(mark.end, clause.end)
        if "roll to" in self._known.vocabulary.settings.marks and (rolled := self._rolled(rest)):
            self._marks.append(rolled)

    def _rolled(self, sentence: Passage) -> Passage | None:
        """The part of a sentence that "roll to" marks."""
        for index, (clause, _) in enumerate(sentence.meanings):
            if "lead-in: roll" not in clause.lead_ins or clause.skip_reason:
                continue
            words = self.text[clause.start : sentence.end]
            is_question = "?" in words[-2:] and not clause.subject
            is_mention = is_question or "Roll to Dodge" in words
            if clause.form != "past" and clause.link != "TO" and not is_mention:
                meanings = sentence.meanings[index:]
                return Passage(clause.start, sentence.end, Strength.MARKED, meanings=meanings)
        return None

    def _count(self) -> list[Found]:
        marks = []
        for mark in self._marks:
            if mark.strength == Strength.DECLARED and declines(mark, self.text):
                mark.meanings.clear()
            if reason := self._muted(mark.start):
                mark.why = reason
                self.idle.append(mark)
            else:
                marks.append(mark)
        found = [Found(*action) for action in actions_of(marks, self.text)]
        read = [each.start for each in found]
        waits: list[Found] = []
        for mark in marks:
            if any(mark.start <= start < mark.end for start in read):
                self.passed_over += idle_sentences(mark)
                continue
            is_formula = any(mark.start <= formula.start < mark.end for formula in self.formulas)
            is_declared = mark.strength == Strength.DECLARED and not is_formula
            action = without_verb(mark, self.text) if is_declared else None
            if action is None:
                mark.why = mark.why or reasons.EMPHASIS
                self.idle.append(mark)
            elif action.verb == "wait":
                waits.append(Found(mark.start, mark.end, action))
            else:
                found.append(Found(mark.start, mark.end, action))
        return sorted(found, key=lambda each: each.start) or waits[:1] or self._plain_efforts()

    def _with_scene(self, found: list[Found]) -> list[Found]:
        """A mark that was not understood may have a meaning in the scene."""
        if not self._known.vocabulary.reads_scene:
            return found
        counted = [mark for mark in self._marks if mark not in self.idle or self._is_obscure(mark)]
        if not counted or any(mark.slot for mark in counted):
            return found
        stretches = [(mark.start, mark.end) for mark in counted]
        actions = self._read_by_scene(found, stretches)
        are_emotes = all(mark.strength == Strength.EMOTE for mark in counted)
        if actions and are_emotes and self._known.vocabulary.unmarked == "count":
            # An emote is often only a flourish, so the words around it count too.
            edges = sorted({0, len(self.text), *chain.from_iterable(stretches)})
            actions = self._read_by_scene(found, list(pairwise(edges)))
        for mark in counted:
            has_action = any(mark.start < end and start < mark.end for start, end, _ in actions)
            if has_action and mark in self.idle:
                self.idle.remove(mark)
            elif not has_action and mark not in self.idle:
                mark.why = reasons.REMARK
                self.idle.append(mark)
        return actions

    def _read_by_scene(self, found: list[Found], stretches: list[Range]) -> list[Found]:
        declared = [
            (first + start, first + end)
            for first, last in stretches
            for start, end in sentences(self.text[first:last], [])
            if not self._muted(first + start)
        ]
        actions, self.lost = with_scene(found, self._source, self.text, declared, self._known)
        return actions

    def _is_obscure(self, mark: Passage) -> bool:
        is_unread = mark.why in (*_NOT_UNDERSTOOD, reasons.GESTURE, reasons.UNSURE)
        stands_alone = mark.strength == Strength.EMOTE or is_whole_sentence(mark, self.text)
        return is_unread and stands_alone and not is_heading(mark, self.text) and not self.formulas

    def _plain_efforts(self) -> list[Found]:
        """The first mark with no sign of talk or emphasis, where none gave an action."""
        for mark in self.idle[:MOST_SENTENCES]:
            if self._is_plain_effort(mark):
                self.idle.remove(mark)
                return [Found(mark.start, mark.end, plain_effort(mark, self.text))]
        return []

    def _is_plain_effort(self, mark: Passage) -> bool:
        if mark.strength != Strength.MARKED or mark.why not in _NOT_UNDERSTOOD or self.formulas:
            return False
        text, known = self.text, self._known
        if self.near_miss(mark) or not is_whole_sentence(mark, text) or is_heading(mark, text):
            return False
        return states_intent(mark, text, known) or may_be_an_order(mark, text, known)


def _is_under(clause: Clause, mark: Passage) -> bool:
    starts_under = bool(clause.lead_ins) and mark.start <= clause.start < mark.end
    return starts_under or mark.start <= clause.verb_at < mark.end
