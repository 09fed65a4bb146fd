"""One line of a sheet as labels and values. The grammar is sheet.lark."""

import re
from typing import NamedTuple

from rtd_bot.markup.spans import JOINER
from rtd_bot.model.name_matching import fold
from rtd_bot.model.verbs import STATS
from rtd_bot.parsing.grammars import Word, branches, extent, leaves, parse_words
from rtd_bot.parsing.labels import NO_FIELD, Labels
from rtd_bot.parsing.post_text import PostText, Range
from rtd_bot.parsing.sheet_answers import end_of_answer, is_greeting

BULLET = re.compile(r"(?:[^\w\s\[(\"“'‘]{1,3}+|\d{1,2}[.)](?= ))[ \t]*+")
_SEPARATOR = re.compile(r"(?::++(?: ?-(?= ))?|=++>?|->|[-–—~]++|[→»;|>])[*_]{0,3}+[ \t]*+")
_DIVIDER = re.compile(
    r"[|;,./•·] ?[*_]{0,3}+[ \t]*+|(?<=\S) [*_]{0,3}+(?=\w++[*_]{0,3}+:)|(?<=\d) (?=[^\W\d])"
)
_AFTER_A_SENTENCE = re.compile(r"[.!?:] [*_]{0,3}+([A-Z]\w++)[*_]{0,3}+:")
_ANY_LABEL = re.compile(r" [*_]{0,3}+(\w++)[*_]{0,3}+:")
_LONGEST_OPENING = 200
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"\S++")
_BBCODE = re.compile(
    r"\[/?(?:[biu*]|color|size|font|list|spoiler|center)(?:=[^\[\]\n]{0,40}+)?\]", re.IGNORECASE
)


def without_bbcode(text: str) -> str:
    """A form in a code block keeps its BBCode, for the players to copy. The offsets stay as they are."""
    return _BBCODE.sub(lambda tag: " " * len(tag[0]), text) if "[" in text else text


class SheetEntry(NamedTuple):
    field: str | None
    """None for words with no label."""
    value: Range
    place: Range
    """The part of the line that the sheet takes up. The post's own words may stand before and after."""
    is_known: bool = False
    """The label is a usual one, or one of the form's. No other can start a sheet."""


