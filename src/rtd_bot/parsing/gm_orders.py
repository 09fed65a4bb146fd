"""The actions in a GM's `act` or `override`: a tag's words, or prose such as the player might have written."""

import re

from msgspec.structs import replace

from rtd_bot.model.die_names import read_die_words
from rtd_bot.model.statements import Action, Command, Detail, Mistake
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.first_judgement import judged_order
from rtd_bot.parsing.name_index import KnownNames
from rtd_bot.parsing.prose import read_declared
from rtd_bot.parsing.tags import read_tag, starts_tag

_CAPITALISED = re.compile(r"(?<= )[A-Z][\w-]++(?: [A-Z\d][\w-]*+)*+")
_JOINT = re.compile(r"\band\b(?! then\b)")
_QUOTED = re.compile(r'["“]([A-Z][^"“”]{0,200}+)["”]')
_BETWEEN_TAGS = re.compile(r"\] ?,? ?\[")
_LONGEST_SEARCH = 1000
_ORDERS = ("act", "secretly")
_REACTIONS = ("", "dodge", "resist", "resistance", "save", "against", "injury", "detect")


def with_actions(command: Command, vocabulary: Vocabulary | None = None) -> Command:
    """The command with the actions that it orders, if any. `vocabulary` is that of whoever is to act."""
    if not gives_an_order(command):
        return command
    command = _with_actions_read(command, vocabulary)
    is_email_dungeon = vocabulary is not None and vocabulary.settings.rules == "email dungeon"
    return judged_order(command) if is_email_dungeon else command


def _with_actions_read(command: Command, vocabulary: Vocabulary | None) -> Command:
    words = _BETWEEN_TAGS.sub(", ", command.rest)
    if words.startswith("["):
        words = words.strip("[] ")
    names = KnownNames(vocabulary or Vocabulary(speaker=command.subjects))
    # A tag has one verb, and only "then" parts two, so "go to the lake and dive in" is none.
    has_several_deeds = vocabulary is not None and _is_prose(words) and _JOINT.search(words)
    if starts_tag(words, names) and not has_several_deeds:
        actions = read_tag(command.rest, words, names)
        return replace(
            command, actions=() if isinstance(actions, Mistake) else _loosened(actions, words)
        )
    if vocabulary is None:
        # Without the game's names, whatever has a capital may be somebody or somewhere.
        searched = words[:_LONGEST_SEARCH]
        guessed = (*_QUOTED.findall(searched), *_CAPITALISED.findall(_QUOTED.sub("", searched)))
        names = KnownNames(Vocabulary(speaker=command.subjects, npcs=guessed, rooms=guessed))
    # Words with no verb are an effort in an `act`. In an `override` they may be dice.
    declared = read_declared(words, names, anything=command.verb in _ORDERS, by_scene=True)
    return replace(
        command,
        actions=tuple(replace(action, text=command.rest, tagged=False) for action in declared),
    )


def gives_an_order(command: Command) -> bool:
    """Whether it says what somebody does, as opposed to what their dice show."""
    if not command.details or command.verb not in (*_ORDERS, "override"):
        return False
    first = command.details[0]
    names_a_roll = first.words in ("", "dodge", "resist") or (
        first.numbers and " " not in first.words
    )
    return command.verb in _ORDERS or not (names_a_roll or _names_particular_dice(first))


def _names_particular_dice(detail: Detail) -> bool:
    """`second attack 5` names a die, and `guard against Rat 2` is an order."""
    words = read_die_words(detail.text)
    if words is None:
        return False
    name = words.name
    return name.kind in _REACTIONS or bool(words.numbers and not name.against)


def _loosened(actions: list[Action], words: str) -> tuple[Action, ...]:
    """ "take the helmet" starts like a tag, but it is prose, and so may name what was only narrated."""
    return tuple(replace(action, tagged=not _is_prose(words)) for action in actions)


def _is_prose(words: str) -> bool:
    return re.search(r"\b(?:the|an?|his|her|its|their|my|some)\b", words) is not None
