"""A player's orders to a companion: "Pip: sniff the door", "tell Pip to fetch it", "Pip bites him"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from rtd_bot.markup.spans import JOINER, Style
from rtd_bot.model.name_matching import fold, head_word, match, unnumbered, words_of
from rtd_bot.model.statements import Action
from rtd_bot.model.vocabulary import OwnCompanion
from rtd_bot.parsing.name_index import CHARACTERS, KnownNames
from rtd_bot.parsing.post_text import SPEECH, PostText
from rtd_bot.parsing.prose.declared import read_declared
from rtd_bot.parsing.prose.lexicon import known_verb, lexicon, small_classes
from rtd_bot.parsing.result import Found

_MOST_ORDERS = 10
_LONGEST_LABEL = 80
_DETERMINER = r"(?:(?:my|the|his|her) )?"
_OPENING = rf"(?:^|(?<=[.!?;{SPEECH}] ))[ \t*_>\[•-]{{0,8}}+"
_SENTENCE = rf"[^.!?;\n\]{SPEECH}]{{1,300}}+"
_OWNER_GOES_ON = re.compile(r",? (?:while|whilst|as) ", re.IGNORECASE)
_OWNER_SPEAKS = r"(?:[.!?,]++| and(?: then)?+) (?=(?:i|i'?ll|i'?m|{})\b|[^.!?,]{{1,80}} myself\b)"
_ME = re.compile(r"\bme\b", re.IGNORECASE)


def read_orders(source: PostText, text: str, known: KnownNames) -> list[Found]:
    """The orders in a post's prose. Each stands where all of its words do, the name among them."""
    if not known.vocabulary.companions:
        return []
    orders = _order_pattern(_ways_to_call(known)).finditer(text)
    found: list[Found] = []
    for order in islice(orders, _MOST_ORDERS):
        if JOINER not in order[0]:
            found += _read_order(order, source, known)
    return found


def labelled_companion(text: str, at: int, known: KnownNames) -> tuple[str, int]:
    """The companion whose name and a colon stand just before an offset, and where that label starts.

    As in "Pip: [guard]". With no such label the name is empty.
    """
    line = text[max(at - _LONGEST_LABEL, 0) : at].rpartition("\n")[2]
    if not known.vocabulary.companions or ":" not in line:
        return "", at
    pattern = rf"[*_]*\b({_DETERMINER}(?:{_names(_ways_to_call(known))}))[*_ ]*:[*_ ]*$"
    label = re.search(pattern, line, re.IGNORECASE)
    return (_meant(label[1], known), at - len(label[0])) if label else ("", at)


def as_known_to(companion: str, known: KnownNames) -> KnownNames:
    """The names, with the companion's items and skills in place of its owner's."""
    vocabulary = known.vocabulary
    own = (each for each in vocabulary.own_companions if each.name == companion)
    found = next(own, OwnCompanion(companion))
    return KnownNames(replace(vocabulary, carried=found.carried, skills=found.skills))


def _ways_to_call(known: KnownNames) -> tuple[str, ...]:
    return (*known.vocabulary.companions, *_other_words(known))


def _other_words(known: KnownNames) -> dict[str, str]:
    """The speaker's companions by what they are: a Terrier is "the dog", unless another is too."""
    fitting: dict[str, set[str]] = defaultdict(set)
    for companion in known.vocabulary.own_companions:
        for word in _words_for(companion, known):
            fitting[word].add(companion.name)
    return {word: names.pop() for word, names in fitting.items() if len(names) == 1}


def _words_for(companion: OwnCompanion, known: KnownNames) -> Iterator[str]:
    phrases = map(words_of, (unnumbered(companion.name), companion.creature))
    kinds = [head_word(phrase) for phrase in phrases if phrase]
    for kind in kinds:
        words = lexicon().synonyms.get(kind, [kind])
        is_anothers_kind = any(known.is_creature(word) for word in words if word not in kinds)
        if not is_anothers_kind and not any(_names_an_outsider(word, known) for word in words):
            yield from words


def _names_an_outsider(word: str, known: KnownNames) -> bool:
    """Whether it is a word in the name of a character who is nobody's companion."""
    characters = (entry.name for entry in known.entries(word) if entry.kind in CHARACTERS)
    return any(name not in known.vocabulary.companions for name in characters)


