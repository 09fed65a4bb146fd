"""The commands that look at posts and change no game."""

from pathlib import Path
from typing import Annotated

import typer

from rtd_bot.cli import arguments as arg
from rtd_bot.cli.console import opened, put, put_json, read_settings, tell, written
from rtd_bot.cli.guess import read_by_guess, show_posts


def read(
    source: arg.Source,
    as_json: arg.Json = False,
    settings: arg.SettingsFile = None,
    agree: Annotated[
        bool, arg.flag("--agree", "On an unknown board, play by the guess that is shown.")
    ] = False,
    guess: Annotated[
        bool, arg.flag("--guess", "Guess the board's layout again, as when its theme has changed.")
    ] = False,
) -> None:
    """Print the posts as the bot sees them."""
    from rtd_bot.api import post_json
    from rtd_bot.referee.jobs.guess import UnknownBoard, drop_selectors
    from rtd_bot.referee.views.posts import all_posts
    from rtd_bot.venues.forum.options import Options

    with opened(source, settings=settings) as session:
        if guess:
            session.read_by(Options(strict=True))
        try:
            found = all_posts(session)
        except UnknownBoard as unknown:
            read_by_guess(session, unknown, as_json=as_json, agreed=agree)
            return
        if guess and agree:
            drop_selectors(session)
            tell("The bot knows this board, so it has dropped the saved selectors.")
        elif guess:
            tell(
                "The bot knows this board, and needs no guess. Add --agree to drop any saved selectors."
            )
    tell(*found.problems)
    if as_json:
        put_json([post_json(post) for post in found.posts])
    else:
        show_posts(found)


def replay(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", help="Transcripts.", show_default=False)
    ],
    as_json: arg.Json = False,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same text gives the same dice.")
    ] = None,
    markup: arg.PlainMarkup = arg.Format.text,
    settings: arg.SettingsFile = None,
) -> None:
    """Play transcripts from the start, and store nothing.

    Only `[gm resolve]` closes a round.
    """
    from rtd_bot.referee.views.replayed import replay_json, replay_view

    batch = read_settings(settings)
    for number, path in enumerate(files):
        if as_json:
            put_json(replay_json(path, seed, batch))
            continue
        played = replay_view(path, seed, batch, markup.value)
        tell(*played.notes)
        if played.posts:
            if number > 0:
                put("")
            put("\n\n\n".join(written(post, markup) for post in played.posts))
        if played.unrolled_round:
            tell(
                f"{path}: round {played.unrolled_round} was not rolled, since no [gm resolve] closes it."
            )


def verify(source: arg.Source, gms: arg.Gms = None, settings: arg.SettingsFile = None) -> None:
    """Check every public die, from the posted results alone.

    It needs no stored game, so any player can run it. SOURCE may also be a text file of printed results.
    """
    from rtd_bot.referee.jobs.verify import verdict_on

    with opened(source, settings=settings) as session:
        verdict, unread_reason = verdict_on(session.venue, gms or ())
    put(written(verdict.document))
    if unread_reason:
        tell(unread_reason)
    raise typer.Exit(0 if verdict.ok else 1)
