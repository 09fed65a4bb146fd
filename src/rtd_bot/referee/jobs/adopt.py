"""The bot's guess at a hand-run game, as a file of GM commands to correct."""

import re
from collections.abc import Iterator

from rtd_bot.english import tidy
from rtd_bot.errors import BotError
from rtd_bot.model.notes import Note, note
from rtd_bot.model.state import State
from rtd_bot.model.statements import Command, quoted_name
from rtd_bot.play.adoption import AdoptedPlayer, Adoption
from rtd_bot.referee.session import GameSession
from rtd_bot.report.wording import word

_FITS_A_ROSTER = re.compile(r"[^\W\d_](?:(?! and )[\w '’-]){0,40}")


def guess(session: GameSession) -> tuple[str, str]:
    """The game's title and the file's text. Nothing is stored."""
    if session.venue.capabilities.played_from_start:
        raise BotError(
            "A transcript is always played from its start, so there is nothing to adopt. Use `resolve`."
        )
    stored = session.load()
    if stored and stored.revisions:
        raise BotError("The bot has already rolled a round of this game.").advising(
            "Correct its cast with `rtd-bot gm`."
        )
    update = session.look(always_adopt=True)
    if update.blocked:
        raise BotError(update.blocked)
    if update.adoption is None:
        raise BotError(
            "The GM has posted only commands so far, so there is nothing to adopt. Use `resolve`."
        )
    state = update.game.state
    paragraphs = ("\n".join(lines) for lines in _paragraphs(state, update.adoption))
    return state.title, "\n\n".join(paragraphs) + "\n"


def _paragraphs(state: State, adoption: Adoption) -> Iterator[list[str]]:
    yield _comment(note("adopt_file_heading", title=tidy(state.title)))
    start = Command.of("start", [adoption.post], [f"round {adoption.round}"])
    yield [*_comment(note("adopt_file_start")), start.render()]

    yield _comment(note("adopt_file_players"))
    for player in adoption.players:
        if player.playing:
            yield [*_about(player), *(command.render() for command in player.commands())]
    if left_out := [player for player in adoption.players if not player.playing]:
        yield _comment(note("adopt_file_left_out"))
        for player in left_out:
            yield [*_about(player), *(f"# {command.render()}" for command in player.commands())]

    if places := list(_places(state)):
        yield [*_comment(note("adopt_file_rooms")), *places]
    if adoption.problems:
        problems = (f"#   {tidy(word(problem))}" for problem in adoption.problems)
        yield [*_comment(note("adopt_file_problems")), *problems]


def _comment(text: Note) -> list[str]:
    return [f"# {line}" for line in word(text).splitlines()]


def _about(player: AdoptedPlayer) -> list[str]:
    author = tidy(player.author)
    if player.doubt:
        return _comment(note("adopt_file_doubtful_player", author=author, doubt=player.doubt))
    return _comment(note("adopt_file_player", author=author))


def _places(state: State) -> Iterator[str]:
    """A roster of each area, and a command for each name that a roster could not hold."""
    areas: dict[str, dict[str, list[str]]] = {}
    moves = []
    for who in sorted(state.characters.values(), key=lambda who: who.name):
        room = state.rooms[who.room]
        if who.player is None or who.state == "slain" or room.provisional:
            continue
        if _FITS_A_ROSTER.fullmatch(who.name):
            areas.setdefault(room.area, {}).setdefault(room.name, []).append(who.name)
        else:
            moves.append(Command.of("move", [who.name], [quoted_name(room.name)]).render())
    for area, rooms in areas.items():
        yield f"=={area or tidy(state.title).replace('=', '')}=="
        yield from (f"{', '.join(names)}: {room}" for room, names in rooms.items())
    yield from moves
