"""Recognises the bot's results in a post, however they were pasted: whole or in part, in a quote or in the open."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rtd_bot.markup.document import Block, Document
from rtd_bot.markup.marker import MARKER, find_markers, without_part
from rtd_bot.markup.post import Post
from rtd_bot.markup.spans import JOINER, Spans, Style, own_words, text_of
from rtd_bot.report.dice.notation import read_roll

_SEED = re.compile(r"\b[0-9a-f]{32}\b")
_SEED_LINE = re.compile(r"Round (\d{1,9}) seed: \w")
_TITLE = re.compile(
    r"^[^\w\n]{0,9}Round (\d{1,9})(?: \(part \d{1,6} of \d{1,6}\))?[^\w\n]{0,9}$", re.MULTILINE
)
_CORRECTION_TITLE = re.compile(r"Round \d{1,9}: correction")
_PART_TITLE = re.compile(r"Round \d{1,9} \(part \d")
_DIE = re.compile(r"\[\d")
_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")


class Traces(NamedTuple):
    """What a post holds of the bot's messages. Anyone can write these, so they prove nothing by themselves."""

    text: str
    markers: tuple[str, ...]
    """In order, without their part numbers."""
    quoted: frozenset[str]
    """Those of the markers that stand only in quotes."""
    seeds: frozenset[str]

    @property
    def shows_dice(self) -> bool:
        return bool(_DIE.search(self.text))

    @property
    def is_a_part(self) -> bool:
        return bool(_PART_TITLE.search(self.text))

    @property
    def is_a_correction(self) -> bool:
        return bool(_CORRECTION_TITLE.search(self.text))

    @property
    def rounds(self) -> list[int]:
        """The numbers in its seed lines."""
        return [int(number) for number in _SEED_LINE.findall(self.text)]

    def text_marked(self, marker: str) -> str:
        """The words of one message, in a post that may hold several. A marker ends each of a message's parts."""
        parts, start = [], 0
        for found in MARKER.finditer(self.text):
            if without_part(found[0]) == marker:
                parts.append(self.text[start : found.end()])
            start = found.end()
        return "".join(parts) if parts and len(self.markers) > 1 else self.text

    def after_its_markers(self) -> "Traces":
        """What stands below the last of its messages."""
        text = MARKER.split(self.text)[-1]
        return Traces(text, (), frozenset(), frozenset(_SEED.findall(text)))

    def has_title(self, round: int) -> bool:
        return str(round) in _TITLE.findall(self.text)


def traces_in(post: Post) -> Traces:
    text = _plain(post.spans)
    markers = dict.fromkeys(map(without_part, markers_anywhere(post)))
    in_the_open = map(without_part, (*post.marker.split(), *find_markers(post.spans)))
    return Traces(
        text,
        tuple(markers),
        frozenset(markers).difference(in_the_open),
        frozenset(_SEED.findall(text)),
    )


def markers_anywhere(post: Post) -> list[str]:
    """With their part numbers. One in a quote counts only beside more of a result than just the marker."""
    text = _plain(post.spans)
    anywhere = []
    if "rtd-" in text and (_SEED.search(text) or _DIE.search(text) or _TITLE.search(text)):
        anywhere = MARKER.findall("\n".join(span.text for span in post.spans))
    return list(dict.fromkeys((*post.marker.split(), *anywhere, *find_markers(post.spans))))


def looks_like_a_result(post: Post) -> bool:
    """Whether the post's own words have a marker, a seed line, or a result's title and dice."""
    text = own_words(post.spans).replace(JOINER, "")
    return bool(
        MARKER.search(text)
        or _SEED_LINE.search(text)
        or (_TITLE.search(text) and _DIE.search(text))
    )


def tells_a_roll_of(document: Document, text: str, with_quotes: str) -> bool:
    """Whether the text has one of the document's rolls, together with the words that lead up to it.

    The player's words above a roll of a story are a quote, so they are looked for in `with_quotes`.
    """
    letters, all_letters = _letters(text), _letters(with_quotes)
    for entry in document.entries:
        for lead, roll in pairwise(entry):
            line = _plain(roll.spans)
            if (
                roll.kind == "bullet"
                and read_roll(line)
                and _letters(_plain(lead.spans) + line) in letters
            ):
                return True
        quoted = "".join(_plain(block.spans) for block in entry if block.by)
        if _letters(quoted) in all_letters and any(line in letters for line in _story_rolls(entry)):
            return True
    return False


def _story_rolls(entry: tuple[Block, ...]) -> Iterator[str]:
    """The letters of each line that has a roll, and more words than the dice, which any post might have."""
    for block in entry:
        lines = text_of(block.spans).split("\n") if block.kind == "paragraph" else []
        has_dice = any(
            span.style & Style.VERBATIM and _DIE.match(span.text) for span in block.spans
        )
        for line in lines:
            if has_dice and _DIE.search(line) and len(_LONG_WORD.findall(line)) > 1:
                yield _letters(line)


def _letters(text: str) -> str:
    return "".join(_words(text))


def likeness(document: Document, text: str) -> tuple[int, int]:
    """Greater for the version that the text is a copy of: first by how much of it is there, then how little is not."""
    written = _phrases(
        " ".join(_plain(block.spans) for entry in document.entries for block in entry)
    )
    present = (written & _phrases(text)).total()
    return (present, present - written.total()) if present else (0, 0)


def _phrases(text: str) -> Counter[tuple[str, ...]]:
    """Each run of three words. Markup that a board did not render spoils only the runs next to it."""
    words = _words(text)
    return Counter(zip(words, words[1:], words[2:], strict=False))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _plain(spans: Spans) -> str:
    return text_of(spans).replace(JOINER, "")
