"""Styled text for the templates, which escape all of it."""

from collections.abc import Iterable

from rtd_bot.markup.spans import Span, Spans, Style, cut

_CLASSES = {
    Style.BOLD: "b",
    Style.ITALIC: "i",
    Style.UNDERLINE: "u",
    Style.STRIKE: "s",
    Style.QUOTE: "quoted",
    Style.SPOILER: "spoiler",
    Style.SMALL: "small",
    Style.EMOTE: "i",
    Style.HEADING: "b",
    Style.CODE: "code",
}

Runs = list[tuple[bool, Spans]]
"""A post in stretches, each with whether the bot took it for an order."""


def look(span: Span) -> str:
    """Its classes in the style sheet."""
    return " ".join(name for style, name in _CLASSES.items() if span.style & style)


def kind(event: object) -> str:
    return type(event).__name__


def marked(spans: Spans, taken: Iterable[tuple[int, int]]) -> Runs:
    runs, done = [], 0
    for start, end in sorted(taken):
        if end > done:
            start = max(start, done)
            runs += [(False, cut(spans, done, start)), (True, cut(spans, start, end))]
            done = end
    return [(is_taken, part) for is_taken, part in (*runs, (False, cut(spans, done))) if part]
