"""The form for someone who has posted. Its subject is the id of their account."""

from collections.abc import Sequence

from rtd_bot.model.name_matching import fold
from rtd_bot.model.state import State
from rtd_bot.referee.forms.filled_form import FilledForm, Values


def account_values(state: State, subject: Sequence[str]) -> Values:
    account = subject[0]
    return {
        "called": state.accounts[account],
        "gm": account in state.gms,
        "banned": account in state.banned,
        "character": "",
        "warning": "",
    }


def read_account(form: FilledForm, state: State, subject: Sequence[str]) -> None:
    """A GM cannot be banned, so what is taken away goes before what is given."""
    account = _named(state, subject[0])
    for name, verb in (("gm", "demote"), ("banned", "unban")):
        if form.changed(name) and not form.typed(name):
            form.command(verb, account, made_by=name, openly=True)
    for name, verb in (("gm", "promote"), ("banned", "ban")):
        if form.changed(name) and form.typed(name):
            form.command(verb, account, made_by=name, openly=True)
    form.command("add", account, openly=True).bare_field("character")
    form.command("warn", account, openly=True).bare_field("warning")


def _named(state: State, account: str) -> str:
    """Its display name, unless a command could take that for another account or for another's character."""
    name = state.accounts[account]
    others = {id_: called for id_, called in state.accounts.items() if id_ != account}
    characters = [who for who in state.characters.values() if who.player != account]
    taken = [*others, *others.values(), *(gm for gm in state.gms if gm != account)]
    taken += [each for who in characters for each in (who.name, *who.aliases)]
    is_plain = name and not name.startswith("@")
    is_its_own = fold(name) not in {fold(each).removeprefix("@") for each in taken}
    return name if is_plain and is_its_own else account
