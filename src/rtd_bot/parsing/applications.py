"""Applications: character sheets in whatever shape, with the usual labels or those of the GM's form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rtd_bot.markup.spans import Style
from rtd_bot.model.name_matching import fold
from rtd_bot.model.statements import Application
from rtd_bot.model.verbs import STATS
from rtd_bot.model.vocabulary import Vocabulary
from rtd_bot.parsing.forms import asks_for_an_answer, is_placeholder, read_form
from rtd_bot.parsing.labels import labels_for
from rtd_bot.parsing.post_text import PostText, Range, blanked, lines
from rtd_bot.parsing.result import Found
from rtd_bot.parsing.sheet_answers import name_and_creature
from rtd_bot.parsing.sheet_lines import SheetLines, without_bbcode

_MARKED = int(Style.BOLD | Style.UNDERLINE | Style.EMOTE)
_PROSE_FIELDS = {"creature", "appearance", "personality"}
_DUNGEON_FIELDS = {*STATS, "gear", "faith", "hope", "love"}
_LONGEST_NAME = 12
"""In words. Past it, what follows "Name:" is a sentence about names."""
_LONGEST_NAME_ALONE = 5

_HINT_THEN_ANSWER = re.compile(r"[(\[<][^()\[\]<>]{1,150}+[)\]>]:? (?=\w)")
_ANSWER_IN_BRACKETS = re.compile(r"[(\[<]([A-Z][^()\[\]<>]{0,80}+)[)\]>]")
_BETWEEN_ITEMS = re.compile(r"[,;](?![^(),;]{0,40}\))| [|•/] ")


def read_sheets(
    post: PostText, text: str, form: tuple[str, ...], vocabulary: Vocabulary | None
) -> Iterator[tuple[list[Range], Application | None]]:
    """Each run of fields, with the lines that it takes up. A blank form or a list of stats is no application."""
    # Only there, and only from a newcomer, is a lone "Strength: 3" part of a sheet.
    joins_dungeon = bool(
        vocabulary and not vocabulary.speaker and vocabulary.settings.rules == "email dungeon"
    )
    for sheet in _sheets(post, without_bbcode(text), form):
        yield sheet.lines, _application(sheet, form, joins_dungeon=joins_dungeon)


def read_quoted_sheet(
    post: PostText, form: tuple[str, ...], vocabulary: Vocabulary | None
) -> list[Found]:
    """The GM's form, quoted and filled in within the quote. Somebody else's sheet is only quoted."""
    if not post.styles & Style.QUOTE:
        return []
    text = blanked(post.text, post.runs(lambda span: not span.style & Style.QUOTE, apart=True))
    for ranges, application in read_sheets(post, text, form, vocabulary):
        name = application.fields.get("name") if application else None
        if application and name and _may_be_own(name, vocabulary) and not read_form(post, text):
            return [Found(ranges[0][0], ranges[-1][1], application)]
        if name:
            break
    return []


def _may_be_own(name: str, vocabulary: Vocabulary | None) -> bool:
    if vocabulary is None:
        return True
    if vocabulary.speaker:
        return fold(name) in map(fold, vocabulary.speaker)
    return fold(name) not in map(fold, vocabulary.players)


@dataclass
class _FieldRun:
    post: PostText
    text: str
    values: dict[str, list[str]] = field(default_factory=dict)
    """The lines of each field's value."""
    lines: list[Range] = field(default_factory=list)
    current: str = ""
    """The field that was last begun."""
    pending: list[Range] = field(default_factory=list)
    """Lines since that field. They carry it on only if another field follows, or else they may be an action."""

    def begin_field(self, name: str, line: Range, value: Range) -> None:
        for pending in self.pending:
            self._take(pending, pending)
        self.pending, self.current = [], name
        self.values.setdefault(name, [])
        self._take(line, value)

    def add_unlabelled(self, line: Range, words: Range) -> None:
        """A line with no label is the value of the field above, more of that value, or no part of the sheet."""
        text, start = self.text, line[0]
        previous_end = (self.pending or self.lines)[-1][1]
        breaks = text.count("\n", previous_end, start)
        if self.pending:
            if breaks == 1 and self.current != "name":
                self.pending.append(line)
            return
        is_marked = self.post.style_at(words[0]) & _MARKED or text[start] in "*>!/"
        has_bullet = (words[0] > start and text[start] not in "*>") or text.startswith("* ", start)
        is_listed_gear = self.current == "gear" and has_bullet and breaks <= 2
        if is_listed_gear or (not is_marked and self._is_value(line, breaks)):
            self._take(line, words)
        elif breaks == 1 and not is_marked and self.current not in ("name", "creature", *STATS):
            self.pending.append(line)

    def _is_value(self, line: Range, breaks: int) -> bool:
        """Whether a line is the value of a label that stood alone, or one more piece of gear."""
        values = self.values[self.current]
        if not values:
            label_start, label_end = self.lines[-1]
            is_heading = label_end - label_start < 25 and self.post.style_at(label_start)
            return breaks <= (2 if self.current == "name" or is_heading else 1)
        is_short = len(self.text[slice(*line)].split()) < 6
        return self.current == "gear" and breaks == 1 and "," not in values[0] and is_short

    def _take(self, line: Range, value: Range) -> None:
        self.lines.append(line)
        if words := " ".join(self.text[slice(*value)].split()).strip("*_| "):
            self.values[self.current].append(words)


