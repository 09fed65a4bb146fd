"""Which items and skills the game has heard of."""

from collections.abc import Iterator

from rtd_bot.model.name_matching import How, fold, head_word, match, singulars, words_of
from rtd_bot.model.state import Character, Room
from rtd_bot.rules.round.context import RoundContext


def known_items(game: RoundContext, phrase: str) -> tuple[str, ...]:
    """The items and skills of the game that a phrase names. "moss" does not name a Moss Cloak."""
    words = words_of(phrase)
    if not words:
        return ()
    by_head = game.remember("items by head word", lambda: _by_head_word(game))

    def find() -> tuple[str, ...]:
        found = match(
            phrase, [name for form in singulars(head_word(words)) for name in by_head.get(form, ())]
        )
        return found.names if found.how <= How.WORD else ()

    return game.remember(("known items", phrase), find)


def all_item_names(game: RoundContext) -> list[str]:
    """Secret ones too, so this is for the GM's words."""
    state = game.state
    holders: list[Character | Room] = [*state.characters.values(), *state.rooms.values()]
    defined = (item.name for item in state.items.values())
    held = (item for holder in holders for item in holder.items)
    return list(dict.fromkeys((*defined, *held)))


def item_called(game: RoundContext, words: str) -> str | None:
    """The item whose whole name the GM's words are, in the singular or the plural."""
    by_key = {fold(name): name for name in all_item_names(game)}
    return next((by_key[form] for form in singulars(fold(words)) if form in by_key), None)


def _by_head_word(game: RoundContext) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for name in dict.fromkeys(_names_in_the_books(game)):
        if words := words_of(name):
            for form in singulars(head_word(words)):
                index.setdefault(form, []).append(name)
    return index


def known_definitions(game: RoundContext) -> list[str]:
    """The names of the defined items, but for those that were defined in private and that no player has seen."""

    def find() -> list[str]:
        in_sight = set(map(fold, _items_in_sight(game)))
        return [
            item.name
            for key, item in game.state.items.items()
            if not item.secret or key in in_sight
        ]

    return game.remember("known definitions", find)


def _items_in_sight(game: RoundContext) -> Iterator[str]:
    for who in game.characters:
        if not who.secret:
            yield from (item for item in who.items if not who.hides(item))
    for room in game.state.rooms.values():
        if not room.secret:
            yield from (item for item in room.items if room.seen or not game.item(item).secret)


def _names_in_the_books(game: RoundContext) -> Iterator[str]:
    """What lies only in a secret room, or with a secret NPC, is left out: a refusal would give it away."""
    state = game.state
    holders: list[Character | Room] = [*state.characters.values(), *state.rooms.values()]
    hoarded = {item for holder in holders if holder.secret for item in holder.items}
    yield from _items_in_sight(game)
    yield from (name for name in known_definitions(game) if name not in hoarded)
    yield from (skill.name for skill in state.skills.values() if not skill.secret)
    yield from (skill for who in game.players() for skill in who.skills)
