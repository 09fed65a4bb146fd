"""The draft file: a rolled round as plain text, with a place for the GM's narration under each outcome."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rtd_bot.errors import BotError
from rtd_bot.markup.limits import TooMuch
from rtd_bot.markup.narration import read_narration
from rtd_bot.markup.spans import JOINER
from rtd_bot.markup.write import write
from rtd_bot.model.events import Narrated
from rtd_bot.model.notes import Note
from rtd_bot.model.round_record import Round
from rtd_bot.report import not_counted, sections
from rtd_bot.report.blocks import Section, document, one_line, section
from rtd_bot.report.entries import entry
from rtd_bot.report.passages import narration_of, passage_keys
from rtd_bot.report.stories import public, stories
from rtd_bot.report.table_rulings import with_table_rulings_joined
from rtd_bot.report.wording import word

_HELP = """\
| Write your narration under each heading, or leave it empty. Then save, and run: rtd-bot publish SOURCE
| A blank line starts a paragraph. BBCode and Markdown both work: [b]bold[/b], *italics*, pictures, links, spoilers.
| Lines that start with | show what the dice said. They are not read.
| To change a die, run: rtd-bot gm SOURCE "override NAME: 5\""""
_OPENING, _CLOSING, _END = "Opening", "Closing", "End of the draft"
_FIRST_LINE = re.compile(r"draft of round (\d{1,9})\b", re.IGNORECASE)
_HEADING = re.compile(r"={3,}+(.*[^=\s])[=\s]*+")
_LIKE_OURS = re.compile(r"^(?=[ \t]*+\\*+(?:\|(?!\|)|===))[ \t]*+", re.MULTILINE)


class _Damage(Exception):
    """A fault in a draft file, before it is known what the file is called."""

    def __init__(
        self, line: int, why: str, advice: str = "Mend it, or run rtd-bot draft again"
    ) -> None:
        super().__init__(f"line {line}: {why}. {advice} for a fresh file.")


class _NarrationPlace(NamedTuple):
    """Somewhere to narrate."""

    key: str
    heading: str
    facts: list[str]
    """The lines that show what happened there."""
    is_character: bool = True


def write_draft(record: Round, remarks: Mapping[str, Sequence[Note]] | None = None) -> str:
    """`remarks` are on the narration, by the keys of `passages`."""
    given, remarks = narration_of(record), remarks or {}
    parts = [f"Draft of round {record.number} of {one_line(record.end.title)}\n{_HELP}\n"]
    for place in _places(record):
        # A backslash keeps a line of narration from being taken for one of the file's own.
        narration = _LIKE_OURS.sub(r"\\", given.get(place.key, ""))
        said = [f"| Note: {one_line(word(remark))}" for remark in remarks.get(place.key, ())]
        lines = [f"=== {place.heading} ===", *place.facts, *said, "", narration, ""]
        parts.append("\n".join(lines))
    return "\n".join([*parts, f"=== {_END} ===\n"])


def read_draft(text: str, record: Round, name: str = "Draft file") -> dict[str, str]:
    """The narration as it was typed, by the keys of `passages`. An empty one takes narration away."""
    try:
        return _narration(text, record)
    except _Damage as damage:
        raise BotError(f"{name}, {damage}") from None


def _narration(text: str, record: Round) -> dict[str, str]:
    narration = {}
    for key, (number, lines) in _sections(text, record).items():
        narration[key] = "\n".join(lines).strip()
        try:
            read_narration(narration[key])
        except TooMuch:
            raise _Damage(
                number, "the narration under this heading is too long or too deeply quoted"
            ) from None
    return narration


def _sections(text: str, record: Round) -> dict[str, tuple[int, list[str]]]:
    """By key, each heading's line number, with the narration under it."""
    places = _places(record)
    keys = {_plain(heading): name for name, heading in _headings(record).items()}
    keys |= {_plain(place.heading): place.key for place in places}
    found: dict[str, tuple[int, list[str]]] = {}
    key, ended, number = "", False, 1
    for number, line in _lines(text, record):
        bare = line.strip()
        heading = _HEADING.fullmatch(bare)
        if ended and bare:
            raise _Damage(
                number, "there are words after the end of the draft. Move them under a heading"
            )
        if heading and _plain(heading[1]) == _plain(_END):
            ended = True
        elif heading:
            key = keys.get(_plain(heading[1]), "")
            if not key or key in found:
                why = "comes twice" if key else f"names nobody in round {record.number}"
                raise _Damage(number, f"the heading “{one_line(heading[1])[:60]}” {why}")
            found[key] = number, []
        elif bare.startswith("|") and not bare.startswith("||"):
            _check_fact(number, bare, key, places)
        elif key:
            is_escaped = line.startswith("\\") and _LIKE_OURS.match(line)
            found[key][1].append(line[1:] if is_escaped else line.rstrip())
        elif bare:
            raise _Damage(
                number,
                f"there are words above the first heading. Move them under === {_OPENING} ===",
            )
    if not ended:
        raise _Damage(
            number,
            f"the file stops here, without its last line, === {_END} ===. It may be cut short",
        )
    return found


