"""The line of mechanics in `story` and `brief`: what the dice did to whom, in as few words as will do.

Grimbold [2] −16 HP · Ilse [6] unhurt · Dave [4] −5 HP, fails to resist [1], Deafened (2 rounds)
"""

from collections.abc import Iterable, Sequence

from rtd_bot.markup.spans import Span, Style
from rtd_bot.model.consequences import Consequence, Missed
from rtd_bot.model.events import Event, Happened, Rolled, Ruling
from rtd_bot.model.notes import Note
from rtd_bot.report.blocks import Words, italic, prose
from rtd_bot.report.entries import caption
from rtd_bot.report.wording import in_short, stands_out, word

Piece = Words | Rolled
"""A roll stays whole until its line is set, so that the small print can list the rolls in the order shown."""

_ALARM = "#d0453a"


def mechanics(events: Sequence[Event]) -> list[Piece]:
    """One line, with all that befell each character side by side."""
    by_subject: dict[str | int, list[Piece]] = {}
    after_a_dodge: set[str] = set()
    for place, event in enumerate(events):
        subject, pieces = _clause(event, events[place + 1 :])
        if not pieces:
            continue
        if not subject:
            by_subject[place] = pieces
        elif subject not in by_subject:
            by_subject[subject] = [f"{subject} ", *pieces]
        else:
            by_subject[subject] += [" " if subject in after_a_dodge else ", ", *pieces]
        after_a_dodge.discard(subject)
        if isinstance(event, Rolled) and event.kind == "dodge":
            after_a_dodge.add(subject)
    return separated(by_subject.values(), " · ")


def headlines(events: Iterable[Event]) -> list[Piece]:
    """A fall, a death or a level, which stand out on a line of their own."""
    news = (event.text for event in events if isinstance(event, Happened))
    text = " ".join(word(each) for each in news if stands_out(each))
    return [Span(text, Style.BOLD.value, _ALARM)] if text else []


def opposed(roll: Rolled, opposition: Rolled | None) -> list[Piece]:
    """`[4]`, `[4] vs [1]` or `[2, 5 → 5] vs Ogre [3]`."""
    if opposition is None:
        return [roll]
    whom = opposition.caption.facts.get("name") if opposition.caption else None
    return [roll, f" vs {whom} " if whom else " vs ", opposition]


def against(later: Sequence[Event]) -> Rolled | None:
    """The other side of a contest, given the events after its first roll."""
    first = later[0] if later else None
    return first if isinstance(first, Rolled) and first.kind == "against" else None


def separated(groups: Iterable[Sequence[Piece]], separator: str) -> list[Piece]:
    pieces: list[Piece] = []
    for group in filter(None, groups):
        pieces += [separator, *group] if pieces else group
    return pieces


def _clause(event: Event, later: Sequence[Event]) -> tuple[str, list[Piece]]:
    """Whom an event is about, if its words are to follow a name, and those words."""
    if isinstance(event, Rolled):
        return _roll_clause(event, later)
    if isinstance(event, Ruling):
        return "", [italic("Ruling:"), " ", prose(word(event.text).removesuffix("."))]
    if not isinstance(event, Happened) or stands_out(event.text):
        return "", []
    if isinstance(event.text, Missed):
        # It ends in another's name, to which a loss of the attacker's own would seem to belong.
        return "", [prose(in_short(event.text))]
    who, rest = subject_and_rest(event.text, in_short(event.text))
    return who, [prose(rest)] if rest else []


def subject_and_rest(news: Note | Consequence, words: str) -> tuple[str, str]:
    """The name of whom the news is about, if its words begin with that, and the words after it."""
    who = news.facts.get("who") if isinstance(news, Note) else news.who
    if isinstance(who, str) and words.startswith(f"{who} "):
        return who, words.removeprefix(f"{who} ")
    return "", words


def _roll_clause(roll: Rolled, later: Sequence[Event]) -> tuple[str, list[Piece]]:
    if roll.kind == "against":
        return "", []  # It stands beside the roll before it.
    if roll.kind == "dodge":
        return roll.actor, [roll]
    if roll.kind == "injury":
        verb = "is" if roll.outcome in ("unhurt", "dying") else "takes a"
        return roll.actor, [f"{verb} {word(roll.title).lower()} ", roll]
    if roll.caption and roll.caption.code == "resist_caption":
        return roll.actor, [_resistance(roll.outcome, roll.caption.facts["threat"]), " ", roll]
    # The caption names whose dice they are, by which `verify` knows them.
    lead = caption(roll, "") or roll.actor
    title = in_short(roll.title) if isinstance(roll.title, Note) else word(roll.title)
    return "", [f"{lead} ", *opposed(roll, against(later)), title and f" {title}"]


def _resistance(outcome: str, threat: object) -> str:
    if outcome == "unaffected":
        return f"resists {threat}"
    verb = "partly resists" if outcome == "partly" else "fails to resist"
    # Any other threat is named by the effect that follows.
    return f"{verb} death" if threat == "death" else verb
