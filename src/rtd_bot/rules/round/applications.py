"""New characters and their names, the queue to join, and who is away."""

import re

from msgspec.structs import replace

from rtd_bot.english import brief, tidy
from rtd_bot.model.events import Event, Notice
from rtd_bot.model.name_matching import fold
from rtd_bot.model.notes import note
from rtd_bot.model.orders import Order
from rtd_bot.model.state import Character
from rtd_bot.model.statements import Command
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.context import RoundContext
from rtd_bot.rules.round.declared_action import DeclaredAction

LONGEST_NAME = 80
_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_MATRIX_ID = re.compile(r"@([^\s:]+):\S+")
_TOLD_TO_WAIT = ("queued_to_join", "awaits_approval")


def proper_name(text: str) -> str:
    """The text as the name of something new."""
    name = tidy(text).rstrip(" .") if text.count(".") == 1 else tidy(text)
    if not fold(name):
        raise Refused(note("name_missing"))
    if len(name) > LONGEST_NAME:
        raise Refused(note("name_too_long", name=brief(name), length=len(name), most=LONGEST_NAME))
    return name


def names_for_account(account: str, display_name: str) -> list[str]:
    """What to call the character of an account that has not named one, and what will do if that is taken."""
    name = display_name if fold(tidy(display_name)) else account
    if matrix_id := _MATRIX_ID.fullmatch(name):
        name = matrix_id[1]
    name = brief(name).rstrip(" .") or "?"
    return [name, *(f"{name} {numeral}" for numeral in _NUMERALS)]


def is_free(game: RoundContext, name: str) -> bool:
    return not game.names.exactly(name) and fold(name) not in map(fold, game.state.applicants)


def check_free(game: RoundContext, name: str) -> None:
    if not is_free(game, name):
        raise Refused(note("name_taken", name=name))


def new_character(game: RoundContext, name: str, player: str | None) -> Character:
    settings = game.settings
    who = Character(
        name=name,
        player=player,
        room=next(iter(game.state.rooms)),
        items=() if player is None else tuple(game.item(item).name for item in settings.items),
        skills=() if player is None else tuple(game.skill(skill).name for skill in settings.skills),
    )
    for plugin in game.all_plugins:
        plugin.created(who)
    return who


def admit_or_queue(game: RoundContext, order: Order, who: Character) -> None:
    """Let a newcomer in, or tell them what they wait for."""
    waiting = queue(game)
    if game.settings.joining == "approval":
        text = note("awaits_approval", who=who.name, tag=Command.of("approve", [who.name]).render())
    elif waiting or not _has_room(game):
        text = note("queued_to_join", who=who.name, place=len(waiting) + 1)
    else:
        admit(game, who)
        return
    game.log.notice(order, text, "advice")
    game.state.applicants[who.name] = who


def admit(game: RoundContext, who: Character) -> None:
    game.state.applicants.pop(who.name, None)
    who.name_only = False
    game.names.add(who)
    game.place(who, next(iter(game.state.rooms.values())))
    if "creature" in who.fields:
        game.log.say(
            note("joins_as_creature", who=who.name, creature=brief(who.fields["creature"]))
        )
    else:
        game.log.say(note("joins", who=who.name))


def admit_queue(game: RoundContext) -> None:
    if game.settings.joining != "approval":
        for who in queue(game):
            if not _has_room(game):
                break
            admit(game, who)
    _update_what_applicants_were_told(game)


def _update_what_applicants_were_told(game: RoundContext) -> None:
    """Since they applied in this round, they or those ahead of them may have been let in."""
    places = {who.name: place for place, who in enumerate(queue(game), 1)}

    def updated(entry: Event | DeclaredAction) -> Event | DeclaredAction | None:
        if not (isinstance(entry, Notice) and entry.text.code in _TOLD_TO_WAIT):
            return entry
        name = str(entry.text.facts["who"])
        if name in game.state.characters:
            return None
        if entry.text.code == "queued_to_join" and name in places:
            return replace(entry, text=note("queued_to_join", who=name, place=places[name]))
        return entry

    game.log.entries[:] = filter(None, map(updated, game.log.entries))


def queue(game: RoundContext) -> list[Character]:
    """The applicants who wait, first come first."""
    return [who for who in game.state.applicants.values() if not who.name_only]


def _has_room(game: RoundContext) -> bool:
    cap = game.settings.player_cap
    return cap is None or sum(who.player not in game.state.banned for who in game.players()) < cap


def mark_away(game: RoundContext, account: str, *, away: bool) -> None:
    for who in game.names.played_by(account):
        if who.away != away:
            who.away, who.missed = away, 0