def _lines(text: str, record: Round) -> Iterator[tuple[int, str]]:
    """The numbered lines that follow the first, which must name this round."""
    text = text.lstrip("\ufeff").replace("\xa0", " ").replace("\r\n", "\n")
    lines = enumerate(text.rstrip().split("\n"), 1)
    number, first = next(((number, line) for number, line in lines if line.strip()), (1, ""))
    found = _FIRST_LINE.match(" ".join(first.split()))
    if not found:
        raise _Damage(
            number, f"a draft starts with “Draft of round {record.number}”, and this file does not"
        )
    if int(found[1]) != record.number:
        why = f"it is for round {int(found[1])}, but the draft is of round {record.number}"
        raise _Damage(number, why, "Run rtd-bot draft again")
    return lines


def _check_fact(number: int, line: str, key: str, places: Sequence[_NarrationPlace]) -> None:
    """Catch the mistakes that would lose or misplace narration. An outcome that an override made stale is none."""
    own = next((place.facts for place in places if place.key == key), [])
    if line in own:
        return
    for place in places:
        if place.is_character and place.facts[:1] == [line]:
            raise _Damage(number, f"the heading === {place.heading} === is missing above this line")
    if any(line.startswith(f"{fact} ") and fact.endswith((".", "”")) for fact in own):
        raise _Damage(
            number, "words were added to a line that starts with |. Put them on a line of their own"
        )


def _places(record: Round) -> list[_NarrationPlace]:
    """Every place for narration, in the order of the result."""
    events = [event for event in public(record.events) if not isinstance(event, Narrated)]
    first: list[Section] = []
    last: list[Section] = []
    by_name: dict[str, list[Section]] = {}
    for story in stories(record, with_table_rulings_joined(events)):
        if story.name:
            by_name.setdefault(story.name, []).append(entry(story))
        elif story.last:
            last.append(entry(story))
        else:
            first.append(entry(story))
    last += [
        section("Not counted", not_counted.for_players(events)),
        section("Notices", sections.notices(events)),
        sections.standings(events),
    ]

    opening, closing = passage_keys(record)
    players = [
        name for name, who in record.end.characters.items() if who.player and who.state != "slain"
    ]
    narrated = [key for key in narration_of(record) if key not in (opening, closing)]
    for name in (*players, *narrated):
        by_name.setdefault(name, [])
    headings = _headings(record, by_name)
    return [
        _NarrationPlace(opening, _OPENING, _as_facts(first), is_character=False),
        *(
            _NarrationPlace(
                name, headings[name], _as_facts(entries) or [f"| {one_line(name)} did not act."]
            )
            for name, entries in by_name.items()
        ),
        _NarrationPlace(closing, _CLOSING, _as_facts(last), is_character=False),
    ]


def _headings(record: Round, others: Iterable[str] = ()) -> dict[str, str]:
    """A heading for each character: its name, unless that would be read as another heading."""
    taken = {_plain(heading) for heading in (_OPENING, _CLOSING, _END, "")}
    headings = {}
    for name in dict.fromkeys((*record.start.characters, *record.end.characters, *others)):
        heading = one_line(name)
        while _plain(heading) in taken:
            heading += " (character)"
        taken.add(_plain(heading))
        headings[name] = heading
    return headings


def _as_facts(entries: list[Section]) -> list[str]:
    text = write(document("", entries), "text").replace(JOINER, "")
    return [f"| {line}".rstrip() for line in text.split("\n") if line.strip()]


def _plain(heading: str) -> str:
    """A heading without what an editor or a GM may change by the way."""
    return one_line(heading).strip("= ").casefold()
