"""What the brackets in a round's narration book, for the draft and the desk to show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import structs

from rtd_bot.model.dice import Dice
from rtd_bot.model.name_matching import How, head_word, match, words_of
from rtd_bot.model.notes import Note, note
from rtd_bot.model.orders import Order
from rtd_bot.model.round_record import Round
from rtd_bot.model.state import Character, Room, State
from rtd_bot.model.statements import Action, Command
from rtd_bot.parsing.changes import narrated_words
from rtd_bot.parsing.implied_changes import implied_by_effort, implied_by_narration
from rtd_bot.play.gm_orders import with_brackets
from rtd_bot.report.passages import narration_of, passage_keys
from rtd_bot.rules import play_round
from rtd_bot.rules.bookkeeping.records import Booking, PassagePlace
from rtd_bot.rules.economy.ways import DoorsInUse


class PassageBooks(NamedTuple):
    """Each note is a whole sentence that names its bracket."""

    booked: tuple[Note, ...] = ()
    wrong: tuple[Note, ...] = ()
    """The brackets that were meant as changes and book nothing."""
    offers: tuple[str, ...] = ()
    """Brackets that the GM may want to add, such as `(+Flare Gun)`."""


def books_of(record: Round, typed: Mapping[str, str] | None = None) -> dict[str, PassageBooks]:
    """By the key of each passage that there is something to say of. Nothing is changed.

    `typed` holds passages that are not saved yet, in place of the round's own.
    """
    if not record.end.settings.bookkeeping:
        return {}
    typed = typed or {}
    orders = (*record.orders, *(_narration(key, text) for key, text in typed.items()))
    kept = (*record.spare, *record.dice)
    dice = Dice(record.seed, record.secret_key, kept, first_edition=record.first_edition)
    played = play_round(record.start, orders, dice)

    opening, closing = passage_keys(record)
    places = {opening: PassagePlace("opening"), closing: PassagePlace("closing")}
    texts = {**narration_of(record), **typed}
    books = {}
    for key in dict.fromkeys((*texts, *played.efforts)):
        place = places.get(key, PassagePlace("entry", key))
        bookings = [each for each in played.bookings if place in each.places]
        offers = _implied(place, texts.get(key, ""), played.efforts.get(key, ()))
        offers = [each for each in offers if not _invents_a_room(record.end, each)]
        offers = [_with_real_item(record.end, place.entry, offer) for offer in offers]
        books[key] = PassageBooks(
            tuple(_booked(each) for each in bookings if each.commands),
            tuple(each.warning for each in bookings if each.warning and not each.commands),
            tuple(offer for offer in offers if not _is_taken_up(offer, bookings)),
        )
    return {key: each for key, each in books.items() if any(each)}


def _narration(key: str, text: str) -> Order:
    command = with_brackets(structs.replace(Command.of("narrate", [key]), rest=text))
    return structs.replace(Order.from_console(command), origin="correction")


def _booked(booking: Booking) -> Note:
    changes = [
        note("booked_change", verb=each.verb, who=each.subjects[0], details=each.rest)
        for each in booking.commands
    ]
    return note("bracket_booked", bracket=booking.bracket, changes=changes, doubt=booking.warning)


def _implied(place: PassagePlace, text: str, efforts: Sequence[Action]) -> list[str]:
    if not place.entry:
        return []
    told = implied_by_narration(narrated_words(text), place.entry)
    return list(dict.fromkeys(filter(None, (*map(implied_by_effort, efforts), *told))))


def _invents_a_room(state: State, offer: str) -> bool:
    """In a world that the GM has built with doors, "the boss room" is no new place."""
    if not offer.startswith("(-> ") or not DoorsInUse.of(state).used:
        return False
    return not match(offer.removeprefix("(-> ").removesuffix(")"), state.rooms).sure


def _with_real_item(state: State, name: str, offer: str) -> str:
    """`(+Key)` is the Iron Key, if that is the one key on the room's floor or with another who is there."""
    who = state.characters.get(name)
    if who is None or who.room not in state.rooms or not offer.startswith("(+"):
        return offer
    others = [
        each for each in state.characters.values() if each.room == who.room and each is not who
    ]
    holders: list[Character | Room] = [state.rooms[who.room], *others]
    at_hand = {item: holder for holder in reversed(holders) for item in holder.items}
    found = match(offer[2:-1], at_hand)
    if found.how > How.WORD or len(found.names) != 1:
        return offer
    item = found.names[0]
    if head_word(words_of(item)) != head_word(words_of(offer)):
        return offer  # Moss is no Moss Cloak.
    holder = at_hand[item]
    return f"(+{item})" if isinstance(holder, Room) else f"(+{item}, {holder.name}: -{item})"


def _is_taken_up(offer: str, bookings: Sequence[Booking]) -> bool:
    """Whether the passage books that already. The GM may have given the room or the item a better name."""
    commands = [command for booking in bookings for command in booking.commands]
    if offer.startswith("(->"):
        return any(command.verb == "move" for command in commands)
    words = set(words_of(offer))
    if offer[2].isdigit():
        return any(words <= set(words_of(command.rest)) for command in commands)
    return any(not words.isdisjoint(words_of(command.rest)) for command in commands)