class SheetLines:
    def __init__(self, post: PostText, text: str, labels: Labels) -> None:
        self._post, self._text, self._labels = post, text, labels

    def entries(self, start: int, end: int, *, in_sheet: bool) -> list[SheetEntry]:
        """What a line holds. Outside a sheet, one with no label holds nothing."""
        words = self._words(start, end, in_sheet=in_sheet)
        is_labelled = any(word.kinds[0] in ("KNOWN", "OTHER") for word in words[:2])
        if not is_labelled:
            # Most lines are such, and to start a parser on each would take longer than all else.
            if not (words and in_sheet):
                return []
            return [SheetEntry(None, (words[-1].start, end), (start, end))]
        tree = parse_words("sheet", words)
        if tree is None:
            return []
        entries = []
        place = (words[0].start, end)
        for branch in branches(tree):
            label = leaves(branch)[0]
            field = self._labels.field_of(label, misspelt=True) or fold(label)
            entries.append(
                SheetEntry(field, extent(branches(branch)), place, is_known=label.type == "KNOWN")
            )
        return self._up_to_the_prose(entries)

    def _up_to_the_prose(self, entries: list[SheetEntry]) -> list[SheetEntry]:
        """The last answer of a line may run on into an action, or into talk."""
        *others, last = entries
        start = last.value[0]
        cut = end_of_answer(last.field or "", self._text[slice(*last.value)])
        if cut is None:
            return entries
        last = last._replace(value=(start, start + cut[0]))
        place = (last.place[0], start + cut[1])
        return [entry._replace(place=place) for entry in (*others, last)]

    def _words(self, start: int, end: int, *, in_sheet: bool) -> list[Word]:
        """The line as a bullet, labels, separators, dividers and the words between them."""
        words: list[Word] = []
        if bullet := BULLET.match(self._text, start, end):
            words.append(Word(bullet[0], *bullet.span(), ("_BULLET",)))
            start = bullet.end()
        label = self._label(start, end, first=True)
        is_known = label and label[0].kinds == ("KNOWN",)
        if not is_known and (name_label := self._name_label_within(start, end, in_sheet)):
            words, label = [], name_label
        if label and self._labels.field_of(label[0].text) == NO_FIELD:
            return []
        while label:
            words += label
            start = label[-1].end
            label = self._next_label(start, end)
        return [*words, Word("", start, end, ("WORDS",))]

    def _name_label_within(self, start: int, end: int, in_sheet: bool) -> list[Word]:
        """After a sentence or a greeting: "Count me in! Name: Oona", but not "Pet name: Rex"."""
        text = self._text
        labels = list(_AFTER_A_SENTENCE.finditer(text, start, end))
        if not in_sheet:
            early = _ANY_LABEL.finditer(text, start, min(end, start + _LONGEST_OPENING))
            labels += (found for found in early if self._follows_a_greeting(start, found))
        for found in labels:
            if self._labels.field_of(found[1]) == "name":
                return self._label(found.start(1), end, first=True)
        return []

    def _follows_a_greeting(self, start: int, label: re.Match[str]) -> bool:
        """The greeting must be set off, or be one plain word: "Great name: Tor" is only praise."""
        before = self._text[start : label.start()]
        is_set_off = not before[-1:].isalpha() or fold(before) in ("ok", "okay", "hi", "hello")
        return is_set_off and is_greeting(before)

    def _next_label(self, start: int, end: int) -> list[Word]:
        """A value, a divider and the label after it, if the line has another field."""
        for divider in _DIVIDER.finditer(self._text, start, end):
            if label := self._label(divider.end(), end, first=divider[0].startswith("|")):
                value = Word("", start, divider.start(), ("WORDS",))
                return [value, Word("", *divider.span(), ("_DIVIDER",)), *label]
        return []

    def _label(self, start: int, end: int, *, first: bool) -> list[Word]:
        """The label and separator at an offset, if any. Only the `first` of a line may be an unknown one."""
        found = self._labels.match(self._text, start, end)
        if not found:
            return []
        return self._separated_label(found, end, first=first) or self._bare_label(
            found, end, first=first
        )

    def _separated_label(self, found: re.Match[str], end: int, *, first: bool) -> list[Word]:
        text = self._text
        separator = _SEPARATOR.match(text, found.end(), end)
        if not separator or text.startswith(JOINER, separator.end()):
            return []
        is_colon = separator[0].startswith(":")
        field = self._labels.field_of(found[1], misspelt=first or is_colon)
        next_letter = text[separator.end() : separator.end() + 1]
        is_hyphen = (
            separator[0] == "-" and found.end() == found.end(1) and next_letter.islower()
        )  # "name-calling"
        is_field = field and not is_hyphen and (first or field != NO_FIELD)
        if not (is_field or (first and is_colon)):
            return []
        label = Word(found[1], *found.span(1), ("KNOWN" if field else "OTHER",))
        return [label, Word("", *separator.span(), ("_SEPARATOR",))]

    def _bare_label(self, found: re.Match[str], end: int, *, first: bool) -> list[Word]:
        """A known label needs no separator if its style, a question mark, a hint or a stat's number sets it off."""
        post, text, start = self._post, self._text, found.start(1)
        has_hint = found[0].rstrip().endswith((")", "]"))
        if first and (found["asks"] or has_hint) and self._labels.is_own(found[1]):
            return [Word(found[1], start, found.end(), ("KNOWN",))]
        if not (first and post.style_at(start)) and not _DIGIT.search(
            text, start, min(end, found.end(1) + 4)
        ):
            return []
        for word in reversed(list(_WORD.finditer(text, *found.span(1)))):
            label = Word(text[start : word.end()], start, word.end(), ("KNOWN",))
            field = self._labels.field_of(label.text)
            after = text[label.end : min(end, label.end + 4)].lstrip(" ")
            if field in (None, NO_FIELD) or after.startswith(JOINER):
                continue
            style = post.style_at(start)
            is_set_off = first and style and (not after or style != post.style_at(label.end + 1))
            if is_set_off or (field in STATS and after[:1].isdigit()):
                return [label]
        return []
