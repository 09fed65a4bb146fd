"""The form for someone who has posted. Its subject is the id of their account."""

from collections.abc import Sequence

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
    account = subject[0]
    for name, verb in (("gm", "demote"), ("banned", "unban")):
        if form.changed(name) and not form.typed(name):
            form.command(verb, account, made_by=name, openly=True)
    for name, verb in (("gm", "promote"), ("banned", "ban")):
        if form.changed(name) and form.typed(name):
            form.command(verb, account, made_by=name, openly=True)
    form.command("add", account, openly=True).bare_field("character")
    form.command("warn", account, openly=True).bare_field("warning")
