"""The command that logs the bot in. A secret is asked for or read from the environment, never from the arguments."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import command_line, opened, tell
from rtd_bot.errors import BotError


def login(
    context: typer.Context,
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A thread's address, or the bot's @name:server.")
    ],
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="The bot's account on the board.")
    ] = None,
    homeserver: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="The Matrix homeserver. By default, it is found from the bot's id."
        ),
    ] = None,
    token: Annotated[
        bool, arg.flag("--token", "Log in to Matrix with a token, not a password.")
    ] = False,
    allow: Annotated[
        list[str] | None,
        typer.Option(
            metavar="@USER:SERVER", help="A Matrix account that may invite the bot to rooms."
        ),
    ] = None,
    recovery_key: Annotated[
        bool,
        arg.flag(
            "--recovery-key",
            "Ask for the Matrix account's recovery key or passphrase, to cross-sign the bot.",
        ),
    ] = False,
    reset_identity: Annotated[
        bool,
        arg.flag(
            "--reset-identity",
            "Replace the Matrix account's cross-signing identity, if it has no recovery key.",
        ),
    ] = False,
    settings: arg.SettingsFile = None,
) -> None:
    """Log the bot in to a board or to Matrix.

    It asks for the password, or reads RTD_BOT_PASSWORD (for a token, RTD_BOT_TOKEN).
    On Discourse and NodeBB, give an API key.
    """
    from rtd_bot.venues.matrix.address import is_user, user_in

    if context.args:
        raise typer.BadParameter(
            "Give one SOURCE and nothing after it. A password, a token or a recovery key is asked for."
        )
    if recovery_key and reset_identity:
        raise typer.BadParameter("Give --recovery-key or --reset-identity, not both.")
    if is_user(source):
        from rtd_bot.venues.matrix.login import login as log_in_to_matrix

        account = user_in(source)
        attempt = partial(
            log_in_to_matrix,
            account,
            homeserver=homeserver,
            allow=allow or [],
            recovery_key=_recovery_key(account, ask=recovery_key),
            reset_identity=reset_identity,
        )
        tell(_with_matrix_secret(attempt, account, token))
    elif recovery_key or reset_identity:
        raise typer.BadParameter(
            "Only a Matrix account, such as @bot:example.org, has an identity."
        )
    else:
        _log_in_to_board(source, user, settings)


def _log_in_to_board(source: str, user: str | None, settings: Path | None) -> None:
    from rtd_bot.referee.jobs.login import to_board
    from rtd_bot.venues.matrix.address import is_room
    from rtd_bot.venues.sources import is_live

    if is_room(source) or not is_live(source):
        raise typer.BadParameter(
            "Give a thread's address, or the bot's own Matrix id, such as @bot:example.org."
        )
    if not user:
        raise typer.BadParameter(
            "A board needs the name of the bot's account.", param_hint="--user"
        )
    with opened(source, settings=settings) as session:
        password = _secret("RTD_BOT_PASSWORD", f"Password for {user}")
        tell(to_board(source, user, password, session))
    tell(
        f"Now --post has the bot post a result, and {command_line('watch', source)} runs the game."
    )


def _with_matrix_secret(log_in: Callable[..., str], user: str, token: bool) -> str:
    """Log in with a token, with the login that is kept, or else with the password."""
    from rtd_bot.venues.matrix.credentials import Files
    from rtd_bot.venues.matrix.crypto.identity import IdentityError

    if token or (os.environ.get("RTD_BOT_TOKEN") and not os.environ.get("RTD_BOT_PASSWORD")):
        return log_in(token=_secret("RTD_BOT_TOKEN", f"Token for {user}"))
    if Files().stored_login() and not os.environ.get("RTD_BOT_PASSWORD"):
        try:
            return log_in()
        except IdentityError:
            raise
        except BotError as error:
            tell(str(error))
    return log_in(password=_secret("RTD_BOT_PASSWORD", f"Password for {user}"))


def _recovery_key(user: str, *, ask: bool) -> str | None:
    from rtd_bot.venues.matrix.crypto.recovery_key import is_first_part

    variable = "RTD_BOT_RECOVERY_KEY"
    if os.environ.get(variable) or not ask:
        return os.environ.get(variable)
    typed = _secret(variable, f"Recovery key or passphrase for {user}")
    # A line break in a pasted key ends the answer early.
    while is_first_part(typed) and (rest := _ask("The rest of the key")):
        typed += f" {rest}"
    return typed


def _secret(variable: str, question: str) -> str:
    secret = os.environ.get(variable) or _ask(question)
    if not secret:
        raise BotError(f"{question}: none was given. Type it when asked, or set {variable}.")
    return secret


def _ask(question: str) -> str:
    import getpass

    try:
        return getpass.getpass(f"{question}: ") if sys.stdin.isatty() else input().rstrip("\r")
    except EOFError:
        return ""
