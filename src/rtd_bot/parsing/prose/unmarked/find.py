"""The actions of a post that marks none: each sentence is parsed, and its clauses are judged by who
speaks.
"""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rtd_bot.markup.spans import JOINER, Style
from rtd_bot.model.notes import Note
from rtd_bot.model.verbs import VERBS
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.post_text import SPEECH, PostText, Range
from rtd_bot.parsing.prose import reasons
from rtd_bot.parsing.prose.lexicon import is_off_topic, may_be_real_life, verb_classes
from rtd_bot.parsing.prose.marking.find import GREENTEXT
from rtd_bot.parsing.prose.meaning.choose_actions import actions_of
from rtd_bot.parsing.prose.meaning.frames import Sense
from rtd_bot.parsing.prose.meaning.interpret import ClauseMeaning, Interpreter
from rtd_bot.parsing.prose.meaning.plain_effort import may_be_an_order, plain_effort, states_intent
from rtd_bot.parsing.prose.passages import Passage, Strength
from rtd_bot.parsing.prose.scene import with_scene
from rtd_bot.parsing.prose.sentences import sentences
from rtd_bot.parsing.prose.syntax.clauses import Clause, read_clauses
from rtd_bot.parsing.prose.syntax.tokens import split_words
from rtd_bot.parsing.prose.unmarked.judge import is_plain_present, leaves_no_doubt, why_not_declared
from rtd_bot.parsing.prose.unmarked.open_speech import without_open_speech, without_thoughts
from rtd_bot.parsing.prose.unmarked.skim import worth_parsing_from
from rtd_bot.parsing.prose.unmarked.stat_deeds import stat_deeds, with_one_effort
from rtd_bot.parsing.prose.unmarked.surroundings import is_doubtful_among_talk, is_part_of_a_remark
from rtd_bot.parsing.prose.unmarked.voices import Voice, VoiceFinder
from rtd_bot.parsing.result import Found

SHORT_POST = 200
"""The most characters of prose in a post that may be nothing but an order."""

_FEW_SENTENCES = 3
_FIRST_READ, _LAST_READ = 20, 40
"""Of the sentences of a very long post. A post tends to end on its action."""
_MUTED = int(Style.SPOILER | Style.SMALL)
_SPEECH_OF_SOME_LENGTH = re.compile(f"{SPEECH}{{4}}")
_STAT_LINE = re.compile(r"[\w ]{1,30}+: *+[\d/+% -]++")
_TELLING_REASONS = (
    reasons.TABLE_TALK,
    reasons.TALK,
    reasons.GESTURE,
    reasons.ASKED,
    reasons.NEGATED,
)
"""Of the reasons that a post's clauses have, these say the most."""


class UnmarkedProse(NamedTuple):
    actions: list[Found]
    why: Note
    """Why there are no actions, if there are none."""
    asked: bool = False
    """The actions were put as a question."""
    lost: Sequence[Found] = ()
    """Words beside the actions that seem to be one more."""


def read_unmarked(source: PostText, text: str, known: KnownNames) -> UnmarkedProse:
    """`text` is the post with all but its prose blanked."""
    if GREENTEXT.search(text):
        return UnmarkedProse([], reasons.REMARK)
    text = without_thoughts(without_open_speech(text))
    interpreter = Interpreter(source.text, text, known)
    passages = []
    to_read = _sentences_to_read(source, text)
    for opening, end in to_read:
        start = worth_parsing_from(text, opening, end, known)
        if start is None:
            continue
        clauses = [clause for clause in read_clauses(text, start, end, known) if not clause.formula]
        meanings = [meant for clause in clauses for meant in interpreter.meanings(clause)]
        passages.append(Passage(start, end, Strength.PLAIN, meanings=meanings))
    voices = VoiceFinder(passages, in_dialogue=bool(_SPEECH_OF_SOME_LENGTH.search(text)))
    parsed = [replace(passage, meanings=list(passage.meanings)) for passage in passages]
    among_talk = not voices.in_dialogue and any(
        _is_table_talk(each, text, known) for each in passages
    )
    told = [each for each in passages if _judge(each, text, voices, known, among_talk=among_talk)]
    _drop_scene_setting(told)
    actions = [Found(*action) for action in actions_of(passages, text)]
    actions = actions or _plain_efforts(parsed, text, known, in_dialogue=voices.in_dialogue)
    actions, lost = with_scene(actions, source, text, to_read, known)
    actions = with_one_effort(actions, known) or stat_deeds(passages, text, known)
    given = [meant.clause.skip_reason for passage in passages for meant in passage.meanings]
    why = next((reason for reason in _TELLING_REASONS if reason in given), reasons.NO_ACTION)
    asked = bool(actions) and "?" in actions[0].what.text[-2:]
    return UnmarkedProse(actions, why, asked, lost)


