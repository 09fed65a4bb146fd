"""A map as boxes, lines and words, ready to be written in any picture format."""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from rtd_bot.report.blocks import one_line
from rtd_bot.report.map.layout import Layout, Point, Size, lay_out
from rtd_bot.report.map.text import NO_ROOM, features, way_label
from rtd_bot.rules.views.map_data import Atlas, Place

BoxKind = Literal["room", "occupied", "unseen", "label"]
TextKind = Literal["title", "name", "player", "npc", "detail"]

FONT_SIZES: dict[TextKind, int] = {"title": 18, "name": 15, "player": 13, "npc": 13, "detail": 12}
BOLD = ("title", "name")
_MARGIN, _PADDING, _LEADING = 28, 12, 1.4
_LETTERS_A_LINE, _MOST_LINES = 26, 8


class Box(NamedTuple):
    kind: BoxKind
    left: float
    top: float
    width: float
    height: float


class Text(NamedTuple):
    kind: TextKind
    words: str
    x: float
    y: float
    """`x` and `y` are the middle of the baseline."""


class Line(NamedTuple):
    points: Sequence[Point]


Shape = Box | Text | Line


class Drawing(NamedTuple):
    title: str
    width: int
    height: int
    shapes: tuple[Shape, ...]
    """In the order in which they are painted."""


class _TextBox(NamedTuple):
    """A box with its words, before it has a place."""

    kind: BoxKind
    lines: tuple[tuple[TextKind, str], ...]

    @property
    def padding(self) -> int:
        return 4 if self.kind == "label" else _PADDING

    @property
    def size(self) -> Size:
        width = max((_width(words, kind) for kind, words in self.lines), default=0)
        height = sum(FONT_SIZES[kind] * _LEADING for kind, _ in self.lines)
        return width + 2 * self.padding + 4, height + 2 * self.padding


class _Join(NamedTuple):
    """A line between two boxes of a panel, by their numbers."""

    one: int
    other: int
    label: str = ""
    arrow: bool = False


class _Panel(NamedTuple):
    """One diagram under its title: the rooms, or the relations."""

    title: str
    boxes: Sequence[_TextBox]
    joins: Sequence[_Join]


def draw(atlas: Atlas, title: str) -> Drawing:
    panels = [_rooms(atlas, title)]
    if atlas.relations:
        panels.append(_relations(atlas))
    layouts = [_laid_out(panel) for panel in panels]
    headings = [_wrapped("title", panel.title, letters=80) for panel in panels]
    widths = [layout.size[0] for layout in layouts]
    widths += [_width(words, kind) for heading in headings for kind, words in heading]
    width, top = max(widths) + 2 * _MARGIN, float(_MARGIN)
    shapes: list[Shape] = []
    for panel, layout, heading in zip(panels, layouts, headings, strict=True):
        shapes += _lines_of_text(heading, width / 2, top)
        top += len(heading) * FONT_SIZES["title"] * _LEADING + _MARGIN * 0.7
        left = (width - layout.size[0]) / 2
        lines = [
            [(x + left, y + top) for x, y in layout.lines[join.one, join.other]]
            for join in panel.joins
        ]
        shapes += map(Line, lines)
        for join, line in zip(panel.joins, lines, strict=True):
            shapes += _marks(join, line)
        for place, box in enumerate(panel.boxes):
            shapes += _placed(box, layout.centres[place][0] + left, layout.centres[place][1] + top)
        top += layout.size[1] + _MARGIN
    return Drawing(one_line(title), math.ceil(width), math.ceil(top), tuple(shapes))


def _rooms(atlas: Atlas, title: str) -> _Panel:
    several_areas = len({place.area for place in atlas.places}) > 1
    boxes = [_room(place, with_area=several_areas) for place in atlas.places]
    places = {place.name: number for number, place in enumerate(atlas.places)}
    joins = [_Join(places[way.one], places[way.other], way_label(way)) for way in atlas.ways]
    return _Panel(title, boxes or [_TextBox("label", (("detail", NO_ROOM),))], joins)


