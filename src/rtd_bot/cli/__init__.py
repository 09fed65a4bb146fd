"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from rtd_bot.cli import drafts, games, inspect, login, rounds, setup, streams, watch, world
from rtd_bot.cli.console import put, tell
from rtd_bot.errors import BotError, ListedErrors

app = typer.Typer(
    name="rtd-bot",
    help="A referee for play-by-post games. A SOURCE is a thread's address, saved pages, a Matrix room, a room's "
    "export or a transcript. It names the game, so there is nothing to create first.\n\n"
    "To start, run `rtd-bot desk`, or `rtd-bot status` with your thread's address in double quotes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)

GROUPS: dict[str, tuple[Callable[..., None], ...]] = {
    "Every round": (rounds.resolve, rounds.status, rounds.desk, watch.watch),
    "Narrate and overrule": (drafts.draft, drafts.publish, drafts.gm, drafts.show),
    "Set a game up": (setup.adopt, setup.settings, login.login, setup.guide),
    "Look and check": (inspect.read, inspect.replay, inspect.verify),
    "Build a world": (world.map_, world.check, world.odds),
    "Keep games": (games.games, games.export, games.import_, games.outbox),
}
for _panel, _commands in GROUPS.items():
    for _command in _commands:
        # `login` refuses extra arguments itself, so that a secret among them is not printed.
        _settings = {"allow_extra_args": _command is login.login}
        _name = _command.__name__.rstrip("_")
        app.command(_name, rich_help_panel=_panel, context_settings=_settings)(_command)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        put(f"rtd-bot {version('rtd-bot')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", metavar="", callback=_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Nearly all that a run allocates is code and tables, which the collector would walk again and again.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    streams.prepare()
    try:
        # Windows would otherwise expand the ? of a thread's address and the [] of a command as wildcards.
        app(prog_name="rtd-bot", windows_expand_args=False)
    except ListedErrors as errors:
        tell(*(f"rtd-bot: {line}" for line in str(errors).splitlines()))
        sys.exit(1)
    # An OSError comes from typer, if it cannot print its help.
    except (BotError, OSError) as error:
        # A reader such as `head` that has had enough needs no telling.
        reader_left = isinstance(error, streams.NotPrinted) and isinstance(
            error.__cause__, BrokenPipeError
        )
        if not reader_left:
            tell(f"rtd-bot: {' '.join(str(error).split())}")
        sys.exit(1)
    finally:
        streams.finish()
