"""The functions that the templates call."""

from collections.abc import Iterable
from itertools import groupby

from jinja2 import Environment

from rtd_bot.english import counted, listed, tallied
from rtd_bot.markup.control_chars import harmless
from rtd_bot.markup.document import Block
from rtd_bot.markup.sizes import percent
from rtd_bot.markup.spans import Span, Style
from rtd_bot.model.events import without_tag
from rtd_bot.referee.private.controls import tag_of
from rtd_bot.referee.views.rulings import sheet_for
from rtd_bot.report.blocks import prose
from rtd_bot.report.wording import word
from rtd_bot.report.wording.referee import rules_title

_CSS_CLASSES = {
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
_LARGE = 120
"""Percent of the usual size."""


def add_filters(templates: Environment) -> None:
    templates.finalize = _harmless_text
    templates.globals.update(tag=tag_of, counted=counted, sheet_for=sheet_for)
    templates.filters.update(
        word=word,
        prose=prose,
        without_tag=without_tag,
        listed=listed,
        tallied=tallied,
        rules_title=rules_title,
        css_classes=_css_classes,
        by_fold=_by_fold,
        type_name=_type_name,
    )


def _harmless_text(value: object) -> object:
    """No direction mark in a player's text may turn the page's own words around. The page's own HTML is no `str`."""
    return harmless(value) if type(value) is str else value


def _css_classes(span: Span) -> str:
    names = [name for style, name in _CSS_CLASSES.items() if span.style & style]
    if span.picture and span.text:
        names.append("picture")
    elif (percent(span.size) or 0) >= _LARGE:
        names.append("large")
    if span.link.startswith("http"):
        names.append("link")
    return " ".join(names)


def _by_fold(blocks: Iterable[Block]) -> list[tuple[str | None, list[Block]]]:
    """Each run of blocks, with the title of the fold or spoiler that it is in, or None."""
    runs = groupby(blocks, lambda block: block.fold or block.spoiler)
    return [(title, list(run)) for title, run in runs]


def _type_name(value: object) -> str:
    return type(value).__name__
