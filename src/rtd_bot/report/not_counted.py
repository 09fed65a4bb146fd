"""What players wrote that did not count, and how to make it count."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import wrap

from rtd_bot.english import brief, sentence
from rtd_bot.markup.document import Block
from rtd_bot.markup.spans import Spans
from rtd_bot.model.events import Acted, Event, Hinted, NotCounted, Notice, without_tag
from rtd_bot.model.state import State
from rtd_bot.model.statements import Command
from rtd_bot.report.blocks import Words, about, bullet_about, code, paragraph, prose, spans_of
from rtd_bot.report.wording import word
from rtd_bot.rules.round.notice_cap import MOST_NOTICES

_ALL_IN_QUOTES = re.compile(r'["“]([^"“”]+)["”]')
_BY_CHOICE = ("withdrawn_by_player", "later_post_stands")
_ALWAYS_TOLD = ("struck_by_gm", "words_past_last_mark", "words_past_last_sentence")
_LONGEST_QUOTE = 300
_LONGEST_IN_A_COMMAND = 60


def for_players(events: Sequence[Event]) -> Iterator[Block]:
    """Ignored and refused actions, hints, and marked words that were left out. Talk is not mentioned."""
    counts: Counter[str] = Counter()
    for actor, line in _lines_for_players(events):
        counts[actor] += 1
        if counts[actor] <= MOST_NOTICES:
            yield bullet_about(actor, line)
    for actor, count in counts.items():
        if count > MOST_NOTICES:
            yield bullet_about(actor, _more(count))


def one_line_each(events: Sequence[Event], state: State) -> Iterator[Block]:
    """For each player, one line with their notices and all that did not count, unless they chose so."""
    names = {who.player: name for name, who in state.characters.items() if who.state != "slain"}
    unmeant = [each for each in events if not _was_taken_back(each)]
    remarks: dict[str, list[Spans]] = {}
    for actor, words in _lines_for_players(unmeant):
        remarks.setdefault(actor, []).append(words)
    for own in remarks.values():
        if len(own) > MOST_NOTICES:
            own[MOST_NOTICES:] = [spans_of(_more(len(own)))]
    for event in events:
        if isinstance(event, Notice) and event.kind != "answer":
            remarks.setdefault(names.get(event.account, event.author), []).append(
                prose(word(event.text))
            )
    for name, own in remarks.items():
        spaced = [spans_of(remark, " ") for remark in dict.fromkeys(own)]
        yield paragraph(about(name, *spaced)[:-1])


def _was_taken_back(event: Event) -> bool:
    return isinstance(event, NotCounted) and event.why.code in _BY_CHOICE


def _more(count: int) -> str:
    return f"Left out here: {count - MOST_NOTICES} more that did not count."


def _lines_for_players(events: Sequence[Event]) -> Iterator[tuple[str, Spans]]:
    acted = {each.actor for each in events if isinstance(each, Acted) and each.status == "taken"}
    for event in events:
        if isinstance(event, Acted) and event.status != "taken":
            yield event.actor, _in_vain(event)
        elif isinstance(event, Hinted):
            yield event.actor, spans_of(prose(word(event.text)), *_as_tags(event))
        elif isinstance(event, NotCounted) and _is_public(event, acted):
            yield event.actor, spans_of(*_left_out(event))


def _is_public(event: NotCounted, acted: set[str]) -> bool:
    """Beside an action that counts, words that were read as no action are for the GM alone."""
    return event.marked and (event.actor not in acted or event.why.code in _ALWAYS_TOLD)


def for_gm(events: Sequence[Event], *, rolled: bool = False) -> Iterator[Block]:
    """What did not count, with the command that would count it.

    Once the round is `rolled`, that command needs `before`, and public hints and refusals are left to the result.
    """
    verb = "before count" if rolled else "count"
    countable = Counter(event.actor for event in events if isinstance(event, Hinted | NotCounted))
    if rolled:
        events = [event for event in events if event.secret or isinstance(event, NotCounted)]
    for event in events:
        if isinstance(event, Acted) and event.status != "taken":
            yield bullet_about(event.actor, _in_vain(event))
        elif isinstance(event, Hinted | NotCounted):
            why = [prose(word(event.text))] if isinstance(event, Hinted) else _left_out(event)
            which = _first_words(event.words) if countable[event.actor] > 1 else []
            count = Command.of(verb, [event.actor], which)
            yield bullet_about(event.actor, *why, " To count it: ", code(count.render()))


def _in_vain(action: Acted) -> Spans:
    words = action.quote or word(action.summary)
    reason = f" {word(action.reason)}".rstrip()
    return spans_of(f"“{words}” is {action.status}.", prose(reason))


def _left_out(event: NotCounted) -> list[Words]:
    words = without_tag(event.words)
    if speech := _ALL_IN_QUOTES.fullmatch(words):
        words = speech[1]
    return [f"“{brief(words, _LONGEST_QUOTE)}” did not count: ", prose(sentence(word(event.why)))]


def _as_tags(hint: Hinted) -> list[Words]:
    words: list[Words] = [" As a tag:"] if hint.tags else []
    for tag in hint.tags:
        words += [" ", code(f"[{tag}]")]
    return words


def _first_words(words: str) -> list[str]:
    """Enough of a player's words to tell them from the others."""
    return wrap(words[: 4 * _LONGEST_IN_A_COMMAND], _LONGEST_IN_A_COMMAND, break_on_hyphens=False)[
        :1
    ]
