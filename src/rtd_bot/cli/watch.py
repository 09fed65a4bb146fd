"""The command that referees unattended."""

import gc
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import log_to, opened, read_settings, show_messages, tell
from rtd_bot.errors import BotError

if TYPE_CHECKING:
    import logging

    from rtd_bot.markup.message import Message
    from rtd_bot.referee.private.batch import Batch
    from rtd_bot.referee.session import GameSession

_Invitations: TypeAlias = Callable[[Callable[[], None]], Sequence[str]]
"""Accepts invitations and gives their rooms. It takes a function to call when another comes."""


def watch(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SOURCE", help="Threads and rooms. With none, the games watched before."
        ),
    ] = None,
    once: Annotated[
        bool, arg.flag("--once", "Do what is due and then stop, for cron or another scheduler.")
    ] = False,
    allow: Annotated[
        list[str] | None,
        typer.Option(
            metavar="@USER:SERVER",
            help="With no SOURCE, take this account's invitations to Matrix rooms.",
        ),
    ] = None,
    drop: Annotated[
        bool, arg.flag("--drop", "Take these games off the list of watched games.")
    ] = False,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Referee unattended: close rounds, and post each result once."""
    if drop:
        _drop(sources or [])
        return
    from rtd_bot.cli.watch_log import WatchLog

    gc.set_threshold(700)  # Python's own again. What suits a short run lets garbage pile up here.
    log = WatchLog()
    status = 1
    try:
        with _exit_if_a_thread_dies(log_to(log), log.exit_at_once):
            if _watch(sources or (), gms or (), read_settings(settings), allow or (), once=once):
                status = 0
    finally:
        log.finish(status)
    if status == 0 and not once:
        tell("Stopped.")
    raise typer.Exit(status)


def _watch(
    sources: Sequence[str],
    gms: Sequence[str],
    batch: "Batch | None",
    allow: Sequence[str],
    *,
    once: bool,
) -> bool:
    """Returns whether all went well."""
    from rtd_bot.referee.session import GameSession
    from rtd_bot.referee.views.stored_games import watched_games
    from rtd_bot.referee.watch.scheduler import Watch

    watcher = Watch(_print_messages)
    invitations = None
    if sources:
        sessions = [GameSession(source, gms=gms, settings=batch) for source in sources]
        _require_a_login(sessions)
        for session in sessions:
            watcher.add(session)
    else:
        watcher.add_each(watched_games())
        invitations = _invitations(allow)
    if len(watcher) == 0 and not invitations:
        raise BotError("There is no game to watch. Name a thread or a room: rtd-bot watch SOURCE")
    _on_stop_signal(watcher.stop)
    if once:
        if invitations:
            watcher.add_each(invitations(lambda: None))
        return watcher.once()
    return watcher.run(invitations)


@contextmanager
def _exit_if_a_thread_dies(
    log: "logging.Logger", exit_at_once: Callable[[int], None]
) -> Iterator[None]:
    """Otherwise the workers could wait for a dead thread for ever, such as the Matrix one, and keep their locks."""

    def on_death(death: threading.ExceptHookArgs) -> None:
        log.error(
            "A thread of the bot has died, so `watch` ends. Please report this.",
            exc_info=death.exc_value,
        )
        exit_at_once(1)

    usual, threading.excepthook = threading.excepthook, on_death
    try:
        yield
    finally:
        threading.excepthook = usual


def _drop(sources: Sequence[str]) -> None:
    from rtd_bot.referee.watch.scheduler import drop

    if not sources:
        raise typer.BadParameter("Name the games to drop.", param_hint="--drop")
    for source in sources:
        with opened(source) as session:
            drop(session)
            tell(f"{source} is no longer watched.")


def _require_a_login(sessions: Sequence["GameSession"]) -> None:
    """One game that can be refereed is reason enough to run."""
    if all(session.live and not session.venue.has_login() for session in sessions):
        venue = sessions[0].venue
        raise BotError(
            f"The bot has no login for {venue.source}. Run `rtd-bot login {venue.login_arguments}` first."
        )


def _on_stop_signal(stop: Callable[[], None]) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stop())


def _print_messages(session: "GameSession", messages: Sequence["Message"]) -> None:
    show_messages(session, messages)


def _invitations(allow: Sequence[str]) -> _Invitations | None:
    from rtd_bot.venues.matrix.credentials import Files
    from rtd_bot.venues.matrix.invitations import accept_invitations

    if not Files().stored_login():
        return None
    return lambda wake: accept_invitations(allow, wake)