def _names(names: tuple[str, ...]) -> str:
    """A pattern for each name and each telling word of one."""
    words = {word for name in names for word in name.split() if len(word) > 2}
    spellings = {*names, *(word for word in words if not small_classes(fold(word)))}
    return "|".join(map(re.escape, sorted(spellings, key=lambda name: (-len(name), name))))


def _meant(words: str, known: KnownNames) -> str:
    own = _other_words(known).get(" ".join(words_of(words)))
    return own or match(words, known.vocabulary.companions).name or words


@lru_cache(64)
def _order_pattern(companions: tuple[str, ...]) -> re.Pattern[str]:
    name = rf"{_DETERMINER}(?:{_names(companions)})\b"
    return re.compile(
        rf"{_OPENING}(?P<labelled>{name})[*_]{{0,3}}(?: ?:| [-–—])(?P<line>[^\n\]{SPEECH}]{{1,300}}+)"
        rf"|\b(?:(?:tell|order|command|ask|get|send)s? (?=.{{1,40}} to )|(?:have|has|lets?) )"
        rf"(?P<told>{name}) (?:to )?(?P<task>{_SENTENCE})"
        rf"|\bsics? (?P<set_on>{name}) (?:on|at|after) (?P<prey>{_SENTENCE})"
        rf"|(?:{_OPENING}|\b(?:while|whilst|and) |, )(?P<subject>{name}),? (?P<deed>{_SENTENCE})",
        re.IGNORECASE | re.MULTILINE,
    )


def _read_order(order: re.Match[str], source: PostText, known: KnownNames) -> Iterator[Found]:
    name = order["labelled"] or order["told"] or order["set_on"] or order["subject"]
    words, end = order["line"] or order["task"] or order["prey"] or order["deed"], order.end()
    is_labelled = bool(order["labelled"])
    is_marked = is_labelled or bool(source.style_at(end - 1) & (Style.BOLD | Style.UNDERLINE))
    if not is_marked and known.vocabulary.unmarked != "count":
        return
    if owner := _owners_part(words, known, is_labelled=is_labelled):
        end -= len(words) - owner.end()
        words = words[: owner.start()]
    if order["subject"] and not _tells_a_deed(words, order):
        return
    words = words.strip(" *_\t")
    actor = _meant(name, known)
    task = f"attack {words}" if order["set_on"] else words
    for action in _actions(task, actor, known, anything=is_labelled):
        # A companion goes along by itself, so a story's "Pip follows" is no order.
        if is_labelled or action.verb != "move" or known.knows(action.object, ("room",)):
            told = replace(action, actor=actor, tagged=False, unmarked=not is_marked)
            yield Found(order.start(), end, told)


def _owners_part(words: str, known: KnownNames, *, is_labelled: bool) -> re.Match[str] | None:
    """The joint at which the words turn to what the owner does: "Pip: get them! I hide"."""
    speaks = _OWNER_SPEAKS.format(_names(known.vocabulary.speaker) or "i")
    joint = re.search(speaks, words, re.IGNORECASE)
    return joint or (None if is_labelled else _OWNER_GOES_ON.search(words))


def _tells_a_deed(words: str, order: re.Match[str]) -> bool:
    """True of "Pip bites it" and "Pip, bite it", and false of "let Todd and Pip rest"."""
    first = fold(words).partition(" ")[0]
    verb = known_verb(first)
    if first == "will" or (verb and verb.form == "third"):
        return True
    return verb is not None and not order[0].lower().startswith("and ")


def _actions(words: str, actor: str, known: KnownNames, *, anything: bool) -> list[Action]:
    if fold(words).rstrip(".!") in ("cancel", "again"):
        return [Action(words, fold(words).rstrip(".!"))]
    vocabulary = known.vocabulary
    if vocabulary.speaker:
        words = _ME.sub(lambda _: vocabulary.speaker[0], words)
    as_companion = replace(as_known_to(actor, known).vocabulary, speaker=(actor,))
    return read_declared(words, KnownNames(as_companion), anything=anything)