def _room(place: Place, *, with_area: bool) -> _TextBox:
    lines = [
        *_wrapped("name", place.name),
        *_wrapped("detail", place.area if with_area else ""),
        *_wrapped("detail", "" if place.seen else "unseen"),
        *_wrapped_names("player", place.players),
        *_wrapped_names("npc", place.npcs),
        *(
            line
            for label, names in features(place)
            for line in _wrapped("detail", f"{label}: {names}")
        ),
    ]
    if place.players:
        return _TextBox("occupied", tuple(lines))
    return _TextBox("room" if place.seen else "unseen", tuple(lines))


def _relations(atlas: Atlas) -> _Panel:
    """A motive is a small box of its own between the two, so that the layout keeps motives apart."""
    motives: dict[tuple[str, str], list[str]] = {}
    for relation in atlas.relations:
        motives.setdefault((relation.npc, relation.towards), []).append(relation.motive.title())
    kinds: dict[str, TextKind] = {
        name: "player" for place in atlas.places for name in place.players
    }
    kinds |= {name: "npc" for place in atlas.places for name in place.npcs}
    names = dict.fromkeys(name for pair in motives for name in pair)
    numbers = {name: number for number, name in enumerate(names)}
    boxes = [_TextBox("room", _wrapped(kinds.get(name, "detail"), name)) for name in names]
    joins = []
    for (npc, towards), felt in motives.items():
        joins += [_Join(numbers[npc], len(boxes)), _Join(len(boxes), numbers[towards], arrow=True)]
        boxes.append(_TextBox("label", _wrapped("detail", ", ".join(felt))))
    return _Panel("What the NPCs care about", boxes, joins)


def _laid_out(panel: _Panel) -> Layout:
    room_for_labels = max([48, *(_width(join.label, "detail") + 40 for join in panel.joins)])
    links = [(join.one, join.other) for join in panel.joins]
    return lay_out([box.size for box in panel.boxes], links, room_for_labels)


def _marks(join: _Join, line: Sequence[Point]) -> Iterator[Shape]:
    """A line's label or arrowhead. It stands on the longest stretch, since several lines may share their ends."""
    (x1, y1), (x2, y2) = max(pairwise(line), key=lambda stretch: math.dist(*stretch))
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    if join.label:
        yield from _placed(_TextBox("label", (("detail", join.label),)), x, y)
    if join.arrow:
        back = math.atan2(y1 - y2, x1 - x2)
        one, other = (
            (x + 9 * math.cos(back + turn), y + 9 * math.sin(back + turn)) for turn in (-0.45, 0.45)
        )
        yield Line([one, (x, y), other])


def _placed(box: _TextBox, x: float, y: float) -> Iterator[Shape]:
    width, height = box.size
    yield Box(box.kind, x - width / 2, y - height / 2, width, height)
    yield from _lines_of_text(box.lines, x, y - height / 2 + box.padding)


def _lines_of_text(lines: Sequence[tuple[TextKind, str]], x: float, top: float) -> Iterator[Text]:
    for kind, words in lines:
        yield Text(kind, words, x, top + FONT_SIZES[kind] * 1.05)
        top += FONT_SIZES[kind] * _LEADING


def _wrapped(
    kind: TextKind, words: str, letters: int = _LETTERS_A_LINE
) -> tuple[tuple[TextKind, str], ...]:
    return tuple((kind, line) for line in _lines(one_line(words), letters))


def _wrapped_names(kind: TextKind, names: tuple[str, ...]) -> tuple[tuple[TextKind, str], ...]:
    """A line breaks between names, unless one is too long for a line of its own."""
    no_break = "\N{NO-BREAK SPACE}"
    unbroken = (
        name.replace(" ", no_break) if len(name) < _LETTERS_A_LINE else name
        for name in map(one_line, names)
    )
    lines = _lines(", ".join(unbroken), _LETTERS_A_LINE)
    return tuple((kind, line.replace(no_break, " ")) for line in lines)


def _lines(words: str, letters: int) -> list[str]:
    return textwrap.wrap(words, letters, max_lines=_MOST_LINES, placeholder=" …")


def _width(words: str, kind: TextKind) -> float:
    """A generous guess, since the font is the reader's."""
    return sum(map(_ems, words)) * FONT_SIZES[kind] * (1.12 if kind in BOLD else 1)


def _ems(letter: str) -> float:
    if letter in "mwMW@%…" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " iljtf.,:;'!()":
        return 0.35
    return 0.75 if letter.isupper() else 0.63