def _plain_efforts(
    post: list[Passage],
    text: str,
    known: KnownNames,
    *,
    in_dialogue: bool,
) -> list[Found]:
    """The one effort of a post in which no clause counted, unless it shows signs of talk."""
    efforts = [sentence for sentence in post if states_intent(sentence, text, known)]
    is_short = not in_dialogue and len(post) <= _FEW_SENTENCES and len(text.strip()) <= SHORT_POST
    worded = [sentence for sentence in post if sentence.meanings]
    if not efforts and is_short and all(may_be_an_order(each, text, known) for each in worded):
        efforts = worded
    return [Found(each.start, each.end, plain_effort(each, text)) for each in efforts[:1]]


def _sentences_to_read(source: PostText, text: str) -> list[Range]:
    shown = (
        (start, end)
        for start, end in sentences(text, [])
        if not source.style_at(start) & _MUTED
        and JOINER not in text[max(start - 1, 0) : end]
        and not _STAT_LINE.fullmatch(text, start, end)
    )
    return [*islice(shown, _FIRST_READ), *deque(shown, _LAST_READ)]


def _judge(
    sentence: Passage, text: str, voices: VoiceFinder, known: KnownNames, *, among_talk: bool
) -> bool:
    """Give a skip reason to each clause that declares nothing.

    Return whether the sentence tells a story.
    """
    is_question = _is_question(sentence, text)
    clauses = [meant.clause for meant in sentence.meanings]
    spoken = voices.of_sentence(sentence.meanings, is_question=is_question)
    is_story = any(voice in (Voice.STORY, Voice.ALIAS) for voice in spoken)
    off_topic = any(spoken) and not is_story and _is_off_topic(sentence, text, known)
    for index, (meant, voice) in enumerate(zip(list(sentence.meanings), spoken, strict=True)):
        clause = meant.clause
        why = clause.skip_reason or why_not_declared(meant, voice, in_dialogue=voices.in_dialogue)
        is_of_the_game = meant.sense.named and meant.sense.meaning in VERBS and not is_question
        if not why and is_part_of_a_remark(meant, voice, clauses[:index]):
            why = reasons.REMARK
        if not why and among_talk and is_doubtful_among_talk(meant, voice):
            why = reasons.TABLE_TALK
        if off_topic and not is_of_the_game:
            why = reasons.TABLE_TALK
        if why:
            sentence.meanings[index] = ClauseMeaning(replace(clause, skip_reason=why), meant.sense)
        elif not leaves_no_doubt(meant, voice):
            # To grip a sword must not take the roll from the blow that follows.
            lesser = "step" if meant.sense.meaning == "equip" else "effort"
            sentence.meanings[index] = ClauseMeaning(clause, Sense(lesser))
    return is_story


def _is_question(sentence: Passage, text: str) -> bool:
    """One that starts with "or" carries on the question before it."""
    before = text[max(sentence.start - 4, 0) : sentence.start]
    carries_on = "?" in before and text[sentence.start : sentence.start + 3].lower() == "or "
    return carries_on or "?" in text[max(sentence.start, sentence.end - 3) : sentence.end]


def _is_table_talk(sentence: Passage, text: str, known: KnownNames) -> bool:
    """Whether a sentence asks the table something, or speaks of the forum or of real life."""
    asks = any(meant.clause.skip_reason == reasons.ASKED for meant in sentence.meanings)
    return asks or _is_off_topic(sentence, text, known)


def _is_off_topic(sentence: Passage, text: str, known: KnownNames) -> bool:
    words, _ = split_words(text, sentence.start, sentence.end, known)
    deeds = [meant.clause for meant in sentence.meanings if meant.clause.verb]
    is_in_play = bool(deeds) and _is_put_as_a_move(deeds[0])
    return is_off_topic(words) or (may_be_real_life(words) and not is_in_play)


def _is_put_as_a_move(clause: Clause) -> bool:
    """ "Eat lunch", "I eat lunch" and "Wren eats lunch", but not "I'm eating lunch"."""
    is_order = not clause.subject and clause.form == "plain"
    is_story = bool(clause.subject) and not clause.first_person
    return is_order or is_story or clause.tried or is_plain_present(clause)


def _drop_scene_setting(story: list[Passage]) -> None:
    """Beside a story's real effort or blow, a sentence of lesser deeds must not take the Standard
    action.
    """
    lesser = [sentence for sentence in story if not _has_main_action(sentence)]
    if len(lesser) < len(story):
        for sentence in lesser:
            sentence.meanings = [it for it in sentence.meanings if it.sense.meaning in VERBS]


def _has_main_action(sentence: Passage) -> bool:
    for clause, sense in sentence.meanings:
        is_standard = sense.meaning in VERBS and VERBS[sense.meaning].slot == "standard"
        is_exploit = sense.meaning == "deed" and "exploit" in verb_classes(clause.verb)
        is_main = is_standard or is_exploit or sense.meaning in ("effort", "use") or clause.tried
        if is_main and not clause.skip_reason:
            return True
    return False
