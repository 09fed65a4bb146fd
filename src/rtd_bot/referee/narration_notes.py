"""What the GM should know of their narration before the post goes out: its markup, and what its brackets book."""

from rtd_bot.markup.spans import Markup
from rtd_bot.markup.unshown import unshown
from rtd_bot.model.events import Notice
from rtd_bot.model.notes import Note, note
from rtd_bot.model.round_record import Round
from rtd_bot.play.bookkeeping import PassageBooks, books_of
from rtd_bot.play.rounds import Rounds
from rtd_bot.report.passages import narration_of


def remarks_by_passage(
    record: Round, markup: Markup, dialect: str, *, offers: bool = True
) -> dict[str, list[Note]]:
    """By the keys of `passages`. Without `offers`, only on what the GM has written."""
    remarks: dict[str, list[Note]] = {}
    for key, books in (books_of(record) if offers else _written_books(record)).items():
        remarks[key] = [*books.wrong, *books.booked]
        if offers and books.offers:
            remarks[key].append(note("brackets_offered", brackets=books.offers))
    for key, words in narration_of(record).items():
        remarks.setdefault(key, []).extend(unshown_markup(words, markup, dialect))
    return remarks


def unshown_markup(words: str, markup: Markup, dialect: str) -> list[Note]:
    return [
        note("markup_not_shown", why=str(why), what=what, bbcode=markup == "bbcode")
        for why, what in unshown(words, markup, dialect)
    ]


def narration_notes(
    record: Round, markup: Markup, dialect: str, *, offers: bool = True
) -> list[Note]:
    """The same remarks, each saying which passage it is about."""
    return [
        note("about_narration", round=record.number, passage=key, remark=remark)
        for key, remarks in remarks_by_passage(record, markup, dialect, offers=offers).items()
        for remark in remarks
    ]


def notes_on_results(rounds: Rounds, markup: Markup, dialect: str) -> list[Note]:
    """On each result or correction that is about to be given out."""
    notes = []
    for message in rounds.messages:
        if message.kind in ("result", "correction") and message.revision:
            record = rounds.history.get(message.revision).record
            notes += narration_notes(record, markup, dialect, offers=False)
    return notes


def not_told_twice(rounds: Rounds) -> list[Note]:
    """The notes of an update, less the wrong brackets that its message for the GM lists anyway."""
    if not rounds.has_said("secrets") or rounds.game.venue.chat or not rounds.game.last:
        return rounds.notes
    record = rounds.last().record
    told = [event.text for event in record.events if isinstance(event, Notice)]
    return [
        each
        for each in rounds.notes
        if each.code != "about_narration" or each.facts["remark"] not in told
    ]


def _written_books(record: Round) -> dict[str, PassageBooks]:
    """Finding the books plays the round again, which most rounds can be spared."""
    has_bracket = any("(" in words or "[" in words for words in narration_of(record).values())
    return books_of(record) if has_bracket else {}
