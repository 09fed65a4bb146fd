"""Commands about the people at the table."""

from collections.abc import Iterable

from msgspec.structs import replace

from rtd_bot.english import brief, tidy
from rtd_bot.model.name_matching import match
from rtd_bot.model.notes import note
from rtd_bot.relayed import relay_of
from rtd_bot.rules.commands.base import Call, command
from rtd_bot.rules.commands.characters import SheetChanges
from rtd_bot.rules.refusal import Refused
from rtd_bot.rules.round.applications import admit, check_free, new_character, proper_name


def _account(call: Call, phrase: str, *, unseen: bool = False) -> str:
    """An account by its id, its display name or its character. With `unseen`, any other word is taken for an id."""
    names = call.game.names
    if account := names.account(phrase):
        return account
    waiting = call.game.state.applicants.get(phrase)
    if unseen and not (waiting or names.exactly(phrase)):
        return tidy(phrase)
    who = waiting or names.character(phrase)
    if who.player is None:
        raise Refused(note("npc_has_no_account", who=who.name))
    return who.player


def _players(call: Call) -> list[str]:
    """The accounts behind the subjects. A character's name comes first, so that a display name cannot stand in."""
    accounts = []
    for subject in call.subjects():
        who = call.game.names.exactly(subject)
        accounts.append(who.player if who and who.player else _account(call, subject))
    return list(dict.fromkeys(accounts))


def _display_name(call: Call, account: str) -> str:
    return call.game.state.accounts.get(account, account)


def _mention_unseen(call: Call, accounts: Iterable[str]) -> None:
    state = call.game.state
    for account in accounts:
        if state.accounts and account not in state.accounts:
            call.advise(note("account_unseen", account=account))


def _future_gms(call: Call, phrases: Iterable[str]) -> list[str]:
    accounts = [_account(call, phrase, unseen=True) for phrase in phrases]
    # Whoever runs the relay, or takes the same nickname, could write as them.
    if relayed := [account for account in accounts if relay_of(account)]:
        raise Refused(note("relayed_cannot_be_gm", player=_display_name(call, relayed[0])))
    return accounts


def appoint(call: Call, phrases: Iterable[str]) -> tuple[str, ...]:
    """Make these accounts the GMs, in place of all others."""
    state = call.game.state
    state.gms = tuple(dict.fromkeys(_future_gms(call, phrases)))
    state.banned = tuple(account for account in state.banned if account not in state.gms)
    _mention_unseen(call, state.gms)
    return state.gms


def _keep_gms(call: Call, gms: tuple[str, ...]) -> None:
    game = call.game
    game.state.gms = gms
    if game.settings.gms:
        game.change_settings(replace(game.settings, gms=gms))


@command(
    "people",
    "[gm add ACCOUNT: Caesar]",
    "[gm add ACCOUNT: Caesar, creature Human, hp 80]",
    hosts_only=True,
)
def add(call: Call) -> None:
    """Make a character for an account without an application, or hand it one that exists. It takes the details of
    `set`."""
    game = call.game
    account, name = _account(call, call.subject(), unseen=True), proper_name(call.texts()[0])
    changes = SheetChanges(call, call.command.details[1:])
    who = game.names.exactly(name)
    if who is None:
        if name not in game.state.applicants:
            check_free(game, name)
        who = game.state.applicants.get(name) or new_character(game, name, account)
        who.player = account
        admit(game, who)
    elif who.player != account:
        game.names.hand_over(who, account)
        who.hostile = who.away = False
        who.missed = 0
        game.log.say(note("now_played_by", who=who.name, player=_display_name(call, account)))
    changes.apply([who])
    _mention_unseen(call, [account])


@command("people", "[gm approve Caesar]", hosts_only=True)
def approve(call: Call) -> None:
    """Let applicants in, even past the player cap."""
    call.no_details()
    waiting = call.game.state.applicants
    names = {}
    for subject in call.subjects():
        name = match(subject, waiting).name
        if name is None:
            raise Refused(note("no_such_applicant", phrase=subject))
        names[name] = waiting[name]
    # The table sees who has joined, even if the command was given in private.
    with call.game.log.under(secret=False):
        for who in names.values():
            admit(call.game, who)


@command("people", "[gm warn Caesar: no metagaming]", hosts_only=True)
def warn(call: Call) -> None:
    """Warn a player. Warnings are counted, and shown in the status lines."""
    state, why = call.game.state, brief(call.command.rest, 500)
    for account in _players(call):
        state.warnings[account] = state.warnings.get(account, 0) + 1
        player, number = _display_name(call, account), state.warnings[account]
        character = next((who.name for who in call.game.names.played_by(account)), "")
        call.game.log.say(note("warned", number=number, player=player, who=character, why=why))


@command("people", "[gm ban Caesar]", hosts_only=True)
def ban(call: Call) -> None:
    """Stop reading an account's posts. Its character stays until you `kill`, `remove` or hand it on with `add`."""
    state, accounts = call.game.state, _players(call)
    if any(account in state.gms for account in accounts):
        raise Refused(note("gm_cannot_be_banned"))
    state.applicants = {
        name: who for name, who in state.applicants.items() if who.player not in accounts
    }
    for account in accounts:
        if account not in state.banned:
            state.banned += (account,)
            call.game.log.say(note("now_banned", player=_display_name(call, account)))


@command("people", "[gm unban Caesar]", hosts_only=True)
def unban(call: Call) -> None:
    """Lift a ban."""
    state, accounts = call.game.state, _players(call)
    for account in accounts:
        if account not in state.banned:
            raise Refused(note("not_banned", player=_display_name(call, account)))
    state.banned = tuple(account for account in state.banned if account not in accounts)
    for account in accounts:
        call.game.log.say(note("unbanned", player=_display_name(call, account)))


@command("people", "[gm promote ACCOUNT]", hosts_only=True)
def promote(call: Call) -> None:
    """Make an account a GM too. Name it by its id, or by a display name that only it has."""
    call.no_details()
    state = call.game.state
    accounts = _future_gms(call, call.subjects())
    if any(account in state.banned for account in accounts):
        raise Refused(note("banned_cannot_be_gm"))
    new = [account for account in dict.fromkeys(accounts) if account not in state.gms]
    _keep_gms(call, (*state.gms, *new))
    _mention_unseen(call, new)
    for account in new:
        call.game.log.say(note("promoted", player=_display_name(call, account)))


@command("people", "[gm demote ACCOUNT]", hosts_only=True)
def demote(call: Call) -> None:
    """Take a GM's authority away. To hand a game over, promote the new GM and demote yourself."""
    call.no_details()
    state = call.game.state
    accounts = list(dict.fromkeys(_account(call, subject) for subject in call.subjects()))
    for account in accounts:
        if account not in state.gms:
            raise Refused(note("is_no_gm", player=_display_name(call, account)))
    staying = tuple(account for account in state.gms if account not in accounts)
    if not any(account in state.accounts for account in staying):
        raise Refused(note("no_gm_would_be_left"))
    _keep_gms(call, staying)
    for account in accounts:
        call.game.log.say(note("demoted", player=_display_name(call, account)))
