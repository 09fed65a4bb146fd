"""The commands that list, move and look after stored games."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import opened, put, put_json, report, tell
from rtd_bot.cli.files import file_name, write_new
from rtd_bot.english import counted
from rtd_bot.errors import BotError

if TYPE_CHECKING:
    from rtd_bot.referee.jobs.manage import Summary


def games(as_json: arg.Json = False) -> None:
    """List the stored games."""
    from rtd_bot.referee.views.stored_games import stored_games

    stored = stored_games()
    if as_json:
        put_json([game._asdict() for game in stored.games.values()])
    else:
        for game in stored.games.values():
            put(_described(game))
    if not stored.games and not stored.problems:
        tell(f"There is no game in {stored.folder} yet. `rtd-bot resolve SOURCE` starts one.")
    tell(*stored.problems)
    raise typer.Exit(1 if stored.problems else 0)


def _described(game: "Summary") -> str:
    stage = f"round {game.round} is a draft" if game.draft else f"round {game.round + 1} is open"
    facts = [stage, game.rules, counted(game.players, "player")]
    if game.watched:
        facts.append("watched")
    return f"{game.title}: {', '.join(facts)}\n    {game.source}\n    stored in {game.folder}"


def export(
    source: arg.Source,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE", help="The file to write. One that ends in .html is a chronicle."
        ),
    ] = None,
    html: Annotated[
        bool, arg.flag("--html", "Write a chronicle for readers, with no secrets.")
    ] = False,
    output: arg.Output = None,
) -> None:
    """Write a whole game as one file, to move it or to read it.

    Unless it is a chronicle, the file holds the game's secrets and its coming dice. It never holds a login.
    """
    from rtd_bot.referee.jobs.manage import is_export
    from rtd_bot.referee.views.stored_games import export_of

    path = file or output
    if path and path.suffix.lower() in (".html", ".htm"):
        html = True
    with opened(source) as session:
        exported = export_of(session, chronicle=html)
    ending = ".html" if html else f"-round-{exported.last_round}.json"
    path = path or file_name(exported.title, ending)
    write_new(path, exported.data, replace=is_export(path))
    put(str(path))
    if not html:
        tell(
            "Keep it from the players: it holds the game's secrets. `rtd-bot import FILE` reads it."
        )


def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="What `export` wrote.", show_default=False)
    ],
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="SOURCE",
            help="Where it is played now: a new address, a transcript or saved pages.",
        ),
    ] = None,
    replace: Annotated[
        bool, arg.flag("--replace", "Set aside the game that is stored for it.")
    ] = False,
) -> None:
    """Take in a game that was exported."""
    from rtd_bot.referee.jobs.manage import import_game

    imported, aside = import_game(file, source, replace=replace)
    state = imported.game.state
    tell(f"Imported “{state.title}” after round {state.round}. Its SOURCE is {imported.source}")
    if aside:
        tell(f"The game that it replaces is kept in {aside}")


def outbox(
    source: arg.Source,
    send_again: Annotated[
        bool, arg.flag("--send-again", "The post in doubt is not there: send it.")
    ] = False,
    mark_sent: Annotated[
        bool, arg.flag("--mark-sent", "The post in doubt is there, or is not wanted.")
    ] = False,
) -> None:
    """List the posts that are still to go out.

    A post is in doubt if the bot cannot tell whether it arrived. Look for it, and answer with an option.
    """
    from rtd_bot.referee.jobs.posting import JobResult
    from rtd_bot.referee.outbox import sender
    from rtd_bot.referee.views.outgoing import whole_outbox

    if send_again and mark_sent:
        raise typer.BadParameter("Choose one of --send-again and --mark-sent.")
    with opened(source) as session:
        if send_again or mark_sent:
            if send_again and not session.venue.can_send:
                raise BotError(
                    f"The bot cannot post to {source}. Log in first, with `rtd-bot login`."
                )
            sender.settle(session, sent=mark_sent)
            report(session, JobResult(queued=session.venue.can_send))
        waiting = whole_outbox(session)
    for post in waiting:
        state = "in doubt" if post.state == "sending" else post.state
        put(f"{state}: {post.description} ({post.marker})")
    if not waiting:
        tell("Nothing is waiting to be posted.")
