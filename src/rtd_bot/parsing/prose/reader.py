"""The prose of one post: its actions, its hints, and an account of the words that gave neither."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.english import shortened
from rtd_bot.markup.spans import JOINER
from rtd_bot.model.notes import Note
from rtd_bot.model.statements import Action, LeftOut, PossibleAction
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import SPEECH, PostText, Range, blanked
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.companions import read_orders
from rtd_bot.parsing.prose.marked import MarkedProse
from rtd_bot.parsing.prose.marking.false_marks import is_name
from rtd_bot.parsing.prose.meaning.cancel_and_repeat import formula_actions
from rtd_bot.parsing.prose.passages import Passage, Strength
from rtd_bot.parsing.prose.unmarked.find import SHORT_POST, UnmarkedProse, read_unmarked
from rtd_bot.parsing.result import Found

_LONGEST_QUOTED = 300
_LONGEST_ASIDE = 600
_MOST_ASIDES = 4
_MOST_LEFT_OUT = 20
"""Of one post's marks. Those after them share one entry."""
_ASIDE = re.compile(
    r"\((?!(?:action|standard|simple|free|s)\b)[^()\n]*+\)|https?://\S++|//(?<![^\s*]//).*",
    re.IGNORECASE,
)
_EFFORT_IN_ASIDE = re.compile(r"\b(?:tr(?:y|ies)|attempts?|search|action)", re.IGNORECASE)
_WORDS = re.compile(rf"[^\W_]|{SPEECH}")
_OWN_WORDS = re.compile(r"\S++")
_READ_AGAIN = (
    reasons.UNSURE,
    reasons.SUPPOSED,
    reasons.ASKED,
    reasons.SOMEONE_ELSE,
    reasons.REMARK,
)
"""A mark that failed for one of these reasons may still hold what would count with no mark."""


class Prose(NamedTuple):
    found: list[Found]
    left_out: list[tuple[str, Note]]
    """For `status`: words that might have been taken for an action, each with why they were not."""


def read_prose(
    source: PostText,
    text: str,
    known: KnownNames,
    *,
    tagged: bool,
    acted: bool,
    applying: bool = False,
) -> Prose:
    """Read a post's text, in which all but the prose has been blanked.

    `tagged`: the post has an action in a tag, so unmarked words are not read.
    `acted`: the author has an action already, and would be shown no hint.
    `applying`: the post has a character sheet, and the words around that need no account.
    """
    return _ProseReader(source, text, known, tagged=tagged).read(acted=acted, applying=applying)


def read_aside(source: PostText, start: int, end: int, known: KnownNames) -> tuple[Action, ...]:
    """What would be an action in OOC words, were they in character.

    Most efforts there are real life.
    """
    aside = PostText(source.cut(start, min(end, start + _LONGEST_ASIDE)))
    marked = MarkedProse(aside, aside.open, known)
    found = marked.actions or read_unmarked(aside, marked.text, known).actions
    found = [*formula_actions(marked.formulas, marked.text, found, [], tagged=False), *found]
    actions = (what for _, _, what in found if isinstance(what, Action))
    return tuple(action for action in actions if _is_of_the_game(action, known))


def _is_of_the_game(action: Action, known: KnownNames) -> bool:
    if action.verb == "do":
        return bool(_EFFORT_IN_ASIDE.search(action.text))
    if action.verb == "move":
        return known.knows(action.object, ("room",))
    if action.verb in ("take", "use", "give", "drop"):
        return known.knows(action.object, ("carried", "loot", "skill"))
    return action.verb != "cancel"


def _is_read_again(mark: Passage) -> bool:
    """Bold must not cost a player what the same words would get without it."""
    is_social = mark.strength == Strength.MARKED and mark.why in (reasons.TALK, reasons.GESTURE)
    return is_social or mark.why in _READ_AGAIN


def _overlap(mark: Passage, found: Found) -> bool:
    return found.start < mark.end and mark.start < found.end


