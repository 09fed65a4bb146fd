"""The commands that set a game up."""

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import command_line, copy_each, opened, put, tell, written
from rtd_bot.cli.files import file_name, write_new


def adopt(
    source: arg.Source,
    output: arg.Output = None,
    gms: arg.Gms = None,
    settings: arg.SettingsFile = None,
) -> None:
    """Take over a game that was run by hand.

    It writes its guess at the players, the rooms and the round to a file of GM commands, and prints the file's name.
    """
    from rtd_bot.referee.jobs import adopt

    with opened(source, gms, settings) as session:
        title, text = adopt.guess(session)
    path = output or file_name(title, "-adopt.txt")
    write_new(path, text.encode())
    put(str(path))
    give_back = command_line("gm", source, f'"{path}"')
    tell(f"Correct that file, and then give it to the bot with {give_back}.")


def settings(source: arg.MaybeSource = None, output: arg.Output = None) -> None:
    """Print a game's settings, or the defaults, as a commented TOML file.

    Edit it, and give it back with `rtd-bot gm SOURCE FILE.toml`.
    """
    from rtd_bot.model.settings import Settings
    from rtd_bot.referee.jobs import inspect
    from rtd_bot.referee.private.settings_file import settings_text
    from rtd_bot.venues.forum.options import Options

    if source:
        with opened(source) as session:
            text = settings_text(inspect.world(session).settings, session.options)
    else:
        text = settings_text(Settings(), Options())
    if output:
        write_new(output, text.encode())
    else:
        put(text.rstrip())


def guide(
    source: arg.MaybeSource = None, markup: arg.Markup = None, copy: arg.Copy = False
) -> None:
    """Print a one-screen guide for players, to paste into the thread."""
    from rtd_bot.model.state import State
    from rtd_bot.referee.jobs import inspect
    from rtd_bot.report import messages

    if source:
        with opened(source) as session:
            document = messages.guide(inspect.world(session))
            text = written(document, markup or session.venue.markup, session.venue.dialect)
    else:
        text = written(messages.guide(State(title="")), markup or "text")
    put(text)
    if copy:
        copy_each([text])
