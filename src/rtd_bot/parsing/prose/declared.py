"""Words that their writer has declared to be an action, so that even with no known verb they are
one.
"""

import re
from itertools import islice

from msgspec.structs import replace

from rtd_bot.model.statements import Action, Slot
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import PostText
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.meaning.choose_actions import actions_of
from rtd_bot.parsing.prose.meaning.interpret import Interpreter
from rtd_bot.parsing.prose.meaning.plain_effort import plain_effort
from rtd_bot.parsing.prose.passages import Passage, Strength
from rtd_bot.parsing.prose.scene import with_scene
from rtd_bot.parsing.prose.sentences import MOST_SENTENCES, sentences
from rtd_bot.parsing.prose.syntax.clauses import read_clauses
from rtd_bot.parsing.result import Found

_NONE = re.compile(
    r"\W*+(?:none|nothing|n/?a|nil|pass|skip|no action|idle)\b(?! (?:the|my|to|through|across|a)\b)",
    re.IGNORECASE,
)
_UNDECIDED = re.compile(
    r"\W*+(?:tb[ad]|see (?:above|below)|pending|undecided|not sure|idk|dunno|still thinking|coming)\b",
    re.IGNORECASE,
)
_BY_ITSELF = {"room": "move", "skill": "use", "drink": "use"}
"""What a name with no verb asks for: "Action: Crypt"."""


def read_declared(
    words: str,
    known: KnownNames,
    *,
    slot: Slot | None = None,
    anything: bool = True,
    by_scene: bool = False,
) -> list[Action]:
    """The plain words of a tag or a GM's order. Without `anything`, a `do` needs a verb."""
    passage = Passage(0, len(words), Strength.DECLARED if anything else Strength.MARKED, slot)
    interpreter = Interpreter(words, words, known)
    if not declines(passage, words):
        for start, end in islice(sentences(words, []), MOST_SENTENCES):
            for clause in read_clauses(words, start, end, known):
                if clause.skip_reason == reasons.SOMEONE_ELSE and not known.vocabulary.speaker:
                    # An order names the one that it is for: "Todd swings at the rat".
                    clause.skip_reason = None
                passage.meanings += interpreter.meanings(clause)
    found = [Found(*action) for action in actions_of([passage], words)]
    if by_scene and found:
        whole = list(islice(sentences(words, []), MOST_SENTENCES))
        found = with_scene(found, PostText.plain(words), words, whole, known).actions or found
    actions = [each.what for each in found if isinstance(each.what, Action)]
    if not actions and anything and words:
        is_free_talk = slot == "free" and passage.why in (reasons.TALK, reasons.GESTURE)
        if action := without_verb(passage, words):
            actions = [action]
        elif not is_free_talk and not _says_none(passage, words):
            actions = [Action(words, "do", words, declared=slot)]
    return [replace(action, tagged=True) for action in actions]


def declines(passage: Passage, text: str) -> bool:
    """It says that there is no action, or none yet. Whatever follows that is only an excuse."""
    return _says_none(passage, text) or bool(_UNDECIDED.match(text, passage.start, passage.end))


def _says_none(passage: Passage, text: str) -> bool:
    return bool(_NONE.match(text, passage.start, passage.end))


def without_verb(passage: Passage, text: str) -> Action | None:
    """The action of a declared passage in which no clause gave one."""
    words = passage.words(text)
    if _says_none(passage, text):
        return Action(words, "wait", tagged=False) if passage.slot in (None, "standard") else None
    doubted = passage.why in (None, reasons.REMARK, reasons.SOMEONE_ELSE, reasons.GESTURE)
    if not doubted or declines(passage, text) or passage.slot == "free":
        return None
    first = passage.meanings[0].clause if passage.meanings else None
    if first and first.objects and not first.verb:
        thing = first.objects[0]
        for kind, verb in _BY_ITSELF.items():
            if kind in thing.kinds and thing.names:
                name = thing.called(frozenset({kind}))
                return Action(words, verb, name, declared=passage.slot, tagged=False)
    return plain_effort(passage, text)
