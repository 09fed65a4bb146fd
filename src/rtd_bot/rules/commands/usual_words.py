"""Other ways to write a command's details, such as `starts at 20` or `3 turns`, put into the manual's words."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rtd_bot.model.statements import Command, Detail
from rtd_bot.rules.commands.adjustments import SHEET_SYNONYMS
from rtd_bot.rules.commands.arguments import split_word
from rtd_bot.rules.economy import counters
from rtd_bot.rules.round.context import RoundContext

_EFFECT = {
    r"(?:lasts |lasting )?(?:for )?(?:round|turn)s?": "rounds",
    r"(?:to|on) (all rolls|\w+ rolls?|guard|dodge|resist|spirit|defen[sc]e)": r"\1",
    r"damage (?:a|per|each) (?:round|turn)": "damage",
}
_ABILITY = {
    **_EFFECT,
    r"cooldown (?:of )?(?:round|turn)s?|(?:round|turn)s? cooldown": "cooldown",
    r"charge|uses": "charges",
    r"costs": "cost",
    r"hits (?:everyone|everybody|all enemies|all foes)|area|area of effect|aoe": "hits all",
}
_ITEM = {
    **_ABILITY,
    r"(?:heals|restores) (?:hp|health)": "heals",
    r"restores pp": "restores",
    r"(?:single|one)[- ]use": "consumable",
}
_XP = {r"(?:worth|gives|at|needs) xp|exp|experience": "xp"}
_SHEET = {
    **_ABILITY,
    **_XP,
    **SHEET_SYNONYMS,
    r"merchant|shopkeeper|vendor": "trader",
    r"enemy": "hostile",
    r"hp hidden|hidden health": "hidden hp",
}
_COUNTER = {
    r"start(?:s|ing)?(?: at| with)?|": "start",
    r"maximum|up to": "max",
    r"currency": "money",
    r"(?:reset|refill|recharge|restore)[sd]? (?:on|after) (?:a )?rest": "resets on rest",
}
_WORDS_BY_VERB = {
    **dict.fromkeys(("effect", "hazard", "trait"), _EFFECT),
    **dict.fromkeys(("npc", "set", "add"), _SHEET),
    "skill": _ABILITY,
    "item": _ITEM,
    "counter": _COUNTER,
    "level": _XP,
}
"""Each pattern is for the whole of a detail, less its numbers."""

_OPENINGS_BY_VERB = {
    **dict.fromkeys(("npc", "set"), (re.compile(r"(?i)^(?:companion|pet) of "), "follows ")),
    "item": (re.compile(r"(?i)^(?:worth|value) (?=[0-9])"), "price "),
}
"""For the details that go on in the GM's own words."""

_RUNS_ON = re.compile(r"(?i) \(?((?:for )?[0-9]+ (?:round|turn)s?|[-+−][0-9]+ [^0-9()]+)\)?$")


def in_usual_words(game: RoundContext, command: Command) -> Command:
    if game.first_edition or command.verb not in _WORDS_BY_VERB:
        return command
    details: list[Detail] = []
    for place, detail in enumerate(command.details):
        if place == 0 and command.verb in ("effect", "trait"):
            name, *parts = _parted_from_name(detail)
            details.append(name)
        elif split_word(detail.text)[0] in ("inflicts", "grants"):
            parts = list(_parted_from_name(detail))
        else:
            parts = [detail]
        details += (_reworded(game, command.verb, part) for part in parts)
    return replace(command, details=tuple(details))


def _parted_from_name(detail: Detail) -> Iterator[Detail]:
    """`Stunned for 2 turns` is a name and a detail, though no comma parts them."""
    found = _RUNS_ON.search(detail.text) if detail.numbers else None
    if found is None:
        yield detail
        return
    name, more = detail.text[: found.start()], found[1]
    yield from _parted_from_name(_detail(name, detail.numbers[:-1]))
    yield _detail(more, detail.numbers[-1:])


def _detail(text: str, numbers: tuple[int, ...]) -> Detail:
    words = re.sub(r"[-+−]?[0-9]+", " ", text.lower())
    return Detail(text, " ".join(words.split()), numbers)


def _reworded(game: RoundContext, verb: str, detail: Detail) -> Detail:
    if verb in _OPENINGS_BY_VERB:
        opening, usual = _OPENINGS_BY_VERB[verb]
        detail = replace(detail, text=opening.sub(usual, detail.text))
    for pattern, usual in _WORDS_BY_VERB[verb].items():
        found = re.fullmatch(pattern, detail.words)
        # A game may have a counter called Health.
        if found and not counters.find(game, detail.words):
            return replace(detail, words=found.expand(usual))
    return detail
