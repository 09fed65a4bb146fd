"""How dice and seeds stand in a post. Each form is written and read back here, side by side.

    • [4+1=5] Perfect Success (Lucky +1)
    • Cave Goblin dodges: [2] Failure · set by the GM
    [4+1=5] (+1 Lucky) vs [2] (set by the GM)
    Dice: Caesar, Cave Goblin/dodge/1/Caesar, (among Caesar + Todd), Cave Goblin/target/1 → Todd
    Round 3 seed: 5c1f… · next hash: 9e0a…

In `log` a roll is an item of a list. In `story` and `brief` it stands anywhere in any other line.
Writers put a JOINER into any of these forms that a user wrote, so only the bot's own are read back.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from rtd_bot.markup.document import Block
from rtd_bot.markup.spans import JOINER, Span, Spans, Style, text_of
from rtd_bot.model.dice import Die, Draw
from rtd_bot.model.events import Modifier, Rolled
from rtd_bot.model.round_record import Round
from rtd_bot.report.blocks import small, spans_of, verbatim
from rtd_bot.report.wording import word

SET, REROLLED, SECRET = "set by the GM", "rerolled by the GM", "rolled in secret"
_MARKS = {"roll": SET, "override": SET, "reroll": REROLLED, "secret": SECRET}
_RED, _AMBER, _GREEN = "#d0453a", "#c07a12", "#2e9150"
_COLOURS = {
    **dict.fromkeys(("epic failure", "failure", "loss", "tie"), _RED),
    **dict.fromkeys(("partial success", "overshoot"), _AMBER),
    **dict.fromkeys(("success", "perfect success", "win"), _GREEN),
}
_USUAL_SIDES = 6
_USUAL_LABEL = "/action/1"
_LABELS_A_LINE = 30
_NAMES_AN_ITEM = 10

_MARK = f"{SET}|{REROLLED}|{SECRET}"
_N = r"-?\d{1,12}"
_DICE = (
    rf"\[(?P<dice>\d{{1,9}}(?:, \d{{1,9}})*+)(?: → (?P<base>{_N}))?(?P<terms>(?:[+-]\d{{1,12}})*+)"
    rf"(?:=(?P<sum>{_N}))?(?:, counts as {_N})?\]"
)
_ROLL = re.compile(rf"(?:.*?: )?{_DICE}")
_A_MARK = rf"(?:di(?:e|ce) \d{{1,3}}(?:, \d{{1,3}})* )?(?:{_MARK})"
_INLINE_ROLL = re.compile(rf"{_DICE}{JOINER}*+(?: \((?P<marks>{_A_MARK}(?:; {_A_MARK})*+)[;)])?")
_ROLL_MARK = re.compile(rf"(?:di(?:e|ce) (\d{{1,3}}(?:, \d{{1,3}})*) )?({_MARK})")
_LABEL = re.compile(
    rf"(?P<labels>[^()=]+?)(?: \((?P<count>\d{{0,4}})d(?P<sides>[1-9]\d{{0,8}})\))?"
    rf"(?: \(seed(?P<seeds>(?: \d{{1,4}})+)\))?"
    rf"(?: = (?P<value>\d{{1,9}})(?: (?P<mark>{_MARK}))?)?"
)
_AMONG = re.compile(r"\(among (?P<names>[^()]+)\)")
_PICK = re.compile(
    rf"(?P<stem>[^()→]+) → (?P<winner>[^()→]+)(?: \((?P<rerolled>{REROLLED})(?: with seed (?P<seed>\d{{1,4}}))?\))?"
)
_SEED = r"[\w%./'-]++"
_SEED_LINE = re.compile(
    rf"Round (?P<number>\d{{1,9}}) (?:seed: (?P<seed>{_SEED})|undone)"
    rf"(?: · reroll seeds?:(?P<rerolls>(?: {_SEED})++))?(?: · spent seeds?:(?P<spent>(?: {_SEED})++))?"
    rf" · next hash: (?P<next_hash>{_SEED})"
)


class Shown(NamedTuple):
    """A roll as a reader sees it."""

    values: tuple[int, ...]
    marks: tuple[str, ...]
    """For each die: SET, REROLLED, SECRET or nothing."""
    adds_up: bool = True


class Labelled(NamedTuple):
    """What the small print says of one roll."""

    labels: tuple[str, ...]
    size: int
    """How many dice."""
    sides: int
    reroll_seeds: tuple[int, ...]
    """Which reroll seed each die came from, counting from 1, where there are several."""
    choice: Shown | None
    """A die that only chose something has no line of its own, so its value stands here."""

    def label(self, index: int) -> str:
        return self.labels[index] if index < len(self.labels) else f"{self.labels[0]}/{index + 1}"


class Among(NamedTuple):
    """Candidates of the picks that follow. A long list is written as several, one after another."""

    names: tuple[str, ...]


class Picked(NamedTuple):
    """Whom the dice picked. Where the stem comes again, it picked the next highest."""

    stem: str
    winner: str
    reroll_seed: int
    """Which reroll seed it came from, counting from 1. 0 if it was not rerolled."""


SmallPrintItem = Labelled | Among | Picked


class SeedLine(NamedTuple):
    """The last line of a result, a correction or, without a seed, an undo."""

    number: int
    seed: str
    rerolls: tuple[str, ...]
    spent: tuple[str, ...]
    next_hash: str

    @property
    def revealed(self) -> tuple[str, ...]:
        return (*self.spent, self.seed, *self.rerolls) if self.seed else ()


def arithmetic(roll: Rolled) -> str:
    """`[4+1=5]`, `[1, 4, 2 → 4+2=6]` or `[5+3=8, counts as 6]`. Only dice stand in brackets."""
    values = [die.value for die in roll.dice]
    terms = [modifier.value for modifier in roll.modifiers if modifier.value]
    total = roll.base + sum(terms)
    text = str(roll.base)
    if terms:
        text += "".join(f"{term:+}" for term in terms) + f"={total}"
    if values and values != [roll.base]:
        text = f"{', '.join(map(str, values))} → {text}"
    if total != roll.total:
        text += f", counts as {roll.total}"
    return f"[{text}]" if values else text


def outcome(roll: Rolled, style: Style = Style.PLAIN) -> Spans:
    """A roll with its arithmetic, its modifiers by name, and a mark on every die that did not simply fall."""
    title = word(roll.title)
    if title:
        title = f" {title}" if roll.dice else f", {title}"
    return spans_of(
        verbatim(arithmetic(roll), style) if roll.dice else Span(arithmetic(roll), style.value),
        Span(title, style.value),
        *_modifiers_and_marks(roll),
    )


def inline(roll: Rolled) -> Spans:
    """A roll within a line: its arithmetic, and in round brackets its marks and its modifiers."""
    if roll.dice:
        colour = _COLOURS.get(roll.outcome, "") if roll.kind == "action" else ""
        dice = Span(arithmetic(roll), (Style.VERBATIM | Style.BOLD).value, colour)
    else:
        dice = Span(arithmetic(roll), Style.BOLD.value)
    # The number comes first, so that no modifier's name can pass for a mark.
    modifiers = ", ".join(f"{each.value:+} {word(each.name)}" for each in _named_modifiers(roll))
    remarks = "; ".join(filter(None, [*_marks(roll.dice), modifiers]))
    return spans_of(dice, remarks and f" ({remarks})")


def verdict(roll: Rolled) -> str:
    """The outcome without its arithmetic, for a page that shows the dice in a way of its own."""
    return text_of(spans_of(word(roll.title), *_modifiers_and_marks(roll))).lstrip()


def _named_modifiers(roll: Rolled) -> list[Modifier]:
    """The +1 of `2d6+1` has no name, and the arithmetic shows it already."""
    return [each for each in roll.modifiers if each.value and each.name]


def _modifiers_and_marks(roll: Rolled) -> Spans:
    modifiers = ", ".join(f"{word(each.name)} {each.value:+}" for each in _named_modifiers(roll))
    marks = "".join(f" · {mark}" for mark in _marks(roll.dice))
    return spans_of(f" ({modifiers})" if modifiers else "", verbatim(marks))


def _marks(dice: Sequence[Die]) -> list[str]:
    places: dict[str, list[str]] = {}
    for place, die in enumerate(dice, 1):
        if die.source in _MARKS:
            places.setdefault(_MARKS[die.source], []).append(str(place))
    marks = []
    for mark, which in places.items():
        noun = "die" if len(which) == 1 else "dice"
        marks.append(mark if len(which) == len(dice) else f"{noun} {', '.join(which)} {mark}")
    return marks


def read_roll(line: str) -> Shown | None:
    """The roll in an item of a list, if there is one."""
    found = _ROLL.match(line)
    return _shown(found, line.replace(JOINER, "").split(" · ")[1:]) if found else None


def read_inline_rolls(line: str) -> list[tuple[Shown, bool]]:
    """Each roll within a line, and whether it is the opposition to the one before it."""
    return [
        (_shown(found, (found["marks"] or "").split("; ")), line.endswith(" vs ", 0, found.start()))
        for found in _INLINE_ROLL.finditer(line)
    ]


def _shown(found: re.Match[str], remarks: Sequence[str]) -> Shown:
    """The last of the `remarks` may be marks."""
    values = tuple(map(int, found["dice"].split(", ")))
    marks = [""] * len(values)
    for part in reversed(remarks):
        if not (mark := _ROLL_MARK.fullmatch(part.strip())):
            break
        places = set(map(int, mark[1].split(", "))) if mark[1] else range(1, len(values) + 1)
        marks = [mark[2] if place in places else before for place, before in enumerate(marks, 1)]
    base = int(found["base"] or values[0])
    total = base + sum(map(int, re.findall(_N, found["terms"])))
    adds_up = base in (max(values), sum(values)) and total == int(found["sum"] or base)
    return Shown(values, tuple(marks), adds_up)


def small_print(
    record: Round, shown: Sequence[Rolled], choices: Sequence[Die]
) -> tuple[Block, ...]:
    """The labels of the rolls that a post shows, in its order, and of its choice dice; then the seeds."""
    rerolls = tuple(
        dict.fromkeys(die.seed for die in (*record.dice, *record.spare) if die.source == "reroll")
    )
    items = [_labelled(roll.dice, rerolls) for roll in shown if roll.dice]
    drawn = {label for draw in record.draws for label in draw.labels}
    for die in choices:
        if die.label not in drawn:
            mark = _MARKS.get(die.source, "")
            items.append(f"{_labelled((die,), rerolls)} = {die.value} {mark}".rstrip())
    by_label = {die.label: die for die in choices}
    for draw in record.draws:
        items += _picks(draw, by_label, rerolls)
    seeds = SeedLine(record.number, record.seed, rerolls, record.discarded, record.promise)
    return (*(small(verbatim("Dice: "), line) for line in _lines(items)), seed_line(seeds))


def _lines(items: Sequence[str]) -> Iterator[str]:
    """Lines that are short enough for a long result to be split between them."""
    line: list[str] = []
    names = 0
    for item in items:
        line.append(item)
        names += 1 + item.count(" + ")
        if names >= _LABELS_A_LINE:
            yield ", ".join(line)
            line, names = [], 0
    if line:
        yield ", ".join(line)


def _picks(draw: Draw, wanted: dict[str, Die], rerolls: tuple[str, ...]) -> list[str]:
    """The candidates, once, and then each pick that has one of the `wanted` dice."""
    picks = []
    for stem, winners in draw.winners.items():
        dice = [wanted[label] for name in winners if (label := f"{stem}/{name}") in wanted]
        if dice and not draw.secret:
            picks += [
                f"{_escaped(stem)} → {_escaped(name)}{_reroll_mark(dice[0], rerolls)}"
                for name in winners
            ]
    if not picks:
        return []
    names = [_escaped(name) for name in draw.among]
    starts = range(0, len(names), _NAMES_AN_ITEM)
    return [
        *(f"(among {' + '.join(names[start : start + _NAMES_AN_ITEM])})" for start in starts),
        *picks,
    ]


def _reroll_mark(die: Die, rerolls: tuple[str, ...]) -> str:
    if die.source != "reroll":
        return ""
    number = rerolls.index(die.seed) + 1
    return f" ({REROLLED} with seed {number})" if number > 1 else f" ({REROLLED})"


def _labelled(dice: Sequence[Die], rerolls: tuple[str, ...]) -> str:
    stem = dice[0].label
    regular = all(die.label == f"{stem}/{place}" for place, die in enumerate(dice[1:], 2))
    named = dice[:1] if regular else dice
    text = " + ".join(_escaped(_short_label(die.label)) for die in named)
    if len(dice) > 1 or dice[0].sides != _USUAL_SIDES:
        text += f" ({len(dice) if len(dice) > 1 else ''}d{dice[0].sides})"
    seeds = [rerolls.index(die.seed) + 1 if die.source == "reroll" else 0 for die in dice]
    return text + (f" (seed {' '.join(map(str, seeds))})" if max(seeds) > 1 else "")


def _short_label(label: str) -> str:
    name = label.removesuffix(_USUAL_LABEL)
    return label if "/" in name else name


def _escaped(text: str) -> str:
    """Percent-encodes whatever a forum might respell: curly quotes, symbols, runs of spaces, loose accents."""
    composed = unicodedata.is_normalized("NFC", text)

    def survives(place: int, character: str) -> bool:
        if character in " .-":
            return 0 < place < len(text) - 1 and text[place - 1] != character
        is_letter_or_digit = unicodedata.category(character)[0] in "LMN"
        return character in "/'" or (is_letter_or_digit and (composed or character.isascii()))

    return "".join(
        character
        if survives(place, character)
        else "".join(f"%{byte:02X}" for byte in character.encode())
        for place, character in enumerate(text)
    )


def read_labels(line: str) -> list[SmallPrintItem] | None:
    if not line.startswith("Dice: "):
        return None
    items = []
    for text in line.removeprefix("Dice: ").replace(JOINER, "").split(", "):
        if (item := _read_item(text.strip())) is None:
            return None
        items.append(item)
    return items


def _read_item(text: str) -> SmallPrintItem | None:
    if found := _AMONG.fullmatch(text):
        return Among(tuple(map(unquote, found["names"].split(" + "))))
    if found := _PICK.fullmatch(text):
        reroll_seed = int(found["seed"] or 1) if found["rerolled"] else 0
        return Picked(unquote(found["stem"]), unquote(found["winner"]), reroll_seed)
    if not (found := _LABEL.fullmatch(text)):
        return None
    names = [unquote(name) for name in found["labels"].split(" + ")]
    return Labelled(
        tuple(name if "/" in name else name + _USUAL_LABEL for name in names),
        int(found["count"] or 1),
        int(found["sides"] or _USUAL_SIDES),
        tuple(map(int, (found["seeds"] or "").split())),
        Shown((int(found["value"]),), (found["mark"] or "",)) if found["value"] else None,
    )


def seed_line(line: SeedLine) -> Block:
    def token(seed: str) -> str:
        return _escaped(seed).replace(" ", "%20")

    parts = [
        f"Round {line.number} seed: {token(line.seed)}"
        if line.seed
        else f"Round {line.number} undone"
    ]
    for name, seeds in (("reroll seed", line.rerolls), ("spent seed", line.spent)):
        if seeds:
            parts.append(f"{name}{'s' if len(seeds) > 1 else ''}: {' '.join(map(token, seeds))}")
    return small(verbatim(" · ".join([*parts, f"next hash: {token(line.next_hash)}"])))


def read_seed_line(line: str) -> SeedLine | None:
    found = _SEED_LINE.match(line)
    if not found:
        return None
    rerolls, spent = (
        tuple(map(unquote, (found[name] or "").split())) for name in ("rerolls", "spent")
    )
    return SeedLine(
        int(found["number"]), unquote(found["seed"] or ""), rerolls, spent, found["next_hash"]
    )
