"""The commands of every round."""

from typing import Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import opened, put, report, tell, written
from rtd_bot.cli.guess import agreed_at_the_prompt


def resolve(
    source: arg.Source,
    post: arg.Post = False,
    copy: arg.Copy = False,
    markup: arg.Markup = None,
    anyway: arg.Anyway = False,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Read what is new, roll the round and print the result.

    To narrate the result, use `draft` instead. If nothing has happened since the last result,
    it prints that again and rolls nothing.
    """
    from rtd_bot.referee.jobs import resolve
    from rtd_bot.referee.jobs.guess import UnknownBoard

    with opened(source, gms, settings) as session:
        try:
            result = resolve.resolve(session, post=post, anyway=anyway)
        except UnknownBoard as unknown:
            if not agreed_at_the_prompt(session, unknown):
                raise
            result = resolve.resolve(session, post=post, anyway=anyway)
        report(session, result, markup, copy=copy)


def status(
    source: arg.Source,
    markup: arg.PlainMarkup = arg.Format.text,
    full: Annotated[
        bool,
        arg.flag("--full", "In Email Dungeon, also show the commands, the posts and the sheets."),
    ] = False,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Show how each post was understood, and who is missing.

    It rolls nothing and stores nothing. It is for the GM's eyes: it shows private commands too.
    """
    from rtd_bot.referee.jobs import inspect

    with opened(source, gms, settings) as session:
        document, notes = inspect.status(session, full=full)
        tell(*notes)
        put(written(document, markup, session.venue.dialect))


def desk(
    source: arg.MaybeSource = None,
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="PORT", help="The port to listen on. 0 takes a free one."
        ),
    ] = 0,
    browser: Annotated[
        bool, arg.flag("--browser/--no-browser", "Open the page in a browser.")
    ] = True,
) -> None:
    """Run your games from a page in your browser."""
    from rtd_bot.desk.server import serve

    serve(source, port=port, browser=browser, announce=put)
