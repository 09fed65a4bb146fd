"""Filling facts into a sentence. A template is a `str.format` string, with a few more formats:

{names:and}      Ann, Bo and Cy          {words:quoted}     “the words”, shortened if long
{names:or}       Ann, Bo or Cy           {words:title}      The Words
{names:list}     Ann, Bo, Cy             {n:# round}        1 round, 2 rounds
{items:tally}    Rope and Bread ×3       {n:# die/dice}     1 die, 2 dice
{rules:rule set} Roll to Dodge
{hint:more}      a space and the words, or nothing if there are none
"""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from rtd_bot.english import counted, listed, quoted, tallied
from rtd_bot.model.statements import Command


def number_title(name: str) -> str:
    """A sheet's number or a counter, as a post spells it: `max HP`, `Attack`."""
    spellings = {"hp": "HP", "pp": "PP", "max": "max"}
    return " ".join(spellings.get(word, word[0].upper() + word[1:]) for word in name.split())


def with_sign(change: int) -> str:
    """With a true minus, as the line of mechanics has it."""
    return f"{change:+}".replace("-", "−")


def gm_tag(verb: str, name: str, *details: str) -> str:
    """A command about one name, to stand in a sentence."""
    return f"`{Command.of(verb, [name], details).render()}`"


def rule_set_title(rules: str) -> str:
    return rules.title().replace(" To ", " to ")


_FORMATS: dict[str, Callable[[Any], str]] = {
    "and": listed,
    "or": lambda words: listed(words, "or"),
    "list": ", ".join,
    "tally": lambda names: listed(tallied(names)),
    "quoted": quoted,
    "title": str.title,
    "rule set": rule_set_title,
    "more": lambda words: f" {words}" if words else "",
}


class _English(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _FORMATS:
            return _FORMATS[format_spec](value)
        if format_spec.startswith("# "):
            return counted(value, *format_spec.removeprefix("# ").split("/"))
        return format(value, format_spec)


def fill(template: str, facts: Mapping[str, object]) -> str:
    return _English().vformat(template, (), facts)