class _ProseReader:
    def __init__(self, source: PostText, text: str, known: KnownNames, *, tagged: bool) -> None:
        self._source, self._known, self._tagged = source, known, tagged
        self._whole = text
        has_asides = "(" in text or "//" in text
        self._asides = [aside.span() for aside in _ASIDE.finditer(text)] if has_asides else []
        text = blanked(text, self._asides, " ")
        self._orders = read_orders(source, text, known)
        ordering = [(order.start, order.end) for order in self._orders]
        self._whole = blanked(self._whole, ordering)
        self._marked = MarkedProse(source, blanked(text, ordering), known)
        self._text = self._marked.text
        self._actions = list(self._marked.actions)
        self._hints: list[Found] = []
        self._left_out = list(self._marked.lost)
        self._explained: list[tuple[str, Note]] = []

    def read(self, *, acted: bool, applying: bool) -> Prose:
        setting = self._known.vocabulary.unmarked
        wants_hints = setting == "count" or not acted or bool(self._marked.formulas)
        unmarked = UnmarkedProse([], reasons.NO_ACTION)
        if not self._has_action() and (wants_hints or self._plain_is_a_mark()):
            unmarked = read_unmarked(self._source, self._unmarked_text(), self._known)
            self._take_unmarked(unmarked)
        self._actions[:0] = formula_actions(
            self._marked.formulas, self._text, self._actions, self._hints, tagged=self._tagged
        )
        self._account_for_marks(hints=wants_hints and not self._has_action())
        if wants_hints and not (self._has_action() or self._hints):
            self._hint_at_asides()
        if not (self._has_action() or self._hints or applying):
            self._account_for_the_rest(unmarked)
        found = [*self._actions, *self._orders, *self._hints, *self._left_out]
        return Prose(found, self._explained)

    def _has_action(self) -> bool:
        return self._tagged or bool(self._actions)

    def _plain_is_a_mark(self) -> bool:
        is_short = len(self._text.strip()) <= SHORT_POST
        return is_short and "plain" in self._known.vocabulary.settings.marks

    def _unmarked_text(self) -> str:
        """The prose without the marks that are known to hold no action, such as headings and
        sounds.
        """
        settled = [
            (mark.start, mark.end)
            for mark in self._marked.idle
            if not _is_read_again(mark) and not self._is_stress(mark) and self._is_sentence(mark)
        ]
        return blanked(self._text, settled, " ")

    def _is_sentence(self, mark: Passage) -> bool:
        """Whether a mark starts its sentence, so that the rest still makes sense without it."""
        before = self._text[max(mark.start - 8, 0) : mark.start].rstrip("*_ ")
        return not before[-1:].isalpha()

    def _is_stress(self, mark: Passage) -> bool:
        """Whether a mark is no clause, but only stresses a word of one or gives the speaker's name."""
        if mark.why not in (reasons.EMPHASIS, reasons.REMARK):
            return False
        words = mark.words(self._text, _LONGEST_QUOTED)
        following = self._text[mark.end : mark.end + 8].lstrip("*_ ")
        runs_on = words[-1:].isalpha() and following[:1].islower()
        in_sentence = runs_on or not self._is_sentence(mark)
        return is_name(words, self._known, "self") or (in_sentence and " " not in words)

    def _take_unmarked(self, unmarked: UnmarkedProse) -> None:
        """Count, hint at or pass over the unmarked actions, as the table's settings say."""
        setting = self._known.vocabulary.unmarked
        actions = tuple(what for _, _, what in unmarked.actions if isinstance(what, Action))
        if not actions:
            return
        if self._plain_is_a_mark() and not unmarked.asked:
            self._actions += unmarked.actions
        elif setting == "count":
            self._left_out += unmarked.lost
            for (start, end, _), action in zip(unmarked.actions, actions, strict=True):
                self._actions.append(Found(start, end, replace(action, unmarked=True)))
        else:
            start, end = unmarked.actions[0].start, unmarked.actions[-1].end
            words = self._words((start, end))
            self._explained.append((shortened(words), reasons.UNMARKED))
            if setting == "ask":
                self._hints.append(Found(start, end, PossibleAction(words, "plain", actions)))

    def _account_for_marks(self, *, hints: bool) -> None:
        """Make a hint or a `LeftOut` of each mark that gave no action."""
        taken = [*self._actions, *self._hints]
        idle = [
            mark for mark in self._marked.idle if not any(_overlap(mark, each) for each in taken)
        ]
        idle = sorted([*idle, *self._marked.passed_over], key=lambda mark: mark.start)
        if len(idle) > _MOST_LEFT_OUT:
            first, last = idle[_MOST_LEFT_OUT - 1], idle[-1]
            rest = Passage(first.start, last.end, Strength.MARKED, why=last.why)
            idle[_MOST_LEFT_OUT - 1 :] = [rest]
        hints = hints and not self._hints
        for mark in idle:
            words, why = self._words((mark.start, mark.end)), mark.why or reasons.EMPHASIS
            self._explained.append((shortened(words), why))
            if self._is_stress(mark):
                continue
            actions = self._marked.near_miss(mark)
            if actions and hints:
                hint = PossibleAction(words, "plain", actions)
                self._hints.append(Found(mark.start, mark.end, hint))
            else:
                left_out = LeftOut(words, why, marked=True, actions=actions)
                self._left_out.append(Found(mark.start, mark.end, left_out))

    def _hint_at_asides(self) -> None:
        for start, end in self._asides[:_MOST_ASIDES]:
            is_link = self._whole[start] not in "(/"
            if not is_link and (actions := read_aside(self._source, start + 1, end, self._known)):
                words = self._words((start, end))
                self._hints.append(Found(start, end, PossibleAction(words, "ooc", actions)))
                self._explained.append((shortened(words), reasons.ASIDE))

    def _account_for_the_rest(self, unmarked: UnmarkedProse) -> None:
        """One `LeftOut` for all the in-character words of a post that gave nothing, unless its
        marks cover them.
        """
        rest = blanked(self._whole, [(each.start, each.end) for each in self._left_out], " ")
        first = _WORDS.search(rest)
        if first is None or JOINER in self._whole:
            return
        why = unmarked.why
        if not _WORDS.search(self._text.replace(SPEECH, "")):
            why = reasons.SPEECH if SPEECH in self._text else reasons.ASIDE
        actions = tuple(what for _, _, what in unmarked.actions if isinstance(what, Action))
        whole = (0, len(self._whole))
        why = reasons.UNMARKED if actions else why
        left_out = LeftOut(self._words(whole), why, actions=actions)
        self._left_out.append(Found(first.start(), len(self._whole.rstrip("\n ")), left_out))

    def _words(self, stretch: Range) -> str:
        """The author's prose and speech in a stretch of the post, shortened if long."""
        words: list[str] = []
        prose = self._whole[stretch[0] : stretch[1]].replace(SPEECH, "x").lstrip()
        start = stretch[1] - len(prose)
        for word in _OWN_WORDS.finditer(prose[: 20 * _LONGEST_QUOTED]):
            words += self._source.own[start + word.start() : start + word.end()].split()
        return shortened(" ".join(words), _LONGEST_QUOTED)
