"""Marked prose."""

import re
from collections.abc import Iterator

from rtd_bot.game.orders import Action, Slot
from rtd_bot.game.verbs import VERBS
from rtd_bot.markup.spans import JOINER, Style
from rtd_bot.parsing.cast import Cast
from rtd_bot.parsing.reading import Found
from rtd_bot.parsing.source import Source


def read_declared(words: str, cast: Cast, *, slot: Slot | None = None, anything: bool = True) -> list[Action]:
    verb, _, rest = words.strip(". ").partition(" ")
    verb = {"walk": "move", "go": "move"}.get(verb.lower(), verb.lower())
    if verb in VERBS:
        return [Action(words, verb, re.sub("^(into|to) ", "", rest), declared=slot)]
    return [Action(words, "do", words, declared=slot)] if anything else []


def read_prose(source: Source, text: str, cast: Cast, left_out: list[tuple[str, str]]) -> Iterator[Found]:
    for start, end in source.runs(lambda span: span.style & Style.BOLD and not span.style & Style.SPOILER):
        words = " ".join(text[start:end].split())
        for action in read_declared(words, cast, anything=False) if JOINER not in words else ():
            yield Found(start, end, Action(words, action.verb, action.object, tagged=False))


def read_aside(source: Source, start: int, end: int, cast: Cast) -> tuple[Action, ...]:
    return ()