def _sheets(post: PostText, text: str, form: tuple[str, ...]) -> Iterator[_FieldRun]:
    reader = SheetLines(post, text, labels_for(form))
    sheet: _FieldRun | None = None
    for line in lines(text):
        for entry in reader.entries(*line, in_sheet=sheet is not None):
            if sheet and entry.field == "name" and "name" in sheet.values:
                yield sheet
                sheet = None
            if sheet is None and entry.is_known:
                sheet = _FieldRun(post, text)
            if sheet and entry.field is None:
                sheet.add_unlabelled(line, entry.value)
            elif sheet and entry.field is not None:
                sheet.begin_field(entry.field, entry.place, entry.value)
    if sheet:
        yield sheet


def _application(
    sheet: _FieldRun, form: tuple[str, ...], *, joins_dungeon: bool
) -> Application | None:
    values = {}
    for name, parts in sheet.values.items():
        if parts and (answer := _answer(parts[0], to_a_form=bool(form))):
            values[name] = [answer, *parts[1:]]
    if "name" not in sheet.values and "character" in values and "character" not in form:
        values["name"] = values.pop("character")
    fields = {name: " ".join(parts) for name, parts in values.items()}

    if "name" in fields:
        fields["name"], creature = name_and_creature(values["name"][0])
        if not _is_name(fields["name"], is_alone=len(fields) == 1):
            return None
        if creature:
            fields.setdefault("creature", creature)
    elif "name" in sheet.values or not _is_more_of_a_sheet(
        set(fields), form, joins_dungeon=joins_dungeon
    ):
        return None

    if "creature" in fields:
        fields["creature"] = fields["creature"].rstrip(".,;!")
    gear = tuple(item for part in values.get("gear", ()) for item in _items(part))
    if "gear" not in form:
        fields.pop("gear", None)
    return Application(sheet.text[sheet.lines[0][0] : sheet.lines[-1][1]].strip(), fields, gear)


def _answer(value: str, *, to_a_form: bool) -> str:
    """The value without the form's hint. Nothing, if the hint is all there is."""
    if to_a_form:
        if hint := _HINT_THEN_ANSWER.match(value):
            value = value[hint.end() :]
        elif (inner := _ANSWER_IN_BRACKETS.fullmatch(value)) and not asks_for_an_answer(inner[1]):
            value = inner[1]
    return "" if is_placeholder(value) else value


def _is_name(name: str, *, is_alone: bool) -> bool:
    if is_alone:
        return 0 < len(name.split()) <= _LONGEST_NAME_ALONE and "?" not in name
    return 0 < len(name.split()) <= _LONGEST_NAME


def _is_more_of_a_sheet(fields: set[str], form: tuple[str, ...], *, joins_dungeon: bool) -> bool:
    """Whether fields with no name could be those that an earlier sheet lacked."""
    if joins_dungeon and fields <= _DUNGEON_FIELDS:
        return bool(fields)
    return bool(fields & {*_PROSE_FIELDS, *form}) or len(fields & _DUNGEON_FIELDS) > 2


def _items(value: str) -> list[str]:
    items = [item.strip(" .") for item in _BETWEEN_ITEMS.split(value)]
    # In a list that is long enough already, "flint and steel" is one item.
    if len(items) > 1 and (len(items) < 5 or items[-1].startswith(("and ", "& "))):
        items[-1:] = re.split(r"(?:^| )(?:and|&) ", items[-1], maxsplit=1)
    return [item for item in items if item]
